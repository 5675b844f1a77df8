//! Packs variants of Java into one compilation, by renaming their classes.

use crate::judge::languages::batch::{Packer, Variant};
use crate::judge::languages::{Job, Recipe};

pub static PACKER: Packer = Packer {
    pack,
    runs_programs_apart: false,
    build_ms: 1800,
    microseconds_a_token: 35,
    nanoseconds_a_step: 20,
};

fn pack(job: &Job, mut recipe: Recipe, variants: &[Variant]) -> Recipe {
    recipe
        .support
        .retain(|(name, _)| name != "DungeonHarness.java");
    recipe
        .compile
        .retain(|word| *word != recipe.copy.0 && word != "DungeonHarness.java");
    // Every error of every kind, in one pass.
    recipe.compile.extend(
        [
            "-Xmaxerrs",
            "100000",
            "-XDshould-stop.ifError=FLOW",
            "-g:none",
            "-implicit:none",
        ]
        .map(String::from),
    );
    let arguments = recipe
        .run
        .split_off(recipe.run.len() - if job.entry.is_some() { 4 } else { 1 });
    let class = arguments[arguments.len().min(2) - 1]
        .rsplit('.')
        .next()
        .unwrap_or_default();
    let (outer, inner) = class.split_at(class.find('$').unwrap_or(class.len()));
    let mut files = Vec::new();
    for variant in variants {
        let text = regex!(r"\bpackage\s+[\w.]+\s*;").replace(variant.text(), "");
        // The judge may have supplied the class around the method, and a `Pair`.
        let names = regex!(r"\bclass\s+(Solution|Pair)\b")
            .captures_iter(&text)
            .map(|found| found[1].to_owned());
        let all = Variant {
            number: variant.number,
            recipe: Recipe::default(),
            names: &names
                .chain(
                    variant
                        .names
                        .iter()
                        .filter(|name| !name.starts_with(char::is_lowercase) || *name == outer)
                        .cloned(),
                )
                .collect::<Vec<_>>(),
        };
        files.push((variant.file("java"), all.renamed(&text)));
    }
    let own = [
        ("DungeonHarness.java", include_str!("DungeonHarness.java")),
        ("DungeonProbe.java", include_str!("DungeonProbe.java")),
        ("DungeonBatch.java", include_str!("DungeonBatch.java")),
    ];
    for (name, text) in own
        .map(|(name, text)| (name.to_owned(), text.to_owned()))
        .into_iter()
        .chain(files)
    {
        recipe.compile.push(name.clone());
        recipe.add(name, text);
    }
    recipe.run.retain(|word| !word.contains("OmitStackTrace"));
    recipe.run.extend([
        "-XX:MaxJavaStackTraceDepth=1".into(),
        "DungeonBatch".into(),
        format!("{outer}_#{inner}"),
    ]);
    recipe.run.extend(arguments.into_iter().skip(2));
    recipe
}
