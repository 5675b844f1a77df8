//! One cell's text to its value, exactly: no float is ever rounded.

use super::chars::plain;
use super::text::{Span, Text};
use crate::error::{Error, ErrorKind};

/// Where a number stands, which decides what its punctuation can mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// In a literal of some programming language.
    Code,
    /// Between commas or bars: a comma inside it groups thousands.
    CommaTable,
    /// In any other table: a comma inside it may be a decimal mark.
    OtherTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: i32,
    pub spelling: Spelling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Whole,
    /// Like `2.000`, which is two thousand in much of the world.
    PointAndThreeZeros,
    Decimal,
}

/// Why some text is not a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotANumber,
    Empty,
    Elided,
    Fraction,
    OutOfRange,
    LeadingZero,
    ThousandsOrDecimal,
    MisplacedSign,
}

impl Flaw {
    /// The error for this flaw in cell `cell` of row `row`, both from 1.
    pub fn at(self, text: &mut Text<'_>, span: &Span, (row, cell): (usize, usize)) -> Error {
        let (cause, help) = match self {
            Self::NotANumber => ("{} is not a number", "write a whole number here"),
            Self::Empty => ("a cell is empty", "write 0 for an empty room"),
            Self::Elided => (
                "{} stands for cells that were left out",
                "save the whole grid, for instance with numpy.save or numpy.savetxt",
            ),
            Self::Fraction => (
                "{} is not a whole number",
                "rooms hold whole numbers: round or scale the grid",
            ),
            Self::OutOfRange => (
                "{} does not fit in 32 bits",
                "a cell is from -2147483648 to 2147483647",
            ),
            Self::LeadingZero => (
                "{} starts with a zero, so it may be octal or the tail of a number like 1,000",
                "write numbers without leading zeros or thousands separators",
            ),
            Self::ThousandsOrDecimal => (
                "{} has either a thousands separator or a decimal mark",
                "write numbers without thousands separators or decimals",
            ),
            Self::MisplacedSign => (
                "{} is not a plain number",
                "write a negative number with a minus sign first, like -5",
            ),
        };
        let message = format!("{cause} (row {row}, cell {cell})");
        text.fault(ErrorKind::BadCell, span, &message)
            .with_help(help)
    }
}

/// The value and length of a short, plain integer at the start of `bytes`.
#[inline]
pub(super) fn plain_prefix(bytes: &[u8]) -> Option<(Number, usize)> {
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let (mut value, mut len) = (0, sign);
    while let Some(digit @ b'0'..=b'9') = bytes.get(len) {
        if len - sign == 9 || (len > sign && value == 0) {
            return None;
        }
        (value, len) = (value * 10 + i32::from(digit - b'0'), len + 1);
    }
    let value = std::hint::select_unpredictable(sign == 1, -value, value);
    (len > sign).then_some((
        Number {
            value,
            spelling: Spelling::Whole,
        },
        len,
    ))
}

