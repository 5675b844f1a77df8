//! Go. The copy joins package `main`, and gets the standard imports that it uses and lacks.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Entry, Grammar, Lexicon, Source, compile};

/// What practice sites import for a solution.
const PACKAGES: [&str; 12] = [
    "bufio",
    "cmp",
    "container/heap",
    "container/list",
    "fmt",
    "maps",
    "math",
    "os",
    "slices",
    "sort",
    "strconv",
    "strings",
];

pub static GO: Language = Language {
    name: "go",
    title: "Go",
    extensions: &["go", "golang"],
    starter: ("solution.go", include_str!("starter.go")),
    grammar: Grammar {
        lexicon: Lexicon::Compiled,
        functions: &[
            r"\bfunc\s*(\(\s*(\w+\s+)?\*?(?<receiver>\w+)\s*\))?\s+(?<name>\w+)\s*(\[[^\]]*\])?\(",
            r"\bvar\s+(?<name>\w+)\s*=\s*func\s*\(",
        ],
        before_body: r"[^{\n]*\{",
        scopes: &[],
        semicolons: false,
        reads_stdin: r"\bos\.Stdin\b|\bfmt\.Scan",
    },
    probe: toolchain::find,
    how_to_install: "install Go: `apt install golang-go`, or `brew install go`",
    start_ms: 5,
    runtime_mib: 32,
    recipe,
};

fn recipe(job: &Job) -> Recipe {
    let source = job.source;
    let mut draft = source.draft(job.entry);
    let clause = regex!(r"\bpackage\s+\w+;?").find(&source.code.text);
    let opening = format!("package main; {}", missing_imports(source));
    draft.replace(clause.map_or(0..0, |clause| clause.range()), &opening);
    let mut support = Vec::new();
    if let Some(entry) = job.entry {
        // Renamed rather than dropped, or its imports would be unused.
        for main in source.free_functions("main") {
            draft.insert(main.span.start + main.head.len(), "_");
        }
        support.push(("harness.go", include_str!("harness.go").into()));
        support.push(("call.go", caller(entry)));
    }
    if ((1, 18)..(1, 21)).contains(&job.toolchain.version) {
        let mut built_ins = include_str!("min_max.go").to_owned();
        for name in ["min", "max"] {
            let own = compile(&format!(r"(?m)^(func|var|const)\s+{name}\b"));
            if own.is_match(&source.code.text) {
                built_ins = built_ins.replace(&format!("func {name}["), "func _[");
            }
        }
        support.push(("min_max.go", built_ins));
    }
    let mut compile = words(&job.toolchain.program, "build -o solution solution.go");
    compile.extend(support.iter().map(|(name, _)| (*name).to_owned()));
    let mut environment = Vec::new();
    // The collector then runs before garbage alone can pass the limit.
    environment.push(("GOMEMLIMIT", format!("{}MiB", job.memory_mib.max(64))));
    Recipe {
        copy: ("solution.go".into(), draft.finish()),
        support,
        compile,
        run: words("./solution", ""),
        environment,
        ..Recipe::default()
    }
}

fn missing_imports(source: &Source) -> String {
    let used: Vec<&str> = regex!(r"(?:^|[^.\w])(\w+)\.[A-Z]")
        .captures_iter(&source.code.text)
        .filter_map(|found| Some(found.get(1)?.as_str()))
        .collect();
    let missing = PACKAGES.into_iter().filter(|package| {
        let name = package.rsplit('/').next().unwrap_or(package);
        // A name that stands without a dot is a variable of the file's own.
        let is_own =
            || compile(&format!(r"\b{name}\s*(:=|,|\s[\w*\[])")).is_match(&source.code.text);
        used.contains(&name) && !source.text.contains(&format!("\"{package}\"")) && !is_own()
    });
    missing
        .map(|package| format!("import \"{package}\"; "))
        .collect()
}

fn caller(entry: &Entry) -> String {
    let function = &entry.function;
    let receiver = function
        .receiver
        .as_ref()
        .map(|name| format!("new({name})."));
    let find = format!(
        "func() interface{{}} {{ return {}{} }}",
        receiver.unwrap_or_default(),
        function.name
    );
    format!(
        "package main\nfunc main() {{ dungeonServe({find}, \"{}\") }}\n",
        entry.argument_names()
    )
}
