//! Edits of one token: an operator, a word or a number.

use super::vocabulary::{ABOVE_ANY_NEED, LARGE, is_infinity};
use super::{Editor, is_read, is_whole, topic_at};
use crate::judge::languages::spelling::{Kind, Topic};
use crate::judge::repair::code::{Node, Sort};

/// Each operator with those that it is mistaken for, and the cost of each.
#[rustfmt::skip]
const OPERATORS: &[(&str, &[(&str, i32)])] = &[
    ("<", &[("<=", 10), (">", 20), (">=", 22), ("!=", 30), ("==", 32)]),
    (">", &[(">=", 10), ("<", 20), ("<=", 22), ("!=", 26), ("==", 32)]),
    ("<=", &[("<", 10), (">=", 20), (">", 22), ("==", 30)]),
    (">=", &[(">", 10), ("<=", 20), ("<", 22), ("==", 30)]),
    ("==", &[("!=", 18), (">=", 24), ("<=", 20), ("<", 28), (">", 30)] ),
    ("!=", &[("==", 18), (">", 22), (">=", 24), ("<", 26)]),
    ("===", &[("!==", 18), (">=", 24), ("<=", 20), ("==", 26)]),
    ("!==", &[("===", 18), (">", 22), (">=", 24), ("!=", 26)]),
    ("+", &[("-", 14), ("*", 34)]), ("-", &[("+", 16)]), ("*", &[("+", 32)]),
    ("/", &[("%", 22)]), ("//", &[("%", 22)]), ("%", &[("/", 22), ("//", 22)]),
    ("&&", &[("||", 12)]), ("||", &[("&&", 12)]), ("and", &[("or", 12)]), ("or", &[("and", 12)]),
    ("&", &[("&&", 14)]), ("|", &[("||", 14)]),
    ("in", &[("not in", 18)]), ("not in", &[("in", 18)]),
    ("is", &[("==", 12), ("is not", 20)]), ("is not", &[("!=", 12), ("is", 20)]),
    ("+=", &[("-=", 16), ("=", 18)]), ("-=", &[("+=", 16), ("=", 18)]),
    ("++", &[("--", 10)]), ("--", &[("++", 14)]),
];

/// Parts of words, each with what it is mistaken for.
#[rustfmt::skip]
const WORDS: &[(&str, &str, i32)] = &[
    ("max", "min", 12), ("min", "max", 13), ("MAX", "MIN", 13), ("MIN", "MAX", 13),
    ("Max", "Min", 13), ("Min", "Max", 13), ("POSITIVE", "NEGATIVE", 20), ("NEGATIVE", "POSITIVE", 14),
    ("break", "continue", 14), ("continue", "break", 26), ("return", "continue", 34),
    ("true", "false", 22), ("false", "true", 22), ("True", "False", 22), ("False", "True", 22),
    ("ceil", "floor", 18), ("floor", "ceil", 22), ("round", "floor", 18),
    ("front", "back", 22), ("back", "front", 22), ("greater", "less", 22), ("less", "greater", 18),
    ("all", "any", 22), ("any", "all", 22), ("unshift", "push", 24), ("push", "unshift", 24),
];

/// Types that cannot hold every need, or no negative number, each with one that can.
#[rustfmt::skip]
const NARROW: &[(&str, &str)] = &[
    ("short", "int"), ("short int", "int"), ("unsigned short", "int"), ("char", "int"), ("byte", "int"),
    ("unsigned", "int"), ("unsigned int", "int"), ("size_t", "int"), ("unsigned long long", "long long"),
    ("int16_t", "int"), ("uint16_t", "int"), ("uint32_t", "int"), ("Short", "Integer"), ("bool", "int"),
    ("auto", "int"),
    ("int16", "int32"), ("uint16", "int32"), ("int8", "int32"), ("uint", "int"), ("uint32", "int32"),
    ("i16", "i32"), ("u16", "i32"), ("u32", "i32"), ("i8", "i32"),
    ("Int16Array", "Int32Array"), ("Uint16Array", "Int32Array"), ("Int8Array", "Int32Array"),
    ("Uint8Array", "Int32Array"), ("Uint32Array", "Float64Array"), ("Int32Array", "Float64Array"),
];

