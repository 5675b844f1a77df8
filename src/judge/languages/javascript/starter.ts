function calculateMinimumHP(dungeon: number[][]): number {
  // Return the least starting health that gets the knight to the last room alive.
  return 0;
}
