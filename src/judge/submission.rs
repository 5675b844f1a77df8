//! A solution's file, as text, and the way to the learner's other files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Cause, Error, Result};
use super::languages::{LANGUAGES, Language};
use super::source::Source;

/// The files that a solution may refer to. Paths start from its folder, and may begin with `..`.
pub trait Neighbours: Send + Sync {
    fn read(&self, path: &Path) -> Option<Vec<u8>>;

    /// The names of the files in the solution's own folder.
    fn names(&self) -> Vec<PathBuf>;

    /// That folder, if it is on disk. Packages may be installed in it or above it.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

impl Neighbours for BTreeMap<PathBuf, Vec<u8>> {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }

    fn names(&self) -> Vec<PathBuf> {
        let names = self.keys().filter(|path| path.components().count() == 1);
        names.cloned().collect()
    }
}

/// What a file offers to be judged, from the least sure to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    /// Some function that takes a grid.
    GridFunction,
    /// A program that reads stdin.
    Program,
    /// A function with one of the usual names.
    UsualFunction,
}

#[derive(Clone)]
pub struct Submission {
    /// What messages call it.
    pub path: PathBuf,
    pub text: String,
    language: Option<&'static Language>,
    pub(super) neighbours: Arc<dyn Neighbours>,
}

impl PartialEq for Submission {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, &self.text) == (&other.path, &other.text)
    }
}

impl Submission {
    pub const MOST_BYTES: u64 = 1 << 20;

    /// Bytes that are not UTF-8, as in an old comment, are replaced.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::in_language(path, bytes, None)
    }

    /// With no `language`, the file's name decides.
    pub fn in_language(
        path: &Path,
        bytes: &[u8],
        language: Option<&'static Language>,
    ) -> Result<Self> {
        if bytes.len() as u64 > Self::MOST_BYTES {
            return Err(Error::new(
                Cause::Input,
                "it is past the limit of 1 MiB of source",
            ));
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self {
            path: path.to_owned(),
            text,
            language: language.or_else(|| Language::of_file(path)),
            neighbours: Arc::new(BTreeMap::new()),
        })
    }

    /// The judge copies those that the solution refers to, and no others.
    pub fn beside(mut self, neighbours: impl Neighbours + 'static) -> Self {
        self.neighbours = Arc::new(neighbours);
        self
    }

    pub fn language(&self) -> Result<&'static Language> {
        self.language.ok_or_else(|| {
            let endings = LANGUAGES.map(|language| format!(".{}", language.extensions[0]));
            Error::new(
                Cause::Input,
                "its name does not say which language it is in",
            )
            .help(format!(
                "give --language, or end the name with one of {}",
                endings.join(" ")
            ))
        })
    }

    /// It only parses the text.
    pub fn holds(&self) -> Holds {
        let Some(language) = self.language else {
            return Holds::Nothing;
        };
        let source = Source::new(&self.text, &language.grammar);
        match source.only_entry() {
            _ if source.familiar_entry().is_some() => Holds::UsualFunction,
            _ if source.reads_stdin => Holds::Program,
            Ok(None) => Holds::Nothing,
            _ => Holds::GridFunction,
        }
    }
}
