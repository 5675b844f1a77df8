//! The first pass: finds where the grids are among prose, code and keys.
//!
//! It judges each pair of brackets as it closes, by what was in it. A pair with
//! numbers is a row, and a pair with rows is a grid. It errs towards calling things
//! grids: the second pass is strict, so a typo ends as an error and not as prose.

use super::group::{Form, Group, Literal, judge};
use super::lexer::{Bracket, Kind, Lexer, Token};
use super::words::Meaning;
use crate::error::{Error, ErrorKind};
use crate::grid::MAX_COLS;
use crate::read::collector::too_wide;
use crate::read::text::Span;

/// A list of grids, a grid, a row.
const MAX_LIST_DEPTH: usize = 3;
/// Calls, objects and blocks around a grid count against this limit alone.
const MAX_NESTING: usize = 64;
/// So many numbers outside any bracket, before any grid, make the text a table.
const TABLE_NUMBERS: usize = 1000;
/// Only the first numbers of any stretch are kept as possible sizes.
const MAX_REMEMBERED: usize = 16;

#[derive(Default)]
pub(super) struct Survey {
    pub literals: Vec<Literal>,
    /// Numbers outside the brackets stand as they would in a table.
    pub is_tabular: bool,
    /// The first thing that is wrong, if the text is bracketed at all.
    pub problem: Option<(Span, &'static str)>,
    /// Small numbers in the surrounding text, any of which might be a size.
    pub other_numbers: Vec<i32>,
}

struct Surveyor {
    found: Survey,
    open: Vec<Group>,
    previous: Kind,
    last_word: Meaning,
    /// A word or a sign has come since the last literal.
    parted: bool,
    after_index: bool,
    table_numbers: usize,
}

pub(super) fn survey(lexer: &mut Lexer<'_, '_>, may_be_table: bool) -> Result<Survey, Error> {
    let mut surveyor = Surveyor {
        found: Survey::default(),
        open: Vec::new(),
        previous: Kind::End,
        last_word: Meaning::Other,
        parted: false,
        after_index: false,
        table_numbers: 0,
    };
    let mut run = Vec::new();
    while lexer.next.kind != Kind::End {
        let token = lexer.take();
        match token.kind {
            Kind::Open(bracket) => {
                if !surveyor.open(bracket, &token) {
                    let message = "the brackets nest too deep: the limit is a depth of 3";
                    let error = lexer.text.fault(ErrorKind::TooLarge, &token.span, message);
                    return Err(error.with_help("give a row, a grid, or a list of grids"));
                }
            }
            Kind::Close(_) => surveyor.close(&token, lexer),
            Kind::Number(value) => {
                surveyor.number(value.ok(), &token, &lexer.next);
                if let Some(row) = surveyor
                    .open
                    .last_mut()
                    .filter(|row| row.numbers >= MAX_REMEMBERED)
                {
                    lexer.take_plain_run(&mut run);
                    row.numbers += run.len();
                }
                let is_past_limit = |row: &Group| {
                    row.numbers > MAX_COLS && !row.has_semicolon && !row.has_line_breaks
                };
                if surveyor.open.last().is_some_and(is_past_limit) {
                    return Err(too_wide(lexer.text, &token.span));
                }
            }
            _ => surveyor.other(&token, &lexer.next),
        }
        surveyor.previous = token.kind;
        if may_be_table && surveyor.table_numbers == TABLE_NUMBERS {
            if !surveyor.found.literals.iter().any(Literal::is_grid) {
                return Ok(surveyor.found);
            }
            surveyor.table_numbers += 1;
        }
    }
    // What is still open is judged as if it closed here; the second pass then finds it cut short.
    let end = lexer.next.clone();
    while let Some(group) = surveyor.open.last() {
        let (open, first_literal) = (group.open.span.clone(), group.first_literal);
        surveyor.close(&end, lexer);
        if surveyor.found.literals.len() > first_literal {
            surveyor.complain(open, "{} is never closed: the text ends first");
        }
    }
    Ok(surveyor.found)
}

impl Surveyor {
    fn complain(&mut self, span: Span, message: &'static str) {
        self.found.problem.get_or_insert((span, message));
    }

