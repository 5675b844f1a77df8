"""Times `grade` against `submit` on 120 Python files, and a Submit with and without the sandbox.

usage: python3 benches/classroom.py [BINARY] [--submit-with OTHER_BINARY]

Half of the files are right and half have a slip. They are the Python functions of slips.jsonl.
"""

import argparse
import itertools
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
FILES = 120
ROUNDS = 11
CLASS_ROUNDS = 2
ONE_GRID_PROGRAM = """#include <stdio.h>
#include <stdlib.h>
int grid[200][200], need[201];
int main(void) {
    int rows, cols;
    scanf("%d %d", &rows, &cols);
    for (int i = 0; i < rows; i++) for (int j = 0; j < cols; j++) scanf("%d", &grid[i][j]);
    for (int j = 0; j <= cols; j++) need[j] = j == cols - 1 ? 1 : 1000000;
    for (int i = rows - 1; i >= 0; i--) for (int j = cols - 1; j >= 0; j--) {
        int here = (need[j] < need[j + 1] ? need[j] : need[j + 1]) - grid[i][j];
        need[j] = here < 1 ? 1 : here;
    }
    printf("%d\\n", need[0]);
}
"""


class Took(NamedTuple):
    clock: float
    processor: float


def run(command: list[str], statuses: tuple[int, ...]) -> Took:
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    clock, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in statuses:
        sys.exit(f"{command} ended with status {done.returncode}: {done.stderr.decode()}")
    return Took(clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def compare(name: str, one: Took, other: Took) -> None:
    print(
        f"{name}: {one.clock:.2f} s against {other.clock:.2f} s, {one.clock / other.clock:.2f}x;"
        f" in processor time {one.processor / other.processor:.2f}x",
        flush=True,
    )


def write_class(folder: Path, version: str) -> None:
    cases = map(json.loads, (ROOT / "benches/slips.jsonl").read_text().splitlines())
    functions = [case for case in cases if case["file"].endswith(".py") and "calculateMinimumHP" in case["source"]]
    folder.mkdir()
    for number, case in zip(range(FILES // 2), itertools.cycle(functions)):
        (folder / f"student{number}.py").write_text(f"{case[version]}\n# {number}\n")


def total(parts: Iterable[Took]) -> Took:
    return Took(*map(sum, zip(*parts)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", default=str(ROOT / "target/release/dungeon"))
    parser.add_argument("--submit-with", help="another build, such as an earlier release")
    parser.add_argument("--only", choices=["sandbox", "class"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program.c")
        program.write_text(ONE_GRID_PROGRAM)
        for path in [ROOT / "tests/judge/fixtures/table.py", program] if options.only != "class" else []:
            submit = [options.binary, "submit", str(path), "--sandbox"]
            # Taking turns spreads any other load over both sides.
            pairs = [(run([*submit, "require"], (0,)), run([*submit, "off"], (0,))) for _ in range(ROUNDS)]
            inside, outside = zip(*pairs)
            compare(f"{path.name}, in the sandbox and out of it", min(inside), min(outside))
        if options.only != "sandbox":
            halves = []
            for name, version, status in ("right", "right", 0), ("wrong", "source", 1):
                work = Path(scratch, name)
                write_class(work, version)
                grade = [options.binary, "grade", str(work), "-o", f"{work}-out", "--no-search", "--force"]
                submit = [options.submit_with or options.binary, "submit", str(work)]
                graded, submitted = zip(*((run(grade, (0,)), run(submit, (status,))) for _ in range(CLASS_ROUNDS)))
                halves.append((min(graded), min(submitted)))
                compare(f"{FILES // 2} {name} files, grade and submit", *halves[-1])
            compare(f"all {FILES}", *map(total, zip(*halves)))


if __name__ == "__main__":
    main()
