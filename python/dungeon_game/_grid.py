"""Turns whatever holds a grid into rows or into an array, the two forms that the compiled code reads."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any, Protocol, SupportsFloat, SupportsIndex, Union

from ._cell import shown, to_cell
from ._native import Grid

_MAX_COLS = 100_000_000


class _ArrayLike(Protocol):
    def __array__(self) -> Any: ...


GridLike = Union[Iterable[Iterable[Union[SupportsIndex, SupportsFloat]]], _ArrayLike]
"""Rows of whole numbers, a NumPy array or a data frame."""


def read_grid(grid: Any) -> Grid:
    # Looping over these two kinds of table gives columns, and their arrays turn bools and dates into numbers.
    if hasattr(type(grid), "iter_rows"):  # Polars
        grid = grid.iter_rows()
    elif hasattr(type(grid), "itercolumns"):  # PyArrow
        grid = zip(*(column.to_pylist() for column in grid.itercolumns()))
    elif isinstance(grid, memoryview):
        try:
            grid = grid.tolist()
        except NotImplementedError:
            raise TypeError(f"cannot read a memoryview of the format {grid.format!r}; use numpy.asarray") from None
    elif hasattr(grid, "__array__") and (numpy := sys.modules.get("numpy")):
        return _read_array(numpy.asanyarray(grid), numpy)
    return Grid.from_rows(_rows(grid), to_cell)


def _read_array(array: Any, numpy: Any) -> Grid:
    kind, size = array.dtype.kind, array.dtype.itemsize
    holds_rows = array.ndim == 1 and kind in "OV"
    if array.ndim != 2 and array.size and not holds_rows:
        raise ValueError(f"a grid has 2 dimensions, but this array has the shape {array.shape}")
    if not array.size:
        return Grid.from_rows([], to_cell)
    if array.ndim == 2 and array.shape[1] > _MAX_COLS:
        raise _too_wide(1)
    if type(array) is not numpy.ndarray:
        if array.ndim == 2 and hasattr(array, "mask") and kind != "V" and array.mask.any():
            row, col = divmod(int(array.mask.argmax()), array.shape[1])
            to_cell(None, row, col)
        if not holds_rows:
            array = numpy.asarray(array)
    if kind not in "iuf" or size > 8:
        return Grid.from_rows(_rows(array), to_cell)
    if kind == "f" and size == 2:
        array = array.astype("float32")
    elif not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    return Grid.from_array(array, to_cell)


def _rows(grid: Any) -> Iterator[list[object]]:
    if not _is_sequence(grid):
        raise TypeError(f"a grid is a sequence of rows, an array or a data frame, not {_described(grid)}")
    cols = None
    for number, row in enumerate(grid, 1):
        cells = row if type(row) is list else _cells(row, number)
        if cols is None:
            cols = len(cells)
        if len(cells) != cols:
            plural = "" if len(cells) == 1 else "s"
            raise ValueError(f"row {number} has {len(cells)} cell{plural}, but row 1 has {cols}")
        yield cells


def _cells(row: Any, number: int) -> list[object]:
    if type(row) is tuple:
        return list(row)
    # A table is no row: looping over a data frame would give the names of its columns.
    if not _is_sequence(row) or len(getattr(row, "shape", ())) > 1:
        raise TypeError(f"row {number} should be a sequence of cells, not {_described(row)}")
    if not isinstance(row, Sized) or len(row) <= _MAX_COLS:
        holds_numbers = getattr(getattr(row, "dtype", None), "kind", None) in ("i", "u", "f")
        cells: list[object] = row.tolist() if holds_numbers else list(islice(row, _MAX_COLS + 1))
        if len(cells) <= _MAX_COLS:
            return cells
    raise _too_wide(number)


def _too_wide(row_number: int) -> ValueError:
    return ValueError(f"row {row_number} is past the limit of {_MAX_COLS:,} columns")


def _is_sequence(items: object) -> bool:
    """Whether looping over it gives its items in order. Text gives characters, and a dict its keys."""
    if isinstance(items, (str, bytes, bytearray, Mapping, AbstractSet)):
        return False
    if getattr(items, "ndim", None) == 0:
        return type(items).__name__ in ("void", "mvoid", "record")  # Of NumPy's scalars, a record is a row.
    return isinstance(items, Iterable) or (isinstance(items, Sized) and hasattr(items, "__getitem__"))


def _described(value: object) -> str:
    return "None" if value is None else f"the {type(value).__name__} {shown(value)}"
