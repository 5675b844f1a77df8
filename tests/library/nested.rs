//! Bracketed text.

use dungeon_game::{ErrorKind, Format, Reader};

use crate::reading::{Rows, assert_reads, assert_refused, assert_sample};

/// The sample in a pattern where `A`, `B` and `C` after a `$` stand for its rows.
fn filled(pattern: &str, separator: &str) -> String {
    let rows = [("$A", "-2,-3,3"), ("$B", "-5,-10,1"), ("$C", "10,30,-5")];
    rows.iter().fold(pattern.to_owned(), |text, (name, row)| {
        text.replace(name, &row.replace(',', separator))
    })
}

fn assert_patterns(separator: &str, patterns: &[&str]) {
    let texts: Vec<String> = patterns
        .iter()
        .map(|pattern| filled(pattern, separator))
        .collect();
    assert_sample(&texts.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn literals_of_many_languages() {
    assert_patterns(
        ", ",
        &[
            "[[$A],[$B],[$C]]",
            "dungeon1 = [[$A], [$B], [$C],]",
            "grid: List[List[int]] = [[$A], [$B], [$C]]",
            "(($A), ($B), ($C))",
            "[($A), ($B), ($C)]",
            "np.array([[$A],\n [$B],\n [$C]], dtype=np.int32)",
            "array([[$A], [$B], [$C]], shape=(3, 3), dtype=int16)",
            "[array([$A]), array([$B]), array([$C])]",
            "print(Solution().calculateMinimumHP([[$A],[$B],[$C]]))  # 7",
            "assert solve([[$A],[$B],[$C]]) == 7",
            "int d[3][3] = {{$A},{$B},{$C}};",
            "static const int32_t d[][3] = { /* 3x3 */ {$A}, // row 1\n {$B}, {$C} };",
            "std::array<std::array<int, 3>, 3> d{{{$A},{$B},{$C}}};",
            "vector<vector<int>> d {vector<int>{$A}, vector<int>{$B}, vector<int>{$C}};",
            "int[][] d = new int[][]{new int[]{$A}, new int[]{$B}, new int[]{$C}};",
            "assertEquals(7, s.calculateMinimumHP(new int[][] {{$A},{$B},{$C}}));",
            "class T { void t() { int[][] d = {{$A},{$B},{$C}}; check(d, 7); } }",
            "List.of(List.of($A), List.of($B), List.of($C))",
            "int[,] d = new int[3, 3] { {$A}, {$B}, {$C} };",
            "var d = new[] { new[] {$A}, new[] {$B}, new[] {$C} };",
            "new List<List<int>>() { new List<int>() {$A}, new List<int>() {$B}, new List<int>() {$C} }",
            "d := [3][3]int{{$A}, {$B}, {$C}}",
            "d := [][]int{[]int{$A}, []int{$B}, []int{$C}}",
            "let d: [[i32; 3]; 3] = [[$A], [$B], [$C]];",
            "let d: Vec<Vec<i32>> = vec![vec![$A], vec![$B], vec![$C]];",
            "let d: &[&[i32]] = &[&[$A], &[$B], &[$C]];",
            "let d: [[Int]] = [[$A], [$B], [$C]]",
            "d :: [[Int]]\nd = [[$A], -- row 1\n [$B], [$C]]",
            "val d = arrayOf(intArrayOf($A), intArrayOf($B), intArrayOf($C))",
            "val d: Array[Array[Int]] = Array(Array($A), Array($B), Array($C))",
            "const d: number[][] = [[$A], [$B], [$C]];",
            "$d = array(array($A), array($B), array($C));",
            "my @d = ([$A], [$B], [$C]);",
            "$d = @(@($A), @($B), @($C))",
            "d <- rbind(c($A), c($B), c($C))",
            "Matrix[[$A], [$B], [$C]]",
            "final d = <List<int>>[<int>[$A], <int>[$B], <int>[$C]];",
            "ARRAY[ARRAY[$A], ARRAY[$B], ARRAY[$C]]",
            "SELECT '{{$A},{$B},{$C}}'::int[][];",
            "d = [$A; $B; $C]; % level 1",
            "Grid.make(Row.of($A), Row.of($B), Row.of($C))",
        ],
    );
    assert_patterns(
        " ",
        &[
            "[[ $A]\n [ $B]\n [$C]]",
            "[$A; $B; $C;]",
            "$A; $B; $C;",
            "A = [$A\n     $B\n     $C]",
            "Int64[$A; $B; $C]",
            "'(($A) ($B) ($C))",
            "(list (list $A) (list $B) (list $C))",
            "(def d [[$A] [$B] [$C]])",
        ],
    );
    assert_patterns(
        "; ",
        &["let d = [[$A]; [$B]; [$C]]", "[|[|$A|]; [|$B|]; [|$C|]|]"],
    );
    assert_patterns("，", &["［［$A］，［$B］，［$C］］"]);
    assert_sample(&[
        "[[np.int64(-2), np.int64(-3), np.int64(3)], [-5L, -10i32, 1_i64], [10n, 30.0f, -5]]",
        "[['-2','-3','3'],[\"-5\",\"-10\",\"1\"],[10,30,-5]]",
    ]);
}

#[test]
fn rows_without_the_outer_pair() {
    assert_patterns(
        ",",
        &[
            "[$A]\n[$B]\n[$C]\n",
            "[$A],[$B],[$C]",
            "[$A][$B][$C]",
            "$A;$B;$C\n",
            "{$A},\n{$B},\n{$C},",
            "($A)\n($B)\n($C)",
            "vec![$A],\nvec![$B],\nvec![$C]",
            "dungeon:\n  - [$A]\n  - [$B]\n  - [$C]\n",
        ],
    );
}

#[test]
fn digits_around_a_grid_are_not_cells() {
    assert_patterns(
        ",",
        &[
            "{\"rows\": 3, \"size\": [3, 3], \"name\": \"Level [1] #2\", \"grid\": [[$A],[$B],[$C]], \"expected\": 7}",
            "{\"cases\": [{\"input\": {\"dungeon\": [[$A],[$B],[$C]]}, \"output\": 7}]}",
            "{\"input\": \"dungeon = [[$A],\\n[$B],[$C]]\", \"tags\": [\"dp\"]}",
            "{\"grid\": [[$A],[$B],[$C]], \"path\": [[0,0],[0,1]]}",
            "Example #1: [[$A],[$B],[$C]]\nOutput:\n7\nThe knight's path is (0,0) -> (0,1), and d[0][1] is -3.",
            "174. Dungeon Game\n1) [[$A],[$B],[$C]] -> 7",
            "```json\n[[$A],[$B],[$C]]\n```",
            "**Input:** `dungeon = \\[\\[$A\\],\\[$B\\],\\[$C\\]\\]`",
            "// [[1,2],[3,4]]\n[[$A],\n#[9,9,9],\n[$B],[$C]]",
            "see https://example.org/174 [[$A],[$B],[$C]]",
            "[INFO] [[$A],[$B],[$C]]",
            "＿ｄ＝[[$A],[$B],[$C]]",
            "([[$A],[$B],[$C]], 7),",
        ],
    );
}

#[test]
fn several_grids_and_thin_ones() {
    let two: &[Rows<'_>] = &[&[&[1, 2], &[3, 4]], &[&[5]]];
    let (row, column): (&[Rows<'_>], &[Rows<'_>]) = (&[&[&[1, -3, 3]]], &[&[&[1], &[-3], &[3]]]);
    assert_reads([
        ("[[1,2],[3,4]]\n[[5]]", two),
        ("[[[1,2],[3,4]],[[5]]]", two),
        ("{{{1,2},{3,4}},{{5}}}", two),
        (
            "[{\"g\":[[1,2],[3,4]],\"want\":1},{\"g\":[[5]],\"want\":1}]",
            two,
        ),
        ("[([[1,2],[3,4]], 1), ([[5]], 1)]", two),
        ("a = [1 2; 3 4]\nb = [[5]]", two),
        (
            "Input: [[1,2],[3,4]]\nOutput: 1\nInput: [[5]]\nOutput: 1",
            two,
        ),
        ("[1,-3,3]", row),
        ("[\n 1,\n -3,\n 3\n]", row),
        ("x = np.array([1, -3, 3], dtype=int)", row),
        ("int d[3] = {1, -3, 3};", row),
        ("listOf(listOf(1, -3, 3))", row),
        ("((1, -3, 3),)", row),
        ("[[1],[-3],[3]]", column),
        ("[1; -3; 3]", column),
        ("[(1,), (-3,), (3,)]", column),
        (
            "arrayOf(intArrayOf(1), intArrayOf(-3), intArrayOf(3))",
            column,
        ),
    ]);
}

#[test]
fn a_typo_is_never_skipped() {
    assert_refused(&[
        ("[[1,2],[3,4o]]", "`4o` is not a number (row 2, cell 2)"),
        ("[[abc,1],[2,3]]", "`abc`"),
        ("[[a,b],[2,3]]", "`a`"),
        ("[[1,2],[a,b]]", "`a`"),
        ("[1,2]\n[a,b]", "`a`"),
        ("[[1,null],[2,3]]", "`null`"),
        ("[[NaN]]", "`NaN`"),
        ("((1,x),(3,4))", "`x`"),
        ("{{1,2},{3,x}}", "`x`"),
        ("[[1,,2],[3,4,5]]", "empty"),
        ("[[1,2 3],[4,5,6]]", "comma missing"),
        ("[[1 2],[3,4]]", "differently"),
        ("[[1,- 2],[3,4]]", "`-`"),
        ("[[1,2],[3]]", "row 2 has 1 cell, but row 1 has 2"),
        ("1 2; 3", "row 2 has 1 cell"),
        ("-1,0;-2,0", "decimal marks"),
        ("[[1,2],[]]", "row 2 has 0 cells"),
        ("[[1,2],3,4]", "`3`"),
        ("[[1,2],3,4]]", "`3`"),
        ("[1,2],[3,4]]", "never opened"),
        ("[[1,2],[3,4]],[5,6]]", "outside the grid"),
        ("[[1,2],[3,4]], 5, 6", "outside the brackets"),
        ("[[1,2,[3,4]]", "inside a row"),
        ("[[1,2],[3,[4]]]", "inside a row"),
        ("[[1,2),[3,4]]", "does not close"),
        ("[[1,2],x[3,4]]", "start differently"),
        ("[[1,2],abc,[3,4]]", "`abc`"),
        ("[[1,2],-[3,4]]", "`-`"),
        ("[[1,2],[3,4]", "never closed"),
        ("{\"a\": [[1,2]], \"b\":", "never closed"),
        ("[[[1]], null]", "`null`"),
        ("[[[1]], []]", "row"),
        ("[[1]]\n[[]]", "empty"),
        ("[[1]]\n[[a,b]]", "`a`"),
        ("[[1]]\n[2,3]", "outside the grid"),
        ("[1,2]\n3,4", "`[1`"),
        ("[]", "empty"),
        ("[[1 2]\n ...\n [3 4]]", "`...` stands for cells"),
        ("[[1,000,2],[3,500,4]]", "`000`"),
        ("[[010]]", "octal"),
    ]);
}

#[test]
fn what_would_need_working_out_is_refused() {
    assert_refused(&[
        ("[[0]*3]*3", "`*`"),
        ("[[1,2]] * 3", "arithmetic"),
        ("-[[1,2]]", "arithmetic"),
        ("vec![vec![0; 3]; 3]", "repeats"),
        ("vec![vec![0; 3], vec![1; 3]]", "repeats"),
        ("vec![-1; 3]", "repeats"),
        ("[[0; 3], [1; 3]]", "repeats"),
        ("[range(1,4), range(2,5)]", "no grid"),
        ("[[f(1), f(2)], [f(3), f(4)]]", "could be a cell"),
        ("np.array([1,2,3,4]).reshape(2,2)", "`.reshape(2,2)`"),
        ("matrix(c(1,2,3,4,5,6), nrow=2)", "flat list"),
        ("int d[2][2] = {1,2,3,4};", "flat list"),
        ("{\"cols\": 2, \"cells\": [1,2,3,4]}", "flat list"),
        ("[1,2,\n 3,4]", "flat list"),
        ("Input: [1,2]\nInput: [3,4]", "`Input`"),
    ]);
    let insisted = Reader::new()
        .format(Format::Nested)
        .grids("[1,2,\n 3,4]")
        .unwrap();
    assert_eq!((insisted[0].rows(), insisted[0].cols()), (1, 4));
}

#[test]
fn depth_is_limited() {
    for text in [
        "[[[[1]]]]".to_owned(),
        "[".repeat(1 << 20),
        "f(".repeat(1 << 20),
        "{\"a\":".repeat(1 << 20),
    ] {
        assert_eq!(
            Reader::new().grids(&text).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}
