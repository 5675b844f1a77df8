//! One pair of brackets, and the rules that say what it is.

use super::lexer::{Bracket, Kind, Token};
use crate::read::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Rows within an outer pair.
    Grid,
    /// One pair, with semicolons or line ends between its rows.
    Matrix,
    /// One list of numbers.
    Row,
    /// Several lists with no outer pair.
    Rows,
}

#[derive(Clone, Debug)]
pub(super) struct Literal {
    pub form: Form,
    pub span: Span,
    /// No word or sign parts it from the literal before.
    pub adjoins: bool,
    /// It is labelled as a path, an output or the like.
    pub is_result: bool,
    /// It is a list of something, but of no numbers.
    pub is_words: bool,
}

impl Literal {
    pub fn is_grid(&self) -> bool {
        matches!(self.form, Form::Grid | Form::Matrix)
    }
}

/// An open pair of brackets, and what has been seen directly inside it.
pub(super) struct Group {
    pub bracket: Bracket,
    pub open: Token,
    pub before: Kind,
    pub list_depth: usize,
    /// How many literals had been found when it opened.
    pub first_literal: usize,
    pub adjoins: bool,
    pub is_result: bool,
    pub computed: bool,
    /// Like `[i]` in `need[i]`, if it turns out to hold no list.
    pub may_index: bool,
    pub numbers: usize,
    pub small_numbers: Vec<i32>,
    pub words: usize,
    pub rows: usize,
    pub call_rows: usize,
    pub has_keys: bool,
    pub has_semicolon: bool,
    pub has_line_breaks: bool,
    pub starts_with_list: bool,
    /// The first item that is not a bracketed list.
    pub stray: Option<Span>,
}

impl Group {
    pub fn is_call(&self) -> bool {
        self.bracket == Bracket::Round && matches!(self.before, Kind::Word(..))
    }
}

/// What a closed pair is, or `None` if it is only text or holds literals of its own.
pub(super) fn judge(group: &Group, inside: &[Literal]) -> Option<Form> {
    let is_square = group.bracket == Bracket::Square;
    let holds_grids = inside.iter().any(|literal| literal.form == Form::Grid);
    let is_code = group.bracket == Bracket::Curly && group.has_semicolon && group.words > 0;
    if group.computed || ((group.has_keys || is_code) && !is_square) {
        return None;
    }
    if holds_grids {
        return (is_square && group.rows > 0).then_some(Form::Grid);
    }
    if group.rows > 0 || (is_square && group.starts_with_list) {
        let only_words = inside.iter().all(|literal| literal.is_words) && group.numbers == 0;
        let is_type = is_square && only_words && group.words == 1;
        // `print(f(1, 2))` and `np.array([1, 2])` hold a list, and are not grids for that.
        let wraps = !is_square
            && group.rows == 1
            && (group.call_rows == 1
                || (group.is_call() && (group.numbers == 0 || !group.starts_with_list)));
        let holds_matrices = inside.iter().any(Literal::is_grid);
        return (!is_type && !wraps && !holds_matrices).then_some(Form::Grid);
    }
    let is_list = match group.bracket {
        Bracket::Square => {
            group.numbers > 0
                || group.open.starts_line
                || group.before == Kind::Open(Bracket::Square)
        }
        Bracket::Curly => group.numbers > 0,
        Bracket::Round => group.numbers > 1 && (group.words == 0 || !group.is_call()),
    };
    let is_macro = group.before == Kind::Symbol('!');
    let has_rows = (group.has_semicolon || group.has_line_breaks) && group.numbers > 0 && !is_macro;
    (is_list && inside.is_empty()).then_some(if has_rows && is_square {
        Form::Matrix
    } else {
        Form::Row
    })
}
