"""The installed module: its answers against a plain table, and what it takes and refuses."""

import array
import ctypes
import doctest
import random
import re
import subprocess
import sys
import threading
from collections import deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import dungeon_game
from dungeon_game import min_health, need_table, solve

LOW, HIGH = -(2**31), 2**31 - 1
# Not square, so that a grid read by columns shows.
GRID = [[-2, -3, 3, 0], [-5, -10, 1, -4], [10, 30, -5, -1]]
COLUMNS = {name: list(column) for name, column in zip("abcd", zip(*GRID))}
INTEGERS = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]
FLOATS = ["f2", "f4", "f8", "g"]


def plain_table(grid):
    rows, cols = len(grid), len(grid[0])
    need = [[float("inf")] * (cols + 1) for _ in range(rows + 1)]
    need[rows][cols - 1] = 1
    for row in reversed(range(rows)):
        for col in reversed(range(cols)):
            need[row][col] = max(1, min(need[row + 1][col], need[row][col + 1]) - int(grid[row][col]))
    return [row[:cols] for row in need[:rows]]


def assert_solved_as(given, cells):
    table = plain_table(cells)
    assert need_table(given) == table
    assert min_health(given) == table[0][0]
    solution = solve(given)
    row, col, health = 0, 0, [table[0][0], table[0][0] + cells[0][0]]
    for move in solution.route:
        row, col = row + (move == "D"), col + (move == "R")
        health.append(health[-1] + cells[row][col])
    assert (row + 1, col + 1) == (len(cells), len(cells[0]))
    assert (solution.min_health, solution.health, min(health)) == (table[0][0], health, 1)


def assert_refused(grid, error, message):
    for function in min_health, solve, need_table:
        with pytest.raises(error, match=re.escape(message)):
            function(grid)


def unaligned(cells):
    moved = np.ndarray(cells.shape, cells.dtype, bytearray(cells.nbytes + 1), offset=1)
    moved[:] = cells
    return moved


def field_of_records(cells):
    records = np.zeros(cells.shape, [("pad", "u1"), ("cell", cells.dtype)])
    records["cell"] = cells
    return records["cell"]


def layouts(cells):
    yield from (cells, np.asfortranarray(cells), cells[::-1], cells[:, ::-1], cells[1::2, ::3], cells[:, 2:-1])
    yield from (cells[:1], cells[:, :1], np.broadcast_to(cells[0], cells.shape))
    yield from (unaligned(cells), field_of_records(cells))


def test_the_examples_in_its_help():
    failed, tried = doctest.testmod(dungeon_game)
    assert (failed, tried) == (0, 3)


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile("../../docs/python.md")
    assert tried and not failed


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", INTEGERS + FLOATS)
def test_arrays_of_every_type_and_layout(kind, order):
    low = 0 if kind.startswith("u") else -128
    cells = np.random.default_rng(1).integers(low, 60, (9, 37)).astype(order + kind)
    for given in layouts(cells):
        assert_solved_as(given, given.astype(int).tolist())


@pytest.mark.parametrize("shape", [(1, 1), (130, 520), (22_000, 3)])
def test_grids_of_several_blocks(shape):
    cells = np.random.default_rng(2).integers(-1000, 200, shape)
    for given in cells, cells.astype("i4"):
        assert_solved_as(given, cells.tolist())


def test_the_widest_cells_are_exact():
    choose = random.Random(3).choice
    cells = [[choose([LOW, LOW, LOW, HIGH]) for _ in range(40)] for _ in range(40)]
    for given in [cells, *(np.array(cells, kind) for kind in ["i4", "i8", "f8", "O"])]:
        assert_solved_as(given, cells)
    assert min_health([[LOW] * 3]) == 3 * 2**31 + 1


