//! `dungeon grade`, and the autograder for Gradescope.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Desk, Done, can_judge, hooked, table, wait_until};

const FORWARD: &str = include_str!("../../examples/solutions/forward.py");
const CONSTANT: &str = "def calculateMinimumHP(grid):\n    return 1\n";
const BROKEN: &str = "def calculateMinimumHP(grid):\n    return (\n";
const EVERY_ROUTE: &str = "\
def calculateMinimumHP(grid, r=0, c=0):
    exits = [(a, b) for a, b in ((r + 1, c), (r, c + 1)) if a < len(grid) and b < len(grid[0])]
    return max(1, min((calculateMinimumHP(grid, a, b) for a, b in exits), default=1) - grid[r][c])
";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn names_in(desk: &Desk, zip: &str) -> Vec<String> {
    let zip = ZipArchive::new(std::fs::File::open(desk.path(zip)).unwrap()).unwrap();
    zip.file_names()
        .map(|name| name.unwrap().into_owned())
        .collect()
}

/// The rows of a class, graded into `out`, once each is seen to have its page.
#[track_caller]
fn grade(desk: &Desk, args: &[&str]) -> Vec<Value> {
    let done = desk.dungeon(&[&["grade", "-o", "out", "--json", "--no-search"], args].concat());
    done.expect(0, &[]);
    let rows: Vec<Value> = done
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    for row in &rows {
        assert!(page(desk, row).contains("</html>"), "{row}");
    }
    rows
}

fn page(desk: &Desk, row: &Value) -> String {
    desk.read(&format!("out/{}", row["feedback"].as_str().unwrap()))
}

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn a_canvas_download_ends_in_files_that_canvas_takes_back() {
    if !can_judge("py") {
        return;
    }
    let borrower = b"from solution import Solution as Base\ndef calculateMinimumHP(grid):\n    return Base().calculateMinimumHP(grid)\n";
    let test = b"def calculateMinimumHP(grid):\n    return 7\n";
    let entry = format!(
        "<pre>{}</pre>",
        FORWARD.replace('<', "&lt;").replace('>', "&gt;")
    );
    let class = zipped(&[
        ("a_1_10_solution.py", table("py").as_bytes()),
        ("a_1_12_test_solution.py", test),
        ("b_2_20_work.py", table("py").as_bytes()),
        ("b_LATE_2_21_work-1.py", CONSTANT.as_bytes()),
        ("c_3_text.html", entry.as_bytes()),
        ("d_4_40_scan.pdf", b"%PDF"),
        ("e_5_50_mine.py", borrower),
    ]);
    let desk = Desk::new();
    let rows = grade(
        desk.write("class.zip", class),
        &["class.zip", "--points", "20", "--assignment", "Week 3"],
    );
    assert_eq!(column(&rows, "id"), json!(["1", "2", "3", "4", "5"]));
    assert_eq!(
        column(&rows[..4], "verdict"),
        json!(["AC", "WA", "WA", null])
    );
    assert_eq!(
        column(&rows, "late"),
        json!([false, true, false, false, false])
    );
    assert_eq!(rows[4]["score"], 0.0, "a classmate's file is out of reach");
    assert!(
        (10.0..18.0).contains(&rows[2]["score"].as_f64().unwrap()),
        "{}",
        rows[2]
    );
    assert!(
        page(&desk, &rows[2]).contains("forward-dp") && page(&desk, &rows[3]).contains("scan.pdf")
    );
    let import = desk.read("out/canvas.csv");
    assert!(
        import.starts_with("Student,ID,Section,Week 3\n\"a\",1,\"\",20\n\"b\",2,\"\",0\n"),
        "{import}"
    );
    assert!(import.contains("\"d\",4,\"\",\"\"\n"), "{import}");
    assert_eq!(
        names_in(&desk, "out/feedback.zip")[..2],
        ["a_1_12_feedback.html", "b_2_21_feedback.html"]
    );
}

