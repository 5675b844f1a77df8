int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    // Return the least starting health that gets the knight to the last room alive.
    return 0;
}
