//! JavaScript and TypeScript, on Node.
//!
//! The copy's extension says what kind of module it is, so no `package.json` above it has a say.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Entry, Grammar, Lexicon, Source};

const GRAMMAR: Grammar = Grammar {
    lexicon: Lexicon::Script,
    functions: &[
        r"(?<name>[\w$]+)\s*(<[\w\s,]*>)?\(",
        r"(?<name>[\w$.]+)\s*(:([^=\n;]|=>)+)?=\s*(async\s*)?(function\b\s*[\w$]*\s*)?\(",
        r"(?<name>[\w$]+)\s*:\s*(async\s*)?(function\b\s*[\w$]*\s*)?\(",
        r"(?<name>[\w$.]+)\s*[=:]\s*(?<bare>[\w$]+)\s*=>\s*\{?",
        r"\bexport\s+(?<name>default)\s*(async\s*)?(function\s*)?\(",
    ],
    before_body: r"\s*(:[^={;\n]+)?(=>\s*\{|\{|=>)",
    scopes: &[
        r"\b(?<keyword>class|namespace)\s+(?<name>[\w$]+)[^{;\n]*\s*\{",
        r"(?<name>[\w$.]+)\s*(?<keyword>=)\s*\{",
    ],
    semicolons: false,
    reads_stdin: r"\bstdin\b|\breadFileSync\s*\(|\breadline\b",
};

pub static JAVASCRIPT: Language = Language {
    name: "javascript",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    starter: ("solution.js", include_str!("starter.js")),
    grammar: GRAMMAR,
    probe: toolchain::node,
    how_to_install: "install Node.js 16 or later: `apt install nodejs`, or `brew install node`",
    start_ms: 50,
    runtime_mib: 80,
    recipe: javascript,
};

pub static TYPESCRIPT: Language = Language {
    name: "typescript",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    starter: ("solution.ts", include_str!("starter.ts")),
    grammar: GRAMMAR,
    probe: toolchain::typescript,
    how_to_install: "run `npm install --global typescript`, or install Node.js 22.6 or later",
    start_ms: 60,
    runtime_mib: 160,
    recipe: typescript,
};

fn javascript(job: &Job) -> Recipe {
    let copy = format!("solution.{}js", module_letter(job.source));
    Recipe {
        compile: words(&job.toolchain.runtime, &format!("--check {copy}")),
        ..on_node(job, "", &copy, (copy.clone(), adapt(job, "")))
    }
}

fn typescript(job: &Job) -> Recipe {
    let letter = module_letter(job.source);
    let name = format!("solution.{letter}ts");
    let copy = (name.clone(), adapt(job, ": any"));
    match job.toolchain.name {
        "tsc" => {
            let built = format!("solution.{letter}js");
            let mut recipe = on_node(job, "--enable-source-maps", &built, copy);
            recipe
                .support
                .push(("globals.d.ts", include_str!("globals.d.ts").into()));
            recipe
                .support
                .push(("tsconfig.json", include_str!("tsconfig.json").into()));
            recipe.compile = words(&job.toolchain.program, "--project . --pretty false");
            recipe.forgives = Some(lacks_only_declarations);
            recipe
        }
        "tsx" => {
            let mut recipe = on_node(
                job,
                "--enable-source-maps",
                &format!("solution.{letter}js"),
                copy,
            );
            recipe
                .support
                .push(("dungeon_strip.cjs", include_str!("strip.cjs").into()));
            recipe.compile = words(&job.toolchain.runtime, "dungeon_strip.cjs");
            recipe.compile.extend([job.toolchain.program.clone(), name]);
            recipe
                .environment
                .push(("ESBUILD_WORKER_THREADS", "0".into()));
            recipe
        }
        _ => {
            let flags = "--experimental-strip-types --no-warnings";
            // These cannot check a file without running it, so the copy offers to stop at once.
            let stop = "if (process.argv[2] === 'dungeon-check') process.exit(0); ";
            Recipe {
                compile: words(
                    &job.toolchain.runtime,
                    &format!("{flags} {name} dungeon-check"),
                ),
                ..on_node(job, flags, &name, (copy.0, stop.to_owned() + &copy.1))
            }
        }
    }
}

/// Whether `tsc` only missed the types of a module or a test runner, which the copy cannot see.
fn lacks_only_declarations(messages: &str) -> bool {
    let harmless = [
        "2307", "2503", "2580", "2582", "2591", "2593", "2792", "2882", "7016",
    ];
    let mut codes = regex!(r"error TS(\d+): (Cannot find name '(expect|assert|it)')?")
        .captures_iter(messages)
        .peekable();
    codes.peek().is_some()
        && codes.all(|found| harmless.contains(&&found[1]) || found.get(2).is_some())
}