#[test]
fn a_moodle_download_keeps_names_and_code_as_text() {
    if !can_judge("py") {
        return;
    }
    let crash = "def calculateMinimumHP(grid):\n    raise ValueError('<script>')\n";
    let desk = Desk::new();
    desk.write(
        "class/=A <script>_7_assignsubmission_file_/a.zip",
        zipped(&[("in/<script>.py", crash.as_bytes())]),
    )
    .write(
        "class/B é_8_assignsubmission_onlinetext/onlinetext.html",
        "<p>Sorry, I ran out of time.</p>",
    );
    let rows = grade(&desk, &["class"]);
    assert_eq!(column(&rows, "verdict"), json!(["RE", null]));
    assert_eq!(rows[0]["lines"], json!([2]));
    for text in [page(&desk, &rows[0]), desk.read("out/index.html")] {
        assert!(
            text.contains("script") && !text.contains("<script"),
            "{text}"
        );
    }
    let import = desk.read("out/moodle.csv");
    assert!(
        import.contains("Identifier,Full name,Grade,Last modified (grade),"),
        "{import}"
    );
    assert!(
        import.contains("\"Participant 7\",\"'=A <script>\",0,"),
        "{import}"
    );
    assert!(
        desk.read("out/grades.csv")
            .contains("\n\"'=A <script>\",7,")
    );
    assert_eq!(
        names_in(&desk, "out/feedback.zip")[1],
        "B é_8_assignsubmission_onlinetext/feedback.html"
    );
}

