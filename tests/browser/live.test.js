import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";

import {
  PHONE,
  assertEveryTabFits,
  assertEveryTabIsAccessible,
  notes,
  pageTest,
  room,
  roomsWith,
  shows,
} from "./support.js";

const server = spawn(process.env.DUNGEON, ["serve", "--port", "0"]);
after(() => server.kill());
const [url] = await once(createInterface(server.stdout), "line");

function liveTest(name, body, options) {
  pageTest(name, () => url, body, options);
}

async function typeInto(page, index, text) {
  await room(page, index).click();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Holds back the next request for a lesson. `release` lets it go. */
async function holdNextRequest(page) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route("**/page/lesson*", (route) => hold(route), { times: 1 });
  return { held, release: async () => (await held).continue() };
}

liveTest("a room is edited with the mouse or the keys", async (page) => {
  await typeInto(page, 0, "-12");
  await shows(page, "#headline", "needs 17 health");
  assert.match(await page.inputValue("#source"), /^\[\[-12, -3, 3\]/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("9\n");
  await shows(page, "#headline", "needs 13 health");
  await page.keyboard.type("-99");
  await page.keyboard.press("Escape");
  assert.equal(await room(page, 1).locator(".value").textContent(), "+9");
  assert.deepEqual(await roomsWith(page, ":focus"), [1]);
  assert.equal(await page.locator("#board input").count(), 0);
});

liveTest("leaving a room commits it, and a slow reply loses no edit", async (page) => {
  const { held, release } = await holdNextRequest(page);
  await room(page, 0).click();
  await page.keyboard.type("-12");
  await typeInto(page, 8, "-15");
  await held;
  await release();
  await shows(page, "#headline", "needs 18 health");
  assert.match(await page.inputValue("#source"), /^\[\[-12,.*-15\]\]$/s);
});

liveTest("a bad room keeps what was typed", async (page) => {
  for (const [typed, cause] of [
    ["abc", "abc"],
    ["3000000000", "3000000000"],
    ["1,2", "row 2"],
  ]) {
    await typeInto(page, 4, typed);
    await shows(page, "#edit-error", cause);
    assert.equal(await page.inputValue("#board input"), typed);
    await page.keyboard.press("Escape");
  }
  assert.equal(await page.textContent("#edit-error"), "");
  await shows(page, "#headline", "needs 7 health");
});

liveTest("bad text shows the reader's message and stays as typed", async (page) => {
  const typed = "[[1,2],\n [3,<b>]]";
  await page.fill("#source", typed);
  await shows(page, "#source-error", "line 2");
  await shows(page, "#source-error", "<b>");
  await typeInto(page, 0, "-12");
  await shows(page, "#headline", "needs 17 health");
  assert.equal(await page.inputValue("#source"), typed);
  await page.fill("#source", "a\tb\n-1\t-2\n-3\t-4");
  await shows(page, "#headline", "needs 8 health to cross this 2×2");
  await shows(page, "#notes", "Note:");
  assert.equal(await page.textContent("#source-error"), "");
});

liveTest("one of several grids is picked, and a file is opened", async (page) => {
  await page.fill("#source", "[[-1]]\n[[-20]]");
  await shows(page, "#which-label", "of 2");
  await page.fill("#which", "2");
  await page.keyboard.press("Enter");
  await shows(page, "#headline", "needs 21 health");
  const npy = "gen --rows 2 --cols 5 --min -3 --max -3 --format npy".split(" ");
  const buffer = execFileSync(process.env.DUNGEON, npy);
  await page.setInputFiles("#file", { name: "a.npy", mimeType: "application/x-npy", buffer });
  await shows(page, "#headline", "needs 19 health to cross this 2×5");
});

liveTest("resizing keeps the rooms, up to the limit", async (page) => {
  await page.fill("#cols", "4");
  await page.keyboard.press("Enter");
  await shows(page, "#headline", "3×4");
  assert.match(await page.inputValue("#source"), /^\[\[-2, -3, 3, 0\]/);
  await page.fill("#rows", "99999");
  await page.keyboard.press("Enter");
  await shows(page, "#edit-error", "solve --route");
  await page.fill("#rows", "300");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#heatmap");
  const before = await page.inputValue("#source");
  await page.click("#random");
  await page.waitForFunction((old) => document.querySelector("#source").value !== old, before);
});

liveTest("a trap is picked from the list, or opened from the comparison", async (page) => {
  await page.click("#tab-compare");
  await page.getByRole("radio", { name: "greedy" }).check();
  await page.getByRole("button", { name: "Open this trap" }).click();
  await shows(page, "#method-story", "greedy. It needs 5");
  await page.selectOption("#example", { label: "Trap for forward-dp" });
  await shows(page, "#headline", "needs 4 health");
  await page.getByRole("radio", { name: "forward-dp" }).check();
  await shows(page, "#method-story", "threw the best route away at row 2, column 3");
});

liveTest("a dragged route is scored, and scored again after an edit", async (page) => {
  await room(page, 0).hover();
  await page.mouse.down();
  for (const index of [1, 0, 3, 6, 7, 8]) await room(page, index).hover();
  await page.mouse.up();
  await shows(page, "#walk-verdict", "It needs 8");
  await shows(page, "#walk-status", "He dies at row 2, column 1");
  await page.fill("#walk-health", "8");
  assert.deepEqual(await notes(page), ["6", "", "", "1", "", "", "11", "41", "36"]);
  await typeInto(page, 3, "0");
  await shows(page, "#walk-verdict", "It needs 3, and no route needs less");
  assert.equal(await page.inputValue("#walk-route"), "your route");
});

liveTest(
  "a finger draws a route, and a tap carries it on",
  async (page) => {
    await page.click("#tab-walk");
    await page.$eval("#board", (board) => board.scrollIntoView());
    const screen = await page.context().newCDPSession(page);
    for (const [type, index] of [
      ["touchStart", 0],
      ["touchMove", 3],
      ["touchMove", 6],
    ]) {
      const { x, y, width, height } = await room(page, index).boundingBox();
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "#walk-verdict", "Carry on");
    await room(page, 8).tap();
    await shows(page, "#walk-verdict", "It needs 8");
  },
  PHONE,
);

liveTest("a route is stepped out with the keys, or typed", async (page) => {
  await room(page, 0).focus();
  for (const way of ["Right", "Left", "Down", "Right", "Right", "Down"]) {
    await page.keyboard.press(`Shift+Arrow${way}`);
  }
  await shows(page, "#walk-verdict", "It needs 22");
  await page.fill("#own-moves", "RRR");
  await page.keyboard.press("Enter");
  await shows(page, "#own-error", "move 3 of the route leaves the grid");
  assert.equal(await page.inputValue("#own-moves"), "RRR");
});

liveTest("a reply that was overtaken is ignored", async (page) => {
  const { held, release } = await holdNextRequest(page);
  await page.fill("#source", "[[-100]]");
  const stale = (await held).request();
  await page.fill("#source", "[[-200]]");
  await shows(page, "#headline", "needs 201 health");
  await release();
  await (await stale.response())?.finished();
  await page.click("#tab-walk");
  assert.match(await page.textContent("#headline"), /needs 201 health/);
  assert.equal(await page.textContent("#source-error"), "");
});

liveTest("it fits a phone", assertEveryTabFits, PHONE);
for (const colorScheme of ["light", "dark"]) {
  liveTest(`it is accessible in the ${colorScheme} theme`, assertEveryTabIsAccessible, {
    colorScheme,
  });
}
