//! Blanks comments and strings, so that what is left can be searched as code.

/// How a language writes its comments and strings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lexicon {
    /// `#` comments, and strings in one or three quotes of either kind.
    Python,
    /// `//` and `/* */`; a single quote opens a character, or nothing, as in a lifetime.
    Compiled,
    /// As `Compiled`, and preprocessor lines are blanked too.
    Preprocessed,
    /// `//` and `/* */`; a single quote opens a string.
    Script,
}

/// A copy of the same length, with the same line ends.
pub fn mask(text: &str, lexicon: Lexicon) -> String {
    let mut masked = String::with_capacity(text.len());
    while let Some(next) = text[masked.len()..].chars().next() {
        let rest = &text[masked.len()..];
        match hidden_length(rest, lexicon) {
            Some(length) => masked.push_str(&blank(&rest[..length])),
            None => masked.push(next),
        }
    }
    masked
}

/// Spaces for all but the line ends.
pub fn blank(text: &str) -> String {
    let space = |byte| if byte == b'\n' { '\n' } else { ' ' };
    text.bytes().map(space).collect()
}

/// The length of the comment or string that `rest` starts with.
fn hidden_length(rest: &str, lexicon: Lexicon) -> Option<usize> {
    let line = || rest.find('\n').unwrap_or(rest.len());
    let python = lexicon == Lexicon::Python;
    Some(match rest.as_bytes() {
        [b'#', ..] if python => line(),
        [b'#', ..] if lexicon == Lexicon::Preprocessed => closed_by(rest, 0, "\n"),
        [b'/', b'/', ..] if !python => line(),
        [b'/', b'*', ..] if !python => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => closed_by(rest, 3, &rest[..3]),
        [b'`', ..] if !python => closed_by(rest, 1, "`"),
        [b'\'', ..] if matches!(lexicon, Lexicon::Compiled | Lexicon::Preprocessed) => {
            regex!(r"^'(\\.[^'\n]{0,8}|[^'\n])'").find(rest)?.len()
        }
        // A stray quote, as in a regular expression, hides no more than its line.
        [b'"' | b'\'', ..] => closed_by(&rest[..line()], 1, &rest[..1]),
        _ => return None,
    })
}

/// Where the first unescaped `closer` from `start` on ends.
fn closed_by(text: &str, start: usize, closer: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), start);
    while at < bytes.len() {
        if bytes[at..].starts_with(closer.as_bytes()) {
            return at + closer.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, lexicon: Lexicon) -> String {
        let masked = mask(text, lexicon);
        assert_eq!(masked.len(), text.len());
        masked.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_code_is_left() {
        assert_eq!(
            words("a // 地 {\nb \"}\\\"\" '{' /* c */ d", Lexicon::Compiled),
            "a b d"
        );
        assert_eq!(
            words("f<'a>(x: &'a T)", Lexicon::Compiled),
            "f<'a>(x: &'a T)"
        );
        assert_eq!(words("#define A \\\n {\nb", Lexicon::Preprocessed), "b");
        assert_eq!(words("a // b '''c\nd''' # e", Lexicon::Python), "a // b");
        assert_eq!(words("/'/ {\nb `c\n` 'd e'", Lexicon::Script), "/ b");
    }
}
