//! One pair of brackets, and the rules that say what it is once it closes.

use super::found::{Form, Label, Literal, Size};
use super::token::{Bracket, Kind, Token};
use crate::read::text::Span;
use crate::read::words::Meaning;

pub(super) struct Pair {
    pub opening: Opening,
    pub items: Items,
}

/// What is known of a pair when it opens.
pub(super) struct Opening {
    pub bracket: Bracket,
    pub token: Token,
    pub before: Kind,
    pub label: Label,
    /// No word or sign parts it from the literal before.
    pub adjoins: bool,
    /// It is glued to a name or a subscript, like `[i]` in `need[i]`.
    pub may_subscript: bool,
    /// It holds the arguments of `range(` or the like.
    pub computes: bool,
    /// How many lists are open around it, itself included.
    pub list_depth: usize,
    /// How many literals had been found before it.
    pub first_literal: usize,
}

/// What has been seen directly inside a pair.
#[derive(Default)]
pub(super) struct Items {
    pub numbers: usize,
    pub lowest: i32,
    pub words: usize,
    pub rows: usize,
    /// Those of the rows that are calls, like `f(1, 2)`.
    pub call_rows: usize,
    /// `=`, or a name and a colon.
    pub has_keys: bool,
    pub has_semicolon: bool,
    /// A line ends between two numbers.
    pub has_line_breaks: bool,
    /// The first item opens with the same bracket.
    pub starts_with_list: bool,
    /// The first item that is not a bracketed list.
    pub stray: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// `[3]` in `d[3]`.
    Subscript,
    /// `[[i32; 3]; 3]` before `=`: what looked like literals inside it are none.
    Declaration,
    /// A call, an object, a block or an aside: any literals inside it stand on their own.
    Wrapper,
    Literal(Form),
}

impl Pair {
    fn is(&self, bracket: Bracket) -> bool {
        self.opening.bracket == bracket
    }

    fn is_call(&self) -> bool {
        self.is(Bracket::Round) && matches!(self.opening.before, Kind::Word(..))
    }

    /// `inside` are the literals found in it, and `next` is the token after it.
    pub fn role(&self, inside: &[Literal], next: Kind) -> Role {
        let Self { opening, items } = self;
        if opening.may_subscript && inside.is_empty() && (items.numbers < 2 || items.words > 0) {
            return Role::Subscript;
        }
        if next == Kind::Symbol('=') && (opening.may_subscript || items.words > 0) {
            return Role::Declaration;
        }
        let is_square = self.is(Bracket::Square);
        let is_block = self.is(Bracket::Curly) && items.has_semicolon && items.words > 0;
        let form = if opening.computes || (!is_square && (items.has_keys || is_block)) {
            None
        } else if inside.iter().any(|literal| literal.form == Form::Grid) {
            // Grids beside rows are one faulty grid, which the strict pass will show.
            (is_square && items.rows > 0).then_some(Form::Grid)
        } else if items.rows > 0 || (is_square && items.starts_with_list) {
            self.is_grid_of(inside).then_some(Form::Grid)
        } else {
            self.list_form().filter(|_| inside.is_empty())
        };
        form.map_or(Role::Wrapper, Role::Literal)
    }

    fn is_grid_of(&self, inside: &[Literal]) -> bool {
        let (items, is_square) = (&self.items, self.is(Bracket::Square));
        // `[[Int]]`
        let only_words = items.numbers == 0 && inside.iter().all(|literal| literal.is_words);
        let is_type = is_square && only_words && items.words == 1;
        // `print(f(1, 2))` and `np.array([1, 2])`
        let passes_list = self.is_call() && (items.numbers == 0 || !items.starts_with_list);
        let wraps_one_list = !is_square && items.rows == 1 && (items.call_rows == 1 || passes_list);
        !is_type && !wraps_one_list && !inside.iter().any(Literal::is_grid)
    }

    fn list_form(&self) -> Option<Form> {
        let Self { opening, items } = self;
        let is_list = match opening.bracket {
            Bracket::Square => {
                let stands_as_row =
                    opening.token.starts_line || opening.before == Kind::Open(Bracket::Square);
                items.numbers > 0 || stands_as_row
            }
            Bracket::Curly => items.numbers > 0,
            Bracket::Round => items.numbers > 1 && (items.words == 0 || !self.is_call()),
        };
        // `vec![0; 3]` repeats a value.
        let is_matrix = self.is(Bracket::Square)
            && (items.has_semicolon || items.has_line_breaks)
            && items.numbers > 0
            && opening.before != Kind::Symbol('!');
        is_list.then_some(if is_matrix { Form::Matrix } else { Form::Row })
    }

    /// Counts a pair that has closed inside this one.
    pub fn adopt(&mut self, child: &Self, role: Role, inside: &[Literal], end: u64) {
        let is_row = match role {
            Role::Literal(Form::Row | Form::Matrix) => true,
            // Cells beside a list are a row with a stray bracket in it.
            Role::Literal(_) => child.items.numbers > 0 && self.items.starts_with_list,
            // `array([1, 2])`
            _ => {
                let wraps_row = child.is_call() && child.items.rows == 1 && !child.items.has_keys;
                wraps_row && !inside.iter().any(Literal::is_grid)
            }
        };
        // `(5)` alone is no list, but it is a row among other rows.
        let is_one_cell = child.is(Bracket::Round)
            && (child.items.numbers, child.items.words) == (1, 0)
            && inside.is_empty();
        let is_literal = matches!(role, Role::Literal(_));
        let items = &mut self.items;
        items.rows += usize::from(is_row || (is_one_cell && !child.opening.computes));
        items.call_rows += usize::from((is_row || is_one_cell) && child.is_call());
        if is_literal || inside.is_empty() {
            items.words += child.items.words;
        }
        if role == Role::Wrapper && child.is(Bracket::Square) && inside.is_empty() {
            items
                .stray
                .get_or_insert(child.opening.token.span.start..end);
        }
    }

    /// Counts a token that is neither a number nor a bracket.
    pub fn count(&mut self, token: &Token, previous: Kind, next: Kind) {
        let (is_square, items) = (self.is(Bracket::Square), &mut self.items);
        match token.kind {
            Kind::Semicolon => items.has_semicolon = true,
            Kind::Symbol('=') => items.has_keys = true,
            Kind::Symbol(':') => items.has_keys |= matches!(previous, Kind::Word(..)),
            // Lisp names the list inside its brackets.
            Kind::Word(Meaning::Collection, _) if previous == Kind::Open(Bracket::Round) => {}
            Kind::Word(meaning, _) => {
                items.words += 1;
                items.numbers += usize::from(meaning == Meaning::Missing && is_square);
                if matches!(next, Kind::Comma | Kind::Close(_)) {
                    items.stray.get_or_insert(token.span.clone());
                }
            }
            _ => {}
        }
    }

    /// The literal that this pair is, made of its own numbers and those `inside`.
    pub fn into_literal(self, form: Form, inside: &[Literal], end: u64) -> Literal {
        let Self { opening, items } = self;
        let mut size = Size {
            rows: usize::from(inside.is_empty()),
            cells: items.numbers,
            lowest: items.lowest,
        };
        inside.iter().for_each(|row| size.add(row.size));
        Literal {
            form,
            span: opening.token.span.start..end,
            label: opening.label,
            open: opening.token,
            before: opening.before,
            adjoins: opening.adjoins,
            is_words: form == Form::Row && items.numbers == 0 && items.words > 0,
            computed_by: None,
            size,
        }
    }
}
