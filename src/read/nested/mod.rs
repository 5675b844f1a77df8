//! Bracketed text, in any language: `survey` finds the literals, `literal` reads each.

mod bare;
mod group;
mod lexer;
mod literal;
mod survey;
mod words;

use super::collector::Collector;
use super::text::Text;
use crate::error::{Error, ErrorKind};
use group::{Form, Literal};
use lexer::{Kind, Lexer};
use survey::Survey;

/// Reads every grid. False, with nothing collected, if the text is not bracketed.
pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    insisted: bool,
) -> Result<bool, Error> {
    if bare::is_matrix(text, insisted)? {
        return literal::read_bare_matrix(text, collector).map(|()| true);
    }
    let survey = survey::survey(&mut Lexer::new(text), !insisted)?;
    if survey.literals.iter().any(Literal::is_grid) {
        read_grids(text, collector, &survey.literals)?;
    } else if survey.literals.iter().all(|literal| literal.is_words)
        || (survey.is_tabular && !insisted)
    {
        return Ok(false);
    } else {
        read_loose_rows(text, collector, &survey, insisted)?;
    }
    match &survey.problem {
        Some((span, message)) => Err(literal::syntax(text, span, message)),
        None => Ok(true),
    }
}

fn read_grids(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    literals: &[Literal],
) -> Result<(), Error> {
    let only_results = literals
        .iter()
        .all(|literal| !literal.is_grid() || literal.is_result);
    let mut skipped = None;
    for (index, found) in literals.iter().enumerate() {
        if found.is_grid() && (only_results || !found.is_result) {
            literal::read(text, collector, found)?;
        } else if !found.is_words {
            let next_adjoins = literals.get(index + 1).is_some_and(|next| next.adjoins);
            if !found.is_result && ((index > 0 && found.adjoins) || next_adjoins) {
                return Err(literal::syntax(
                    text,
                    &found.span,
                    "{} is a row outside the grid beside it",
                ));
            }
            skipped.get_or_insert(&found.span);
        }
    }
    if let Some(span) = skipped {
        let (shown, line) = (text.show(span), text.line_of(span.start));
        collector.note(format!(
            "skipped `{shown}` on line {line}, which is not a dungeon"
        ));
    }
    Ok(())
}

/// With no grid in sight, the lists are the rows of one.
fn read_loose_rows(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    survey: &Survey,
    insisted: bool,
) -> Result<(), Error> {
    let mut rows = survey.literals[0].clone();
    if let [_, .., last] = &survey.literals[..] {
        (rows.form, rows.span.end) = (Form::Rows, last.span.end);
    }
    literal::read(text, collector, &rows)?;
    if rows.form == Form::Row && !insisted && is_flattened(text, &rows, &survey.other_numbers) {
        let message = "this flat list may be a grid of several rows";
        return Err(text
            .fault(ErrorKind::Ambiguous, &rows.span, message)
            .with_help(
                "put each row in its own brackets, or pass --format nested to read it as one row",
            ));
    }
    Ok(())
}

/// Whether a flat list is laid out in equal lines, or has a size that divides it nearby.
fn is_flattened(text: &mut Text<'_>, row: &Literal, other_numbers: &[i32]) -> bool {
    text.seek(row.span.start);
    let mut lexer = Lexer::new(text);
    let (mut cells, mut width, mut lines_agree) = (0usize, None, true);
    while lexer.next.kind != Kind::End && lexer.next.span.start < row.span.end {
        let token = lexer.take();
        if matches!(token.kind, Kind::Number(_)) {
            if token.starts_line && cells > 0 {
                lines_agree &= cells.is_multiple_of(*width.get_or_insert(cells));
            }
            cells += 1;
        }
    }
    let sizes = other_numbers.iter().map(|&size| size as usize);
    let mut sizes = sizes.chain(width.filter(|_| lines_agree));
    sizes.any(|size| 1 < size && size < cells && cells.is_multiple_of(size))
}
