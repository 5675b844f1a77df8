//! The second pass: reads one literal strictly. Whatever is not a cell, a
//! separator or a row's constructor is an error.

use super::found::{Form, Literal};
use super::lexer::Lexer;
use super::token::{Bracket, Kind, Token};
use crate::error::{Error, ErrorKind};
use crate::read::collector::Collector;
use crate::read::number::Flaw;
use crate::read::order::ROW_NUMBERS_DOUBT;
use crate::read::text::{Span, Text};
use crate::read::words::Meaning;

const BRACKETS_HELP: &str =
    "write each row in brackets and the rows in one more pair, like [[1,2],[3,4]]";

const REPEATS: &str = "{} repeats a value, which is not worked out";

pub(super) fn read(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    literal: &Literal,
) -> Result<(), Error> {
    text.seek(literal.span.start);
    let mut parser = Parser::new(text, collector);
    match literal.form {
        Form::Grid => {
            let outer = parser.lexer.take();
            parser.rows(Some(&outer), literal.span.end)?;
        }
        Form::Rows => parser.rows(None, literal.span.end)?,
        Form::Matrix | Form::Row => {
            let open = parser.lexer.take();
            if parser.cells(&open, literal.form == Form::Matrix)? == Some(Gap::Semicolon) {
                return Err(parser.syntax(&literal.span, REPEATS));
            }
        }
    }
    let has_tuples = parser.has_tuples;
    let cut = parser.lexer.cut.filter(|cut| cut.start < literal.span.end);
    if let Some(cut) = cut.filter(|_| collector.ledger.way_out.is_some()) {
        let help = "give the whole grid, or pass --format nested to read just these rows";
        return Err(text.ambiguous(&cut, "{} says that rows were left out", help));
    }
    collector.took(text, &literal.span)?;
    // Databases and data frames give their records as tuples, each with its number first.
    let taken = collector.taken();
    if has_tuples
        && taken.has_demon
        && collector.ledger.way_out.is_some()
        && taken.numbers_its_rows()
    {
        let help = "remove that column, or pass --format nested if it is cells";
        return Err(text.ambiguous(&literal.span, ROW_NUMBERS_DOUBT, help));
    }
    collector.end_grid()
}

/// Reads the rest of the text as a matrix that has lost its brackets.
pub(super) fn read_bare_matrix(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), Error> {
    let mut parser = Parser::new(text, collector);
    let start = parser.lexer.next.span.start;
    parser.cells(&Token::none_at(start), true)?;
    let end = text.offset();
    collector.took(text, &(start..end))?;
    collector.end_grid()
}

pub(super) fn syntax(text: &mut Text<'_>, span: &Span, message: &str) -> Error {
    text.fault(ErrorKind::Syntax, span, message)
        .with_help(BRACKETS_HELP)
}

struct Parser<'p, 't, 'a, 'c> {
    lexer: Lexer<'t, 'a>,
    collector: &'p mut Collector<'c>,
    run: Vec<i32>,
    /// Some row is in round brackets.
    has_tuples: bool,
}

/// What stands between a row's cells; a row keeps to one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Comma,
    Semicolon,
    Blank,
}

impl<'p, 't, 'a, 'c> Parser<'p, 't, 'a, 'c> {
    fn new(text: &'t mut Text<'a>, collector: &'p mut Collector<'c>) -> Self {
        Self {
            lexer: Lexer::new(text),
            collector,
            run: Vec::new(),
            has_tuples: false,
        }
    }

    fn syntax(&mut self, span: &Span, message: &str) -> Error {
        syntax(self.lexer.text, span, message)
    }

    /// Reads rows up to the bracket that closes `outer`, or with no outer pair, up to `end`.
    fn rows(&mut self, outer: Option<&Token>, end: u64) -> Result<(), Error> {
        // Every row is built the same way, so a stray word cannot pass for a constructor.
        let mut constructor = None;
        // The first row's may be out of sight, or have Lisp's name for the outer list before it.
        let mut compares = outer.is_some_and(|outer| outer.kind != Kind::Open(Bracket::Round));
        let mut gap = None;
        loop {
            let start = self.lexer.next.span.start;
            match outer {
                Some(outer) if self.closes(outer)?.is_some() => break,
                None if start >= end => break,
                _ => {}
            }
            let built_by = self.constructor()?;
            if compares && *constructor.get_or_insert_with(|| built_by.clone()) != built_by {
                let span = start..self.lexer.next.span.end;
                return Err(self.syntax(
                    &span,
                    "{} starts this row, but the others start differently",
                ));
            }
            compares = true;
            let row_gap = self.row(outer, &built_by)?;
            let span = start..self.lexer.next.span.start;
            let repeats =
                built_by.contains(&Kind::Symbol('!')) || self.lexer.next.kind == Kind::Comma;
            if row_gap == Some(Gap::Semicolon) && repeats {
                return Err(self.syntax(&span, REPEATS));
            }
            if row_gap.is_some_and(|row_gap| *gap.get_or_insert(row_gap) != row_gap) {
                return Err(self.syntax(
                    &span,
                    "{} parts its cells differently from the rows before it",
                ));
            }
            if matches!(self.lexer.next.kind, Kind::Comma | Kind::Semicolon) {
                self.lexer.take();
            }
        }
        Ok(())
    }

    /// Takes the bracket that closes `open`, if that is next.
    fn closes(&mut self, open: &Token) -> Result<Option<Token>, Error> {
        match self.lexer.next.kind {
            Kind::Close(bracket) if open.kind == Kind::Open(bracket) => Ok(Some(self.lexer.take())),
            Kind::Close(_) => {
                let span = self.lexer.next.span.clone();
                Err(self.syntax(&span, "{} does not close the bracket that is open"))
            }
            Kind::End if open.kind == Kind::End => Ok(Some(self.lexer.next.clone())),
            Kind::End => {
                let error = self.syntax(&open.span, "{} is never closed: the text ends first");
                Err(error.with_help("the input may be cut short; if not, add the closing brackets"))
            }
            _ => Ok(None),
        }
    }