/// `text` plus `by`, as a person would write it: `n - 1` plus 1 is `n`.
pub fn shifted(text: &str, by: i64) -> String {
    if let Ok(number) = text.parse::<i64>() {
        return number.saturating_add(by).to_string();
    }
    let split = text.rfind(['+', '-']).filter(|&at| at > 0).and_then(|at| {
        let amount: i64 = text[at..].replace(' ', "").parse().ok()?;
        Some((
            text[..at].trim_end(),
            amount.saturating_add(by),
            text[at..].contains(' '),
        ))
    });
    let (stem, total, spaced) = split.unwrap_or((text, by, true));
    let (sign, space) = (
        if total < 0 { '-' } else { '+' },
        if spaced { " " } else { "" },
    );
    match total {
        0 => stem.to_owned(),
        _ => format!("{stem}{space}{sign}{space}{}", total.unsigned_abs()),
    }
}

/// Works out the sums of plain numbers that a rule's replacement leaves, like `n + 1 - 1`, and
/// drops its doubled brackets.
pub fn fold(text: &str) -> String {
    let sum = regex!(r"([\w)\]] *[+-] *\d+|[(,] *-?\d+) ([+-]) 1\b");
    let folded = sum.replace_all(text, |found: &regex::Captures| {
        let start = found[1].len() - found[1].trim_start_matches(['(', ',', ' ']).len();
        let by = if &found[2] == "+" { 1 } else { -1 };
        format!("{}{}", &found[1][..start], shifted(&found[1][start..], by))
    });
    regex!(r"\(\(([^(),]*)\)\)")
        .replace_all(&folded, "($1)")
        .into_owned()
}

impl<'a> Editor<'a> {
    pub(super) fn change_tokens(&mut self, node: Node<'a>) {
        self.change_operator(node);
        self.change_word(node);
        if node.number().is_some() && node.parent().number().is_none()
            || is_infinity(node) && is_read(node) && !is_infinity(node.parent())
        {
            self.change_number(node);
        } else if is_whole(node) {
            self.shift(node);
        }
        let mut bounds = node.bindings();
        bounds.retain(|(bound, _)| {
            self.words.searches
                && bound.declaration() == Some(*bound)
                && bound.is_a_searched_bound()
        });
        for (_, top) in bounds {
            self.splice(top, top.span(), "1000000", 13, Topic::Constant);
        }
        // `f(j++)` passes the old value, and changes `j`.
        if let Some(counter) = node.child(0).filter(|_| {
            node.is(Kind::Step) && matches!(node.parent().kind(), Kind::Arguments | Kind::Index)
        }) {
            self.replace(
                node,
                &shifted(counter.text(), if node.operator() == "++" { 1 } else { -1 }),
                10,
            );
        }
        if node.is(Kind::Macro) {
            self.change_macro(node);
        }
    }

    fn change_operator(&mut self, node: Node) {
        let is_test = node.is(Kind::Assignment)
            && node.operator() == "="
            && topic_at(node) == Topic::Condition;
        let known = OPERATORS
            .iter()
            .find(|(operator, _)| *operator == node.operator() && !node.is(Kind::Unary));
        let is_idle_test = node.operator().starts_with("==") && node.parent().is(Kind::Statement);
        let others: &[(&str, i32)] = if is_test {
            &[("==", 4)]
        } else if is_idle_test {
            &[("=", 2)]
        } else {
            known.map_or(&[], |(_, others)| others)
        };
        for &(other, cost) in others {
            let steps = matches!(other, "++" | "--") && topic_at(node) == Topic::Bound;
            self.splice(
                node,
                node.operator_span(),
                other,
                cost,
                if steps {
                    Topic::Direction
                } else {
                    topic_at(node)
                },
            );
        }
        // `a =- b`, and a total that forgot to add up.
        if node.operator() == "="
            && node
                .sides()
                .is_some_and(|(_, value)| value.access().is_some() || value.is(Kind::Unary))
        {
            for other in ["+=", "-="] {
                self.splice(node, node.operator_span(), other, 32, Topic::Formula);
            }
        }
    }

