//! Arguments, output, encodings and exit statuses.

use crate::{Desk, SAMPLE, feed};

#[test]
fn the_sample_in_each_form_of_output() {
    let desk = Desk::new();
    desk.run(&["solve", SAMPLE]).prints("7\n");
    desk.run(&["solve", SAMPLE, "--json"])
        .prints("{\"rows\":3,\"cols\":3,\"min_health\":7}\n");
    desk.run(&["solve", SAMPLE, "--route", "--json"]).prints(
        "{\"rows\":3,\"cols\":3,\"min_health\":7,\"route\":\"RRDD\",\"health\":[7,5,2,5,6,1]}\n",
    );
    desk.run(&["solve", SAMPLE, "--route"])
        .prints("least health  7\nroute         RRDD\nhealth        7 5 2 5 6 1\n");
}

#[test]
fn an_argument_is_a_file_or_the_grid_itself() {
    let desk = Desk::new();
    desk.write("[1].json", "[[-4]] [[-5]]");
    feed(
        &mut desk.command(&["solve", "[1].json", "-", "-2 -3 3\\n-5 -10 1\\n10 30 -5"]),
        b"[[0]]",
    )
    .prints("5\n6\n1\n7\n");
    desk.line("solve -5").prints("6\n");
    desk.line("solve -1,-2 --json")
        .prints("{\"rows\":1,\"cols\":2,\"min_health\":4}\n");
    for missing in [
        "nowhere.json",
        "[2].json",
        "grid (1).csv",
        "2024-05",
        "levels/one",
    ] {
        desk.run(&["solve", missing])
            .fails(2, &format!("cannot open {missing}"));
    }
    desk.line("solve 1 -3 3").fails(2, "quotes");
    desk.line("solve .").fails(2, "folder");
}

#[test]
fn any_common_encoding() {
    let desk = Desk::new();
    let text = "Süd\tMitte\tNord\r\n–2\t–3\t3\r\n–5\t–10\t1\r\n10\t30\t–5\r\n";
    for text in [text.to_owned(), format!("\u{feff}{text}")] {
        let (wide, wider) = (text.encode_utf16(), text.chars().map(u32::from));
        desk.solve(&text, &[]).prints("7\n");
        desk.solve(
            wide.clone().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            &[],
        )
        .prints("7\n");
        desk.solve(wide.flat_map(u16::to_be_bytes).collect::<Vec<_>>(), &[])
            .prints("7\n");
        desk.solve(
            wider.clone().flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
            &[],
        )
        .prints("7\n");
        desk.solve(wider.flat_map(u32::to_be_bytes).collect::<Vec<_>>(), &[])
            .prints("7\n");
    }
    let windows = desk.solve(b"S\xfcd;Ost\n\x962;\x961\xa0000\n", &[]);
    windows.prints("1003\n");
    assert!(
        windows
            .err
            .contains("skipped line 1 as a title or header: Süd;Ost")
    );
    desk.solve(b"\x1f\x8b\x08\0", &[]).fails(2, "compressed");
    desk.solve(vec![0; 5000], &[]).fails(2, "binary");
}

#[test]
fn an_error_shows_the_place_the_cause_and_what_to_do() {
    let wanted = "\
error: input: line 2, column 3: `4o` is not a number (row 2, cell 2)
  |
2 | 3,4o
  |   ^^
  |
  = help: write a whole number here
";
    assert_eq!(Desk::new().solve("-1,2\n3,4o\n", &[]).err, wanted);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    let in_cell = desk.solve("-1,2\n3,\x1b]0;x\x07\u{9b}2J", &[]);
    let in_title = desk.solve("Title \x1b[2J\n-1,2\n", &[]);
    let in_name = desk.run(&["solve", "a\x1b]0;x\x07.csv"]);
    for ran in [in_cell, in_title, in_name] {
        assert!(ran.err.contains("\\u{1b}"), "{}", ran.err);
        assert!(!ran.err.contains(['\x1b', '\x07', '\u{9b}']), "{}", ran.err);
    }
}

