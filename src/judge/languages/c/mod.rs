//! C and C++, under the address and undefined-behaviour sanitizers where the compiler has them.

mod toolchain;

use super::{Job, Language, Recipe, words};
use crate::judge::source::{Draft, Entry, Grammar, Lexicon, Source};

/// Fresh memory is filled, so that reading it gives the same wrong answer every time.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:quarantine_size_mb=16:handle_abort=1:\
    max_malloc_fill_size=1048576:detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:color=never";

const GRAMMAR: Grammar = Grammar {
    lexicon: Lexicon::Preprocessed,
    functions: &[r"\b(?:(?<receiver>\w+)\s*::\s*)?(?<name>\w+)\s*\("],
    before_body: r"(\s|const|noexcept|override|final|->[^{;]+)*\{",
    scopes: &[
        r"\b(?<keyword>class|struct|namespace)\s+(?<name>[\w:]*\w)\s*(final\s*)?(:[^{;()]*)?\{",
    ],
    semicolons: true,
    reads_stdin: r"\bcin\s*(>>|\))|\(\s*(std::)?cin\b|\bstdin\b|\b(scanf|scanf_s|getchar|getchar_unlocked|gets)\s*\(|\bread\s*\(\s*0",
};

pub static C: Language = Language {
    name: "c",
    title: "C",
    extensions: &["c"],
    starter: ("solution.c", include_str!("starter.c")),
    grammar: GRAMMAR,
    probe: |probe| toolchain::find(probe, "c", ["gcc", "clang", "cc"]),
    how_to_install: "install a C compiler: `apt install gcc`, or `xcode-select --install`",
    start_ms: 15,
    runtime_mib: 64,
    recipe: |job| recipe(job, false),
};

pub static CPP: Language = Language {
    name: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    starter: ("solution.cpp", include_str!("starter.cpp")),
    grammar: GRAMMAR,
    probe: |probe| toolchain::find(probe, "c++", ["g++", "clang++", "c++"]),
    how_to_install: "install a C++ compiler: `apt install g++`, or `xcode-select --install`",
    start_ms: 15,
    runtime_mib: 64,
    recipe: |job| recipe(job, true),
};

fn recipe(job: &Job, cpp: bool) -> Recipe {
    let source = job.source;
    let (copy, dialect) = match cpp {
        true => ("solution.cpp", "-x c++ -std=gnu++2a -D_GLIBCXX_ASSERTIONS"),
        // Otherwise a plain `inline` function has no body to link.
        false => (
            "solution.c",
            "-x c -std=gnu11 -fgnu89-inline -Werror=implicit-function-declaration",
        ),
    };
    let mut compile = words(&job.toolchain.program, dialect);
    // A contest program reads its own test file unless ONLINE_JUDGE is defined.
    compile.extend(words(
        "-O1",
        "-g1 -Werror=return-type -DONLINE_JUDGE -idirafter . -o solution",
    ));
    compile.extend(job.toolchain.flags.iter().map(|&flag| flag.into()));
    let has_includes = regex!(r"(?m)^\s*#\s*include").is_match(&source.text);
    let mut draft = source.draft(job.entry);
    if let Some(entry) = job.entry {
        for main in source.free_functions("main") {
            draft.blank(main.span.clone());
        }
        declare_missing_class(source, entry, &mut draft);
        compile.extend([
            format!("-DDUNGEON_CALL={}", call(source, entry, cpp)),
            "harness.c".into(),
        ]);
    }
    if job.entry.is_none() && has_includes {
        compile.push(copy.into());
    } else {
        // A file that spells out `std::` may have taken one of its names for itself.
        let spells_out = has_includes
            && !regex!(r"(^|[^:\w])(vector\s*<|(min|max)\s*\()").is_match(&source.code.text);
        compile.extend(
            (has_includes && takes_a_library_name(source)).then(|| "-DDUNGEON_LEAN".into()),
        );
        compile.extend((cpp && !spells_out).then(|| "-DDUNGEON_USING_STD".into()));
        compile.extend([format!("-DDUNGEON_SOLUTION=\"{copy}\""), "call.c".into()]);
    }
    compile.extend(["-iquote", job.home, "-lm"].map(String::from));
    Recipe {
        copy: (copy.into(), draft.finish()),
        support: vec![
            ("harness.c", include_str!("harness.c").into()),
            ("call.c", include_str!("call.c").into()),
            ("prelude.h", include_str!("prelude.h").into()),
            ("bits/stdc++.h", include_str!("prelude.h").into()),
        ],
        compile,
        run: words("./solution", ""),
        environment: vec![
            ("ASAN_OPTIONS", ADDRESS_OPTIONS.into()),
            ("UBSAN_OPTIONS", "print_stacktrace=1:color=never".into()),
        ],
        ..Recipe::default()
    }
}

/// Whether a global or a type has a name that a header it did not ask for would clash with.
fn takes_a_library_name(source: &Source) -> bool {
    let declarations =
        regex!(r"[\w>*}]\s+(map|set|list|stack|queue|deque|array|bitset|bool|[jy][01n])\s*[;=\[,]");
    declarations.find_iter(&source.code.text).any(|found| {
        !source
            .functions
            .iter()
            .any(|function| function.span.contains(&found.start()))
    })
}

/// Some sites keep the class to themselves, and ask only for `int Solution::name(…) {…}`.
fn declare_missing_class(source: &Source, entry: &Entry, draft: &mut Draft) {
    let Some(class) = &entry.function.receiver else {
        return;
    };
    if source.scopes.iter().any(|scope| scope.name == *class) {
        return;
    }
    let methods = source
        .functions
        .iter()
        .filter(|found| found.receiver.as_ref() == Some(class));
    let mut declarations: Vec<String> = (methods.clone())
        .map(|method| {
            let result = regex!(r"\w+\s*::\s*$").replace(&method.head, "");
            format!(
                "{result} {}({});",
                method.name,
                method.parameters.join(", ")
            )
        })
        .collect();
    declarations.dedup();
    let first = methods.map(|method| method.span.start).min().unwrap_or(0);
    draft.insert(
        first,
        &format!("struct {class} {{ {} }}; ", declarations.join(" ")),
    );
}

fn call(source: &Source, entry: &Entry, cpp: bool) -> String {
    let function = &entry.function;
    let shape = "dungeon_cells, dungeon_rows, dungeon_cols";
    let grid = match regex!(r"[\])]\s*\[([^\]]+)\]").captures(&entry.grid_parameter) {
        Some(found) => {
            let width = found[1].trim();
            let names_it = |text: &String| text.rsplit(' ').next() == Some(width);
            match (cpp, function.parameters.iter().any(names_it)) {
                (false, true) => format!("dungeon_flat({shape}, dungeon_cols)"),
                _ => format!("(dungeon_int (*)[{width}]) dungeon_flat({shape}, {width})"),
            }
        }
        None if cpp => format!("DungeonGrid({shape})"),
        None => "(void *) dungeon_cells".into(),
    };
    let arguments =
        entry.spell_arguments([&grid, "dungeon_rows", "dungeon_cols", "dungeon_row_lengths"]);
    let path = function.path();
    let owners = &path[..path.len() - 1];
    let is_namespace = |name: &str| {
        let mut scopes = source.scopes.iter();
        scopes.any(|scope| scope.name == name && scope.keyword == "namespace")
    };
    match owners.last() {
        Some(owner) if !is_namespace(owner) => {
            format!(
                "dungeon_new<{}>()->{}({arguments})",
                owners.join("::"),
                function.name
            )
        }
        _ => format!("{}({arguments})", path.join("::")),
    }
}
