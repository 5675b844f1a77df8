//! Which variable each name is, and where each variable can be used.

use super::{Code, Node, Sort};
use crate::judge::languages::spelling::Kind;

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The node of its first declaration.
    declared: usize,
    /// The node that it lives in.
    scope: usize,
    /// Whether it exists before its declaration is reached, as a field does.
    hoisted: bool,
    pub sort: Sort,
    /// The most indices that it is used with.
    pub depth: usize,
}

/// The fields in which a name is used, and not declared.
const USES: [&str; 12] = [
    "value",
    "right",
    "default_value",
    "body",
    "condition",
    "update",
    "increment",
    "size",
    "type",
    "length",
    "initializer",
    "init",
];

impl<'a> Node<'a> {
    /// Whether it is a name, or a pattern of names, at the place that brings them into being.
    pub fn declares(self) -> bool {
        let parent = self.parent();
        if self.id == 0 || USES.contains(&self.field()) {
            return false;
        }
        match parent.kind() {
            Kind::Declarator | Kind::Declaration | Kind::Parameters => true,
            Kind::Loop => !self.field().is_empty(),
            Kind::Function => self.field() == "parameter",
            Kind::Assignment => {
                self.field() == "left"
                    && parent.operator() == "="
                    && (self.code.spelling.indents || self.text().starts_with("this"))
            }
            Kind::List | Kind::Other => parent.declares(),
            _ => false,
        }
    }

    pub fn variable(self) -> Option<&'a Variable> {
        Some(&self.code.variables[self.record().variable?])
    }

    pub fn is_same_variable(self, other: Self) -> bool {
        self.record().variable.is_some() && self.record().variable == other.record().variable
    }

    /// Where its variable is declared.
    pub fn declaration(self) -> Option<Self> {
        Some(Self::new(self.code, self.variable()?.declared))
    }

    /// The first value of its variable, as written.
    pub fn first_value(self) -> Option<Self> {
        let declared = self.declaration()?;
        let mut bindings = declared.upward().take(4).flat_map(Self::bindings);
        bindings
            .find(|(target, _)| target.holds(declared))
            .map(|(_, value)| value)
    }

    /// Whether it is an amount of health that a `while` loop tests, as the ends of a bisection are.
    pub fn is_a_searched_bound(self) -> bool {
        let tests = self
            .code
            .root()
            .all_of(Kind::Loop)
            .filter(|looped| looped.part(&["update", "increment"]).is_none())
            .filter_map(Self::condition);
        let is_amount = self
            .variable()
            .is_some_and(|variable| matches!(variable.sort, Sort::Health | Sort::Unknown));
        is_amount
            && tests
                .filter(|test| test.compares())
                .flat_map(Self::all)
                .any(|name| name.is_same_variable(self))
    }

    /// Whether its variable outlives the calls of every function.
    pub fn is_lasting(self) -> bool {
        self.variable().is_some_and(|variable| variable.hoisted)
    }

    /// The variables that code here can use, the innermost last.
    pub fn visible(self) -> impl DoubleEndedIterator<Item = &'a Variable> + use<'a> {
        self.code.variables.iter().filter(move |variable| {
            let declared = Self::new(self.code, variable.declared);
            let own_value = declared
                .upward()
                .find(|node| !node.bindings().is_empty() || node.is_statement());
            let in_own_value = own_value.is_some_and(|binding| {
                !binding.bindings().is_empty() && binding.holds(self) && self != declared
            });
            let in_a_later_call = self.within(Kind::Function) != declared.within(Kind::Function)
                && self.code.spelling.indents;
            let in_comprehension = !matches!(
                Self::new(self.code, variable.scope).kind(),
                Kind::Block | Kind::Loop | Kind::Function | Kind::If
            );
            let is_ready = variable.declared <= self.id
                && (!in_own_value
                    || self.within(Kind::Function) != declared.within(Kind::Function));
            Self::new(self.code, variable.scope).holds(self)
                && (variable.hoisted || in_a_later_call || in_comprehension || is_ready)
        })
    }

    /// Whether its text would still make sense at `place`.
    pub fn fits_at(self, place: Self) -> bool {
        let mut used = self.all().filter(|node| {
            node.declaration().is_some_and(|declared| {
                !self.holds(declared) || self.is(Kind::Name) || self.is(Kind::List)
            })
        });
        used.all(|name| place.visible().any(|variable| variable.name == name.text()))
    }
}

