//! A class's work as the teacher has it: a zip, or a folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use dungeon_game::judge::grade::{Archive, Content, Entry, is_clutter};

use crate::failure::Failure;

pub enum Download {
    Zip(Mutex<Archive<BufReader<File>>>),
    Folder(Vec<PathBuf>),
}

impl Download {
    /// The download, and the names in it. The folder `results` is left out, should it lie inside.
    pub fn open(path: &Path, results: &Path) -> Result<(Self, Vec<Entry>), Failure> {
        let unreadable = |error| Failure::usage(format!("cannot read {}: {error}", path.display()));
        let kind = path.metadata().map_err(unreadable)?;
        if kind.is_dir() {
            let mut listing = Listing {
                results: results.canonicalize().ok(),
                ..Listing::default()
            };
            path.canonicalize()
                .and_then(|path| listing.walk(&path, &[]))
                .map_err(unreadable)?;
            return Ok((Self::Folder(listing.files), listing.entries));
        }
        let open = || {
            // Opening a named pipe would wait for ever.
            if !kind.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            let mut archive = Archive::open(BufReader::new(File::open(path)?))?;
            let entries = archive.entries()?;
            Ok((Self::Zip(Mutex::new(archive)), entries))
        };
        open().map_err(|error| {
            unreadable(error).help("give a zip or a folder; `dungeon submit` judges a single file")
        })
    }

    pub fn read(&self, number: usize, most: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::Zip(archive) => archive
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .read(number, most),
            Self::Folder(files) => {
                let mut bytes = Vec::new();
                File::open(&files[number])?
                    .take(most)
                    .read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
}

#[derive(Default)]
struct Listing {
    results: Option<PathBuf>,
    files: Vec<PathBuf>,
    entries: Vec<Entry>,
}

impl Listing {
    fn walk(&mut self, folder: &Path, above: &[String]) -> io::Result<()> {
        for found in fs::read_dir(folder)? {
            let found = found?;
            let (name, kind) = (
                found.file_name().to_string_lossy().into_owned(),
                found.file_type()?,
            );
            if is_clutter(&name) || Some(found.path()) == self.results {
                continue;
            }
            let path = [above, &[name]].concat();
            let content = if kind.is_dir() {
                match self.walk(&found.path(), &path) {
                    Ok(()) => Content::Folder,
                    Err(_) => Content::Refused("the folder cannot be listed"),
                }
            } else if kind.is_file() {
                self.files.push(found.path());
                Content::File(self.files.len() - 1)
            } else if kind.is_symlink() {
                // It could lead to a classmate's file, or to the teacher's.
                Entry::LINK
            } else {
                Content::Refused("it is not a file")
            };
            self.entries.push(Entry { path, content });
        }
        Ok(())
    }
}
