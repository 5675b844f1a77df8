//! Rust, with overflow checks. The copy is the crate's root, and the harness a module of it.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Entry, Grammar, Lexicon, Source};

pub static RUST: Language = Language {
    name: "rust",
    title: "Rust",
    extensions: &["rs"],
    starter: ("solution.rs", include_str!("starter.rs")),
    grammar: Grammar {
        lexicon: Lexicon::Compiled,
        functions: &[r"\bfn\s+(?<name>\w+)\s*(<[^({]*>)?\s*\("],
        before_body: r"[^{;]*\{",
        scopes: &[
            r"\b(?<keyword>mod)\s+(?<name>\w+)\s*\{",
            r"\b(?<keyword>impl)\s+([\w:]+\s+for\s+)?(\w+::)*(?<name>\w+)\s*\{",
        ],
        semicolons: true,
        reads_stdin: r"\bstdin\s*\(",
    },
    probe: toolchain::find,
    how_to_install: "install Rust with rustup, or `apt install rustc`, or `brew install rust`",
    start_ms: 4,
    runtime_mib: 8,
    recipe,
};

fn recipe(job: &Job) -> Recipe {
    let flags = "--edition 2021 --cap-lints allow -C opt-level=1 -C overflow-checks=on";
    let text = match job.entry {
        Some(entry) => with_harness(job.source, entry),
        None => job.source.text.clone(),
    };
    Recipe {
        copy: ("solution.rs".into(), text),
        support: vec![("dungeon_harness.rs", include_str!("harness.rs").into())],
        compile: words(
            &job.toolchain.program,
            &format!("{flags} -o solution solution.rs"),
        ),
        run: words("./solution", ""),
        environment: vec![("RUST_BACKTRACE", "0".into())],
        ..Recipe::default()
    }
}

fn with_harness(source: &Source, entry: &Entry) -> String {
    let (code, scopes) = (&source.code.text, &entry.function.scopes);
    let mut draft = source.draft(Some(entry));
    for main in source.free_functions("main") {
        draft.blank(main.span.clone());
    }
    // Glob imports give way to the file's own names.
    let mut ending = String::from("\nuse dungeon_harness::usual::*;\nmod dungeon_harness;\n");
    let declared = regex!(r"\b(struct|enum|type)\s+Solution\b[^;{]*(;|\{\s*\})?");
    if !declared.is_match(code) {
        ending += "pub struct Solution;\n";
    }
    // The file was a module of a larger crate, which held the struct.
    let borrowed = regex!(r"(?m)^(pub\s+)?use\s+(crate|super)::(\w+::)*(Solution|\*)\s*;");
    for import in borrowed.find_iter(code) {
        draft.blank(import.range());
    }
    for found in regex!(r"(?m)^impl\s+((\w+::)+)Solution\b").captures_iter(code) {
        draft.blank(found.get(1).map_or(0..0, |path| path.range()));
    }
    // Each version may have come with its own copy of the struct.
    let at_top = declared.find_iter(code).filter(|found| {
        found.as_str().ends_with([';', '}'])
            && !source
                .scopes
                .iter()
                .any(|scope| scope.span.contains(&found.start()))
    });
    for again in at_top.skip(1) {
        draft.replace(again.range(), &format!("struct Version{};", again.start()));
    }

    // The call stands in the function's own module, where privacy does not stop it.
    let modules: Vec<_> = scopes
        .iter()
        .filter(|scope| scope.keyword == "mod")
        .collect();
    for private in modules
        .iter()
        .filter(|module| !module.modifiers.contains("pub"))
    {
        draft.insert(private.span.start + private.modifiers.len(), "pub ");
    }
    let caller = format!(
        "pub fn dungeon_call(grid: &[Vec<i16>]) -> String {{ crate::dungeon_harness::show({}) }}",
        call(source, entry)
    );
    match modules
        .last()
        .filter(|module| code[..module.span.end].ends_with('}'))
    {
        Some(module) => draft.insert(module.span.end - 1, &caller),
        None => ending += &caller,
    }
    let path: String = modules
        .iter()
        .map(|module| format!("{}::", module.name))
        .collect();
    ending += &format!("\nfn main() {{ dungeon_harness::serve({path}dungeon_call).unwrap() }}\n");
    draft.finish() + &ending
}

fn call(source: &Source, entry: &Entry) -> String {
    let function = &entry.function;
    let (_, kind) = entry.grid_parameter.split_once(':').unwrap_or_default();
    let borrow = if kind.trim_start().starts_with('&') {
        "&mut "
    } else {
        ""
    };
    let mut grid = format!("{borrow}crate::dungeon_harness::cells(grid)");
    if kind.matches('&').count() == 2 {
        grid += ".iter().map(Vec::as_slice).collect::<Vec<_>>()";
    }
    let arguments = entry.spell_arguments([&grid, "grid.len() as _", "grid[0].len() as _", ""]);
    let callee = match function
        .scopes
        .last()
        .filter(|scope| scope.keyword == "impl")
    {
        None => String::new(),
        Some(owner) if !entry.takes_self => format!("{}::", owner.name),
        Some(owner) => {
            let makes_one = source
                .functions
                .iter()
                .any(|found| found.path().ends_with(&[&owner.name, "new"]));
            format!(
                "{}{}.",
                owner.name,
                if makes_one { "::new()" } else { " {}" }
            )
        }
    };
    format!("{callee}{}({arguments})", function.name)
}
