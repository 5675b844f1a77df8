//! The zip that Gradescope builds an autograder from.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::failure::Failure;
use crate::output::note;

/// `flags` go to `dungeon grade`. The zip carries `binary`, or else this very program.
pub fn zip(flags: &str, binary: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let program = match binary {
        Some(path) => fs::read(path)
            .map_err(|error| Failure::usage(format!("cannot read {}: {error}", path.display())))?,
        None if !cfg!(target_os = "linux") => {
            let failure = Failure::usage(
                "Gradescope runs Linux, and this program was built for another system",
            );
            return Err(failure.help("give --binary a build of dungeon for Linux on x86-64"));
        }
        None => {
            if !cfg!(target_arch = "x86_64") {
                note(
                    "this program was not built for x86-64, which Gradescope runs; --binary packs another",
                );
            }
            std::env::current_exe()
                .and_then(fs::read)
                .map_err(|error| {
                    Failure::machine(format!("cannot read this program's own file: {error}"))
                })?
        }
    };
    let run = include_str!("run_autograder").replace("@FLAGS@", flags);
    let files = [
        ("setup.sh", include_bytes!("setup.sh").as_slice()),
        ("run_autograder", run.as_bytes()),
        ("dungeon", &program),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default()
            .unix_permissions(0o755)
            .compression_level(Some(1));
        zip.start_file(name, options).map_err(io::Error::from)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.into_inner())
}