    /// False if the brackets are now too deep.
    fn open(&mut self, bracket: Bracket, token: &Token) -> bool {
        let after_word = matches!(self.previous, Kind::Word(..));
        let after_index = self.after_index && matches!(self.previous, Kind::Close(_));
        let may_index = bracket == Bracket::Square && token.glued && (after_word || after_index);
        let parent = self.open.last_mut();
        let outer_depth = parent
            .as_ref()
            .filter(|parent| {
                !parent.has_keys && (parent.bracket != Bracket::Round || bracket == Bracket::Round)
            })
            .map_or(0, |parent| parent.list_depth);
        let in_computation = parent.as_ref().is_some_and(|parent| parent.computed);
        if let Some(parent) = parent {
            parent.starts_with_list |=
                bracket == parent.bracket && self.previous == parent.open.kind;
        }
        let calls = bracket == Bracket::Round && after_word;
        let list_depth = if calls { 0 } else { outer_depth + 1 };
        let computes = matches!(self.previous, Kind::Word(Meaning::Computation, _));
        self.open.push(Group {
            bracket,
            open: token.clone(),
            before: self.previous,
            list_depth,
            first_literal: self.found.literals.len(),
            adjoins: !self.parted,
            is_result: self.parted && self.last_word == Meaning::Result,
            computed: bracket == Bracket::Round && (computes || in_computation),
            may_index,
            numbers: 0,
            small_numbers: Vec::new(),
            words: 0,
            rows: 0,
            call_rows: 0,
            has_keys: false,
            has_semicolon: false,
            has_line_breaks: false,
            starts_with_list: false,
            stray: None,
        });
        list_depth <= MAX_LIST_DEPTH && self.open.len() <= MAX_NESTING
    }

    fn number(&mut self, value: Option<i32>, token: &Token, next: &Token) {
        let after_number = matches!(self.previous, Kind::Number(_));
        if let Some(group) = self.open.last_mut() {
            group.numbers += 1;
            group.has_line_breaks |= token.starts_line && after_number;
            group.stray.get_or_insert(token.span.clone());
            remember(&mut group.small_numbers, value);
            return;
        }
        remember(&mut self.found.other_numbers, value);
        let labelled = matches!(self.previous, Kind::Symbol(':' | '='));
        let listed = after_number
            || matches!(
                self.previous,
                Kind::Comma | Kind::Semicolon | Kind::Close(_)
            );
        if listed || (token.starts_line && !labelled) {
            self.found.is_tabular = true;
            self.table_numbers += 1;
        }
        let starts_phrase =
            !next.starts_line && matches!(next.kind, Kind::Word(..) | Kind::Symbol(_));
        if !self.parted && !starts_phrase {
            self.complain(token.span.clone(), "{} stands outside the brackets");
        }
    }

