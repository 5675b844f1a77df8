//! What `problem --solution` prints is submitted as it stands.

use serde_json::Value;

use crate::support::*;

fn assert_accepted(language: &str, file: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    let text = printed(dungeon(&["problem", "--solution", language]));
    std::fs::write(&path, text).unwrap();
    let done = dungeon(&["submit", "--json"]).arg(&path).output().unwrap();
    let complaint = String::from_utf8_lossy(&done.stderr);
    if done.status.code() == Some(3) && complaint.contains("toolchain") {
        return skip(file, &complaint);
    }
    let report: Value = serde_json::from_slice(&done.stdout).expect(&complaint);
    assert_eq!(report["verdict"], "AC", "{report}");
}

macro_rules! accepted_in {
    ($($language:ident: $file:literal),*) => {$(
        #[test]
        fn $language() {
            assert_accepted(stringify!($language), $file);
        }
    )*};
}

accepted_in!(
    python: "a.py", java: "Solution.java", cpp: "a.cpp", c: "a.c", rust: "a.rs",
    javascript: "a.js", typescript: "a.ts", go: "a.go"
);

#[test]
fn the_story_comes_with_python_unless_told() {
    assert_snapshot(
        &printed(dungeon(&["problem", "--solution"])),
        "solution.txt",
    );
    assert_refused(
        dungeon(&["problem", "--solution", "cobol"]),
        "choose from python",
    );
    assert_refused(dungeon(&["problem", "--solution", "--hint"]), "--hint");
}
