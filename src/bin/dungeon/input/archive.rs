//! Tells a workbook from the other files that are zip archives.

use zip::ZipArchive;

use super::store::Store;
use crate::failure::Failure;

/// Refuses an archive that is not a workbook, by what it is. A broken one passes, for the
/// workbook's reader to say what is wrong.
pub fn check_is_workbook(store: &Store) -> Result<(), Failure> {
    let Ok(archive) = ZipArchive::new(store.reader()) else {
        return Ok(());
    };
    let has = |ending: &str| {
        let mut names = archive.file_names();
        names.any(|name| name.is_ok_and(|name| name.to_ascii_lowercase().ends_with(ending)))
    };
    let save_as = "save the sheet as .xlsx or CSV";
    let (what, help) = match () {
        _ if has("workbook.xml") => return Ok(()),
        _ if has(".npy") => (
            "a NumPy .npz archive",
            "unzip it and give one of its .npy files, or save the array with numpy.save",
        ),
        _ if has("content.xml") && has("mimetype") => {
            ("an OpenDocument file, such as .ods", save_as)
        }
        _ if has("workbook.bin") => ("a binary .xlsb workbook", save_as),
        _ if has(".iwa") => ("an Apple Numbers file", save_as),
        _ if has("document.xml") || has("presentation.xml") => (
            "a Word or PowerPoint file",
            "copy the table into a text file",
        ),
        _ if has("_rels/.rels") => return Ok(()),
        _ => (
            "a zip archive",
            "unzip it and give the file that holds the grid",
        ),
    };
    Err(Failure::usage(format!("this is {what}, which dungeon does not read")).help(help))
}