    /// Takes what comes before a row's bracket, such as `vec!` or `new int[]`.
    fn constructor(&mut self) -> Result<Vec<Kind>, Error> {
        let (first, mut tokens) = (self.lexer.next.clone(), Vec::new());
        loop {
            match self.lexer.next.kind {
                Kind::Open(_) => return Ok(tokens),
                Kind::Word(Meaning::Computation | Meaning::Missing, _) => break,
                Kind::Word(..) | Kind::Symbol('!' | '&' | '@' | '.' | '\'' | '<' | '>')
                    if tokens.len() < 8 =>
                {
                    tokens.push(self.lexer.take().kind);
                }
                _ => break,
            }
        }
        let row = self.collector.next_place().0;
        if first.kind == Kind::Number(Err(Flaw::Elided)) {
            return Err(Flaw::Elided.at(self.lexer.text, &first.span, (row, 1)));
        }
        Err(self.syntax(
            &first.span,
            &format!("{{}} stands where row {row} should start"),
        ))
    }

    /// Reads a row, which may be wrapped in one call, like `np.array([1, 2])`.
    fn row(&mut self, outer: Option<&Token>, built_by: &[Kind]) -> Result<Option<Gap>, Error> {
        let open = self.lexer.take();
        let is_round = open.kind == Kind::Open(Bracket::Round);
        // Lisp names a row inside its brackets, and so does a call that wraps one.
        let names_list =
            is_round && matches!(self.lexer.next.kind, Kind::Word(Meaning::Collection, _));
        let mut inner_built_by = Vec::from_iter(names_list.then(|| self.lexer.take().kind));
        let holds_list = matches!(self.lexer.next.kind, Kind::Open(_) | Kind::Symbol('!'));
        if is_round && holds_list && !built_by.is_empty() {
            inner_built_by.extend(self.constructor()?);
            let inner = self.lexer.take();
            let gap = self.cells(&inner, false)?;
            if inner_built_by == built_by || self.closes(&open)?.is_none() {
                return Err(self.syntax(&open.span, "{} holds more than a row"));
            }
            return Ok(gap);
        }
        // `listOf(1, 2)` builds a row, where `VALUES(1, 2)` stores a record.
        let builds_list = |kind: &Kind| matches!(kind, Kind::Word(Meaning::Collection, _));
        self.has_tuples |= is_round && !names_list && !built_by.iter().any(builds_list);
        let gap = self.cells(&open, false)?;
        // Among other brackets, `(5)` and `f(5)` are more likely cells than rows.
        if is_round && gap.is_none() && outer.is_some_and(|outer| outer.kind != open.kind) {
            let span = open.span.start..self.lexer.next.span.start;
            return Err(self.syntax(&span, "{} could be a cell or a row of one cell"));
        }
        Ok(gap)
    }

    /// Reads cells up to the bracket that closes `open`. In a matrix, semicolons and line ends end rows.
    fn cells(&mut self, open: &Token, is_matrix: bool) -> Result<Option<Gap>, Error> {
        let (mut row_start, mut row_end) = (open.span.start, open.span.end);
        let (mut gap, mut pending, mut rows) = (None, None, 0);
        loop {
            if let Some(close) = self.closes(open)? {
                if self.collector.in_row() > 0 || rows == 0 {
                    self.collector
                        .end_row(self.lexer.text, &(row_start..close.span.end))?;
                }
                return Ok(gap.or(pending));
            }
            let token = self.lexer.take();
            let after_cell = self.collector.in_row() > 0 && pending.is_none();
            let ends_row =
                token.kind == Kind::Semicolon || (token.starts_line && token.kind != Kind::Comma);
            if is_matrix && ends_row && after_cell {
                self.collector
                    .end_row(self.lexer.text, &(row_start..row_end))?;
                (row_start, rows) = (self.lexer.next.span.start, rows + 1);
                if token.kind == Kind::Semicolon {
                    continue;
                }
                row_start = token.span.start;
            }
            let place = self.collector.next_place();
            let flaw = match token.kind {
                Kind::Comma | Kind::Semicolon if after_cell => {
                    pending = Some(if token.kind == Kind::Comma {
                        Gap::Comma
                    } else {
                        Gap::Semicolon
                    });
                    continue;
                }
                Kind::Number(Ok(value)) => {
                    let before = pending.take().unwrap_or(Gap::Blank);
                    if place.1 > 1 && *gap.get_or_insert(before) != before {
                        let message = "the separator before {} differs from the others in this row";
                        let error = self.syntax(&token.span, message);
                        return Err(error.with_help("is a comma missing, or one too many?"));
                    }
                    self.collector.cell(value, self.lexer.text, &token.span)?;
                    row_end = token.span.end;
                    if gap == Some(Gap::Comma) {
                        self.lexer.take_plain_run(&mut self.run);
                        for &value in &self.run {
                            self.collector.cell(value, self.lexer.text, &token.span)?;
                        }
                    }
                    continue;
                }
                Kind::Open(_) => {
                    return Err(self.syntax(&token.span, "{} opens a list inside a row"));
                }
                Kind::Number(Err(flaw)) => flaw,
                Kind::Comma | Kind::Semicolon => Flaw::Empty,
                _ => Flaw::NotANumber,
            };
            return Err(flaw.at(self.lexer.text, &token.span, place));
        }
    }
}
