//! What a file's name says: whose it is, in each course system, and what kind of file it is.

use std::path::Path;

use super::archive::{Content, Entry};
use crate::judge::languages::Language;

/// The student that a name points to.
#[derive(Default)]
pub struct Owner {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// Canvas's number for the uploaded file.
    pub upload: Option<u64>,
    /// What the course system expects a feedback page to be called.
    pub feedback: String,
}

/// The entry with the first part of its path replaced, or dropped if `first` is empty.
fn renamed(entry: &Entry, first: &str) -> Entry {
    let first = Some(first.to_owned()).filter(|first| !first.is_empty());
    Entry {
        path: first
            .into_iter()
            .chain(entry.path[1..].iter().cloned())
            .collect(),
        content: entry.content.clone(),
    }
}

/// `name[_LATE]_user_upload_file`, or `name[_LATE]_user_text.html`. Anonymous grading has
/// `anon_code` in place of the name and the user.
pub fn canvas(entry: &Entry) -> Option<(Owner, Entry)> {
    let pattern = regex!(
        r"(?xs) ^ (?: (?<early>LATE_)? (?<code>anon_[[:alnum:]]+) | (?<name>.*?) (?<late>_LATE|_late)? _ (?<id>[0-9]+) )
          _ (?: (?<upload>[0-9]{1,19}) _ (?<file>.+) | (?<page>(?:text|link)\.html) ) $"
    );
    let found = pattern.captures(&entry.path[0])?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let name = part("name").or(part("code"))?;
    // Canvas takes the first two numbers in a returned file's name for the user and the upload.
    let wordy: Vec<&str> = name
        .split('_')
        .filter(|word| word.parse::<u64>().is_err())
        .collect();
    let numbers = [part("id"), part("upload")]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let owner = Owner {
        name: name.to_owned(),
        id: part("id").map(str::to_owned),
        late: part("late").or(part("early")).is_some(),
        upload: part("upload").and_then(|upload| upload.parse().ok()),
        feedback: format!(
            "{}_{}_feedback.html",
            safe(&wordy.join("_")),
            numbers.join("_")
        ),
    };
    Some((owner, renamed(entry, part("file").or(part("page"))?)))
}

/// A folder `Full name_participant_assignsubmission_kind`, or a file with that and `_` before its name.
pub fn moodle(entry: &Entry) -> Option<(Owner, Entry)> {
    let pattern = regex!(r"(?s)^(.*)_([0-9]{1,19})_(assignsubmission_[a-z]+_?)(.*)$");
    let (_, [name, id, kind, file]) = pattern.captures(&entry.path[0])?.extract();
    let owner = Owner {
        name: name.to_owned(),
        id: Some(id.to_owned()),
        // Moodle looks for the participant after the first underscore.
        feedback: format!(
            "{}_{id}_{kind}/feedback.html",
            safe(&name.replace('_', " "))
        ),
        ..Owner::default()
    };
    let file = renamed(entry, file);
    let content = if file.path.is_empty() {
        Content::Folder
    } else {
        file.content
    };
    Some((owner, Entry { content, ..file }))
}

/// A folder or a file that is named after its student.
pub fn plain(entry: &Entry) -> (Owner, Entry) {
    let first = entry.path[0].as_str();
    let (name, file) = match entry.path.len() > 1 || entry.content == Content::Folder {
        true => (first.into(), renamed(entry, "")),
        false => (
            regex!(r"(?i)(\.tar|\.(py|java|cpp|c|rs|js|ts|go))?\.\w+$").replace(first, ""),
            entry.clone(),
        ),
    };
    let owner = Owner {
        name: name.into_owned(),
        ..Owner::default()
    };
    (owner, file)
}

/// `ann` for `test_ann`, `ann_test` and `ann (1)`.
pub fn author_of_extra(stem: &str) -> Option<String> {
    let rest = regex!(r"(?i)^tests?[_-]|[_.-]tests?$| ?\([0-9]+\)$").replace(stem, "");
    (rest != stem).then(|| rest.into_owned())
}

/// `Util.java` for `Util-1.java` and `Util (1).java`.
pub fn without_copy_number(name: &str) -> String {
    regex!(r"(?:-[0-9]{1,2}| ?\([0-9]+\))+((?:\.\w+)+)$")
        .replace(name, "$1")
        .into_owned()
}

pub fn is_zip(name: &str) -> bool {
    regex!(r"(?i)\.zip$").is_match(name)
}

pub fn is_about_the_task(name: &str) -> bool {
    regex!(r"(?i)^(solution|main|dungeon\w*)\.").is_match(name)
        && Language::of_file(Path::new(name)).is_some()
}

pub fn is_test(path: &[String]) -> bool {
    let pattern = regex!(
        r"^(?i:conftest|_*(tests?|spec)([_.-]|$))|(?i:[_.-](tests?|spec)\.)|^Test[A-Z]|Tests?\."
    );
    path.iter().any(|part| pattern.is_match(part))
}

/// A name that any file system takes.
pub fn safe(name: &str) -> String {
    let allowed = |character: char| character.is_alphanumeric() || " _-.,'()".contains(character);
    let kept = name.char_indices().take_while(|&(at, _)| at < 120);
    let name: String = kept
        .map(|(_, character)| if allowed(character) { character } else { '-' })
        .collect();
    match name.trim_matches([' ', '.', '-']) {
        "" => "student".to_owned(),
        name => name.to_owned(),
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
