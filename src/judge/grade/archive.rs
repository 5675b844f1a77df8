//! Lists and reads zips. Nothing is unpacked to disk, so no name in one can lead anywhere.

use std::io::{self, Read, Seek};

use zip::ZipArchive;

/// What tools leave beside a solution, apart from hidden files.
const CLUTTER: [&str; 7] = [
    "node_modules",
    "target",
    "venv",
    "__pycache__",
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
];

pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A file, by its number in the zip or listing that it came from.
    File(usize),
    Folder,
    /// It will not be read, for this reason.
    Refused(&'static str),
}

/// One name in a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: Vec<String>,
    pub content: Content,
}

impl Entry {
    pub const LINK: Content = Content::Refused("it is a link, and links are not followed");

    /// `None` for clutter at the top. Deeper clutter leaves its folder, so that no student vanishes.
    fn named(name: &str, mut content: Content) -> Option<Self> {
        let parts: Vec<&str> = name
            .split(['/', '\\'])
            .filter(|part| !["", "."].contains(part))
            .collect();
        let kept = parts.iter().take_while(|part| !is_clutter(part)).count();
        let mut path: Vec<String> = parts[..kept].iter().map(|&part| part.to_owned()).collect();
        if parts.get(kept) == Some(&"..") {
            path.push(parts[kept..].join("/"));
            content = Content::Refused("its name leads out of its folder");
        } else if kept < parts.len() {
            content = Content::Folder;
        }
        (!path.is_empty()).then_some(Self { path, content })
    }

    pub fn name(&self) -> String {
        self.path.join("/")
    }
}

pub struct Archive<R>(ZipArchive<R>);

impl<R: Read + Seek> Archive<R> {
    /// The most names in a zip, clutter included.
    const MOST_NAMES: usize = 200_000;

    pub fn open(reader: R) -> io::Result<Self> {
        let zip = ZipArchive::new(reader)?;
        if zip.len() > Self::MOST_NAMES {
            return Err(io::Error::other("it is past the limit of 200,000 files"));
        }
        Ok(Self(zip))
    }

    pub fn entries(&mut self) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for index in 0..self.0.len() {
            let file = self.0.by_index_raw(index)?;
            // Many tools write UTF-8 names without the flag that says so.
            let name = match std::str::from_utf8(file.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => file.name()?.into_owned(),
            };
            let content = if name.ends_with(['/', '\\']) {
                Content::Folder
            } else if file.is_symlink() {
                Entry::LINK
            } else {
                Content::File(index)
            };
            entries.extend(Entry::named(&name, content));
        }
        Ok(entries)
    }

    /// At most the first `most` bytes, whatever size the zip claims.
    pub fn read(&mut self, index: usize, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.by_index(index)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
