//! Finds a file's functions and the classes and modules around them.
//!
//! This is no parser. It needs only enough to call one function; the compiler judges the rest.

use std::collections::HashMap;
use std::ops::Range;

use regex::Regex;

use super::mask::Lexicon;

/// How a language spells the things that the judge looks for, as patterns over masked code.
pub struct Grammar {
    pub lexicon: Lexicon,
    /// Each captures `name` and perhaps `receiver`, and either ends with the parameters' `(` or
    /// captures them as `bare`.
    pub functions: &'static [&'static str],
    /// What lies between a definition's `)` and its body.
    pub before_body: &'static str,
    /// Each captures `keyword` and `name`, and ends where the body opens.
    pub scopes: &'static [&'static str],
    /// Whether a definition starts after the last `;` or brace, rather than with its line.
    pub semicolons: bool,
    pub reads_stdin: &'static str,
}

/// A class, a namespace, a module or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub keyword: String,
    pub name: String,
    /// What stands before the keyword, such as `public static`.
    pub modifiers: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The type in `Solution::name` or in `func (s Solution) name`.
    pub receiver: Option<String>,
    /// What stands before the name: modifiers, annotations and, in some languages, the result.
    pub head: String,
    pub parameters: Vec<String>,
    pub span: Range<usize>,
    pub line: usize,
    /// Outermost first.
    pub scopes: Vec<Scope>,
}

impl Function {
    /// The names of its scopes and its receiver, then its own.
    pub fn path(&self) -> Vec<&str> {
        let scopes = self.scopes.iter().map(|scope| &scope.name);
        let names = scopes.chain(&self.receiver).chain([&self.name]);
        names.map(String::as_str).collect()
    }
}

pub fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the judge's own patterns are valid")
}

/// Masked code, with each bracket paired.
pub struct Code {
    pub text: String,
    closers: HashMap<usize, usize>,
}

impl Code {
    pub fn new(text: String) -> Self {
        let (mut closers, mut round, mut curly) = (HashMap::new(), Vec::new(), Vec::new());
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'(' => round.push(at),
                b'{' => curly.push(at),
                b')' => closers.extend(round.pop().map(|open| (open, at))),
                b'}' => closers.extend(curly.pop().map(|open| (open, at))),
                _ => {}
            }
        }
        Self { text, closers }
    }

    /// Where the bracket at `open` closes.
    pub fn closer(&self, open: usize) -> Option<usize> {
        self.closers.get(&open).copied()
    }

    pub fn scopes(&self, grammar: &Grammar) -> Vec<Scope> {
        let mut scopes = Vec::new();
        for pattern in grammar.scopes {
            for found in compile(pattern).captures_iter(&self.text) {
                let whole = found.get_match();
                let start = self.definition_start(whole.start(), grammar);
                scopes.push(Scope {
                    keyword: found["keyword"].to_owned(),
                    name: found["name"].to_owned(),
                    modifiers: self.text[start..whole.start()].to_owned(),
                    span: start..self.definition_end(start, whole.end(), grammar),
                });
            }
        }
        scopes.sort_by_key(|scope| scope.span.start);
        scopes
    }

    /// The functions that are not inside another, in the file's order.
    pub fn functions(&self, grammar: &Grammar, scopes: &[Scope]) -> Vec<Function> {
        let before_body = compile(&format!("^(?:{})", grammar.before_body));
        let patterns: Vec<Regex> = grammar.functions.iter().map(|text| compile(text)).collect();
        let mut matches: Vec<_> = (patterns.iter())
            .flat_map(|pattern| pattern.captures_iter(&self.text))
            .collect();
        matches.sort_by_key(|found| found.get_match().start());
        let mut functions: Vec<Function> = Vec::new();
        let (mut line, mut counted) = (1, 0);
        for found in matches {
            let (whole, name) = (found.get_match(), &found["name"]);
            let nested = functions
                .last()
                .is_some_and(|last| whole.start() < last.span.end);
            let keywords = [
                "if",
                "for",
                "while",
                "switch",
                "catch",
                "function",
                "constructor",
            ];
            if nested || keywords.contains(&name) {
                continue;
            }
            let signature = match found.name("bare") {
                Some(bare) => Some((bare.as_str(), whole.end())),
                None => self.closer(whole.end() - 1).and_then(|close| {
                    let between = before_body.find(&self.text[close + 1..])?;
                    Some((&self.text[whole.end()..close], close + 1 + between.end()))
                }),
            };
            let Some((parameters, body)) = signature else {
                continue;
            };
            let start = self.definition_start(whole.start(), grammar);
            let named_at = found.name("name").map_or(start, |name| name.start());
            line += self.text[counted..named_at].matches('\n').count();
            counted = named_at;
            let around = scopes.iter().filter(|scope| scope.span.contains(&named_at));
            functions.push(Function {
                name: name.to_owned(),
                receiver: found.name("receiver").map(|name| name.as_str().to_owned()),
                head: self.text[start..named_at].to_owned(),
                parameters: split_parameters(parameters),
                span: start..self.definition_end(start, body, grammar),
                line,
                scopes: around.cloned().collect(),
            });
        }
        functions
    }

    fn definition_start(&self, at: usize, grammar: &Grammar) -> usize {
        let before = &self.text[..at];
        let last = match grammar.semicolons {
            true => before.rfind([';', '{', '}']),
            false => before.rfind(['\n', ';', '{', '}']),
        };
        let from = last.map_or(0, |last| last + 1);
        let lead = regex!(r"^\s*((public|private|protected)\s*:\s*)?").find(&before[from..]);
        from + lead.map_or(0, |lead| lead.len())
    }

    /// `body` is just past the opening brace, if there is one; otherwise indentation decides.
    fn definition_end(&self, start: usize, body: usize, grammar: &Grammar) -> usize {
        if grammar.lexicon != Lexicon::Python && self.text[..body].ends_with('{') {
            return self
                .closer(body - 1)
                .map_or(self.text.len(), |close| close + 1);
        }
        let indent = |line: &str| line.len() - line.trim_start().len();
        let line_start = self.text[..start].rfind('\n').map_or(0, |end| end + 1);
        let own = indent(&self.text[line_start..]);
        let mut lines = self.text[body..].split_inclusive('\n');
        let first = lines.next().map_or(0, str::len);
        let inside = lines.take_while(|line| line.trim().is_empty() || indent(line) > own);
        body + first + inside.map(str::len).sum::<usize>()
    }
}

fn split_parameters(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parameters = list.split(|character| {
        match character {
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth = 0.max(depth - 1),
            _ => {}
        }
        character == ',' && depth == 0
    });
    let parameters = parameters.map(str::trim).filter(|text| !text.is_empty());
    parameters.map(str::to_owned).collect()
}
