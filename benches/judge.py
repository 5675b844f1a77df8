"""Times whole judge commands against bare starts of Python, in one run.

usage: python3 benches/judge.py [BINARY] [--rounds N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TABLE = str(ROOT / "tests/judge/fixtures/table.py")
MISTAKES = str(ROOT / "tests/judge/fixtures/mistakes.py")
FORWARD = str(ROOT / "examples/solutions/forward.py")
STARTS_A_ROUND = 20


class Task(NamedTuple):
    name: str
    arguments: list[str]
    status: int
    most_starts: int


TASKS = [
    Task("run, right table", ["run", TABLE], 0, 100),
    Task("submit, right table", ["submit", TABLE], 0, 100),
    Task("submit, forward table", ["submit", FORWARD], 1, 200),
    Task("submit, small infinity", ["submit", MISTAKES, "--entry", "large_infinity"], 1, 200),
    Task("submit, no model fits", ["submit", MISTAKES, "--entry", "wrong_on_one_shape"], 1, 200),
]


def seconds(command: list[str], status: int) -> float:
    # The judge must find this very interpreter, and not a version manager's slow launcher.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False, env=environment)
    took = time.perf_counter() - started
    if done.returncode != status:
        sys.exit(f"{command} ended with status {done.returncode}: {done.stderr.decode()}")
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", default=str(ROOT / "target/release/dungeon"))
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    starts: list[float] = []
    times: dict[str, list[float]] = {task.name: [] for task in TASKS}
    # Taking turns spreads any other load over both sides of each ratio.
    for _ in range(options.rounds):
        starts += [seconds([sys.executable, "-c", "pass"], 0) for _ in range(STARTS_A_ROUND)]
        for task in TASKS:
            times[task.name].append(seconds([options.binary, *task.arguments], task.status))
    start = statistics.median(starts)
    print(f"a bare start of Python {sys.version.split()[0]}: {start * 1000:.1f} ms")
    for task in TASKS:
        took = statistics.median(times[task.name])
        ratio = f"{took / start:4.0f} starts (goal: at most {task.most_starts})"
        print(f"{task.name:<24}{took * 1000:6.0f} ms {ratio}")


if __name__ == "__main__":
    main()