pub(super) fn parse(bytes: &[u8], setting: Setting) -> Result<Number, Flaw> {
    if let Some((number, _)) = plain_prefix(bytes).filter(|&(_, len)| len == bytes.len()) {
        return Ok(number);
    }
    if bytes.first().is_some_and(u8::is_ascii_alphabetic) {
        return Err(Flaw::NotANumber);
    }
    let text: String = String::from_utf8_lossy(bytes).chars().map(plain).collect();
    if text == "..." || text == "…" {
        return Err(Flaw::Elided);
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let bracketed = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    if bracketed.or(text.strip_suffix('-')).is_some_and(is_digits) {
        return Err(Flaw::MisplacedSign);
    }
    let bare = match setting {
        Setting::Code => without_code_marks(unsigned)?,
        _ => without_thousands(unsigned, setting)?,
    };
    let zero_led = is_digits(&text) && text.len() == 3 && text.starts_with('0');
    if zero_led && (setting != Setting::OtherTable || text == "000") {
        return Err(Flaw::LeadingZero);
    }
    let magnitude = whole_magnitude(&bare)?;
    let value = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    let spelling = match bare.split_once('.') {
        Some((whole, "000")) if (1..=3).contains(&whole.len()) && value != 0 => {
            Spelling::PointAndThreeZeros
        }
        Some(_) => Spelling::Decimal,
        None => Spelling::Whole,
    };
    let value = value.try_into().map_err(|_| Flaw::OutOfRange)?;
    Ok(Number { value, spelling })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Drops a type suffix and digit separators: `1_000i32`, `5L`, `2.0f`.
fn without_code_marks(text: &str) -> Result<String, Flaw> {
    let integer = ["i8", "i16", "i32", "i64", "i128", "isize", "LL", "L", "n"];
    let float: &[&str] = if text.contains('.') {
        &["f32", "f64", "f", "F", "d", "D"]
    } else {
        &[]
    };
    let stripped = integer
        .iter()
        .chain(float)
        .find_map(|suffix| text.strip_suffix(suffix));
    let text = stripped.map_or(text, |rest| rest.strip_suffix('_').unwrap_or(rest));
    if is_digits(text) && text.starts_with('0') && text.trim_start_matches('0').len() > 1 {
        return Err(Flaw::LeadingZero);
    }
    Ok(join_thousands(text, &['_', '\'']).unwrap_or_else(|| text.to_owned()))
}

/// Drops thousands separators, and turns a decimal comma into a point.
fn without_thousands(text: &str, setting: Setting) -> Result<String, Flaw> {
    let spaces = ['\u{a0}', '\u{202f}', '\u{2009}', '\'', '_'];
    let (whole, decimals) = text.split_at(text.rfind(['.', ',']).unwrap_or(text.len()));
    let joined = |marks: &[char]| join_thousands(text, marks);
    let several_groups = whole.contains(['.', ',']);
    if let Some(digits) = joined(&[',']) {
        let certain = several_groups || setting == Setting::CommaTable;
        return certain.then_some(digits).ok_or(Flaw::ThousandsOrDecimal);
    }
    if let Some(digits) = joined(&['.']).filter(|_| several_groups) {
        return Ok(digits);
    }
    let other_mark = if decimals.starts_with(',') { '.' } else { ',' };
    let digits = join_thousands(whole, &spaces).or_else(|| join_thousands(whole, &[other_mark]));
    Ok(digits.unwrap_or_else(|| whole.to_owned()) + &decimals.replace(',', "."))
}

/// The digits of text like `1,234,567`, if it is grouped in threes by those marks.
fn join_thousands(text: &str, marks: &[char]) -> Option<String> {
    let (first, rest) = text.split_once(marks)?;
    let leads = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    let grouped = rest
        .split(marks)
        .all(|group| is_digits(group) && group.len() == 3);
    (leads && grouped).then(|| text.replace(marks, ""))
}

/// The value of digits with an optional point and exponent, if it is whole.
fn whole_magnitude(text: &str) -> Result<i64, Flaw> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{decimals}");
    if !is_digits(&digits) || !is_digits(exponent.strip_prefix(['-', '+']).unwrap_or(exponent)) {
        return Err(Flaw::NotANumber);
    }
    let significant = digits.trim_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let beyond = if exponent.starts_with('-') {
        Flaw::Fraction
    } else {
        Flaw::OutOfRange
    };
    let exponent = i64::from(exponent.parse::<i32>().map_err(|_| beyond)?);
    let trailing_zeros = digits.len() - digits.trim_end_matches('0').len();
    let scale = exponent + trailing_zeros as i64 - decimals.len() as i64;
    if scale < 0 {
        return Err(Flaw::Fraction);
    }
    if significant.len() as i64 + scale > 10 {
        return Err(Flaw::OutOfRange);
    }
    let significant: i64 = significant.parse().map_err(|_| Flaw::OutOfRange)?;
    Ok(significant * 10i64.pow(scale as u32))
}
