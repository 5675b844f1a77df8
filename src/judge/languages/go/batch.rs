//! Packs variants of Go into one package, by renaming.

use crate::judge::languages::batch::{Packer, Variant};
use crate::judge::languages::{Job, Recipe};

pub static PACKER: Packer = Packer {
    pack,
    runs_programs_apart: true,
    build_ms: 500,
    microseconds_a_token: 15,
    nanoseconds_a_step: 20,
};

fn pack(job: &Job, mut recipe: Recipe, variants: &[Variant]) -> Recipe {
    recipe
        .support
        .retain(|(name, _)| !["call.go", "harness.go"].contains(&name.as_str()));
    let mut cases = String::new();
    for variant in variants {
        let function = job.entry.map(|entry| &entry.function);
        let receiver = function
            .and_then(|function| function.receiver.as_ref())
            .map_or_else(String::new, |name| format!("new({name})."));
        let callee = variant.renamed(&format!(
            "{receiver}{}",
            function.map_or("main", |function| &function.name)
        ));
        let text = variant.renamed(variant.text()).replacen(
            &format!("package main_{}", variant.number),
            "package main",
            1,
        );
        recipe.add(variant.file("go"), text);
        cases += &format!("case {}: return {callee}\n", variant.number);
    }
    let arguments = job
        .entry
        .map(|entry| entry.argument_names())
        .unwrap_or_default();
    let find =
        format!("func(number int) interface{{}} {{ switch number {{\n{cases}}}; return nil }}");
    recipe.copy.1 =
        format!("package main\nfunc main() {{ dungeonServeBatch({find}, \"{arguments}\") }}\n");
    recipe.add("harness.go", include_str!("harness.go"));
    recipe.add("batch.go", include_str!("batch.go"));
    recipe.compile.retain(|word| !word.ends_with(".go"));
    // Every error, no optimising, and no symbols.
    recipe
        .compile
        .extend(["-gcflags=-e -N -l", "-ldflags=-s -w", &recipe.copy.0].map(String::from));
    let names = recipe.support.iter().map(|(name, _)| name.clone());
    recipe
        .compile
        .extend(names.filter(|name| name.ends_with(".go")));
    recipe
}
