//! Finds the solutions in folders, and makes folders to write in.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use dungeon_game::judge::languages::Language;

use crate::failure::Failure;
use crate::output::note;

/// What tools leave beside a solution.
const NOT_SOLUTIONS: [&str; 5] = ["node_modules", "target", "venv", "__pycache__", "__MACOSX"];

pub fn create(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::machine(format!(
            "cannot make the folder {}: {error}",
            folder.display()
        ))
    })
}

/// The files among `paths`, and those with a known ending in the folders, each once.
pub fn solutions(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let (mut files, mut passed_over) = (Vec::new(), Vec::new());
    for path in paths {
        match path.metadata() {
            Ok(found) if found.is_dir() => walk(path, &mut files, &mut passed_over),
            Ok(_) => files.push(path.clone()),
            Err(error) => {
                return Err(Failure::usage(format!(
                    "cannot read {}: {error}",
                    path.display()
                )));
            }
        }
    }
    if let Some(first) = passed_over.first() {
        let others = match passed_over.len() - 1 {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        note(&format!(
            "passed over {}{others}: in no language that the judge knows",
            first.display()
        ));
    }
    if files.is_empty() {
        let failure = Failure::usage(format!("there is no solution in {}", paths[0].display()));
        return Err(failure.help("`dungeon new --help` lists the languages"));
    }
    let mut seen = HashSet::new();
    files.retain(|file| {
        let folder = std::path::absolute(file)
            .ok()
            .and_then(|file| file.parent()?.canonicalize().ok());
        seen.insert((folder, file.file_name().map(ToOwned::to_owned)))
    });
    Ok(files)
}

/// A folder that cannot be listed goes among the files, so that the table reports it.
fn walk(folder: &Path, files: &mut Vec<PathBuf>, passed_over: &mut Vec<PathBuf>) {
    let Ok(listing) = fs::read_dir(folder) else {
        return files.push(folder.to_owned());
    };
    let mut entries: Vec<fs::DirEntry> = listing.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name());
        if name.as_encoded_bytes().starts_with(b".")
            || NOT_SOLUTIONS.iter().any(|known| name == *known)
        {
            continue;
        }
        // A link to a folder is not followed: it could lead in a circle.
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => walk(&path, files, passed_over),
            _ if Language::of_file(&path).is_some() => files.push(path),
            _ => passed_over.push(path),
        }
    }
}
