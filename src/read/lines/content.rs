//! Says what a field is: a cell, a faulty cell, or a name.

use super::separator::Separator;
use crate::read::chars::{is_blank, marker_len, means_missing, plain};
use crate::read::number::{self, Flaw, Number, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// `id`, `row`: it heads a column of labels.
    Index,
    /// `col`: beside an index, it heads a column of places.
    Column,
    /// `Total`, `mean`: it heads figures about the cells.
    Total,
    /// `Notes`, `comment`: it heads a column of text.
    Remarks,
    /// It has three letters in a row.
    Word,
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Cell(Number),
    /// It starts like a number, so it can only be a faulty cell.
    Faulty(Flaw),
    Name(Name),
    /// Neither a number nor a believable name: `NaN`, `?`, `lO`.
    Doubtful,
}

pub(super) fn classify(bytes: &[u8], separator: Separator) -> Content {
    let raw = String::from_utf8_lossy(bytes);
    let mut text = raw.trim_matches(is_blank);
    for wrapper in ["\"", "'", "**", "`"] {
        let inner = text
            .strip_prefix(wrapper)
            .and_then(|rest| rest.strip_suffix(wrapper));
        text = inner.map_or(text, |inner| inner.trim_matches(is_blank));
    }
    if text.is_empty() {
        return Content::Empty;
    }
    let marker = text
        .rfind('(')
        .filter(|&at| marker_len(&text.as_bytes()[at..]) == Some(text.len() - at));
    let unmarked = marker.map_or(text, |at| text[..at].trim_end_matches(is_blank));
    let setting = match separator {
        Separator::Comma | Separator::Bar => Setting::CommaTable,
        _ => Setting::OtherTable,
    };
    match number::parse(unmarked.as_bytes(), setting) {
        // Among lines without commas, `1,0` is more likely two cells than a decimal.
        Ok(_) if separator == Separator::Blank && text.contains(',') => {
            Content::Faulty(Flaw::NotANumber)
        }
        Ok(number) => Content::Cell(number),
        Err(Flaw::NotANumber) => classify_text(text),
        Err(flaw) => Content::Faulty(flaw),
    }
}

fn classify_text(text: &str) -> Content {
    // R labels rows `[1,]` and columns `[,1]`.
    if text.starts_with("[,") || (text.starts_with('[') && text.ends_with(",]")) {
        return Content::Name(Name::Short);
    }
    let lower = text.to_lowercase();
    match lower.trim_end_matches(':') {
        "#" | "id" | "idx" | "index" | "no" | "no." | "row" | "unnamed: 0" => {
            return Content::Name(Name::Index);
        }
        "col" | "column" => return Content::Name(Name::Column),
        "total" | "totals" | "grand total" | "sum" | "mean" | "average" | "min" | "max" => {
            return Content::Name(Name::Total);
        }
        "note" | "notes" | "remark" | "remarks" | "comment" | "comments" | "description"
        | "label" | "name" => return Content::Name(Name::Remarks),
        _ => {}
    }
    let looks_like_digits = text
        .chars()
        .all(|next| "OolI-+".contains(next) || next.is_ascii_digit());
    let is_sheet_error = text.starts_with('#') && !text.contains(' ');
    match text.chars().find(|next| next.is_alphanumeric()) {
        Some(first) if first.is_numeric() => Content::Faulty(Flaw::NotANumber),
        None => Content::Doubtful,
        _ if hides_cell(text) => Content::Faulty(Flaw::NotANumber),
        _ if looks_like_digits
            || is_sheet_error
            || means_missing(text.trim_start_matches(['-', '+'])) =>
        {
            Content::Doubtful
        }
        _ if has_word(text) => Content::Name(Name::Word),
        _ => Content::Name(Name::Short),
    }
}

/// Unlike `Row 1`, the text `r1 5`, `r1:5` or `north -2` is a label that has run into a cell.
fn hides_cell(text: &str) -> bool {
    let text = &text.chars().map(plain).collect::<String>();
    let before_digits = text.trim_end_matches(|last: char| last.is_ascii_digit());
    // The hyphen of `row-1` is no sign.
    let is_signed = (before_digits.strip_suffix('-'))
        .is_some_and(|name| !name.ends_with(|last: char| last.is_ascii_alphanumeric()));
    let is_after_colon = text.rsplit_once(':').is_some_and(|(name, last)| {
        !name.contains(' ') && number::parse(last.as_bytes(), Setting::OtherTable).is_ok()
    });
    if is_after_colon || (is_signed && before_digits.len() < text.len()) {
        return true;
    }
    let Some((name, last)) = text.rsplit_once(' ') else {
        return false;
    };
    let is_number = number::parse(last.as_bytes(), Setting::OtherTable).is_ok();
    is_number
        && (!last.starts_with(char::is_numeric)
            || name.ends_with(|end: char| end.is_numeric() || end == '='))
}

pub(super) fn has_word(text: &str) -> bool {
    let mut runs = text.split(|next: char| !next.is_alphabetic());
    runs.any(|run| run.len() >= 3 && !means_missing(run))
}
