//! Scratch folders, and the bound on what one may hold.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempDir;

use crate::judge::error::{Error, Result};

const PREFIX: &str = "dungeon-";
const MOST_ENTRIES: usize = 4096;
const MOST_BYTES: u64 = 1 << 30;
const INSPECTION_PERIOD: Duration = Duration::from_millis(50);

/// A folder that is removed when it is dropped.
pub fn scratch_folder() -> Result<TempDir> {
    let made = base().and_then(|base| tempfile::Builder::new().prefix(PREFIX).tempdir_in(base));
    made.map_err(|error| {
        Error::cannot("make a scratch folder", error)
            .help("set TMPDIR to a folder you can write in")
    })
}

fn base() -> std::io::Result<PathBuf> {
    std::path::absolute(std::env::temp_dir())
}

/// Whether the folder is named and placed as `scratch_folder` does it.
pub fn is_scratch(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
        && base().is_ok_and(|base| folder.parent() == Some(&base))
}

/// Keeps one clock for a whole judging, so that many brief processes are looked at like one long one.
#[derive(Debug)]
pub struct Inspector(Mutex<Instant>);

impl Default for Inspector {
    fn default() -> Self {
        Self(Mutex::new(Instant::now()))
    }
}

impl Inspector {
    pub fn is_due(&self) -> bool {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let due = last.elapsed() >= INSPECTION_PERIOD;
        if due {
            *last = Instant::now();
        }
        due
    }
}

/// `deleted_bytes` are in files that have lost their names but are still in use.
pub fn is_overfull(folder: &Path, deleted_bytes: u64) -> bool {
    contents(folder).is_none_or(|found| found.bytes.saturating_add(deleted_bytes) > MOST_BYTES)
}

/// The latest change to the folder or to anything in it.
pub fn last_change(folder: &Path) -> Option<SystemTime> {
    let own = fs::metadata(folder).ok()?.modified().ok();
    own.max(contents(folder)?.last_change)
}

#[derive(Default)]
pub struct Contents {
    pub folders: usize,
    bytes: u64,
    last_change: Option<SystemTime>,
}

/// `None` if there is too much to count.
pub fn contents(folder: &Path) -> Option<Contents> {
    let (mut contents, mut entries) = (Contents::default(), 0);
    let mut unseen = vec![folder.to_owned()];
    while let Some(folder) = unseen.pop() {
        let listing = match fs::read_dir(folder) {
            Ok(listing) => listing,
            // Anything could be hidden below a path that is too long to open.
            Err(error) if error.kind() == std::io::ErrorKind::InvalidFilename => return None,
            Err(_) => continue,
        };
        for entry in listing.flatten() {
            entries += 1;
            if entries > MOST_ENTRIES {
                return None;
            }
            let Ok(found) = entry.metadata() else {
                continue;
            };
            contents.last_change = contents.last_change.max(found.modified().ok());
            if found.is_dir() {
                contents.folders += 1;
                unseen.push(entry.path());
            } else {
                contents.bytes += found.len();
            }
        }
    }
    Some(contents)
}