    fn change_word(&mut self, node: Node) {
        if node.children().len() > 0
            || node.variable().is_some()
            || node.is(Kind::Macro)
            || node.field() == "declarator"
            || node.field() == "name" && !node.parent().is(Kind::Call)
        {
            return;
        }
        for &(word, other, cost) in WORDS.iter().filter(|(word, ..)| node.text().contains(word)) {
            let whole = node
                .upward()
                .take(3)
                .find(|above| above.is(Kind::Call) && above.last_word() == node.text())
                .unwrap_or(node);
            let is_word = !node.text().starts_with(['"', '\''])
                && node.text().len() < 20
                && !self.is_own_function(node.text(), &node.text().replace(word, other));
            if is_word {
                self.splice(
                    whole,
                    node.span(),
                    &node.text().replacen(word, other, 1),
                    cost,
                    topic_at(whole),
                );
            }
        }
        for &(_, wide) in NARROW.iter().filter(|(narrow, _)| *narrow == node.text()) {
            self.splice(node, node.span(), wide, 12, Topic::Width);
            self.name_family(format!("widen to {wide}"));
        }
    }

    /// Whether the file defines the one and not the other, so that the change cannot compile.
    fn is_own_function(&self, name: &str, other: &str) -> bool {
        let defines = |name| {
            self.code
                .root()
                .all_of(Kind::Function)
                .any(|function| function.function_name() == Some(name))
        };
        defines(name) && !defines(other) && name.len() > 3
    }

