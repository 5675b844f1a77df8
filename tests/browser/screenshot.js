// Retakes docs/images/practice.png. It needs DUNGEON and CHROMIUM, as the tests do.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { pageTest, startServer } from "./support.js";

const SOLUTION = `class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        rows, cols = len(dungeon), len(dungeon[0])
        dp = [[10**9] * (cols + 1) for _ in range(rows + 1)]
        dp[rows][cols - 1] = 1
        for i in reversed(range(rows)):
            for j in reversed(range(cols)):
                onward = min(dp[i + 1][j], dp[i][j + 1])
                dp[i][j] = max(0, onward - dungeon[i][j])
        return dp[0][0]`;

const cwd = mkdtempSync(join(tmpdir(), "dungeon-"));
writeFileSync(join(cwd, "solution.py"), SOLUTION);
const { url } = await startServer(["practice", "--no-open"], { cwd });

async function photograph(page) {
  await page.waitForSelector("#code:not([readonly])");
  await page.click("#submit");
  await page.waitForSelector("[data-suspect]");
  await page.locator("#cancel").waitFor({ state: "hidden" });
  await page.screenshot({
    path: fileURLToPath(new URL("../../docs/images/practice.png", import.meta.url)),
  });
  rmSync(cwd, { recursive: true });
}

pageTest("the picture", () => url, photograph, { viewport: { width: 1366, height: 840 } });
