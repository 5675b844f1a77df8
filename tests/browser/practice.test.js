import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import {
  PHONE,
  assertIsAccessible,
  holdRequests,
  pageTest,
  shows,
  startServer,
  until,
} from "./support.js";

const SOUND = `def calculateMinimumHP(dungeon):
    rows, cols = len(dungeon), len(dungeon[0])
    print("<i>rows</i>", rows)
    dp = [[10**9] * (cols + 1) for _ in range(rows + 1)]
    dp[rows][cols - 1] = 1
    for i in range(rows - 1, -1, -1):
        for j in range(cols - 1, -1, -1):
            dp[i][j] = max(1, min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j])
    return dp[0][0]
`;
const SLIP = SOUND.replace("max(1,", "max(0,");
const root = mkdtempSync(join(tmpdir(), "dungeon-"));
after(() => rmSync(root, { recursive: true }));

/** A test with a folder and a server of its own. */
function practiceTest(name, files, body, { env, flags = [], ...options } = {}) {
  const cwd = mkdtempSync(join(root, "desk-"));
  const desk = {
    names: () => readdirSync(cwd).sort(),
    read: (file) => existsSync(join(cwd, file)) && readFileSync(join(cwd, file), "utf8"),
    write: (file, text) => writeFileSync(join(cwd, file), text),
    start: async (port) =>
      Object.assign(
        desk,
        await startServer(["practice", "--no-open", ...flags], { cwd, env, port }),
      ).url,
  };
  for (const [file, text] of Object.entries(files)) desk.write(file, text);
  const whenLoaded = async (page) => {
    await page.waitForSelector("#code:not([readonly])");
    await body(page, desk);
    desk.server.kill();
  };
  pageTest(name, desk.start, whenLoaded, options);
}

