//! A solution's file, read for the judge.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dungeon_game::judge::{Cause, Error, Result, Submission};

pub fn read_solution(path: &Path) -> Result<Submission> {
    let unreadable = |error| Error::new(Cause::Input, format!("cannot read it: {error}"));
    // Opening a named pipe would wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Error::new(Cause::Input, "it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            file.take(Submission::MOST_BYTES + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(unreadable)?;
    Submission::new(path, &bytes)
}