#[test]
fn flags_settle_an_ambiguous_input() {
    let (desk, text) = (Desk::new(), "2 2\n-1 -2\n-3 -4\n");
    desk.solve(text, &[]).fails(2, "--format sized");
    desk.solve(text, &["--format", "sized"]).prints("8\n");
    desk.solve(text, &["--format", "table"]).prints("3\n");
    desk.solve(text, &["--skip-rows", "2"]).prints("8\n");
    desk.solve(text, &["--skip-cols", "1"]).prints("5\n");
    desk.solve(text, &["--format", "nested"])
        .fails(2, "no grid");
    desk.solve(text, &["--format", "npy"]).fails(2, ".npy");
}

#[test]
fn every_method_agrees_on_every_tiny_grid() {
    let desk = Desk::new();
    let cell = |code: usize, at: u32| [-2, -1, 2][code / 3usize.pow(at) % 3].to_string();
    let mut grids = String::new();
    for (rows, cols) in [(1, 1), (1, 3), (3, 1), (2, 4), (3, 3)] {
        for code in 0..3usize.pow(rows * cols) {
            let row = |row| {
                (0..cols)
                    .map(|col| cell(code, row * cols + col))
                    .collect::<Vec<_>>()
                    .join(",")
            };
            grids += &format!(
                "[[{}]]\n",
                (0..rows).map(row).collect::<Vec<_>>().join("],[")
            );
        }
    }
    desk.write(
        "grids",
        grids + "[[-2147483648,2147483647],[-2147483648,-2147483648]]",
    );
    let wanted = desk.line("solve grids").out;
    assert_eq!(wanted.lines().count(), 26_302);
    for method in ["brute", "memo", "table", "rolling"] {
        desk.run(&["solve", "grids", "--method", method])
            .prints(&wanted);
    }
}

#[test]
fn methods_cope_with_long_grids_or_refuse_at_once() {
    let desk = Desk::new();
    for method in ["brute", "memo"] {
        desk.solve("-1\n".repeat(400_000), &["--method", method])
            .prints("400001\n");
    }
    let long_row = format!("{}\n", vec!["-1"; 80_000].join(","));
    desk.solve(long_row.repeat(2), &["--method", "brute"])
        .fails(2, "80,000 routes");
    let square = |side| format!("{}\n", vec!["-1"; side].join(",")).repeat(side);
    desk.solve(square(18), &["--method", "brute"])
        .fails(2, "2,333,606,220 routes");
    desk.solve(square(200), &["--method", "brute"])
        .fails(2, "about 2.6e118 routes");
}

#[test]
fn a_kernel_can_be_forced() {
    let desk = Desk::new();
    let with = |kernel| {
        feed(
            desk.command(&["solve", SAMPLE])
                .env("DUNGEON_KERNEL", kernel),
            b"",
        )
    };
    with("scalar").prints("7\n");
    with("fast").fails(2, "scalar, avx2");
    with(if cfg!(target_arch = "aarch64") {
        "avx2"
    } else {
        "neon"
    })
    .fails(2, "cannot run");
}

#[test]
fn help_version_and_completions() {
    let desk = Desk::new();
    for line in ["--help", "solve --help", "gen --help"] {
        assert!(
            desk.line(line).out.contains("Examples:\n  dungeon "),
            "{line}"
        );
    }
    desk.line("--version")
        .prints(concat!("dungeon ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(desk.line("completions bash").out.contains("--skip-rows"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    desk.write("long", "-1\n".repeat(200_000));
    let endless = ["gen", "--rows", "1000000000", "--cols", "1000"];
    for args in [
        &endless[..],
        &["solve", "long", "--route"],
        &["solve", "long", "--route", "--json"],
    ] {
        let mut child = desk.command(args).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_hint_and_a_full_disk_an_error() {
    let desk = Desk::new();
    let device = |path| {
        std::fs::File::options()
            .read(true)
            .write(true)
            .open(path)
            .unwrap()
    };
    let waiting = desk
        .command(&["solve"])
        .stdin(device("/dev/ptmx"))
        .output()
        .unwrap();
    assert_eq!(waiting.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&waiting.stderr).contains("no grid was given"));
    feed(
        desk.command(&["solve", SAMPLE]).stdout(device("/dev/full")),
        b"",
    )
    .fails(3, "No space left");
    desk.line("solve /dev/zero").fails(2, "binary");
}
