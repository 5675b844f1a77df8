//! A literal that the survey found, with what it takes to choose among several.

use super::token::{Kind, Token};
use crate::read::text::Span;
use crate::read::words::Meaning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Rows within an outer pair.
    Grid,
    /// One pair, with semicolons or line ends between its rows.
    Matrix,
    /// One list of numbers.
    Row,
    /// Several lists with no outer pair.
    Rows,
}

#[derive(Clone, Debug)]
pub(super) struct Literal {
    pub form: Form,
    pub span: Span,
    pub label: Label,
    /// Its first bracket, and the token before that.
    pub open: Token,
    pub before: Kind,
    /// No word or sign parts it from the literal before.
    pub adjoins: bool,
    /// It is a list of something, but of no numbers.
    pub is_words: bool,
    /// It is an argument of something like `abs(`, which stands there.
    pub computed_by: Option<Span>,
    pub size: Size,
}

impl Literal {
    pub fn is_grid(&self) -> bool {
        matches!(self.form, Form::Grid | Form::Matrix)
    }

    /// Whether `next` is written as a further row, when no outer pair says so.
    pub fn goes_on_with(&self, next: &Self) -> bool {
        let is_name = |token: Kind| matches!(token, Kind::Word(..));
        let is_in_sentence = is_name(next.before) && !next.open.glued;
        let is_built_alike = self.before == next.before
            && !is_in_sentence
            && (next.label.name.is_none() || next.label.is_like(&self.label));
        self.open.kind == next.open.kind && (next.adjoins || is_built_alike)
    }

    /// As in `start = [0, 1]`: a name on its own line that does not speak of a dungeon.
    pub fn has_own_name(&self) -> bool {
        let is_named = self.label.name.is_some() && self.label.topic != Some(Meaning::Dungeon);
        self.form == Form::Row && is_named && !self.open.starts_line && !self.open.glued
    }
}

/// How many numbers there are, in how many lists.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub rows: usize,
    pub cells: usize,
    /// The lowest number, or 0.
    pub lowest: i32,
}

impl Size {
    pub fn add(&mut self, other: Self) {
        self.rows += other.rows;
        self.cells += other.cells;
        self.lowest = self.lowest.min(other.lowest);
    }

    pub fn has_demon(self) -> bool {
        self.lowest < 0
    }

    /// It could be the places of rooms, or steps between them.
    pub fn is_pairs(self) -> bool {
        self.cells == 2 * self.rows && self.lowest >= -1
    }
}

/// What the words before a literal call it.
#[derive(Clone, Debug, Default)]
pub(super) struct Label {
    /// The last word that does not merely build a list.
    pub name: Option<Token>,
    /// The last word that speaks of a dungeon or of a result.
    pub topic: Option<Meaning>,
}

impl Label {
    pub fn add(&mut self, word: &Token, meaning: Meaning) {
        if word.starts_line && self.topic == Some(Meaning::Dungeon) {
            self.topic = None;
        }
        if matches!(meaning, Meaning::Dungeon | Meaning::Result) {
            self.topic = Some(meaning);
        }
        if !matches!(meaning, Meaning::Collection | Meaning::NumberType) {
            self.name = Some(word.clone());
        }
    }

    /// Names that differ only in their digits are the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name.as_ref().map(|name| name.kind) == other.name.as_ref().map(|name| name.kind)
    }

    /// The name itself says that this is a path, an output or the like.
    pub fn names_result(&self) -> bool {
        matches!(
            self.name,
            Some(Token {
                kind: Kind::Word(Meaning::Result, _),
                ..
            })
        )
    }
}
