//! Python. The harness finds the function by its path, and supplies the usual imports.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Grammar, Lexicon};

pub static PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py", "py3", "python3"],
    starter: ("solution.py", include_str!("starter.py")),
    grammar: Grammar {
        lexicon: Lexicon::Python,
        functions: &[
            r"\bdef\s+(?<name>\w+)\s*\(",
            r"\b(?<name>\w+)\s*=\s*lambda\b(?<bare>[^:\n]*):",
        ],
        before_body: r"[^:\n]*:?",
        scopes: &[r"\b(?<keyword>class)\s+(?<name>\w+)[^:\n]*"],
        semicolons: false,
        reads_stdin: r"\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bfileinput\b|\bos\.read\s*\(\s*0",
    },
    probe: toolchain::find,
    how_to_install: "install Python 3.8 or later: `apt install python3`, or `brew install python`",
    start_ms: 30,
    runtime_mib: 16,
    recipe,
};

fn recipe(job: &Job) -> Recipe {
    let python = &job.toolchain.program;
    let harness = |task| words(python, &format!("-B -X utf8 dungeon_harness.py {task}"));
    let mut draft = job.source.draft(None);
    let mut run = harness("program");
    if let Some(entry) = job.entry {
        // Python lets the last version win by itself, and an earlier one may be its base class.
        let others = job.source.other_versions(entry).into_iter();
        for later in others.filter(|span| span.start > entry.function.span.start) {
            draft.blank(later);
        }
        run = harness("function");
        run.extend([entry.function.path().join("."), entry.argument_names()]);
    }
    Recipe {
        copy: ("solution.py".into(), draft.finish()),
        support: vec![("dungeon_harness.py", include_str!("harness.py").into())],
        compile: harness("check"),
        run,
        // The order of a set must not change the counterexample from run to run.
        environment: vec![("PYTHONHASHSEED", "0".into())],
        ..Recipe::default()
    }
}
