//! The first pass: finds where the literals are among prose, code and keys.
//!
//! It keeps a stack of the open pairs of brackets, and asks each for its role as it
//! closes. It errs towards calling things grids: the second pass is strict, so a typo
//! ends as an error and not as prose.

use super::found::{Form, Label, Literal};
use super::lexer::Lexer;
use super::pair::{Items, Opening, Pair, Role};
use super::token::{Bracket, Kind, Token};
use crate::error::{Error, ErrorKind};
use crate::grid::MAX_COLS;
use crate::read::collector::too_wide;
use crate::read::text::Span;
use crate::read::words::Meaning;

/// A list of grids, a grid, a row.
const MAX_LIST_DEPTH: usize = 3;
/// Calls, objects and blocks around a grid count against this limit alone.
const MAX_NESTING: usize = 64;
/// So many numbers outside any bracket, before any grid, make the text a table.
const TABLE_NUMBERS: usize = 1000;
/// Literals are handed over once there are so many, so that memory does not grow with them.
const BATCH: usize = 1024;

pub(super) struct Survey {
    /// Numbers outside the brackets that stand as they would in a table.
    pub table_numbers: usize,
    pub table_has_demon: bool,
    /// The first thing that is wrong, if the text is bracketed at all.
    pub problem: Option<(Span, &'static str)>,
    may_be_table: bool,
    has_grid: bool,
    literals: Vec<Literal>,
    open: Vec<Pair>,
    previous: Token,
    after_subscript: bool,
    /// For the next literal.
    label: Label,
    /// A word or a sign has come since the last literal.
    parted: bool,
    on_line_of_literal: bool,
    run: Vec<i32>,
}

impl Survey {
    pub fn new(may_be_table: bool) -> Self {
        Self {
            table_numbers: 0,
            table_has_demon: false,
            problem: None,
            may_be_table,
            has_grid: false,
            literals: Vec::new(),
            open: Vec::new(),
            previous: Token::none_at(0),
            after_subscript: false,
            label: Label::default(),
            on_line_of_literal: false,
            parted: false,
            run: Vec::new(),
        }
    }

    /// The next literals, in order. None are left once this gives none.
    pub fn next_batch(&mut self, lexer: &mut Lexer<'_, '_>) -> Result<Vec<Literal>, Error> {
        while lexer.next.kind != Kind::End {
            let token = lexer.take();
            self.on_line_of_literal &= !token.starts_line;
            match token.kind {
                Kind::Open(bracket) => self.open(bracket, &token, lexer)?,
                Kind::Close(_) => self.close(&token, &lexer.next),
                Kind::Number(_) if self.open.is_empty() => self.loose_number(&token, &lexer.next),
                Kind::Number(value) => self.cell(value.unwrap_or(0), &token, lexer)?,
                _ => self.other(&token, &lexer.next),
            }
            self.previous = token;
            if self.may_be_table && !self.has_grid && self.table_numbers >= TABLE_NUMBERS {
                return Ok(Vec::new());
            }
            let ends_grid =
                |last: &Literal| last.is_grid() && last.span.end == self.previous.span.end;
            if self.literals.len() >= BATCH && self.literals.last().is_some_and(ends_grid) {
                return Ok(self.hand_over());
            }
        }
        // What is still open is judged as if it closed here; the second pass then finds it cut short.
        while let Some(Pair { opening, .. }) = self.open.last() {
            let (open, first_literal) = (opening.token.span.clone(), opening.first_literal);
            self.close(&lexer.next, &lexer.next);
            if self.literals.len() > first_literal {
                self.complain(&open, "{} is never closed: the text ends first");
            }
        }
        Ok(std::mem::take(&mut self.literals))
    }

    /// The last literal stays, to show the open pairs that they hold grids.
    fn hand_over(&mut self) -> Vec<Literal> {
        for pair in &mut self.open {
            pair.opening.first_literal = 0;
        }
        let last = self.literals.split_off(self.literals.len() - 1);
        std::mem::replace(&mut self.literals, last)
    }

    fn complain(&mut self, span: &Span, message: &'static str) {
        self.problem.get_or_insert((span.clone(), message));
    }

    fn open(
        &mut self,
        bracket: Bracket,
        token: &Token,
        lexer: &mut Lexer<'_, '_>,
    ) -> Result<(), Error> {
        let before = self.previous.kind;
        let (after_word, is_round) = (matches!(before, Kind::Word(..)), bracket == Bracket::Round);
        let after_subscript = self.after_subscript && matches!(before, Kind::Close(_));
        let mut opening = Opening {
            bracket,
            token: token.clone(),
            before,
            label: self.label.clone(),
            adjoins: !self.parted,
            may_subscript: bracket == Bracket::Square
                && token.glued
                && (after_word || after_subscript),
            computes: is_round && matches!(before, Kind::Word(Meaning::Computation, _)),
            list_depth: usize::from(!(is_round && after_word)),
            first_literal: self.literals.len(),
        };
        if let Some(Pair {
            opening: outer,
            items,
        }) = self.open.last_mut()
        {
            items.starts_with_list |= bracket == outer.bracket && before == outer.token.kind;
            opening.computes |= is_round && outer.computes;
            // A value, an argument and a call each start the count anew.
            let is_argument = outer.bracket == Bracket::Round && !is_round;
            if !items.has_keys && !is_argument && opening.list_depth > 0 {
                opening.list_depth += outer.list_depth;
            }
        }
        if opening.list_depth > MAX_LIST_DEPTH || self.open.len() == MAX_NESTING {
            let message = "the brackets nest too deep: the limit is a depth of 3";
            let error = lexer.text.fault(ErrorKind::TooLarge, &token.span, message);
            return Err(error.with_help("give a row, a grid, or a list of grids"));
        }
        let items = Items::default();
        self.open.push(Pair { opening, items });
        Ok(())
    }

