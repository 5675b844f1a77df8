//! A rough look at a line of any kind: how much of it is words, and how much could be a row.

mod claim;
mod pieces;

pub(super) use claim::Claim;

use super::chars::{first_line, means_missing, plain};
use super::words::{Meaning, meaning};
use pieces::{Piece, pieces};

#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    /// Names of any length.
    pub names: usize,
    /// Those that are long enough to be words.
    pub words: usize,
    pub numbers: usize,
    /// The longest run of numbers with only separators between them.
    pub run: Vec<i32>,
    /// The first two numbers.
    pub opening: [i32; 2],
    /// Some number is negative.
    pub has_demon: bool,
    pub has_brackets: bool,
    /// It has the word `row`.
    pub mentions_row: bool,
    /// It has the punctuation of a sentence or a label.
    pub is_punctuated: bool,
    /// The last name that says what the numbers after it are.
    pub topic: Option<Meaning>,
    pub claim: Option<Claim>,
}

impl Sketch {
    /// Sketches the bytes up to the first line end.
    pub fn of(bytes: &[u8]) -> Self {
        let line = String::from_utf8_lossy(first_line(bytes));
        let line: String = line
            .chars()
            .map(|next| plain(next).to_ascii_lowercase())
            .collect();
        let mut pieces = pieces(&line);
        let ends_phrase = |pair: &[Piece<'_>]| match pair {
            [Piece::Name(_), Piece::Mark(mark)] => ".?!:=。".contains(*mark),
            _ => false,
        };
        let mut sketch = Self {
            is_punctuated: pieces.windows(2).any(ends_phrase) || line.contains(" ="),
            ..Self::default()
        };
        pieces.retain(|&piece| piece != Piece::Separator);
        for run in pieces.split(|piece| !matches!(piece, Piece::Number(_))) {
            if run.len() > sketch.run.len() {
                sketch.run = run.iter().filter_map(Piece::number).collect();
            }
        }
        for &piece in &pieces {
            sketch.count(piece);
        }
        sketch.claim = claim::find(&pieces);
        let ends_sentence = line.trim_end().ends_with(['.', '?', '!', ':']) && sketch.run.len() < 2;
        sketch.is_punctuated |= ends_sentence && sketch.words > 0;
        sketch
    }

    fn count(&mut self, piece: Piece<'_>) {
        match piece {
            Piece::Number(value) => {
                if let Some(slot) = self.opening.get_mut(self.numbers) {
                    *slot = value;
                }
                self.numbers += 1;
                self.has_demon |= value < 0;
            }
            Piece::Name(name) if !means_missing(name) => {
                self.names += 1;
                self.mentions_row |= name == "row";
                // Chinese and Japanese put no blanks between words.
                let ideographs = name.chars().filter(|&next| next >= '\u{2e80}').count();
                let is_word = name.chars().filter(|next| next.is_alphabetic()).count() > 1;
                self.words += ideographs.div_ceil(2).max(is_word.into());
                if let topic @ (Meaning::Dungeon | Meaning::Result) = meaning(name.as_bytes()) {
                    self.topic = Some(topic);
                }
            }
            Piece::Mark(mark) => self.has_brackets |= "[]{}()".contains(mark),
            _ => {}
        }
    }

    /// Numbers in a run, with at most a label beside them.
    pub fn is_rowlike(&self) -> bool {
        self.run.len() >= 2 && self.run.len() >= self.names && self.run.len() + 1 >= self.numbers
    }

    /// Numbers and nothing else.
    pub fn is_bare(&self) -> bool {
        self.names == 0 && self.numbers > 0 && self.run.len() == self.numbers
    }

    /// Words, with pairs in brackets that could be the places of rooms.
    pub fn mentions_place(&self) -> bool {
        self.words > 0 && self.has_brackets && self.run.len() == 2 && !self.has_demon
    }

    /// A sentence, a labelled value, or a statement of size.
    pub fn is_prose(&self) -> bool {
        self.is_punctuated
            || self.mentions_place()
            || self.words > self.numbers.max(1)
            || (self.claim.is_some() && self.numbers > 0 && self.run.len() <= 2)
    }
}
