//! The languages. Each is one description, beside its harness and its starter file.
//!
//! A harness reads a grid a line (`rows cols cells…`) from the pipe that `DUNGEON_GRIDS` names,
//! calls the solution, flushes its prints, and writes one line to `DUNGEON_ANSWERS`:
//!
//! | line | meaning |
//! |---|---|
//! | `= 7` | the result is this integer |
//! | `? None` | the result is something else |
//! | `! trace` | it threw; tabs stand for line ends, and the innermost frame comes first |
//!
//! A harness may also simply crash, and leave its runtime's report on stderr.

mod c;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod toolchain;

use std::path::Path;

use self::toolchain::Probe;
pub use self::toolchain::{Toolchain, Toolchains};
use super::source::{Entry, Grammar, Source};

pub static LANGUAGES: [&Language; 8] = [
    &python::PYTHON,
    &java::JAVA,
    &c::CPP,
    &c::C,
    &rust::RUST,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &go::GO,
];

pub struct Language {
    /// As in JSON and on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    /// The name and the text of the file that `new` writes.
    pub starter: (&'static str, &'static str),
    pub grammar: Grammar,
    pub probe: fn(&Probe) -> super::Result<Toolchain>,
    pub how_to_install: &'static str,
    /// Roughly what starting a process costs. Searches budget by it, so that they repeat exactly.
    pub start_ms: u64,
    /// The memory that the runtime may take beside the solution's.
    pub runtime_mib: u64,
    pub recipe: fn(&Job) -> Recipe,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        // By old custom, a capital C is C++.
        let extension = if extension == "C" {
            "cpp".into()
        } else {
            extension.to_lowercase()
        };
        let mut languages = LANGUAGES.into_iter();
        languages.find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// By its name, its title or an extension.
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| {
            let mut names = [language.name, language.title]
                .into_iter()
                .chain(language.extensions.iter().copied());
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }
}

/// What is to be built.
pub struct Job<'a> {
    pub source: &'a Source,
    /// `None` for a program that reads stdin.
    pub entry: Option<&'a Entry>,
    pub toolchain: &'a Toolchain,
    pub memory_mib: u64,
    /// The learner's own folder, where a header or a module of theirs may be.
    pub home: &'a str,
}

/// How to build and run it, in a folder of its own.
#[derive(Default)]
pub struct Recipe {
    /// The name and the text of the solution's copy.
    pub copy: (String, String),
    pub support: Vec<(&'static str, String)>,
    /// Empty if there is nothing to do before running.
    pub compile: Vec<String>,
    /// Tells from its messages whether a compiler that complained has built the program anyway.
    pub forgives: Option<fn(&str) -> bool>,
    pub run: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
}

/// A command: the program, then arguments that are split at spaces.
fn words(program: &str, arguments: &str) -> Vec<String> {
    let words = std::iter::once(program).chain(arguments.split_whitespace());
    words.map(str::to_owned).collect()
}
