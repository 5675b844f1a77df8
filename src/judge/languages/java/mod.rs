//! Java. The harness calls the method by reflection, so its class may be anything, anywhere.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Draft, Grammar, Lexicon, Scope, Source};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.io.*; import java.math.*; ";

/// Starts fast, keeps the collector's memory small, and leaves no file behind.
const LEAN_JVM: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=1",
];

pub static JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    starter: ("Solution.java", include_str!("Solution.java")),
    grammar: Grammar {
        lexicon: Lexicon::Compiled,
        functions: &[r"\b(?<name>\w+)\s*\("],
        before_body: r"\s*(throws[\w\s.,]+)?\{",
        scopes: &[r"\b(?<keyword>class|interface|enum|record)\s+(?<name>\w+)[^{;]*\{"],
        semicolons: true,
        reads_stdin: r"\bSystem\s*\.\s*in\b|\bFileDescriptor\.in\b",
    },
    probe: toolchain::find,
    how_to_install: "install a JDK: `apt install default-jdk`, or `brew install openjdk`",
    start_ms: 80,
    runtime_mib: 96,
    recipe,
};

fn recipe(job: &Job) -> Recipe {
    let source = job.source;
    let mut draft = source.draft(job.entry);
    let package = regex!(r"\bpackage\s+([\w.]+)\s*;").captures(&source.code.text);
    draft.insert(
        package.as_ref().map_or(0, |found| found.get_match().end()),
        IMPORTS,
    );
    drop_tests_and_demo(job, &mut draft);

    let function = job.entry.map(|entry| &entry.function);
    let function = function.or_else(|| source.functions.iter().find(|found| found.name == "main"));
    let scopes = function.map_or(&[][..], |function| &function.scopes);
    let mut class = scopes
        .iter()
        .map(|scope| &*scope.name)
        .collect::<Vec<_>>()
        .join("$");
    let mut ending = "";
    if function.is_some() && scopes.is_empty() {
        let imports = regex!(r"\b(import|package)\s[^;]*;").find_iter(&source.code.text);
        draft.insert(
            imports.last().map_or(0, |last| last.end()),
            "class Solution { ",
        );
        (class, ending) = ("Solution".into(), "\n}\n");
    }
    if let Some(package) = package {
        class = format!("{}.{class}", &package[1]);
    }
    // A public class must match its file's name, and the copy has one name for all.
    for scope in source
        .scopes
        .iter()
        .filter(|scope| is_outermost(source, scope))
    {
        if let Some(at) = scope.modifiers.find("public") {
            draft.blank(scope.span.start + at..scope.span.start + at + "public".len());
        }
    }

    let lean = LEAN_JVM.map(|flag| format!("-J{flag}")).join(" ");
    let mut compile = format!("{lean} -J-Dfile.encoding=UTF-8 -encoding UTF-8 -nowarn -proc:none");
    compile += " -cp . -d . Submitted.java";
    let mut run = words(&job.toolchain.runtime, &LEAN_JVM.join(" "));
    // With a small young generation, one table can take nearly all of the heap.
    let heap = format!("-Xmx{}m -Xmn8m -Xss16m", job.memory_mib + 16);
    run.extend(words(
        "-Dfile.encoding=UTF-8",
        &format!("{heap} -XX:-OmitStackTraceInFastThrow -cp ."),
    ));
    match job.entry {
        Some(entry) => {
            compile += " DungeonHarness.java";
            let method = entry.function.name.clone();
            run.extend([
                "DungeonHarness".into(),
                class,
                method,
                entry.argument_names(),
            ]);
        }
        None => run.push(class),
    }
    Recipe {
        copy: ("Submitted.java".into(), draft.finish() + ending),
        support: vec![(
            "DungeonHarness.java",
            include_str!("DungeonHarness.java").into(),
        )],
        compile: words(&job.toolchain.program, &compile),
        run,
        ..Recipe::default()
    }
}

fn is_outermost(source: &Source, scope: &Scope) -> bool {
    let mut others = source.scopes.iter().filter(|other| *other != scope);
    !others.any(|other| other.span.contains(&scope.span.start))
}

/// Only the standard library is on the class path. Tests and a demo may need more; the solution does not.
fn drop_tests_and_demo(job: &Job, draft: &mut Draft) {
    let code = &job.source.code.text;
    for import in regex!(r"\bimport\s+(?:static\s+)?(\w+)\.[^;]*;").captures_iter(code) {
        let is_own = job
            .source
            .scopes
            .iter()
            .any(|scope| import[0].contains(&format!("{}.", scope.name)));
        if !["java", "javax"].contains(&&import[1]) && !is_own {
            draft.blank(import.get_match().range());
        }
    }
    let test = regex!(r"@(Test|Before|After|Parameterized)");
    for function in &job.source.functions {
        if test.is_match(&function.head) || job.entry.is_some() && function.name == "main" {
            draft.blank(function.span.clone());
        }
    }
}
