//! Files as learners save them. Each shape is the right fixture with a few edits.

use crate::support::{Desk, can_judge, failing_cells, hooked, table};

/// Text to replace; `^` stands for the start of the file and `$` for its end.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(ending: &str, edits: Edits) -> String {
    edits
        .iter()
        .fold(table(ending), |text, &(old, new)| match old {
            "^" => format!("{new}{text}"),
            "$" => format!("{text}{new}"),
            _ => {
                assert!(text.contains(old), "no {old:?} to replace");
                text.replace(old, new)
            }
        })
}

fn accepts(ending: &str, shapes: &[Edits]) {
    if !can_judge(ending) {
        return;
    }
    let name = format!("174. 地下城 game.{ending}");
    let everywhere: Edits = &[("^", "\u{feff}"), ("HOOK", "m × n {"), ("\n", "\r\n")];
    let mut rejected = Vec::new();
    for edits in shapes.iter().chain([&everywhere]) {
        let desk = Desk::new();
        desk.write("package.json", r#"{"type":"module"}"#)
            .write(&name, edited(ending, edits));
        let done = desk.dungeon(&["run", &name, "--case", "[[-1,-2,-4],[-8,-16,-32]]"]);
        if done.status != Some(0) {
            rejected.push(format!("{edits:?}\n{}{}", done.out, done.err));
        }
    }
    assert!(rejected.is_empty(), "{}", rejected.join("\n"));
}

const PYTHON_CASES: &str = "for _ in range(int(input())):\n    n, m = map(int, input().split())\n    \
    print(Solution().solve([list(map(int, input().split())) for _ in range(n)]))\n";
const PYTHON_SIZED: &str = "n, m = map(int, input('Size? ').split())\n\
    print('Needs', Solution().solve([list(map(int, input().split())) for _ in range(n)]))\n";

#[test]
fn python() {
    let method = "class Solution:\n    def calculateMinimumHP(self, grid):";
    let stub = "class Solution:\n    def calculateMinimumHP(self, grid): return 0\n";
    accepts(
        "py",
        &[
            &[
                ("from math import inf", ""),
                ("grid):", "grid: List[List[int]]) -> int:"),
                ("# HOOK", "pow(2, 3, 5), deque(), heapq.heapify"),
            ],
            &[(method, "def calculate_minimum_hp(grid):")],
            &[
                (method, "def least(grid):"),
                (
                    "$",
                    "def show(grid): print(grid)\ndef start(grid):\n    return least(grid)\n",
                ),
            ],
            &[
                ("class Solution", "class Dungeon"),
                (
                    "    def calculateMinimumHP(self, ",
                    "    @staticmethod\n    def calculateMinimumHP(",
                ),
            ],
            &[
                ("\n    ", "\n        "),
                ("class Solution:", "class Outer:\n    class Solution:"),
            ],
            &[("^", stub)],
            &[
                (method, "def least(grid):"),
                ("$", "def minimum_hp_from(grid, i, j): return 0\n"),
            ],
            &[(
                "$",
                "class Slow:\n    def calculateMinimumHP(self, grid): return 0\n",
            )],
            &[(
                "$",
                "got = Solution().calculateMinimumHP([[0]])\nassert got == 5\nimport unittest\nunittest.main()\n",
            )],
            &[(
                "$",
                "if __name__ == '__main__':\n    print(Solution().calculateMinimumHP(eval(input())))\n",
            )],
            &[
                (
                    "calculateMinimumHP(self, grid)",
                    "minPoints(self, m, n, grid)",
                ),
                ("len(grid), len(grid[0])", "m, n"),
            ],
            &[
                (
                    "calculateMinimumHP(self, grid)",
                    "minPoints(self, grid, m, n)",
                ),
                ("len(grid), len(grid[0])", "m, n"),
            ],
            &[("calculateMinimumHP", "solve"), ("$", PYTHON_CASES)],
            &[("calculateMinimumHP", "solve"), ("$", PYTHON_SIZED)],
            &[
                ("calculateMinimumHP", "solve"),
                (
                    "$",
                    "import json\nprint(Solution().solve(json.loads(input())))\n",
                ),
            ],
            &[
                ("len(grid), len(grid[0])", "n, m"),
                ("$", PYTHON_CASES),
                (".solve", ".calculateMinimumHP"),
            ],
        ],
    );
}

#[test]
fn java() {
    let lists: Edits = &[
        ("int[][] grid", "ArrayList<ArrayList<Integer>> grid"),
        ("grid.length", "grid.size()"),
        ("grid[0].length", "grid.get(0).size()"),
        ("grid[row][col]", "grid.get(row).get(col)"),
    ];
    let main = "public class Main { public static void main(String[] args) { Scanner in = new Scanner(System.in); \
        int[][] g = new int[in.nextInt()][in.nextInt()]; for (int[] r : g) for (int c = 0; c < r.length; c++) r[c] = in.nextInt(); \
        System.out.println(new Solution().solve(g)); } }";
    accepts(
        "java",
        &[
            &[
                (
                    "^",
                    "package a.b;\nimport org.junit.Test;\npublic class Outer {\n@Test public void t() { assertEquals(1, 1); }\nprivate ",
                ),
                ("$", "}"),
            ],
            &[(
                "^",
                "class Solution { int calculateMinimumHP(int[][] g) { return 0; } }\npublic ",
            )],
            &[(
                "class Solution {",
                "class Solution { int calculateMinimumHP(int[][] g, int i, int j) { return 0; }",
            )],
            &[("class Solution {", ""), ("    }\n}\n", "}\n")],
            &[
                (
                    "public int calculateMinimumHP(int[][] grid)",
                    "static long minPoints(int m, int n, int grid[][]) throws Exception",
                ),
                ("grid[0].length", "n"),
            ],
            lists,
            &[
                ("^", "import study.Utils;\n"),
                (
                    "class Solution {",
                    "class Solution { public static void main(String[] a) { Utils.show(); }",
                ),
            ],
            &[("calculateMinimumHP", "solve"), ("$", main)],
        ],
    );
}

#[test]
fn cpp() {
    let class = "class Solution {\npublic:\n    int ";
    let main = "signed main() { int n, m; cin >> n >> m; vector<vector<int>> g(n, vector<int>(m)); \
        for (auto& r : g) for (auto& v : r) cin >> v; cout << Solution().solve(g); }";
    accepts(
        "cpp",
        &[
            &[
                ("#include <vector>\nusing namespace std;", ""),
                (class, "int Solution::"),
                ("    }\n};", "}"),
            ],
            &[
                (class, "int "),
                ("    }\n};", "}"),
                (
                    "calculateMinimumHP(vector<vector<int>>& grid",
                    "getMinimumStrength(vector<vector<int>> grid, int n, int m",
                ),
                ("(int)grid.size()", "n"),
            ],
            &[
                (
                    "class Solution {",
                    "#define int long long\nnamespace a { struct Solution { int calculateMinimumHP(vector<vector<int>>& g) { return 0; } };\nclass Solution {",
                ),
                ("$", "}\nint32_t main() { }"),
            ],
            &[
                ("using namespace std;", "int count, size;"),
                ("vector<", "std::vector<"),
                ("min<", "std::min<"),
                ("max<", "std::max<"),
                ("(std::", "(const std::"),
            ],
            &[
                (
                    "using namespace std;",
                    "using namespace std;\nint map[9], y1;",
                ),
                ("HOOK", "\nmap[0] = y1;"),
            ],
            &[
                ("<vector>", "<bits/stdc++.h>"),
                ("calculateMinimumHP", "solve"),
                ("$", main),
            ],
        ],
    );
}

#[test]
fn c() {
    let usual = "calculateMinimumHP(int** grid, int rows, int* lengths)";
    let main = "int main() { int t, n, m; scanf(\"%d\", &t); for (int k = 1; k <= t; k++) { scanf(\"%d %d\", &n, &m); int* g[200]; \
        for (int r = 0; r < n; r++) { g[r] = malloc(4 * m); for (int c = 0; c < m; c++) scanf(\"%d\", g[r] + c); } \
        printf(\"Case #%d: %d\\n\", k, solve(g, n, &m)); } }";
    accepts(
        "c",
        &[
            &[
                ("int* lengths", "int width"),
                ("lengths[0]", "width"),
                ("$", "int main(void) { return 1; }"),
            ],
            &[
                (usual, "minPoints(int rows, int n, int grid[rows][n])"),
                ("lengths[0]", "n"),
            ],
            &[
                ("^", "#define MAX 205\n"),
                (usual, "minPoints(int grid[][MAX], int rows, int n)"),
                ("lengths[0]", "n"),
            ],
            &[
                ("calculateMinimumHP", "solve"),
                ("$", main),
                ("scanf", "READ"),
                ("^", "#define READ(...) scanf(__VA_ARGS__)\n"),
            ],
        ],
    );
}

#[test]
fn rust() {
    let main = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
        let all: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect(); \
        println!(\"{}\", Solution::solve(all[2..].chunks(all[1] as usize).map(Vec::from).collect())); }";
    let stub = "struct Solution;\nimpl Solution { pub fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { 0 } }\nstruct Solution;\n";
    accepts(
        "rs",
        &[
            &[
                ("^", "#![deny(warnings)]\nuse crate::Solution;\n"),
                ("$", "#[cfg(test)]\nmod tests { use nowhere::*; }"),
            ],
            &[
                ("^", "struct Solution {}\n"),
                ("(grid: Vec<Vec<i32>>)", "(&self, grid: &[Vec<i32>])"),
                ("$", "fn main() { panic!() }"),
            ],
            &[
                ("impl Solution {", "mod outer { mod inner {"),
                ("pub fn", "fn"),
                ("i32", "i64"),
                ("$", "}"),
            ],
            &[
                ("^", stub),
                (
                    "HOOK",
                    "\ncmp::min(1, max(2, 3)); HashMap::<u8, u8>::new();",
                ),
            ],
            &[
                ("^", "struct Solution;\n"),
                ("calculate_minimum_hp", "solve"),
                ("$", main),
            ],
        ],
    );
}

#[test]
fn javascript() {
    let usual = "function calculateMinimumHP(grid) {";
    let main = "const [, ...rows] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\\n');\n\
        console.log(solve(rows.map((row) => row.split(' ').map(Number))));";
    accepts(
        "js",
        &[
            &[
                (
                    usual,
                    "#!/usr/bin/env node\nconst calculateMinimumHP = grid => {",
                ),
                ("$", "describe('it', () => {});"),
            ],
            &[
                (usual, "const calculateMinimumHP = (grid) => {"),
                (
                    "$",
                    "console.log(calculateMinimumHP(null))\nmodule.exports = { calculateMinimumHP }",
                ),
            ],
            &[("^", "import assert from 'node:assert';\nexport default ")],
            &[(usual, "export default function (grid) {")],
            &[(usual, "exports.calculateMinimumHP = function (grid) {")],
            &[(usual, "module.exports = function (grid) {")],
            &[
                (usual, "module.exports = { solve: function (grid) {"),
                ("$", "};"),
            ],
            &[
                (usual, "class Solution {\nminPoints(m, n, grid) {"),
                ("grid[0].length", "n"),
                ("$", "}"),
            ],
            &[(
                usual,
                "const calculateMinimumHP = (grid) => 0;\nconst calculateMinimumHP = function (grid) {",
            )],
            &[
                (usual, "function least(grid) {"),
                (
                    "$",
                    "const calculateMinimumHP = (grid) =>\n  least(grid);\n",
                ),
            ],
            &[("calculateMinimumHP", "solve"), ("$", main)],
        ],
    );
}

#[test]
fn typescript() {
    let usual = "function calculateMinimumHP(grid: number[][]): number {";
    accepts(
        "ts",
        &[
            &[
                ("^", "import * as fs from 'fs';\nexport "),
                ("$", "console.log(calculateMinimumHP([[0]]));"),
            ],
            &[
                (
                    usual,
                    "type Grid = number[][];\nconst calculateMinimumHP: (grid: Grid) => number = (grid: Grid): number => {",
                ),
                ("$", "export {};"),
            ],
            &[
                (
                    usual,
                    "class Solution {\nprivate calculateMinimumHP(grid: Array<Array<number>>): number {",
                ),
                ("$", "}\nconst name = 1;"),
            ],
            &[(
                "^",
                "function calculateMinimumHP(grid: number[][]): number { return 0; }\n",
            )],
        ],
    );
}

#[test]
fn go() {
    let main = "func main() { var n, m int; fmt.Scan(&n, &m); g := make([][]int, n); \
        for r := range g { g[r] = make([]int, m); for c := range g[r] { fmt.Scan(&g[r][c]) } }; fmt.Println(solve(g)) }";
    accepts(
        "go",
        &[
            &[
                ("package dungeon", ""),
                (
                    "$",
                    "func min(a, b int) int { if a < b { return a }; return b }",
                ),
            ],
            &[
                (
                    "package dungeon",
                    "package main\nimport (\n\"fmt\"\n\"math\"\n)",
                ),
                ("$", "func main() { fmt.Println(1) }"),
            ],
            &[
                (
                    "func calculateMinimumHP(grid [][]int)",
                    "type S struct{}\nfunc (s *S) MinPoints(m, n int, grid [][]int)",
                ),
                ("len(grid), len(grid[0])", "m, n"),
            ],
            &[("calculateMinimumHP", "solve"), ("$", main)],
        ],
    );
}

#[test]
fn a_wrong_program_is_shrunk_and_named_in_its_own_format() {
    for main in [PYTHON_CASES, PYTHON_SIZED]
        .into_iter()
        .filter(|_| can_judge("py"))
    {
        let text = edited(
            "py",
            &[
                ("calculateMinimumHP", "solve"),
                ("- grid[row][col]", "- min(0, grid[row][col])"),
                ("$", main),
            ],
        );
        let reply = Desk::new().write("a.py", text).judge(&["submit", "a.py"]);
        assert_eq!(
            (failing_cells(&reply), &reply["mistake"]),
            (vec![1, -1], &"ignores-orbs".into())
        );
    }
}

#[test]
fn a_program_that_keeps_state_between_its_cases_leaks() {
    if can_judge("py") {
        let stale = ("return below[0]", "seen.append(below[0]); return max(seen)");
        let text = edited(
            "py",
            &[
                ("^", "seen = []\n"),
                ("calculateMinimumHP", "solve"),
                stale,
                ("$", PYTHON_CASES),
            ],
        );
        assert_eq!(
            Desk::new().write("a.py", text).judge(&["submit", "a.py"])["mistake"],
            "state-leak"
        );
    }
}

#[test]
fn what_is_unclear_is_settled_by_a_flag() {
    if !can_judge("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "a.py",
        edited(
            "py",
            &[
                ("calculateMinimumHP", "first"),
                ("$", "def second(grid): return 1\n"),
            ],
        ),
    );
    desk.dungeon(&["run", "a.py"])
        .expect(2, &["Solution.first (line 5)", "second", "--entry"]);
    desk.dungeon(&["run", "a.py", "--entry", "Solution.first"])
        .expect(0, &[]);
    desk.dungeon(&["run", "a.py", "--entry", "5"])
        .expect(0, &[]);
    desk.dungeon(&["run", "a.py", "--entry", "third"])
        .expect(2, &["no function `third`"]);
    desk.write(
        "a.py",
        edited(
            "py",
            &[("calculateMinimumHP", "solve"), ("$", PYTHON_CASES)],
        ),
    );
    desk.dungeon(&["run", "a.py", "--stdin", "sized"])
        .expect(1, &["ValueError", "a.py:14"]);
    desk.write("a.py", "x = 1\n")
        .dungeon(&["run", "a.py"])
        .expect(1, &["Compile Error", "found no function"]);
}

#[test]
fn memory_kept_from_case_to_case_is_not_held_against_a_solution() {
    if can_judge("py") {
        let text = "kept = []\n".to_owned() + &hooked("py", "kept.append(b'x' * 1_000_000)").0;
        let reply =
            Desk::new()
                .write("a.py", text)
                .judge(&["submit", "a.py", "--memory-limit", "32"]);
        assert_eq!(reply["verdict"], "AC");
    }
}
