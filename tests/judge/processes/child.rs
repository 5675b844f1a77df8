//! A harness's answers, and what each cost.

use std::thread;
use std::time::Duration;

use dungeon_game::judge::process::{Cancel, Child, Event, Launch, Limit, Limits, Role};
use dungeon_game::judge::process::{Sandbox, Supervisor, scratch_folder};

use super::{SYSTEM_PYTHON, has_system_python};

const ROOMY: Limits = Limits {
    time: Duration::from_secs(60),
    memory_bytes: 1 << 30,
    output_bytes: 1 << 20,
};

/// Starts Python code as a harness, on a thread that has ended by the time it is used.
fn with_harness(code: &str, test: impl FnOnce(Child)) {
    if !has_system_python() {
        return;
    }
    let code = format!(
        "import os, time\ngrids = open(os.environ['DUNGEON_GRIDS'])\n\
         answers = open(os.environ['DUNGEON_ANSWERS'], 'w')\n{code}"
    );
    let supervisor = Supervisor::new(&Cancel::default(), Sandbox::Auto).unwrap();
    let folder = scratch_folder().unwrap();
    let words = [SYSTEM_PYTHON, "-c", &code];
    let launch = Launch::new(&supervisor, Role::Solution, folder.path(), &words);
    let start = thread::spawn(move || Child::with_channels(&launch, 1 << 20));
    test(start.join().unwrap().unwrap());
}

#[test]
fn a_flood_of_answers_arrives_whole_and_in_order() {
    let echo = "for _ in range(300_000): answers.write(grids.readline())\nanswers.close()";
    with_harness(echo, |mut child| {
        let lines = || (0..300_000).map(|number| format!("= {number}"));
        lines().for_each(|line| child.send(format!("{line}\n").as_bytes()));
        for line in lines() {
            assert!(matches!(child.wait(ROOMY), Ok(Event::Answered(got)) if got == line));
        }
        assert!(matches!(child.wait(ROOMY), Ok(Event::Exited(status)) if status.success()));
    });
}

#[test]
fn an_answer_without_end_is_too_much_output() {
    with_harness("answers.write('x' * 9_000_000)", |mut child| {
        assert!(matches!(
            child.wait(ROOMY),
            Ok(Event::Exceeded(Limit::Output))
        ));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn each_wait_has_its_own_cost() {
    let work = "for line in grids:
    seconds, mib = map(float, line.split())
    start, held = time.process_time(), b'x' * int(mib * 2**20)
    while time.process_time() < start + seconds: pass
    print('done', file=answers, flush=True)";
    with_harness(work, |mut child| {
        let mut cost = |order: &str| {
            child.send(order.as_bytes());
            assert!(matches!(child.wait(ROOMY), Ok(Event::Answered(_))));
            child.cost()
        };
        let (small, large) = (cost("0 0\n"), cost("0.2 64\n"));
        assert!(large.time >= Duration::from_millis(180), "{large:?}");
        assert!(small.peak_bytes < 64 << 20 && large.peak_bytes > 64 << 20);
        let brief = (0..9)
            .map(|_| cost("0.001 0\n").time)
            .filter(|time| !time.is_zero());
        assert!(brief.min().unwrap() < Duration::from_millis(10));
    });
}
