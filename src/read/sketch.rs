//! A rough look at a line of any kind: how much of it is words, and how much could be a row.

use super::chars::{is_blank, is_line_end, means_missing, plain};
use super::number::{self, Flaw, Setting};
use super::words::{Meaning, meaning};

/// What a line says about the size of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// `3×4`, `shape: (3, 4)`, `3 rows x 4 columns`.
    Size(i32, i32),
    /// `90 rows`.
    Rows(i32),
    /// `width: 4`.
    Cols(i32),
    /// `87 more rows`, `top 20 rows`, `...`.
    Cut,
}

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
    /// It has the punctuation of a sentence or a label.
    pub is_punctuated: bool,
    /// The last name that says what the numbers after it are.
    pub topic: Option<Meaning>,
    pub claim: Option<Claim>,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece<'a> {
    Number(i32),
    Name(&'a str),
    Separator,
    Mark(char),
}

impl Sketch {
    /// Sketches the bytes up to the first line end.
    pub fn of(bytes: &[u8]) -> Self {
        let line = String::from_utf8_lossy(bytes);
        let line: String = line
            .chars()
            .take_while(|&next| !is_line_end(next))
            .map(|next| plain(next).to_ascii_lowercase())
            .collect();
        let mut pieces = pieces(&line);
        let mut sketch = Self {
            is_punctuated: pieces.windows(2).any(|pair| {
                matches!(
                    pair,
                    [
                        Piece::Name(_),
                        Piece::Mark('.' | '?' | '!' | ':' | '=' | '。')
                    ]
                )
            }) || line.contains(" ="),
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
        sketch.claim = claim(&pieces);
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

impl Piece<'_> {
    fn number(&self) -> Option<i32> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }
}

fn pieces(mut line: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(first) = line.chars().next() {
        let is_signed = "-+".contains(first) && line[1..].starts_with(|c: char| c.is_ascii_digit());
        if !first.is_alphanumeric() && !is_signed {
            let separates = is_blank(first) || ",;|&\"'*`".contains(first);
            pieces.push(match first {
                _ if separates => Piece::Separator,
                _ => Piece::Mark(first),
            });
            line = &line[first.len_utf8()..];
            continue;
        }
        let end = line.find(|next: char| !next.is_alphanumeric() && !"-+._".contains(next));
        let token = line[..end.unwrap_or(line.len())].trim_end_matches('.');
        line = &line[token.len()..];
        if let Some((number, _)) = number::plain_prefix(token.as_bytes())
            .filter(|&(_, len)| len == token.len() && !line.starts_with('.'))
        {
            pieces.push(Piece::Number(number.value));
            continue;
        }
        let sides = token.split_once('x');
        if let Some((Ok(rows), Ok(cols))) = sides.map(|(rows, cols)| (rows.parse(), cols.parse())) {
            pieces.extend([Piece::Number(rows), Piece::Mark('×'), Piece::Number(cols)]);
            continue;
        }
        if first.is_alphabetic() {
            pieces.push(Piece::Name(token));
            continue;
        }
        pieces.push(match number::parse(token.as_bytes(), Setting::Code) {
            Ok(number) => Piece::Number(number.value),
            // A date, a version, or a cell with a typo.
            Err(Flaw::NotANumber | Flaw::MisplacedSign) => Piece::Mark('0'),
            Err(_) => Piece::Number(if first == '-' { i32::MIN } else { i32::MAX }),
        });
        // The point of a float like `3.` ends no run.
        if matches!(pieces.last(), Some(Piece::Number(_))) && !line.starts_with("..") {
            line = line.strip_prefix('.').unwrap_or(line);
        }
    }
    pieces
}

fn claim(pieces: &[Piece<'_>]) -> Option<Claim> {
    use Piece::{Mark, Name, Number};
    let claim_at = |at: usize| match pieces[at..] {
        [Mark('.'), Mark('.'), ..] | [Mark('…' | '⋮' | '⋯'), ..]
            if pieces[..at].iter().all(|piece| matches!(piece, Mark(_))) =>
        {
            Some(Claim::Cut)
        }
        [
            Number(_),
            Name("more" | "further" | "other" | "additional"),
            Name("row" | "rows" | "lines"),
            ..,
        ]
        | [
            Name("top" | "first" | "last" | "omitted"),
            Number(_),
            Name("rows"),
            ..,
        ]
        | [
            Name("row" | "rows"),
            Name("omitted" | "truncated" | "hidden"),
            ..,
        ] => Some(Claim::Cut),
        [Number(rows), Mark('×') | Name("x" | "by"), Number(cols), ..]
        | [
            Number(rows),
            Name("rows"),
            Mark('×') | Name("x"),
            Number(cols),
            ..,
        ]
        | [
            Name("shape"),
            Mark(':'),
            Mark('('),
            Number(rows),
            Number(cols),
            ..,
        ] => Some(Claim::Size(rows, cols)),
        [Number(rows), Name("rows"), ..]
        | [Name("rows" | "height"), Mark(':' | '='), Number(rows), ..] => Some(Claim::Rows(rows)),
        [
            Name("cols" | "columns" | "width"),
            Mark(':' | '='),
            Number(cols),
            ..,
        ] => Some(Claim::Cols(cols)),
        _ => None,
    };
    (0..pieces.len()).find_map(claim_at)
}