    /// A number inside brackets, with any plain ones that follow it.
    fn cell(&mut self, value: i32, token: &Token, lexer: &mut Lexer<'_, '_>) -> Result<(), Error> {
        let Some(Pair { items, .. }) = self.open.last_mut() else {
            return Ok(());
        };
        items.has_line_breaks |= token.starts_line && matches!(self.previous.kind, Kind::Number(_));
        items.stray.get_or_insert(token.span.clone());
        lexer.take_plain_run(&mut self.run);
        items.numbers += 1 + self.run.len();
        items.lowest = self
            .run
            .iter()
            .fold(items.lowest.min(value), |low, &next| low.min(next));
        if items.numbers > MAX_COLS && !items.has_semicolon && !items.has_line_breaks {
            return Err(too_wide(lexer.text, &token.span));
        }
        Ok(())
    }

    fn loose_number(&mut self, token: &Token, next: &Token) {
        let stands_as_cell = match self.previous.kind {
            Kind::Number(_)
            | Kind::Comma
            | Kind::Semicolon
            | Kind::Close(_)
            | Kind::Symbol('|') => true,
            Kind::Symbol(':' | '=') => false,
            _ => token.starts_line,
        };
        self.table_numbers += usize::from(stands_as_cell);
        self.table_has_demon |= stands_as_cell && matches!(token.kind, Kind::Number(Ok(..0)));
        let ends_line = next.starts_line || next.kind == Kind::End;
        let starts_phrase = !ends_line && matches!(next.kind, Kind::Word(..) | Kind::Symbol(_));
        if self.on_line_of_literal && !self.parted && !starts_phrase {
            self.complain(&token.span, "{} stands outside the brackets");
        }
        // In `Output: 7`, the label has had its value.
        if ends_line && !matches!(self.previous.kind, Kind::Word(Meaning::Dungeon, _)) {
            self.label = Label::default();
        }
    }

    fn other(&mut self, token: &Token, next: &Token) {
        self.parted |= matches!(token.kind, Kind::Word(..) | Kind::Symbol(_));
        match token.kind {
            Kind::Word(meaning, _) => self.label.add(token, meaning),
            Kind::Symbol('.' | '?') if !next.glued => self.label = Label::default(),
            _ => {}
        }
        if let Some(pair) = self.open.last_mut() {
            pair.count(token, self.previous.kind, next.kind);
        }
    }

    fn close(&mut self, token: &Token, next: &Token) {
        let Some(pair) = self.open.pop() else {
            // Prose has smileys and items like `a)`.
            if token.kind != Kind::Close(Bracket::Round) || !self.parted {
                self.complain(&token.span, "{} closes a bracket that was never opened");
            }
            return;
        };
        let (first, end) = (pair.opening.first_literal, token.span.end);
        let inside = &self.literals[first..];
        let role = pair.role(inside, next.kind);
        if let Some(parent) = self.open.last_mut() {
            parent.adopt(&pair, role, inside, end);
        }
        self.after_subscript = role == Role::Subscript;
        match role {
            Role::Literal(form) => {
                let literal = pair.into_literal(form, inside, end);
                self.literals.truncate(first);
                self.record(literal);
            }
            Role::Subscript | Role::Declaration => {
                self.literals.truncate(first);
                self.label = pair.opening.label;
            }
            // A square list of grids holds nothing else. Calls and objects may.
            Role::Wrapper => {
                let is_list = pair.opening.bracket == Bracket::Square && !pair.items.has_keys;
                let is_list_of_grids = is_list && inside.iter().any(Literal::is_grid);
                if let Some(stray) = pair.items.stray.filter(|_| is_list_of_grids) {
                    self.complain(&stray, "{} stands in a list of grids, but is not a grid");
                }
            }
        }
    }

    fn record(&mut self, mut literal: Literal) {
        let parent = self.open.last();
        if literal.form == Form::Matrix && parent.is_some_and(|it| it.items.starts_with_list) {
            literal.form = Form::Row;
        }
        let computing = self
            .open
            .iter()
            .map(|pair| &pair.opening)
            .find(|it| it.computes && it.token.glued);
        literal.computed_by =
            computing.map(|it| it.label.name.as_ref().unwrap_or(&it.token).span.clone());
        let siblings = &mut self.literals[parent.map_or(0, |it| it.opening.first_literal)..];
        // The items of a list share its name.
        if let Some(last) = siblings
            .last()
            .filter(|_| literal.label.name.is_none() && parent.is_some())
        {
            literal.label = last.label.clone();
        }
        self.has_grid |= literal.is_grid();
        (self.parted, self.on_line_of_literal) = (false, true);
        self.label = Label::default();

        // Rows merge as they come, so that memory does not grow with their number.
        let in_list = parent.is_some_and(|parent| !parent.items.has_keys);
        let is_crowded = siblings.len() >= 2 * BATCH;
        let continues = |last: &&mut Literal| {
            let is_row = literal.form == Form::Row && !last.is_grid();
            is_row && (in_list || is_crowded || last.goes_on_with(&literal))
        };
        match siblings.last_mut().filter(continues) {
            Some(last) => {
                if !in_list && last.has_own_name() && literal.open.starts_line {
                    let message =
                        "{} has a name of its own, so it may not be a row of the lists below it";
                    self.problem.get_or_insert((last.span.clone(), message));
                }
                (last.form, last.span.end) = (Form::Rows, literal.span.end);
                last.is_words &= literal.is_words;
                last.size.add(literal.size);
            }
            None => self.literals.push(literal),
        }
    }
}
