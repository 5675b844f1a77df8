//! A solution's file, as text.

use std::path::{Path, PathBuf};

use super::error::{Cause, Error, Result};
use super::languages::{LANGUAGES, Language};

#[derive(Clone, PartialEq, Eq)]
pub struct Submission {
    /// What messages call it.
    pub path: PathBuf,
    pub text: String,
}

impl Submission {
    pub const MOST_BYTES: u64 = 1 << 20;

    /// Bytes that are not UTF-8, as in an old comment, are replaced.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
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
        })
    }

    pub fn language(&self) -> Result<&'static Language> {
        Language::of_file(&self.path).ok_or_else(|| {
            let endings = LANGUAGES.map(|language| format!(".{}", language.extensions[0]));
            Error::new(
                Cause::Input,
                "its name does not say which language it is in",
            )
            .help(format!("end the name with one of {}", endings.join(" ")))
        })
    }
}
