//! Bracketed text, in any language. `survey` finds the literals, `choice` says which of
//! them are dungeons, and `literal` reads each.

mod bare;
mod choice;
mod expression;
mod found;
mod lexer;
mod literal;
mod pair;
mod survey;
mod token;
mod variable;

use super::collector::Collector;
use super::scale::Bounds;
use super::sketch::Sketch;
use super::text::{Span, Text};
use super::words::Meaning;
use crate::error::{Error, ErrorKind};
use choice::Choice;
use found::{Form, Literal};
use lexer::Lexer;
use survey::Survey;
use token::{Bracket, Kind};

/// Only the first numbers around a flat list are tried as its size.
const MAX_SIZES: usize = 16;

/// Reads every grid. False, with nothing collected, if the text is not bracketed.
pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    insisted: bool,
) -> Result<bool, Error> {
    let start = text.offset();
    collector.ledger.way_out = (!insisted).then_some("nested");
    if bare::is_matrix(text, insisted)? {
        return literal::read_bare_matrix(text, collector).map(|()| true);
    }
    let (mut survey, mut lexer) = (Survey::new(!insisted), Lexer::new(text));
    let literals = survey.next_batch(&mut lexer)?;
    let has_table = survey.table_numbers > 0 && !insisted;
    let is_table = survey.table_numbers > 1 && !insisted;
    let loose = choice::loose_rows(&literals, has_table);
    let has_other_demons =
        (is_table && survey.table_has_demon) || loose.iter().any(|rows| rows.size.has_demon());
    // A route in brackets is not read while the dungeon stands beside it in another form.
    let lead = choice::lead(&literals)
        .filter(|lead| !(has_other_demons && choice::is_about_another(lead)));
    let mut reading = Reading {
        collector,
        insisted,
        last_read: None,
        skipped: None,
    };
    if let Some(lead) = lead.cloned() {
        let mut batch = literals;
        while !batch.is_empty() {
            let resume = lexer.text.offset();
            reading.grids(lexer.text, &batch, &lead)?;
            lexer.text.seek(resume);
            batch = survey.next_batch(&mut lexer)?;
        }
    } else if loose.is_empty() || is_table {
        return Ok(false);
    } else {
        reading.loose_rows(text, &loose, start)?;
    }
    reading.finish(text)?;
    match &survey.problem {
        Some((span, message)) => Err(literal::syntax(text, span, message)),
        None => Ok(true),
    }
}

struct Reading<'r, 'c> {
    collector: &'r mut Collector<'c>,
    insisted: bool,
    last_read: Option<Literal>,
    /// The first list that is no dungeon.
    skipped: Option<Span>,
}

impl Reading<'_, '_> {
    fn grids(
        &mut self,
        text: &mut Text<'_>,
        literals: &[Literal],
        lead: &Literal,
    ) -> Result<(), Error> {
        for (index, found) in literals.iter().enumerate().filter(|(_, it)| !it.is_words) {
            let choice = match found.is_grid() {
                true => choice::beside(lead, found),
                false => Choice::Skip,
            };
            let next = literals.get(index + 1).filter(|next| next.adjoins);
            let previous = literals[..index].last().filter(|_| found.adjoins);
            // Two lists of something else, like those of Python's banner, may adjoin too.
            let adjoins = (previous.into_iter().chain(next))
                .any(|neighbour| neighbour.is_grid() || found.size.has_demon());
            let is_place = found.open.kind != lead.open.kind
                && found.size.is_pairs()
                && !found.size.has_demon()
                && found.open.starts_line;
            let is_result = found.label.names_result();
            match choice {
                Choice::Skip if !found.is_grid() && adjoins && !is_result && !is_place => {
                    let message = "{} is a row outside the grid beside it";
                    return Err(literal::syntax(text, &found.span, message));
                }
                Choice::Skip if !found.is_grid() || is_result || !self.insisted => {
                    if found.is_grid() {
                        self.collector.ledger.excuse(&found.span);
                    }
                    self.skipped.get_or_insert(found.span.clone());
                }
                Choice::Doubt if !self.insisted => {
                    let message = "{} may be another dungeon, or only say something about one";
                    let help = "remove it, or pass --format nested to solve every grid";
                    return Err(conflict(text, found, lead, message, help));
                }
                _ => self.grid(text, found)?,
            }
        }
        Ok(())
    }

