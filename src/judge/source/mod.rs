//! A learner's file: read, outlined, and copied with the edits that let it be called.

mod entry;
mod mask;
mod outline;

use std::ops::Range;

pub use self::entry::{Entry, labels};
pub use self::mask::Lexicon;
pub use self::outline::{Code, Function, Grammar, Scope, compile};

pub struct Source {
    pub text: String,
    pub code: Code,
    pub scopes: Vec<Scope>,
    pub functions: Vec<Function>,
    pub reads_stdin: bool,
}

impl Source {
    pub fn new(text: &str, grammar: &Grammar) -> Self {
        let code = Code::new(mask::mask(text, grammar.lexicon));
        let scopes = code.scopes(grammar);
        // A macro may do the reading.
        let macros = text.lines().filter(|line| line.starts_with("#define"));
        let reading = compile(grammar.reads_stdin);
        let reads_stdin = macros
            .chain([&*code.text])
            .any(|part| reading.is_match(part));
        Self {
            text: text.to_owned(),
            functions: code.functions(grammar, &scopes),
            reads_stdin,
            scopes,
            code,
        }
    }

    /// The functions of that name outside any scope.
    pub fn free_functions(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.functions
            .iter()
            .filter(move |function| function.path() == [name])
    }

    /// The definitions that clash with the entry's, where a file keeps several versions.
    pub fn other_versions(&self, entry: &Entry) -> Vec<Range<usize>> {
        let chosen = &entry.function;
        let outer_names = |inner: &Scope| -> Vec<&String> {
            let holds = |outer: &&Scope| outer.span.contains(&inner.span.start) && *outer != inner;
            self.scopes
                .iter()
                .filter(holds)
                .map(|outer| &outer.name)
                .collect()
        };
        let mut spans = Vec::new();
        for class in &chosen.scopes {
            let twins = self.scopes.iter().filter(|other| {
                ["class", "struct"].contains(&other.keyword.as_str())
                    && other.name == class.name
                    && *other != class
                    && outer_names(other) == outer_names(class)
            });
            spans.extend(twins.map(|twin| twin.span.clone()));
        }
        // Overloads differ in their parameters' types, and versions at most in the names.
        let shape = |function: &Function| {
            let marks = function
                .parameters
                .join(",")
                .matches([',', '[', '*', '<'])
                .collect::<String>();
            (function.path().join("."), marks)
        };
        let kept: Vec<_> = (self.functions.iter())
            .filter(|function| !spans.iter().any(|span| span.contains(&function.span.start)))
            .map(|function| (shape(function), function))
            .collect();
        let versions = kept.iter().filter(|(other, _)| *other == shape(chosen));
        if versions.count() > 1 {
            // Each version may bring its own helpers: the nearest to the entry stay.
            let mut nearest_first = kept;
            nearest_first
                .sort_by_key(|(_, function)| function.span.start.abs_diff(chosen.span.start));
            let mut seen = std::collections::HashSet::new();
            nearest_first.retain(|(shape, _)| !seen.insert(shape.clone()));
            spans.extend(
                nearest_first
                    .iter()
                    .map(|(_, function)| function.span.clone()),
            );
        }
        spans
    }

    /// A copy to edit, without the versions that clash with the entry.
    pub fn draft(&self, entry: Option<&Entry>) -> Draft {
        let mut draft = Draft {
            text: self.text.clone(),
            insertions: Vec::new(),
        };
        for span in entry
            .map(|entry| self.other_versions(entry))
            .unwrap_or_default()
        {
            draft.blank(span);
        }
        draft
    }
}

/// Edits, placed by the original's offsets. None moves a line, so messages keep their line numbers.
pub struct Draft {
    text: String,
    insertions: Vec<(usize, String)>,
}

impl Draft {
    pub fn blank(&mut self, span: Range<usize>) {
        let spaces = mask::blank(&self.text[span.clone()]);
        self.text.replace_range(span, &spaces);
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.insertions.push((at, text.replace('\n', " ")));
    }

    pub fn replace(&mut self, span: Range<usize>, text: &str) {
        self.insert(span.start, text);
        self.blank(span);
    }

    pub fn finish(mut self) -> String {
        self.insertions.sort_by_key(|&(at, _)| at);
        for (at, text) in self.insertions.iter().rev() {
            self.text.insert_str(*at, text);
        }
        self.text
    }
}
