"""What counts as a cell. The compiled code takes the common cases, and asks here about the rest."""

import operator
import reprlib
from decimal import Decimal
from numbers import Real
from typing import Any

_CELLS = range(-(2**31), 2**31)
# None, and the blanks of pandas and of NumPy's masked arrays.
_BLANK_TYPES = {"NoneType", "NAType", "NaTType", "MaskedConstant"}
# These pass for integers, though nobody means them as amounts of health.
_FALSE_NUMBER_TYPES = {"bool", "bool_", "timedelta64"}


def to_cell(value: Any, row: int, col: int) -> int:
    """The value as a cell, or an error that names its place. `row` and `col` count from 0."""
    place, kind = f"row {row + 1}, column {col + 1}", type(value).__name__
    if kind in _BLANK_TYPES:
        raise ValueError(f"{place}: the cell is missing")
    try:
        whole = _whole(value)
    except TypeError:
        raise TypeError(f"{place}: {shown(value)} is of type {kind}, not a number") from None
    if whole is None:
        raise ValueError(f"{place}: {shown(value)} is not a whole number")
    if whole not in _CELLS:
        raise ValueError(f"{place}: {shown(value)} does not fit in 32 bits")
    return whole


def _whole(value: Any) -> "int | None":
    """None for a number that is not whole. Raises TypeError for what is no number."""
    if type(value).__name__ in _FALSE_NUMBER_TYPES:
        raise TypeError
    if not isinstance(value, (Real, Decimal)):
        return operator.index(value)
    if isinstance(value, Decimal) and value.is_finite() and value and value.adjusted() > 20:
        return _CELLS.stop  # Writing out 1e999999999 would take hours.
    try:
        whole = int(value)  # type: ignore[arg-type]
    except (OverflowError, ValueError):
        return None
    return whole if whole == value else None


def shown(value: object) -> str:
    """A short form of any value, for a message."""
    try:
        text = str(value) if isinstance(value, (Real, Decimal)) else reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"
    return text if len(text) <= 40 else f"{text[:37]}..."
