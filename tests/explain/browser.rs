//! Runs the tests of `tests/browser` in Chromium.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, skip};

fn on_path(program: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join(program));
    candidates.find(|path| path.is_file())
}

fn find_chromium(folder: &Path) -> Result<PathBuf, &'static str> {
    on_path("node").ok_or("Node.js is not on PATH")?;
    if !folder.join("node_modules/playwright-core").is_dir() {
        return Err("playwright-core is missing; run `npm ci --prefix tests/browser`");
    }
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let chosen = env::var_os("CHROMIUM").map(PathBuf::from);
    chosen
        .or_else(|| names.into_iter().find_map(on_path))
        .ok_or("Chromium is not on PATH, and CHROMIUM is not set")
}

fn run_in_chromium(file: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    let chromium = match find_chromium(&folder) {
        Ok(chromium) => chromium,
        Err(reason) => return skip(file, reason),
    };
    let done = Command::new("node")
        .args(["--test", "--test-reporter=spec", file])
        .envs([("DUNGEON", Path::new(BINARY)), ("CHROMIUM", &chromium)])
        .current_dir(folder)
        .output()
        .unwrap();
    let report = [done.stdout, done.stderr].concat();
    assert!(
        done.status.success(),
        "{}",
        String::from_utf8_lossy(&report)
    );
}

#[test]
fn the_page_in_a_file() {
    run_in_chromium("file.test.js");
}

#[test]
fn the_live_page() {
    run_in_chromium("live.test.js");
}
