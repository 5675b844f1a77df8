#include <vector>
using namespace std;

class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        // Return the least starting health that gets the knight to the last room alive.
        return 0;
    }
};