    fn change_number(&mut self, node: Node<'a>) {
        // A power is changed as a whole: a large exponent would take for ever.
        if matches!(node.parent().operator(), "**" | "<<") && is_infinity(node.parent()) {
            return;
        }
        let value = node.number().unwrap_or(f64::INFINITY);
        let (is_place, is_term) = (
            node.sort() == Sort::Place,
            matches!(node.parent().operator(), "+" | "-"),
        );
        let suffix = node
            .text()
            .trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '-');
        let suffix = if suffix.eq_ignore_ascii_case("l") || suffix.eq_ignore_ascii_case("ll") {
            suffix
        } else {
            ""
        };
        let mut others: Vec<(String, i32)> = Vec::new();
        if value.abs() < 1000.0 || is_place {
            let near = [
                (value + 1.0, 12),
                (value - 1.0, 12),
                (1.0, 18),
                (0.0, 18),
                (-1.0, 26),
                (-value, 24),
            ];
            // A sum's offset is changed as a whole, so that nobody is shown `n - 0`.
            let near = near.into_iter().filter(|(other, _)| {
                if is_term {
                    *other > 0.0 && !is_place
                } else {
                    *other >= 0.0 || !node.parent().is(Kind::Index) || self.code.spelling.indents
                }
            });
            others.extend(near.map(|(other, cost)| (format!("{}{suffix}", other as i64), cost)));
        }
        if node.sort() != Sort::Health && (3.0..=40_401.0).contains(&value) && !is_term {
            others.extend(
                [("202", 14), ("1000", 24), ("50000", 26)]
                    .map(|(size, cost)| (size.to_owned(), cost)),
            );
        }
        if !is_place && !is_term {
            let cost = match value.abs() {
                100.0..ABOVE_ANY_NEED => 8,
                ABOVE_ANY_NEED.. => 16,
                _ => 18,
            };
            let own = self.words.infinity(node);
            let sign = if value < -1.0 { "-" } else { "" };
            others.extend([
                (format!("{sign}{own}"), cost),
                (format!("{sign}{LARGE}{suffix}"), cost + 2),
                (format!("{sign}1000000{suffix}"), cost + 8),
            ]);
            others.extend([(format!("-{LARGE}"), 24), (LARGE.to_owned(), 24)]);
            if value.abs() >= 1000.0 {
                others.extend([
                    ("1".to_owned(), 24),
                    ("0".to_owned(), 28),
                    ("-1".to_owned(), 30),
                ]);
            }
        }
        for (other, cost) in others {
            self.replace(node, &other, cost);
        }
        if node.sort() == Sort::Health && is_whole(node) {
            for other in node.visible().filter(|other| other.sort == Sort::Health) {
                self.replace(node, &other.name, 29);
            }
        }
        if is_place && is_whole(node) {
            self.borrow_phrase(node, 24);
        }
    }

    /// Off by one.
    fn shift(&mut self, node: Node<'a>) {
        let is_factor = node.parent().is(Kind::Binary)
            && matches!(node.parent().operator(), "*" | "/" | "//" | "%");
        let has_offset = node.sides().is_some_and(|(_, last)| last.is(Kind::Number));
        let cost = match node.sort() {
            Sort::Place => {
                if has_offset {
                    12
                } else {
                    15
                }
            }
            Sort::Health | Sort::Unknown
                if node.variable().is_some() && node.sort() == Sort::Unknown =>
            {
                20
            }
            Sort::Health if node.is_result() || has_offset => 16,
            Sort::Health => 22,
            _ => return,
        };
        for (by, surcharge) in [(1, 0), (-1, 0), (2, 16), (-2, 16)]
            .into_iter()
            .filter(|(by, _): &(i64, _)| by.abs() == 1 || node.sort() == Sort::Place)
        {
            let text = shifted(
                &if node.is(Kind::Choice) {
                    format!("({node})")
                } else {
                    node.to_string()
                },
                by,
            );
            let needs_brackets = is_factor || node.parent().is(Kind::Member);
            self.replace(
                node,
                &if needs_brackets {
                    format!("({text})")
                } else {
                    text
                },
                cost + surcharge,
            );
        }
        if node.sort() == Sort::Place {
            self.borrow_phrase(node, 28);
        }
    }

    /// Puts another of the file's expressions for a place here.
    fn borrow_phrase(&mut self, node: Node<'a>, cost: i32) {
        let mut others: Vec<(String, i32)> = (0..2)
            .flat_map(|axis| [0, 1].map(|offset| self.words.last(axis, offset, node)))
            .flatten()
            .map(|text| (text, cost))
            .collect();
        others.push(("0".into(), cost));
        others.extend(
            self.words
                .phrases_at(node, Sort::Place)
                .iter()
                .filter(|other| !other.is_constant())
                .map(|other| (other.to_string(), cost + 12)),
        );
        for (other, cost) in others {
            self.replace(node, &other, cost);
        }
    }

    /// A macro's text is no tree, so it is edited word by word.
    fn change_macro(&mut self, node: Node) {
        let (text, start) = (node.text(), node.span().start);
        let head = &self.code.text[node.parent().span().start..start];
        let parameters: Vec<&str> = head
            .split_once('(')
            .map_or("", |(_, list)| list)
            .split([',', ')', ' '])
            .filter(|name| !name.is_empty())
            .collect();
        let guarded = regex!(r"\(\w+\)|\w+").replace_all(text, |word: &regex::Captures| {
            match parameters.contains(&&word[0]) {
                true => format!("({})", &word[0]),
                false => word[0].to_owned(),
            }
        });
        self.splice(node, node.span(), &format!("({text})"), 8, Topic::Brackets);
        self.name_family("bracket a macro".into());
        self.splice(
            node,
            node.span(),
            &format!("({guarded})"),
            10,
            Topic::Brackets,
        );
        self.name_family("bracket a macro's parameters".into());
        for (at, sign) in text.match_indices(['<', '>']) {
            self.splice(
                node,
                start + at..start + at + 1,
                if sign == "<" { ">" } else { "<" },
                14,
                Topic::Condition,
            );
        }
        if parameters.is_empty() {
            self.splice(node, node.span(), LARGE, 14, Topic::Constant);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_are_written_as_a_person_would() {
        let texts = [
            shifted("n - 1", 1),
            shifted("n-1", -1),
            shifted("f(a - 1)", 1),
            shifted("-1", 1),
        ];
        assert_eq!(texts, ["n", "n-2", "f(a - 1) + 1", "0"]);
        assert_eq!(fold("range(n + 1 - 1, 0 - 1, -1)"), "range(n, -1, -1)");
    }
}
