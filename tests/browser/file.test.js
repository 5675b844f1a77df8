import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import {
  PHONE,
  SAMPLE,
  assertEveryTabFits,
  assertEveryTabIsAccessible,
  gridOf,
  isInView,
  notes,
  pageTest,
  room,
  roomsWith,
  shows,
} from "./support.js";

const ODD_NAME = `<img src=x onerror="alert(1)">&amp;.json`;
const folder = mkdtempSync(join(tmpdir(), "dungeon-"));
after(() => rmSync(folder, { recursive: true }));

function fileOf(grid, flags = [], output = "page.html") {
  return () => {
    writeFileSync(join(folder, ODD_NAME), grid);
    const args = ["explain", ODD_NAME, "--force", "-o", output, ...flags];
    execFileSync(process.env.DUNGEON, args, { cwd: folder, stdio: "pipe" });
    return pathToFileURL(join(folder, output)).href;
  };
}

pageTest(
  "the fill scrubs and steps, lighting a room and its exits",
  fileOf(SAMPLE),
  async (page) => {
    assert.deepEqual(await notes(page), ["7", "5", "2", "6", "11", "5", "1", "1", "6"]);
    assert.deepEqual(await roomsWith(page, ':not([data-route=""])'), [0, 1, 2, 5, 8]);
    await page.fill("#scrub", "4");
    await page.click("#forward");
    await shows(page, ".formula", "max(1, min(5, 1) − (−10)) = 11");
    assert.deepEqual(await notes(page), ["", "", "", "", "11", "5", "1", "1", "6"]);
    for (const [mark, index] of Object.entries({ current: 4, exit: 5, chosen: 7 })) {
      assert.deepEqual(await roomsWith(page, `[data-mark="${mark}"]`), [index]);
    }
    await page.click("#back");
    await shows(page, ".formula", "max(1, 6 − 1) = 5");
  },
);

pageTest("play starts over, pauses, and stops at the end", fileOf(SAMPLE), async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.click("#play");
  await page.clock.runFor(2500);
  await page.click("#play");
  await page.clock.runFor(2000);
  assert.equal(await page.inputValue("#scrub"), "2");
  await page.selectOption("#speed", "4");
  await page.click("#play");
  await page.clock.runFor(2500);
  await shows(page, "#fill-step", "need is the answer: 7");
  await shows(page, "#play", "Play");
});

pageTest("the keyboard works the player, the grid and the tabs", fileOf(SAMPLE), async (page) => {
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  await shows(page, ".formula", "max(1, 1 − (−5)) = 6");
  for (const key of ["Tab", "Tab", "Tab", "ArrowDown", "ArrowRight"])
    await page.keyboard.press(key);
  assert.deepEqual(await roomsWith(page, ":focus"), [4]);
  const name = "row 3, column 3: −5; needs 6; being worked out";
  assert.ok(await page.getByRole("gridcell", { name, exact: true }).isVisible());
  await page.keyboard.press("Space");
  await shows(page, "#play", "Pause");
  await page.press("#tab-fill", "ArrowLeft");
  await shows(page, '[aria-selected="true"]', "Quiz");
});

pageTest("with one less, the knight dies at the worst moment", fileOf(SAMPLE), async (page) => {
  await page.click("#tab-walk");
  await shows(page, "#walk-status", "reaches the princess with 1 left");
  assert.deepEqual(await page.locator("#chart .level").allTextContents(), [..."752561"]);
  await page.click("#walk-less");
  await shows(page, "#walk-status", "He dies at row 3, column 3");
  await page.fill("#walk-health", "3");
  assert.deepEqual(await roomsWith(page, '[data-mark="dead"]'), [1]);
  await page.fill("#walk-health", "0");
  await shows(page, "#walk-status", "must be a whole number from 1");
});

pageTest("a route from --walk opens first", fileOf(SAMPLE, ["--walk", "DDRR"]), async (page) => {
  await shows(page, "#walk-status", "He dies at row 2, column 1");
  await shows(page, "#walk-verdict", "It needs 8");
});

pageTest("the comparison shows a wrong route, or else a trap", fileOf(SAMPLE), async (page) => {
  await page.click("#tab-compare");
  await shows(page, "#method-story", "max-sum. It needs 8");
  assert.deepEqual(await roomsWith(page, ':not([data-rival=""])'), [0, 3, 6, 7, 8]);
  assert.deepEqual(await roomsWith(page, ':not([data-route=""])'), [0, 1, 2, 5, 8]);
  assert.deepEqual(await roomsWith(page, '[data-mark="lost"]'), [8]);
  await page.getByRole("radio", { name: "greedy" }).check();
  await shows(page, "#method-story", "happens to be right here");
  assert.equal(await page.locator(".trap td").count(), 9);
});

pageTest(
  "the quiz says what is wrong with a guess, and keeps score",
  fileOf("[[4,-2,-3]]"),
  async (page) => {
    await page.click("#tab-quiz");
    assert.deepEqual(await notes(page), ["", "", "?"]);
    for (const [guess, reply] of [
      ["3", "which is death"],
      ["0", "never below 1"],
      ["9", "less is enough"],
      ["4", "Right."],
      ["6", "Right."],
    ]) {
      await page.fill("#quiz-answer", guess);
      await page.keyboard.press("Enter");
      await shows(page, "#quiz-feedback", reply);
    }
    await page.click("#quiz-reveal");
    await shows(page, "#quiz-question", "the answer: 2");
    await shows(page, "#quiz-score", "1 of 3");
  },
);

pageTest("one Enter too many keeps the quiz's result", fileOf("[[-3]]"), async (page) => {
  await page.click("#tab-quiz");
  await page.fill("#quiz-answer", "4");
  await page.keyboard.type("\n\n");
  assert.match(await page.textContent("#quiz-score"), /1 of 1/);
});

