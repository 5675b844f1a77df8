//! However a solution ends, nothing of it is left.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{Desk, can_judge, hooked, wait_until};

/// Python that starts a sleeper, and adds its id and the solution's to the file `ids`.
fn spawning(new_session: bool, then: &str) -> String {
    let code = format!(
        "import os, subprocess, time; \
         child = subprocess.Popen(['sleep', '300'], start_new_session={}); \
         open('litter', 'w').close(); \
         print(os.getpid(), child.pid, file=open(os.environ['DESK'] + '/ids', 'a'), flush=True)\n        {then}",
        if new_session { "True" } else { "False" }
    );
    hooked("py", &code).0
}

fn signal(name: &str, id: &str) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -{name} {id}")])
        .output()
        .unwrap()
        .status
        .success()
}

#[track_caller]
fn assert_all_ended(desk: &Desk) {
    let ids = desk.read("ids");
    assert!(!ids.is_empty());
    for id in ids.split_whitespace() {
        wait_until("a process has gone", || !signal("0", id));
    }
    assert!(!desk.path("litter").exists());
}

#[test]
fn no_ending_leaves_a_process_or_a_file() {
    let endings = [
        ("pass", "AC"),
        ("while True: pass", "TLE"),
        ("time.sleep(300)", "TLE"),
        ("os.close(1); os.close(2); time.sleep(300)", "TLE"),
        ("os._exit(0)", "RE"),
        ("os.abort()", "RE"),
        ("while True: os.write(2, b'x' * 99999)", "OLE"),
        ("open('big', 'wb').write(bytes(20_000_000))", "OLE"),
    ];
    for (then, verdict) in endings.into_iter().filter(|_| can_judge("py")) {
        let desk = Desk::new();
        // Only Linux lets the judge find a child that has left its process group.
        desk.write("a.py", spawning(cfg!(target_os = "linux"), then));
        let limit = if verdict == "TLE" { "0.2" } else { "10" };
        assert_eq!(
            desk.judge(&["run", "a.py", "--time-limit", limit, "--sandbox", "off"])["verdict"],
            verdict,
            "{then}"
        );
        assert_all_ended(&desk);
    }
}

#[test]
fn a_signal_cleans_up_and_then_takes_effect() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)]
        .into_iter()
        .filter(|_| can_judge("py"))
    {
        let desk = Desk::new();
        let text = spawning(false, "while True: pass");
        desk.write("class/a.py", &text).write("class/b.py", &text);
        let mut judge = desk
            .command(&["submit", "class", "--time-limit", "300", "--csv", "out.csv"])
            .args(["--sandbox", "off"])
            .spawn()
            .unwrap();
        wait_until("the solution runs", || desk.read("ids").ends_with('\n'));
        assert!(signal(name, &judge.id().to_string()));
        assert_eq!(judge.wait().unwrap().signal(), Some(number));
        assert_all_ended(&desk);
        desk.assert_tidy();
        assert!(!desk.path("out.csv").exists());
    }
}

#[test]
fn watching_runs_once_for_each_change_of_text() {
    if !can_judge("py") {
        return;
    }
    let desk = Desk::new();
    let wrong = hooked("py", "return 0").0;
    let log = std::fs::File::create(desk.write("a.py", &wrong).path("log")).unwrap();
    let mut judge = desk
        .command(&["run", "a.py", "--watch", "--json"])
        .stdout(log)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the first run", || desk.read("log").contains("WA"));
    desk.write("same", &wrong);
    std::fs::rename(desk.path("same"), desk.path("a.py")).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    desk.write("a.py", hooked("py", "").0);
    wait_until("the second run", || desk.read("log").contains("AC"));
    assert!(signal("INT", &judge.id().to_string()));
    judge.wait().unwrap();
    assert_eq!(desk.read("log").lines().count(), 2);
    desk.assert_tidy();
}

#[test]
fn a_file_is_compiled_once_however_often_it_is_run_or_named() {
    if !can_judge("c") {
        return;
    }
    let desk = Desk::new();
    desk.write("a.c", hooked("c", "if (cols == 2) abort();").0);
    desk.write(
        "bin/gcc",
        "#!/bin/sh\necho \"$*\" >> \"$DESK/calls\"\nPATH=${PATH#*:} exec gcc \"$@\"\n",
    );
    assert!(
        Command::new("chmod")
            .arg("+x")
            .arg(desk.path("bin/gcc"))
            .status()
            .unwrap()
            .success()
    );
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let done = desk
        .command(&["submit", "a.c", "./a.c", "--sandbox", "off"])
        .env("PATH", path)
        .output()
        .unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert_eq!(desk.read("calls").matches("solution.c").count(), 1);
}
