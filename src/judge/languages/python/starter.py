class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        # Return the least starting health that gets the knight to the last room alive.
        return 0
