//! Packs variants of Rust into one crate, as a module each.

use crate::judge::languages::batch::{Packer, Variant};
use crate::judge::languages::{Job, Recipe};

pub static PACKER: Packer = Packer {
    pack,
    runs_programs_apart: true,
    build_ms: 500,
    microseconds_a_token: 40,
    nanoseconds_a_step: 60,
};

fn pack(_: &Job, mut recipe: Recipe, variants: &[Variant]) -> Recipe {
    let (mut modules, mut cases) = (String::new(), String::new());
    for variant in variants {
        let number = variant.number;
        let text = variant.text().replace(
            "\nuse dungeon_harness::usual::*;\nmod dungeon_harness;",
            "\nuse crate::dungeon_harness::usual::*;",
        );
        let (own, call) = match text.rsplit_once("fn main() { dungeon_harness::serve(") {
            Some((own, rest)) => (
                own,
                format!("{}(grid)", rest.split(')').next().unwrap_or_default()),
            ),
            None => (text.as_str(), "let _ = main(); String::new()".into()),
        };
        recipe.add(
            variant.file("rs"),
            format!("{own}\npub fn dungeon_answer(grid: &[Vec<i16>]) -> String {{ {call} }}\n"),
        );
        modules += &format!("mod variant_{number};\n");
        cases += &format!("{number} => variant_{number}::dungeon_answer,\n");
    }
    let find = format!("|number| match number {{\n{cases}_ => |_| String::new() }}");
    recipe.copy.1 = format!(
        "mod dungeon_harness;\nmod dungeon_probe;\n{modules}fn main() {{ dungeon_probe::serve({find}).unwrap() }}\n"
    );
    recipe
        .support
        .retain(|(name, _)| name != "dungeon_harness.rs");
    recipe.add("dungeon_harness.rs", include_str!("harness.rs"));
    recipe.add("dungeon_probe.rs", include_str!("probe.rs"));
    recipe
        .compile
        .extend(["-Copt-level=0", "--error-format=short"].map(String::from));
    recipe
}