HOLDERS = {
    "tuples": lambda: tuple(map(tuple, GRID)),
    "deques": lambda: deque(map(deque, GRID)),
    "floats": lambda: [list(map(float, row)) for row in GRID],
    "decimals": lambda: [list(map(Decimal, row)) for row in GRID],
    "fractions": lambda: [list(map(Fraction, row)) for row in GRID],
    "stdlib arrays": lambda: [array.array("h", row) for row in GRID],
    "ctypes": lambda: (ctypes.c_int * 4 * 3)(*map(tuple, GRID)),
    "memoryview": lambda: memoryview(np.array(GRID)),
    "numpy rows": lambda: list(np.array(GRID)),
    "numpy scalars": lambda: [list(row) for row in np.array(GRID, "f2")],
    "objects": lambda: np.array(GRID, object),
    "records": lambda: np.array(list(map(tuple, GRID)), "i1,i8,f4,i2"),
    "matrix": lambda: np.array(GRID).view(np.matrix),
    "nothing masked": lambda: np.ma.masked_equal(GRID, 99),
    "pandas": lambda: pd.DataFrame(COLUMNS, index=[7, 8, 9]),
    "pandas nullable": lambda: pd.DataFrame(COLUMNS, dtype="Int64"),
    "pandas mixed": lambda: pd.DataFrame(COLUMNS).astype({"a": "i1", "b": "f4", "c": "Int16", "d": "category"}),
    "pandas with a column named as a method": lambda: pd.DataFrame(
        GRID, columns=["iter_rows", "schema", "itercolumns", "mask"]
    ),
    "series of rows": lambda: pd.Series(GRID),
    "polars": lambda: pl.DataFrame(COLUMNS).cast({"a": pl.Float32}),
    "pyarrow": lambda: pa.table(COLUMNS),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_whatever_holds_a_grid(holder):
    assert_solved_as(HOLDERS[holder](), GRID)


def test_generators_are_read_once_and_keep_their_own_errors():
    assert need_table(map(int, line.split()) for line in ["1 -3", "0 -2"]) == [[2, 6], [3, 3]]
    with pytest.raises(ZeroDivisionError):
        min_health([1 // n] for n in [1, 0])


@pytest.mark.parametrize(
    ("cell", "error", "cause"),
    [
        (1.5, ValueError, "1.5 is not a whole number"),
        (float("nan"), ValueError, "nan is not a whole number"),
        (float("-inf"), ValueError, "-inf is not a whole number"),
        (Decimal("sNaN"), ValueError, "sNaN is not a whole number"),
        (Fraction(1, 3), ValueError, "1/3 is not a whole number"),
        (HIGH + 1, ValueError, "2147483648 does not fit in 32 bits"),
        (LOW - 1, ValueError, "-2147483649 does not fit"),
        (2**64 + 1, ValueError, "18446744073709551617 does not fit"),
        pytest.param(10**5000, ValueError, "a huge number does not fit", id="huge"),
        (Decimal("1e999999999"), ValueError, "1E+999999999 does not fit"),
        (None, ValueError, "the cell is missing"),
        (pd.NA, ValueError, "the cell is missing"),
        (True, TypeError, "True is of type bool"),
        (np.True_, TypeError, ""),
        (np.timedelta64(5), TypeError, ""),
        ("7", TypeError, "'7' is of type str"),
        ("\x1b{}", TypeError, r"'\x1b{}' is of type str"),
        (1j, TypeError, "1j is of type complex"),
        ([1], TypeError, "[1] is of type list"),
        (np.array([1, 2]), TypeError, "array([1, 2]) is of type ndarray"),
    ],
)
def test_a_bad_cell_is_named(cell, error, cause):
    assert_refused([[0, 0, 0], [0, 0, cell]], error, f"row 2, column 3: {cause}")


@pytest.mark.parametrize(
    ("kind", "cell"),
    [
        *[("i8", cell) for cell in (HIGH + 1, LOW - 1, 2**32, -(2**32), -(2**63))],
        *[("u8", cell) for cell in (HIGH + 1, 2**32, 2**64 - 1)],
        *[("f8", cell) for cell in (0.5, HIGH + 1, LOW - 1, np.nan, np.inf, 1e-320)],
        *[("u4", HIGH + 1), ("f4", HIGH + 1), ("f2", 0.5), ("f2", np.inf), (">i8", 2**40), ("g", 0.5)],
    ],
)
def test_the_first_bad_cell_of_an_array_is_named(kind, cell):
    cells = np.zeros((140, 520), kind)
    cells[2, 33] = cells[139, 0] = cell
    for given in cells, np.asfortranarray(cells):
        assert_refused(given, ValueError, "row 3, column 34: ")


@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        (np.ma.masked_equal(GRID, 30), ValueError, "row 3, column 2: the cell is missing"),
        (list(np.ma.masked_equal(GRID, 30)), ValueError, "row 3, column 2: the cell is missing"),
        (pd.DataFrame({"a": [1, 2], "b": [3, None]}, dtype="Int64"), ValueError, "row 2, column 2"),
        (pd.DataFrame({"a": [1, 2], "b": [3, None]}), ValueError, "row 2, column 2"),
        (pl.DataFrame({"a": [1, 2], "b": [3, None]}), ValueError, "row 2, column 2: the cell is missing"),
        *[
            (table({"a": [1], "b": [cell]}), TypeError, "row 1, column 2")
            for table in (pd.DataFrame, pl.DataFrame, pa.table)
            for cell in (True, "x")
        ],
        *[(np.ones((2, 2), kind), TypeError, "row 1, column 1") for kind in ("?", "c16", "U1", "m8[ns]", "M8[ns]")],
        ([[1, 2], [3]], ValueError, "row 2 has 1 cell, but row 1 has 2"),
        ([[], [1, 2]], ValueError, "row 2 has 2 cells, but row 1 has 0"),
        *[(grid, ValueError, "empty") for grid in ([], [[]], np.zeros((0, 3)), np.array([]), pd.DataFrame())],
        *[(np.zeros(shape), ValueError, f"the shape {shape}") for shape in ((), (3,), (2, 2, 2))],
        *[(grid, TypeError, "a grid is a sequence of rows") for grid in (None, 7, "[[1]]", b"1", {0: [1]}, {(1,)})],
        *[([row], TypeError, "row 1 should be a sequence") for row in (1, np.int8(1), "12", b"12", {1: 2}, {1})],
        ([pd.DataFrame(GRID)], TypeError, "row 1 should be a sequence"),
        (np.ma.masked_array(np.zeros(1, "i4,i4"), [(0, 1)]), ValueError, "row 1, column 2: the cell is missing"),
        ([range(10**12)], ValueError, "limit of 100,000,000"),
    ],
)
def test_a_bad_grid_is_refused(grid, error, message):
    assert_refused(grid, error, message)


def test_an_array_past_a_limit_is_refused_at_once():
    assert_refused(np.broadcast_to(np.int32(0), (2, 10**8 + 1)), ValueError, "limit of 100,000,000")
    with pytest.raises(MemoryError):
        need_table(np.broadcast_to(np.int32(0), (10**10, 10**8)))


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
def test_an_array_is_not_copied():
    script = """
import resource, numpy, dungeon_game
grids = [numpy.full((3000, 3000), -1, kind) for kind in ("i4", "i8")]
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + grids[0].nbytes // 3, -1))
assert [dungeon_game.min_health(grid) for grid in grids] == [6000, 6000]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_other_threads_run_while_it_solves():
    grid, ticks, stop = np.broadcast_to(np.int64(-1), (1000, 1000)), [], threading.Event()

    def tick():
        while not stop.wait(0.0001):
            ticks.append(None)

    interval, ticker = sys.getswitchinterval(), threading.Thread(target=tick)
    sys.setswitchinterval(1000)  # Now a thread gets the lock only when another gives it up.
    try:
        ticker.start()
        min_health(grid)
        ticks.clear()
        assert any(min_health(grid) and ticks for _ in range(200))
    finally:
        stop.set()
        ticker.join()
        sys.setswitchinterval(interval)