#[test]
fn slow_work_earns_the_small_groups_and_an_endless_loop_is_cut_short() {
    if !can_judge("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("class/endless.py", hooked("py", "while True: pass").0)
        .write("class/slow.py", EVERY_ROUTE);
    let rows = grade(
        &desk,
        &["class", "--time-limit", "1", "--weights", "small=125"],
    );
    assert_eq!(column(&rows, "verdict"), json!(["TLE", "TLE"]));
    assert_eq!(column(&rows, "score"), json!([0.0, 75.0]));
    let count = |field| {
        rows[0]["groups"]
            .as_array()
            .unwrap()
            .iter()
            .map(|group| group[field].as_u64().unwrap())
            .sum::<u64>()
    };
    assert!(count("cases") - count("not_run") <= 25, "{}", rows[0]);
}

#[test]
fn what_cannot_be_judged_gets_a_reason_and_no_score() {
    let deep = (0..4).fold(b"x".to_vec(), |inner, _| zipped(&[("in.zip", &inner)]));
    let names: Vec<String> = (0..1001).map(|count| format!("{count}.png")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    let desk = Desk::new();
    desk.write("elsewhere.py", CONSTANT)
        .write("class/a.zip", deep)
        .write("class/b.zip", zipped(&many))
        .write("class/c.zip", zipped(&[("big.zip", &vec![0; 65 << 20])]))
        .write(
            "class/d.zip",
            zipped(&[("../../escaped.py", CONSTANT.as_bytes())]),
        )
        .write("class/e.zip", "no zip at all")
        .write("class/f/.hidden", "")
        .write("class/g.py", "#".repeat((1 << 20) + 1));
    std::os::unix::fs::symlink(desk.path("elsewhere.py"), desk.path("class/h.py")).unwrap();
    let rows = grade(&desk, &["class"]);
    let reasons = [
        "3 zips",
        "1,000 files",
        "64 MiB",
        "leads out",
        "e.zip",
        "no files",
        "1 MiB",
        "link",
    ];
    assert_eq!(rows.len(), reasons.len());
    for (row, reason) in rows.iter().zip(reasons) {
        assert!(row["score"].is_null() && row["verdict"].is_null(), "{row}");
        assert!(row["error"].as_str().unwrap().contains(reason), "{row}");
        assert!(desk.read("out/index.html").contains(reason), "{reason}");
    }
}

#[test]
fn results_replace_nothing_and_are_never_taken_for_a_student() {
    let desk = Desk::new();
    desk.write("a.pdf", "")
        .write("b.pdf", "")
        .write("out/grades.csv", "mine")
        .write("out/feedback/mine", "mine");
    desk.dungeon(&["grade", ".", "-o", "out"])
        .expect(2, &["--force"]);
    assert!(desk.read("out/grades.csv") == "mine" && !desk.path("out/index.html").exists());
    assert_eq!(
        column(&grade(&desk, &[".", "--force"]), "student"),
        json!(["a", "b"])
    );
    assert_eq!(desk.read("out/feedback/mine"), "mine");
    desk.dungeon(&["grade", "a.pdf", "-o", "new"])
        .expect(2, &["a zip or a folder"]);
    desk.dungeon(&["grade", ".", "-o", "a.pdf"])
        .expect(2, &["not a folder"]);
}

#[test]
fn an_interrupted_run_leaves_no_results() {
    if !can_judge("py") {
        return;
    }
    let (desk, scratch) = (Desk::new(), tempfile::tempdir().unwrap());
    desk.write("class/a.py", BROKEN)
        .write("class/b.py", hooked("py", "import time; time.sleep(999)").0);
    let mut command = desk.command(&["grade", "class", "-o", "out", "--time-limit", "999"]);
    let mut child = command
        .env("TMPDIR", scratch.path())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("judging has begun", || {
        scratch.path().read_dir().unwrap().next().is_some()
    });
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn the_autograder_runs_in_the_folders_that_gradescope_makes() {
    if !can_judge("py") {
        return;
    }
    let desk = Desk::new();
    // A build for tests is large, so the zip carries a script that starts it.
    desk.write(
        "small",
        format!(
            "#!/bin/sh\nexec '{}' \"$@\"\n",
            env!("CARGO_BIN_EXE_dungeon")
        ),
    );
    let export = [
        "export",
        "--gradescope",
        "--points",
        "10",
        "--binary",
        "small",
    ];
    desk.dungeon(&export).expect(0, &["autograder.zip"]);
    desk.dungeon(&export).expect(2, &["--force"]);
    assert_eq!(
        names_in(&desk, "autograder.zip"),
        ["setup.sh", "run_autograder", "dungeon"]
    );
    let mut zip =
        ZipArchive::new(std::fs::File::open(desk.path("autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("autograder/source")).unwrap();
    std::fs::copy(
        desk.path("autograder/source/run_autograder"),
        desk.path("autograder/run_autograder"),
    )
    .unwrap();
    let results = |name: &str, text: &str| {
        desk.write(&format!("autograder/submission/{name}"), text)
            .write("autograder/results/stdout", "");
        let mut run = Command::new("bash");
        Done::from(
            run.arg("run_autograder")
                .current_dir(desk.path("autograder"))
                .output()
                .unwrap(),
        )
        .expect(0, &[]);
        serde_json::from_str::<Value>(&desk.read("autograder/results/results.json")).unwrap()
    };
    assert!(
        results("scan.pdf", "")["output"]
            .as_str()
            .unwrap()
            .contains("Nothing was judged")
    );
    let graded = results("src/solution.py", FORWARD);
    let sum = |field| {
        graded["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[field].as_f64().unwrap())
            .sum::<f64>()
    };
    assert!(
        graded["output"].as_str().unwrap().contains("forward-dp"),
        "{graded}"
    );
    assert!(
        (sum("max_score") - 10.0).abs() < 0.001 && (5.0..9.0).contains(&sum("score")),
        "{graded}"
    );
    assert!(
        (sum("score") - graded["score"].as_f64().unwrap()).abs() < 0.001,
        "{graded}"
    );
}

#[test]
fn a_students_files_are_judged_together() {
    if !can_judge("py") {
        return;
    }
    let caller = "from helper import answer\ndef calculateMinimumHP(grid):\n    return answer()\n";
    let notebook = json!({
        "cells": [{"cell_type": "code", "source": [CONSTANT], "outputs": [{"text": "x".repeat(2 << 20)}]}],
        "metadata": {},
        "nbformat": 4,
    });
    let desk = Desk::new();
    desk.write("class/a_1_10_solution.py", caller)
        .write(
            "class/a_1_11_helper-1.py",
            "def answer():\n    return 4321\n",
        )
        .write("class/b_2_20_solution.py", caller)
        .write("class/c_3_30_work.ipynb", notebook.to_string())
        .write("class/d_4_40_Main.kt", "fun main() {}");
    let rows = grade(&desk, &["class"]);
    assert_eq!(column(&rows, "verdict"), json!(["WA", "RE", "WA", null]));
    assert!(page(&desk, &rows[0]).contains("answered 4321"));
    assert!(page(&desk, &rows[3]).contains("Kotlin"));
}

#[test]
fn a_page_points_at_the_slip_and_keeps_the_fix_back() {
    if !can_judge("py") {
        return;
    }
    let slip = table("py").replace("- grid[row][col]", "+ grid[row][col]");
    let line = 1 + slip
        .lines()
        .position(|line| line.contains("+ grid["))
        .unwrap();
    let desk = Desk::new();
    let done = desk
        .write("class/a.py", slip)
        .dungeon(&["grade", "class", "-o", "out", "--json"]);
    let row: Value = serde_json::from_str(&done.out).unwrap();
    assert_eq!(row["lines"][0], line);
    let page = page(&desk, &row);
    assert!(
        page.contains(&format!("<li value=\"{line}\" class=\"suspect\">")),
        "{page}"
    );
    assert!(!page.contains("- grid[row][col]"), "{page}");
}