fn on_node(job: &Job, flags: &str, file: &str, copy: (String, String)) -> Recipe {
    let harness = if job.entry.is_some() {
        "dungeon_harness.cjs"
    } else {
        ""
    };
    let heap = format!("--max-old-space-size={}", job.memory_mib + 16);
    Recipe {
        copy,
        support: vec![("dungeon_harness.cjs", include_str!("harness.cjs").into())],
        run: words(
            &job.toolchain.runtime,
            &format!("{flags} {heap} {harness} {file}"),
        ),
        ..Recipe::default()
    }
}

/// `m` for a file with `import` or `export`, and `c` for CommonJS.
fn module_letter(source: &Source) -> char {
    let modern = regex!(r"(?m)^\s*(import\s+[^(=\n]*$|import\s*\{|export\s+\w|export\s*[{*])");
    if modern.is_match(&source.code.text) {
        'm'
    } else {
        'c'
    }
}

/// The copy's text. `any` is the annotation that lets the added code pass a type check.
fn adapt(job: &Job, any: &str) -> String {
    let source = job.source;
    let mut draft = source.draft(job.entry);
    if source.text.starts_with("#!") {
        draft.blank(0..source.text.find('\n').unwrap_or(source.text.len()));
    }
    // Node's stdin is a pipe, which not every system lets a program open again by name.
    for path in regex!(r#"readFileSync\(\s*(["'`]/dev/stdin["'`])"#).captures_iter(&source.text) {
        draft.replace(path.get(1).map_or(0..0, |path| path.range()), "0");
    }
    if module_letter(source) == 'c'
        && regex!(r#"require\(\s*["']"#).is_match(&source.text)
        && any.is_empty()
    {
        draft.insert(0, "require = Object.assign(require('node:module').createRequire(process.env.DUNGEON_HOME + '/'), { main: require.main }); ");
    }
    let Some(entry) = job.entry else {
        return draft.finish();
    };
    draft.insert(0, &handover(entry, any));
    let function = &entry.function;
    if function.name == "default" {
        let name_end = function.span.start + function.head.len() + function.name.len();
        draft.replace(function.span.start..name_end, "const dungeonDefault =");
    }
    // A demo could leave state behind, or end the process.
    for demo in regex!(r"(?m)^(console\.\w+|process\.exit|assert[\w.]*|[\w$]+)\(")
        .find_iter(&source.code.text)
    {
        let inside = |span: &std::ops::Range<usize>| span.contains(&demo.start());
        let at_top = !source.functions.iter().any(|other| inside(&other.span));
        if let Some(close) = source.code.closer(demo.end() - 1).filter(|_| at_top) {
            let statement = &source.code.text[demo.start()..close];
            let ends_there = regex!(r"^[ \t]*(;|\n|$)").is_match(&source.code.text[close + 1..]);
            if ends_there
                && (statement.contains(&function.name) || statement.starts_with("process"))
            {
                draft.replace(demo.start()..close + 1, ";");
            }
        }
    }
    draft.finish()
}

/// Code for the first line, so that it has run even if the file's top level throws.
fn handover(entry: &Entry, any: &str) -> String {
    let function = &entry.function;
    let path = function.path();
    let (mut owner, mut name) = (path[..path.len() - 1].join("."), function.name.as_str());
    let in_class = function
        .scopes
        .last()
        .is_some_and(|scope| scope.keyword == "class");
    if let Some((class, method)) = name.split_once(".prototype.") {
        (owner, name) = (format!("new {class}()"), method);
    } else if in_class && !function.head.contains("static") {
        owner = format!("new {owner}()");
    }
    let (owner, callee) = match name {
        "default" => ("0", "dungeonDefault".to_owned()),
        _ if owner.is_empty() => ("0", name.to_owned()),
        _ => (owner.as_str(), format!("dungeonOwner.{name}")),
    };
    let arguments = entry.spell_arguments([
        "dungeonIn[0]",
        "dungeonIn[1]",
        "dungeonIn[2]",
        "dungeonIn[2]",
    ]);
    format!(
        "Reflect.set(globalThis, 'dungeonCall', function dungeonCall(...dungeonIn{any}) \
         {{ const dungeonOwner{any} = {owner}; return {callee}({arguments}); }}); "
    )
}