    fn grid(&mut self, text: &mut Text<'_>, found: &Literal) -> Result<(), Error> {
        self.check_unchanged_until(text, found.span.start)?;
        literal::read(text, self.collector, found)?;
        let operation =
            (found.computed_by.clone()).or_else(|| expression::operation_on(text, &found.span));
        self.refuse_change(text, operation)?;
        self.last_read = Some(found.clone());
        Ok(())
    }

    /// With no grid in sight, the lists are the rows of one.
    fn loose_rows(
        &mut self,
        text: &mut Text<'_>,
        lists: &[&Literal],
        start: u64,
    ) -> Result<(), Error> {
        if let [first, second, ..] = lists {
            let message = "{} is a second list, and is not written as the next row of the first";
            let help = "put the rows in one more pair of brackets, or remove one of the lists";
            return Err(conflict(text, second, first, message, help));
        }
        let rows = lists[0];
        self.collector.ledger.bounds = Bounds::Open;
        self.grid(text, rows)?;
        if rows.form == Form::Row && !self.insisted && is_flattened(text, rows, start) {
            let message = "this flat list may be a grid of several rows";
            let help =
                "put each row in its own brackets, or pass --format nested to read it as one row";
            return Err(text.ambiguous(&rows.span, message, help));
        }
        Ok(())
    }

    fn check_unchanged_until(&mut self, text: &mut Text<'_>, end: u64) -> Result<(), Error> {
        let change = self
            .last_read
            .as_ref()
            .and_then(|last| variable::later_change(text, last, end));
        self.refuse_change(text, change)
    }

    fn refuse_change(&self, text: &mut Text<'_>, change: Option<Span>) -> Result<(), Error> {
        let Some(span) = change.filter(|_| !self.insisted) else {
            return Ok(());
        };
        let message = "{} may change the grid: arithmetic and other code are not worked out";
        let help =
            "paste the grid that results, or pass --format nested to read the cells as typed";
        Err(text
            .fault(ErrorKind::Syntax, &span, message)
            .with_help(help))
    }

    fn finish(mut self, text: &mut Text<'_>) -> Result<(), Error> {
        self.check_unchanged_until(text, u64::MAX)?;
        if let Some(span) = &self.skipped {
            let (shown, line) = (text.show(span), text.line_of(span.start));
            self.collector
                .skipped(&format!("`{shown}` on line {line}, which is not a dungeon"));
        }
        Ok(())
    }
}

fn conflict(
    text: &mut Text<'_>,
    at: &Literal,
    other: &Literal,
    message: &str,
    help: &str,
) -> Error {
    let other = text.place(&other.span);
    text.ambiguous(&at.span, message, help)
        .with_other_place(other)
}

/// Whether a flat list is laid out in equal lines, has a size that divides it nearby, or is
/// declared with two sizes, as in `d[M][N]`.
fn is_flattened(text: &mut Text<'_>, row: &Literal, start: u64) -> bool {
    text.seek(start);
    let mut lexer = Lexer::new(text);
    let (mut cells, mut width, mut lines_agree, mut sizes) = (0usize, None, true, Vec::new());
    let (mut is_result, mut has_two_sizes, mut last_two) = (false, false, [Kind::End; 2]);
    while lexer.next.kind != Kind::End {
        let token = lexer.take();
        if token.span.start < row.span.start {
            let second_size = [Kind::Close(Bracket::Square), Kind::Open(Bracket::Square)];
            has_two_sizes &= !token.starts_line;
            has_two_sizes |= last_two == second_size && matches!(token.kind, Kind::Word(..));
            last_two = [last_two[1], token.kind];
        }
        match token.kind {
            Kind::Number(_) if row.span.contains(&token.span.start) => {
                if token.starts_line && cells > 0 {
                    lines_agree &= cells.is_multiple_of(*width.get_or_insert(cells));
                }
                cells += 1;
            }
            Kind::Number(Ok(size @ 2..)) if sizes.len() < MAX_SIZES && !is_result => {
                sizes.push(size as usize)
            }
            Kind::Number(Err(_)) if sizes.len() < MAX_SIZES => {
                // `3x3`
                let size = Sketch::of(lexer.text.show(&token.span).as_bytes()).run;
                sizes.extend(size.iter().filter_map(|&it| usize::try_from(it).ok()));
            }
            Kind::Word(meaning, _) => is_result = meaning == Meaning::Result,
            _ => {}
        }
    }
    sizes.extend(width.filter(|_| lines_agree));
    let divides = |size| 1 < size && size < cells && cells.is_multiple_of(size);
    (has_two_sizes && cells > 3) || sizes.into_iter().any(divides)
}