pageTest("a greater need is never paler", fileOf(SAMPLE), async (page) => {
  const shades = await page.$$eval(".room .note", (all) =>
    all.map((note) => [note.textContent, getComputedStyle(note).backgroundColor]),
  );
  const red = ([, colour]) => Number(colour.match(/[\d.]+/)[0]);
  const reds = shades.sort(([a], [b]) => a - b).map(red);
  assert.deepEqual(
    reds,
    reds.toSorted((a, b) => b - a),
  );
  assert.ok(reds[0] > reds[8]);
});

pageTest("a step forward on opening begins the fill", fileOf(SAMPLE), async (page) => {
  await page.click("#forward");
  assert.deepEqual(await roomsWith(page, '[data-mark="current"]'), [8]);
});

pageTest("an answer of 1 has no worst moment", fileOf("[[5,-1]]"), async (page) => {
  await shows(page, "#fill-reason", "never falls below");
  assert.deepEqual(await roomsWith(page, '[data-mark="worst"]'), []);
});

pageTest(
  "a forward table is shown, with the two ways that the text speaks of",
  fileOf("[[-5,1,-1],[5,-4,5],[-6,-8,-4],[0,7,1],[0,4,6]]"),
  async (page) => {
    await page.click("#tab-compare");
    await page.getByRole("radio", { name: "max-sum" }).check();
    const said = [...(await page.textContent("#method-story")).matchAll(/total ([-+]?\d+)/g)];
    const values = await page.locator(".room .value").allTextContents();
    const drawn = [];
    for (const way of ["rival", "route"]) {
      const rooms = await roomsWith(page, `:not([data-${way}=""])`);
      drawn.push(rooms.reduce((sum, at) => sum + Number(values[at].replace("−", "-")), 0));
    }
    assert.deepEqual(
      drawn,
      said.map(([, total]) => Number(total)),
    );
    assert.deepEqual((await notes(page)).slice(0, 6), ["−5", "−4", "−5", "0", "−4", "1"]);
  },
);

for (const [name, grid, options] of [
  ["the sample on a phone", SAMPLE, PHONE],
  ["20×20 on a phone", gridOf(20, 20), PHONE],
  ["20×20 on a laptop", gridOf(20, 20), { viewport: { width: 1366, height: 680 } }],
]) {
  const body = async (page) => {
    await page.$eval("#player", (player) => player.scrollIntoView({ block: "end" }));
    for (const step of ["1", await page.$eval("#scrub", (scrub) => `${scrub.max - 1}`)]) {
      await page.fill("#scrub", step);
      for (const part of [".formula", '[data-mark="current"]', "#forward"]) {
        assert.ok(await isInView(page, part), `${part} at step ${step}`);
      }
    }
  };
  pageTest(`the formula is in view with its room: ${name}`, fileOf(grid), body, options);
}

pageTest("hints wait for a click, and a file name stays text", fileOf(SAMPLE), async (page) => {
  const hint = page.getByText("Only the deepest dip counts");
  assert.equal(await hint.isVisible(), false);
  await page.getByText("What makes a route good?").click();
  assert.equal(await hint.isVisible(), true);
  assert.equal(await page.textContent("#title"), ODD_NAME);
  assert.equal(await page.locator("img").count(), 0);
});

pageTest(
  "the picture is well-formed, with its title as text",
  fileOf(SAMPLE, [], "a.svg"),
  async (page) => {
    assert.equal(await page.locator("parsererror, img").count(), 0);
    assert.ok((await page.locator("text").allTextContents()).includes(ODD_NAME));
  },
);

pageTest("200×200 is a heat map with a close-up", fileOf(gridOf(200, 200)), async (page) => {
  const picture = () => page.$eval("#heatmap", (canvas) => canvas.toDataURL());
  const full = await picture();
  await page.fill("#scrub", "20000");
  assert.notEqual(await picture(), full);
  assert.deepEqual(await roomsWith(page, '[data-mark="current"]'), [20000]);
  assert.ok((await page.locator(".room").count()) < 100);
  await page.click("#heatmap", { position: { x: 3, y: 3 } });
  assert.ok(await room(page, 0).isVisible());
});

pageTest(
  "pausing a fast fill shows the room that it has reached",
  fileOf(gridOf(200, 200)),
  async (page) => {
    await page.click("#play");
    await page.waitForFunction(() => document.querySelector("#scrub").valueAsNumber > 100);
    await page.click("#play");
    const reached = 200 * 200 - Number(await page.inputValue("#scrub"));
    assert.deepEqual(await roomsWith(page, '[data-mark="current"]'), [reached]);
  },
);

const SHAPES = {
  "1×1": "[[0]]",
  "12×20": gridOf(12, 20),
  "200×200": gridOf(200, 200),
  "the lowest cells": gridOf(4, 4, () => -(2 ** 31)),
  "1×250,000": gridOf(1, 250_000, () => -(2 ** 31)),
  "250,000×1": gridOf(250_000, 1),
};
for (const [name, grid] of Object.entries(SHAPES)) {
  pageTest(`${name} fits a desktop`, fileOf(grid), assertEveryTabFits);
  pageTest(`${name} fits a phone`, fileOf(grid), assertEveryTabFits, PHONE);
}

pageTest(
  "the theme follows the system until the button is pressed",
  fileOf(SAMPLE),
  async (page) => {
    const background = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForSelector('#theme[aria-pressed="true"]');
    assert.notEqual(await background(), light);
    await page.click("#theme");
    assert.equal(await background(), light);
  },
);

pageTest("a large grid is accessible", fileOf(gridOf(40, 40)), assertEveryTabIsAccessible, PHONE);
