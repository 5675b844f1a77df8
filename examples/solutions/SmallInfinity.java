import java.util.Arrays;

/** Wrong on purpose: it passes both samples. Try `dungeon submit` on it. */
class SmallInfinity {
    private static final int INFINITY = 5000;

    public int calculateMinimumHP(int[][] dungeon) {
        int rows = dungeon.length;
        int cols = dungeon[0].length;
        int[][] need = new int[rows + 1][cols + 1];
        for (int[] line : need) {
            Arrays.fill(line, INFINITY);
        }
        need[rows][cols - 1] = 1;
        for (int row = rows - 1; row >= 0; row--) {
            for (int col = cols - 1; col >= 0; col--) {
                int exit = Math.min(need[row + 1][col], need[row][col + 1]);
                need[row][col] = Math.max(1, exit - dungeon[row][col]);
            }
        }
        return need[0][0];
    }
}