function press(page, name) {
  return page.getByRole("button", { name }).click();
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

practiceTest("nothing is given away until it is asked for", {}, async (page, desk) => {
  const seen = () => page.innerText("body");
  assert.match(await seen(), /Sample 1.*Answer: 7/s);
  assert.doesNotMatch(await seen(), /backward|deepest dip|Hint 2|need\[/);
  await page.getByText("Hint 1 of 3").click();
  await page.getByText("Hint 2 of 3").waitFor();
  assert.match(await seen(), /deepest dip/);
  assert.doesNotMatch(await seen(), /Hint 3/);
  await page.selectOption("#language", "go");
  await page.getByText("Show the solution").click();
  assert.match(await seen(), /Keep one row.*O\(n\).*func calculateMinimumHP/s);
  assert.deepEqual(desk.names(), []);
  await page.emulateMedia({ colorScheme: "dark" });
  await assertIsAccessible(page);
});

practiceTest(
  "the editor indents, comments, undoes and lets go",
  { "solution.c": "" },
  async (page) => {
    const text = () => page.inputValue("#code");
    await page.getByRole("textbox", { name: "code" }).focus();
    await page.keyboard.type('int f() {\nreturn 1; // "<b>"\n}');
    const typed = 'int f() {\n    return 1; // "<b>"\n}';
    assert.equal(await text(), typed);
    assert.deepEqual(await page.locator("#painted .line").allTextContents(), typed.split("\n"));
    assert.equal(await page.textContent("#painted .keyword"), "return");
    assert.equal(await page.textContent("#painted .comment"), '// "<b>"');
    // The caret lands in the word that is drawn under the pointer.
    const { x, y, height } = await page.locator("#painted .comment").boundingBox();
    await page.mouse.click(x + 1, y + height / 2);
    assert.equal(await page.$eval("#code", (box) => box.selectionStart), typed.indexOf("//"));
    await keys(page, "ControlOrMeta+a", "Tab", "ControlOrMeta+/");
    assert.equal(await text(), '    // int f() {\n    //     return 1; // "<b>"\n    // }');
    await keys(page, "ControlOrMeta+z", "Shift+Tab");
    assert.equal(await text(), typed);
    await press(page, "Start over");
    assert.match(await text(), /calculateMinimumHP/);
    await page.press("#code", "ControlOrMeta+z");
    assert.equal(await text(), typed);
    await keys(page, "Escape", "Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), "run");
  },
);

practiceTest(
  "no version of the code is ever lost",
  { "solution.py": "# one\r\n" },
  async (page, desk) => {
    const holds = (text) => until(async () => (await page.inputValue("#code")) === text);
    await page.fill("#code", "# two\n");
    await until(() => desk.read("solution.py") === "# two\r\n");
    await shows(page, "#saving", "saved");
    desk.write("solution.py", "# three\n");
    await holds("# three\n");
    await press(page, "Switch to the other version");
    await until(() => desk.read("solution.py") === "# two\n");

    // The file changes while a save is on its way.
    const release = await holdRequests(page, "**/sync*");
    await page.fill("#code", "# mine\n");
    desk.write("solution.py", "# theirs\n");
    release();
    await shows(page, "#notice", "kept as solution.py.other-1");
    assert.deepEqual(desk.names().map(desk.read), ["# mine\n", "# theirs\n"]);

    await page.selectOption("#language", "rust");
    await page.fill("#code", "// rust\n");
    await page.reload();
    await holds("// rust\n");
    await page.selectOption("#language", "python");
    await holds("# mine\n");
    assert.equal(desk.read("solution.rs"), "// rust\n");

    desk.server.kill();
    await once(desk.server, "exit");
    await shows(page, "#notice", "does not answer");
    await page.fill("#code", "# offline\n");
    await shows(page, "#saving", "not saved");
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(`${await desk.start(new URL(desk.url).port)}#python`);
    await press(page, "Switch to the other version");
    await until(() => desk.read("solution.py") === "# offline\n");
  },
);

practiceTest(
  "a failure is drawn, mended and accepted",
  { "solution.py": SLIP },
  async (page, desk) => {
    await press(page, /^Submit/);
    await shows(page, ".verdict", "Wrong Answer");
    assert.ok((await page.locator("#result [data-move]").count()) > 0);
    await shows(page, "#result .printed >> nth=0", "<i>rows</i>");
    await page.locator("#cancel").waitFor({ state: "hidden" });
    await shows(page, '[data-suspect="first"]', "max(0,");
    assert.equal(await page.locator("#result .tiles").count(), 3);
    assert.ok(await page.locator(".tiles .differs.first").isVisible());
    assert.equal(await page.locator(".diff").isVisible(), false);
    await page.getByText("Show the fix").click();
    await shows(page, ".diff ins", "max(1,");
    await assertIsAccessible(page);

    const opened = page.waitForEvent("popup");
    await page.getByRole("link", { name: "Open the lesson" }).click();
    const expected = await page.textContent("#result .answers b");
    await shows(await opened, "#headline", `needs ${expected} health`);
    await (await opened).close();

    await press(page, "Add it to your cases");
    await press(page, "Use this fix");
    await shows(page, "#progress", "an earlier version");
    await keys(page, "ControlOrMeta+Enter");
    await shows(page, ".cases", "✓ Your case 1");
    await keys(page, "ControlOrMeta+Shift+Enter");
    await shows(page, ".verdict", "Accepted");
    assert.equal(desk.read("solution.py"), SOUND);

    await page.fill("#cases", "[[1]]\n[[2,x]]");
    await press(page, /^Run/);
    await shows(page, "#cases-error", "line 2");
    assert.equal(await page.$eval("#cases:focus", (box) => box.selectionStart), 10);
  },
);

practiceTest(
  "a judging is cancelled, and the page fits a phone",
  { "solution.py": "def calculateMinimumHP(dungeon):\n    while True: pass\n" },
  async (page) => {
    await press(page, /^Submit/);
    await press(page, "Cancel");
    await shows(page, "#progress", "Cancelled");
    await page.fill(
      "#code",
      `def calculateMinimumHP(dungeon):\n    return 1 / 0  # ${"long ".repeat(40)}`,
    );
    await press(page, /^Run/);
    await shows(page, "#result", "ZeroDivisionError");
    await page.fill("#code", "def calculateMinimumHP(dungeon):\n    return 1 +* 2\n");
    await press(page, /^Run/);
    await shows(page, '[data-suspect="first"]', "1 +* 2");
    assert.ok(await page.$eval("html", (html) => html.scrollWidth <= html.clientWidth));
  },
  { ...PHONE, flags: ["--time-limit", "600"] },
);

practiceTest(
  "a missing toolchain says how to install it",
  { "solution.go": "package main\n" },
  async (page) => {
    await press(page, /^Run/);
    await shows(page, "#result", /no working Go toolchain.*install/is);
  },
  { env: { ...process.env, PATH: root } },
);
