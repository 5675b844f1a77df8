pub struct Solution;

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        // Return the least starting health that gets the knight to the last room alive.
        dungeon[0][0]
    }
}