pub fn resolve(code: &mut Code) {
    let mut variables: Vec<Variable> = Vec::new();
    for name in code
        .root()
        .all_of(Kind::Name)
        .filter(|name| name.declares())
    {
        let scope = scope_of(name);
        if !variables
            .iter()
            .any(|known| known.scope == scope.id && known.name == name.text())
        {
            variables.push(Variable {
                name: name.text().to_owned(),
                declared: name.id,
                scope: scope.id,
                hoisted: scope.id == 0 || scope.is(Kind::Class),
                sort: Sort::Unknown,
                depth: 0,
            });
        }
    }
    code.variables = variables;
    let mut found = Vec::new();
    // C++ reads `vector<int> row(n)` as a function, and so takes `n` for a type.
    for name in code
        .root()
        .all()
        .filter(|node| matches!(node.kind(), Kind::Name | Kind::Type))
    {
        let is_member = name.parent().is(Kind::Member) && name.previous().is_some()
            || name.parent().is(Kind::Call) && name.field() == "name";
        let mut candidates = name
            .visible()
            .filter(|variable| !is_member && variable.name == name.text());
        let innermost = candidates.by_ref().max_by_key(|variable| variable.scope);
        let is_it = |known: &Variable| {
            innermost.is_some_and(|variable| variable.declared == known.declared)
        };
        found.extend(
            code.variables
                .iter()
                .position(is_it)
                .map(|index| (name.id, index)),
        );
    }
    for (id, index) in found {
        (code.records[id].kind, code.records[id].variable) = (Kind::Name, Some(index));
    }
}

fn scope_of(name: Node) -> Node {
    let indents = name.code.spelling.indents;
    if name.text().contains(['.', '>']) {
        return name.code.root();
    }
    // A comprehension's variable lives in the expression that holds its clause.
    let clause = name
        .upward()
        .take(3)
        .find(|node| indents && node.is(Kind::Declarator) && node.text().starts_with("for"));
    let opens_a_scope = |node: &Node| match node.kind() {
        Kind::Function | Kind::Class => true,
        Kind::Block | Kind::Loop | Kind::If => !indents,
        _ => false,
    };
    clause
        .map(Node::parent)
        .or_else(|| name.upward().find(opens_a_scope))
        .unwrap_or(name.code.root())
}

impl Code {
    /// The nodes outside functions, and those in the functions that `entry` can reach, but for
    /// prints. A program has no entry, and reaches everything.
    pub fn live(&self, entry: Option<&str>) -> Vec<Node<'_>> {
        let Some(entry) = entry else {
            return self.root().all().collect();
        };
        let outermost = self
            .root()
            .all_of(Kind::Function)
            .filter(|function| function.within(Kind::Function).is_none());
        let (mut reached, mut dead): (Vec<Node>, Vec<Node>) = outermost
            .partition(|function| function.function_name().is_none_or(|name| name == entry));
        while let Some(at) = dead.iter().position(|function| {
            let mut mentions = reached.iter().flat_map(|caller| caller.all_of(Kind::Name));
            mentions.any(|name| Some(name.last_word()) == function.function_name())
        }) {
            reached.push(dead.remove(at));
        }
        let is_print = |statement: &Node| {
            [
                "print",
                "System.out",
                "cout",
                "std::cout",
                "console.",
                "fmt.Print",
            ]
            .iter()
            .any(|start| statement.text().starts_with(start))
        };
        let is_demo = |statement: &Node| {
            statement.parent().id == 0
                && statement.all_of(Kind::Function).next().is_none()
                && statement.text().contains(entry)
        };
        dead.extend(
            self.root()
                .all()
                .filter(|node| node.is_statement() && (is_print(node) || is_demo(node))),
        );
        self.root()
            .all()
            .filter(|node| !dead.iter().any(|part| part.holds(*node)))
            .collect()
    }
}

impl Code {
    /// Whether two variables play the same part, as two counters or two sizes do. Those are the
    /// ones that get mixed up.
    pub fn are_alike(&self, one: &Variable, other: &Variable) -> bool {
        let part = |variable: &Variable| {
            let declared = Node::new(self, variable.declared);
            let counts = declared
                .upward()
                .take(4)
                .any(|above| above.is(Kind::Loop) && above.head().contains(&declared.span().start));
            (
                counts,
                declared.within(Kind::Parameters).is_some(),
                declared.within(Kind::Loop).is_some(),
            )
        };
        part(one) == part(other)
    }
}

impl Code {
    /// The functions, types and variables that are inside no other.
    pub fn top_level_names(&self) -> Vec<String> {
        let is_outermost = |node: &Node| {
            node.upward().skip(1).all(|above| {
                !matches!(
                    above.kind(),
                    Kind::Function | Kind::Class | Kind::Parameters | Kind::Block
                )
            })
        };
        let name = |node: Node<'_>| {
            match node.kind() {
                Kind::Function if node.part(&["receiver"]).is_none() => node.function_name(),
                Kind::Name if node.declares() && !node.parent().text().starts_with('#') => {
                    Some(node.text())
                }
                Kind::Class => node.part(&["name"]).map(Node::text),
                Kind::Type if matches!(node.field(), "name" | "declarator") => Some(node.text()),
                _ => None,
            }
            .map(str::to_owned)
        };
        self.root()
            .all()
            .filter(is_outermost)
            .filter_map(name)
            .filter(|name| name != "_")
            .collect()
    }
}
