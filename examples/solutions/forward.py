"""Wrong on purpose: it passes both samples. Try `dungeon submit` on it."""


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        # For each room: the starting health needed to get there, and the health lost on the way.
        best: dict[tuple[int, int], tuple[int, int]] = {(-1, 0): (1, 0)}
        for row, cells in enumerate(dungeon):
            for col, cell in enumerate(cells):
                ways_in = [best[room] for room in ((row - 1, col), (row, col - 1)) if room in best]
                best[row, col] = min((max(start, 1 + lost - cell), lost - cell) for start, lost in ways_in)
        return best[len(dungeon) - 1, len(dungeon[0]) - 1][0]
