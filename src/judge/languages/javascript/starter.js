/**
 * @param {number[][]} dungeon
 * @return {number}
 */
var calculateMinimumHP = function (dungeon) {
  // Return the least starting health that gets the knight to the last room alive.
  return 0;
};
