"""Times whole judge commands against bare starts of Python,
and a Run of C++ against a compile.

usage: python3 benches/judge.py [BINARY] [--rounds N]
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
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


def cpu_seconds(command: list[str], cache: str) -> float:
    """The processor time of a command and its children, which other load on the machine leaves alone."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, capture_output=True, check=True, env={**os.environ, "XDG_CACHE_HOME": cache})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_cpp(binary: str, rounds: int) -> None:
    """Runs a file that changes each round, and compiles the same file as a learner would."""
    table = (ROOT / "tests/judge/fixtures/table.cpp").read_text().replace("<vector>", "<bits/stdc++.h>")
    demo = "int main() { vector<vector<int>> grid{{%d}}; return Solution().calculateMinimumHP(grid); }"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "solution.cpp")
        build = ["g++", "-std=gnu++2a", "-O1", "-g1", "-fsanitize=address,undefined", str(file), "-o", f"{file}.out"]
        runs: list[float] = []
        compiles: list[float] = []
        for version in range(rounds + 1):
            file.write_text(table.replace("// HOOK", f"(void){version};") + demo % version)
            runs.append(cpu_seconds([binary, "run", str(file)], folder))
            compiles.append(cpu_seconds(build, folder))
    compiling = statistics.median(compiles)
    print(f"a sanitized compile with bits/stdc++.h: {compiling:.2f} s of processor time")
    print(f"{'run, C++, cold cache':<24}{runs[0] / compiling:6.2f} compiles")
    print(f"{'run, C++, warm cache':<24}{statistics.median(runs[1:]) / compiling:6.2f} compiles (goal: at most 0.5)")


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
    compare_cpp(options.binary, options.rounds)


if __name__ == "__main__":
    main()