    fn other(&mut self, token: &Token, next: &Token) {
        let after_word = matches!(self.previous, Kind::Word(..));
        if let Kind::Word(meaning, _) = token.kind {
            self.last_word = meaning;
        }
        self.parted |= matches!(token.kind, Kind::Word(..) | Kind::Symbol(_));
        if token.kind == Kind::Symbol('-')
            && next.glued
            && matches!(next.kind, Kind::Open(Bracket::Square))
        {
            self.complain(
                token.span.clone(),
                "{} before a bracket is arithmetic, which is not worked out",
            );
        }
        let Some(group) = self.open.last_mut() else {
            return;
        };
        match token.kind {
            Kind::Semicolon => group.has_semicolon = true,
            Kind::Symbol('=') => group.has_keys = true,
            Kind::Symbol(':') => group.has_keys |= after_word,
            // Lisp names the list inside its brackets.
            Kind::Word(Meaning::Collection, _) if self.previous == Kind::Open(Bracket::Round) => {}
            Kind::Word(meaning, _) => {
                group.words += 1;
                group.numbers +=
                    usize::from(meaning == Meaning::Missing && group.bracket == Bracket::Square);
                if matches!(next.kind, Kind::Comma | Kind::Close(_)) {
                    group.stray.get_or_insert(token.span.clone());
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, token: &Token, lexer: &mut Lexer<'_, '_>) {
        let Some(group) = self.open.pop() else {
            if token.kind != Kind::Close(Bracket::Round) || !self.parted {
                self.complain(
                    token.span.clone(),
                    "{} closes a bracket that was never opened",
                );
            }
            return;
        };
        let inside = &self.found.literals[group.first_literal..];
        let is_declaration =
            lexer.next.kind == Kind::Symbol('=') && (group.may_index || group.words > 0);
        self.after_index =
            group.may_index && inside.is_empty() && (group.numbers < 2 || group.words > 0);
        let form = if is_declaration || self.after_index {
            None
        } else {
            judge(&group, inside)
        };

        if let Some(parent) = self.open.last_mut() {
            let is_wrapped_row =
                form.is_none() && group.is_call() && group.rows == 1 && !group.has_keys;
            // Cells beside a list are a row with a stray bracket in it.
            let is_broken_row =
                form == Some(Form::Grid) && group.numbers > 0 && parent.starts_with_list;
            let is_row = matches!(form, Some(Form::Row | Form::Matrix))
                || is_broken_row
                || (is_wrapped_row && !inside.iter().any(Literal::is_grid));
            // `(5)` alone is no list, but it is a row among other rows.
            let is_short_row = group.bracket == Bracket::Round
                && group.numbers == 1
                && group.words == 0
                && inside.is_empty();
            parent.rows += usize::from(is_row || (is_short_row && !group.computed));
            parent.call_rows += usize::from((is_row || is_short_row) && group.is_call());
            parent.words += group.words * usize::from(form.is_some() || inside.is_empty());
            if form.is_none()
                && group.bracket == Bracket::Square
                && inside.is_empty()
                && !group.may_index
            {
                parent
                    .stray
                    .get_or_insert(group.open.span.start..token.span.end);
            }
        }
        if is_declaration {
            self.found.literals.truncate(group.first_literal);
        }
        match form {
            Some(form) => self.record(&group, form, token),
            None => self.check_wrapper(&group),
        }
        if form.is_some() {
            self.check_arithmetic(lexer);
        }
    }

    fn record(&mut self, group: &Group, form: Form, close: &Token) {
        self.found.literals.truncate(group.first_literal);
        self.parted = false;
        let is_words = form == Form::Row && group.numbers == 0 && group.words > 0;
        let siblings_from = self.open.last().map_or(0, |parent| parent.first_literal);
        let siblings = &mut self.found.literals[siblings_from..];
        // Rows merge as they come, so that memory does not grow with their number.
        let in_grid = self
            .open
            .last()
            .is_some_and(|parent| parent.starts_with_list)
            && form == Form::Matrix;
        let form = if in_grid { Form::Row } else { form };
        match siblings
            .last_mut()
            .filter(|last| !last.is_grid() && form == Form::Row)
        {
            Some(last) => {
                (last.form, last.span.end) = (Form::Rows, close.span.end);
                last.is_words &= is_words;
            }
            None => self.found.literals.push(Literal {
                form,
                span: group.open.span.start..close.span.end,
                adjoins: group.adjoins,
                is_result: group.is_result,
                is_words,
            }),
        }
    }

    /// A square list of grids holds nothing else. Calls and objects may.
    fn check_wrapper(&mut self, group: &Group) {
        for &number in &group.small_numbers {
            remember(&mut self.found.other_numbers, Some(number));
        }
        let has_grids = self
            .found
            .literals
            .iter()
            .skip(group.first_literal)
            .any(Literal::is_grid);
        if let Some(stray) = &group.stray
            && has_grids
            && group.bracket == Bracket::Square
            && !group.has_keys
        {
            self.complain(
                stray.clone(),
                "{} stands in a list of grids, but is not a grid",
            );
        }
    }

    fn check_arithmetic(&mut self, lexer: &mut Lexer<'_, '_>) {
        let next = lexer.next.clone();
        let operand = lexer.text.ahead().trim_ascii_start().first().copied();
        let computes = matches!(next.kind, Kind::Symbol('*' | '+' | '-' | '/'))
            && operand.is_some_and(|first| first.is_ascii_digit() || first == b'[');
        if computes && !next.starts_line {
            self.complain(
                next.span,
                "{} after a bracket is arithmetic, which is not worked out",
            );
        }
    }
}

fn remember(numbers: &mut Vec<i32>, value: Option<i32>) {
    if numbers.len() < MAX_REMEMBERED {
        numbers.extend(value.filter(|&value| value > 1));
    }
}
