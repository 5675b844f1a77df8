//! Finds the solutions in folders, and writes folders of results.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use dungeon_game::judge::grade::is_clutter;
use dungeon_game::judge::languages::Language;

use crate::failure::Failure;
use crate::output::{check_free, note};

pub fn create(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::machine(format!(
            "cannot make the folder {}: {error}",
            folder.display()
        ))
    })
}

/// Fails if the files could not be written in the folder, or would replace others. Call it before long work.
pub fn check_free_in(folder: &Path, names: &[String], force: bool) -> Result<(), Failure> {
    for path in names.iter().map(|name| folder.join(name)) {
        if let Some(file) = path
            .ancestors()
            .skip(1)
            .find(|above| above.exists() && !above.is_dir())
        {
            return Err(Failure::usage(format!(
                "{} is not a folder",
                file.display()
            )));
        }
        check_free(&path, force)?;
    }
    draft_for(folder).map(drop)
}

/// An empty folder on the same disk, which is removed when it is dropped.
fn draft_for(folder: &Path) -> Result<tempfile::TempDir, Failure> {
    let nearest = folder.ancestors().find(|above| above.is_dir());
    let draft = tempfile::Builder::new()
        .prefix(".dungeon-")
        .tempdir_in(nearest.unwrap_or(Path::new(".")));
    draft.map_err(|error| cannot_write(folder, &error))
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Failure {
    Failure::machine(format!("cannot write {}: {error}", path.display()))
}

/// Writes every file as a draft before it moves any into the folder. A new folder appears whole.
pub fn write_all(folder: &Path, files: &[(String, Vec<u8>)], force: bool) -> Result<(), Failure> {
    let draft = draft_for(folder)?;
    let whole = draft.path().join("results");
    let make_room = |path: &Path| path.parent().map_or(Ok(()), create);
    for (name, bytes) in files {
        check_free(&folder.join(name), force)?;
        make_room(&whole.join(name))?;
        fs::write(whole.join(name), bytes)
            .map_err(|error| cannot_write(&folder.join(name), &error))?;
    }
    let put = |from: &Path, to: &Path| {
        make_room(to)?;
        fs::rename(from, to).map_err(|error| cannot_write(to, &error))
    };
    match folder.exists() {
        true => files
            .iter()
            .try_for_each(|(name, _)| put(&whole.join(name), &folder.join(name))),
        false => put(&whole, folder),
    }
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
    for (path, why) in passed_over {
        note(&format!("passed over {}: {why}", path.display()));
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
fn walk(folder: &Path, files: &mut Vec<PathBuf>, passed_over: &mut Vec<(PathBuf, &'static str)>) {
    let Ok(listing) = fs::read_dir(folder) else {
        return files.push(folder.to_owned());
    };
    let mut entries: Vec<fs::DirEntry> = listing.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name());
        let ending = path.extension().unwrap_or_default();
        let is_source = |language: &Language| {
            language
                .extensions
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        };
        match entry.file_type() {
            _ if is_clutter(&name.to_string_lossy()) => {
                passed_over.push((path, "hidden, or left by a tool"))
            }
            Ok(kind) if kind.is_dir() => walk(&path, files, passed_over),
            _ if Language::of_file(&path).is_some_and(is_source) => files.push(path),
            // It could lead in a circle.
            _ if path.is_dir() => passed_over.push((path, "a link to a folder")),
            _ if ending == "zip" || ending == "ipynb" => {
                passed_over.push((path, "`dungeon grade` opens such files"))
            }
            _ => passed_over.push((
                path,
                "its ending is that of no language that the judge knows",
            )),
        }
    }
}
