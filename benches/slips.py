"""Measures how often `submit --fix` finds a slip's line and a true fix, and how long that takes.

    python3 benches/slips.py [BINARY] [CASES.jsonl]

Each case is a sound approach with a slip, and the lines where the slip is (model-labelled). A fix
is true if it is accepted under a seed that the search never saw. Waits are given in units of one
sanitized C++ compile, which is timed in the same run.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
UNSEEN_SEED = "20261225"
COMPILE = ["g++", "-std=gnu++20", "-O1", "-g1", "-fsanitize=address,undefined", "-include", "bits/stdc++.h"]


@dataclass
class Result:
    language: str
    form: str
    located: bool
    fixed: bool
    false_fix: bool
    has_table: bool
    seconds: float


def submit(binary: str, path: Path, *flags: str) -> dict[str, Any]:
    done = subprocess.run([binary, "submit", "--json", str(path), *flags], capture_output=True, check=False)
    reply: dict[str, Any] = json.loads(done.stdout)
    return reply


def time_a_compile(folder: Path) -> float:
    table = (ROOT / "tests/judge/fixtures/table.cpp").read_text()
    (folder / "unit.cpp").write_text(f"using namespace std;\n{table}\nint main() {{}}\n")
    started = time.perf_counter()
    subprocess.run([*COMPILE, "unit.cpp"], cwd=folder, check=True)
    return time.perf_counter() - started


def measure(binary: str, case: dict[str, Any], folder: Path) -> Result:
    path = folder / case["file"]
    path.write_text(case["source"])
    started = time.perf_counter()
    reply = submit(binary, path, "--fix")
    seconds = time.perf_counter() - started
    verdict = None
    if reply["fix"]:
        path.write_text(reply["fix"]["source"])
        verdict = submit(binary, path, "--seed", UNSEEN_SEED)["verdict"]
    path.unlink()
    located = any(line in case["lines"] for line in reply["lines"][:1])
    if not located or verdict != "AC":
        print(f"{case['name']}: {reply['verdict']}, lines {reply['lines']}, wanted {case['lines']}; fix: {verdict}", flush=True)
    has_table = bool(reply["table"] and reply["table"]["theirs"])
    form = "functions" if "calculateminimumhp" in case["source"].lower().replace("_", "") else "programs"
    return Result(reply["language"], form, located, verdict == "AC", verdict not in ("AC", None), has_table, seconds)


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/dungeon")
    cases = Path(sys.argv[2]) if len(sys.argv) > 2 else ROOT / "benches/slips.jsonl"
    results, compiles = [], []
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as spare:
        for number, line in enumerate(cases.read_text().splitlines()):
            if number % 10 == 0:
                compiles.append(time_a_compile(Path(spare)))
            results.append(measure(binary, json.loads(line), Path(work)))
    unit = statistics.median(compiles)
    print(f"\none compile: {unit:.2f} s")
    print("language    files  first line  fixed  false  table  median wait  longest")
    for language in [*sorted({result.language for result in results}), "functions", "programs", "all"]:
        own = [result for result in results if language in (result.language, result.form, "all")]
        if not own:
            continue
        located, fixed, false, tables = map(sum, zip(*((r.located, r.fixed, r.false_fix, r.has_table) for r in own)))
        waits = [result.seconds / unit for result in own]
        print(
            f"{language:<11} {len(own):>5} {located:>11} {fixed:>6} {false:>6} {tables:>6}"
            f" {statistics.median(waits):>12.1f} {max(waits):>8.1f}"
        )


if __name__ == "__main__":
    main()
