"""The Dungeon Game: the least starting health that carries a knight across a grid.

He goes from the top-left room to the bottom-right one by steps right and down. Each room adds
its cell to his health, and he dies at 0 or less.

>>> min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
7

A grid is nested sequences, a NumPy array or a data frame, of whole numbers that fit in 32 bits.
Anything else raises ValueError or TypeError, which names the cell, counting from 1.
"""

from dataclasses import dataclass

from ._grid import GridLike, read_grid

__all__ = ["GridLike", "Solution", "min_health", "need_table", "solve"]


@dataclass(frozen=True)
class Solution:
    """The least starting health, and a route that it carries the knight along."""

    min_health: int
    route: str
    """A letter a move: R for right, D for down. Empty for a single room."""
    health: list[int]
    """The starting health, then the health after each room of the route."""


def min_health(grid: GridLike) -> int:
    """The least starting health; at least 1."""
    return read_grid(grid).min_health()


def solve(grid: GridLike) -> Solution:
    """The least starting health with its route, which goes right where both ways are as good.

    >>> solve([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    Solution(min_health=7, route='RRDD', health=[7, 5, 2, 5, 6, 1])
    """
    route, health = read_grid(grid).solve()
    return Solution(health[0], route, health)


def need_table(grid: GridLike) -> list[list[int]]:
    """For each room, the least health on arrival that still suffices to finish.

    >>> need_table([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
    """
    return read_grid(grid).need_table()
