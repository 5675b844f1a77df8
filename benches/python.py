#!/usr/bin/env python3
"""Times the Python module against the same loop under Numba, and prints the ratios.

It builds the module from this checkout, and needs `pip install numba`. Every time is the best of
many rounds that take turns in one process, on one thread.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba  # type: ignore[import-not-found, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]

ROOT = Path(__file__).resolve().parent.parent
SIDE = 1000
ROUNDS = 300


def rolling_row(grid: Any) -> int:
    rows, cols = grid.shape
    need = np.full(cols + 1, 2**62, np.int64)
    need[cols - 1] = 1
    for row in range(rows - 1, -1, -1):
        for col in range(cols - 1, -1, -1):
            need[col] = max(1, min(need[col], need[col + 1]) - grid[row, col])
    return int(need[0])


def build_module(folder: Path) -> None:
    """Only the module, since the wheel's command takes minutes to build."""
    command = ["cargo", "build", "--quiet", "--locked", "--release", "--package", "dungeon-game-python"]
    subprocess.run(command, cwd=ROOT, check=True, env={**os.environ, "PYO3_BUILD_EXTENSION_MODULE": "1"})
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/libdungeon_game_python.so"
    shutil.copytree(ROOT / "python/dungeon_game", folder / "dungeon_game")
    shutil.copy(built, folder / "dungeon_game/_native.abi3.so")


def best_times(grid: Any, *solvers: Callable[[Any], int]) -> list[float]:
    if len({solver(grid) for solver in solvers}) != 1:
        sys.exit("the answers differ")
    best = [float("inf")] * len(solvers)
    for _ in range(ROUNDS):
        for index, solver in enumerate(solvers):
            start = time.perf_counter()
            solver(grid)
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build_module(Path(folder))
        sys.path.insert(0, folder)
        from dungeon_game import min_health

    compiled = numba.njit(rolling_row)
    cells = np.random.default_rng(1).integers(-1000, 200, (SIDE, SIDE), endpoint=True)
    print(f"| {SIDE:,}×{SIDE:,} | Numba | `min_health` | ratio |\n|---|---|---|---|")
    for dtype in ["int32", "int64"]:
        theirs, ours = best_times(cells.astype(dtype), compiled, min_health)
        print(f"| {dtype} | {theirs * 1e3:.2f} ms | {ours * 1e3:.2f} ms | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
