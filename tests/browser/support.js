// `cargo test` runs these tests, and names the binary and the browser in DUNGEON and CHROMIUM.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const SAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** A test on a fresh page. It also fails on any console error, or any request to elsewhere. */
export function pageTest(name, addressOf, body, options = {}) {
  test(name, async () => {
    const address = addressOf();
    const page = await browser.newPage({ viewport: { width: 1280, height: 1000 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      // The browser itself logs each refusal of bad input.
      const isRefusal = /status of (400|413)/.test(message.text());
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) faults.push(`request to ${request.url()}`);
    });
    try {
      await page.goto(address);
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Waits until an element's text has `wanted` in it. */
export async function shows(page, selector, wanted) {
  try {
    await page.locator(selector, { hasText: wanted }).waitFor();
  } catch {
    assert.fail(`${selector} has no "${wanted}", but: ${await page.textContent(selector)}`);
  }
}

export function isInView(page, selector) {
  return page.$eval(selector, (found) => {
    const { top, bottom } = found.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });
}

export function room(page, index) {
  return page.locator(`[data-room="${index}"]`);
}

export function roomsWith(page, selector) {
  return page.$$eval(`.room${selector}`, (cells) => cells.map((cell) => Number(cell.dataset.room)));
}

export function notes(page) {
  return page.locator(".room .note").allTextContents();
}

export function gridOf(rows, cols, cell = (at) => (((at * (at + 7)) % 1009) % 100) - 60) {
  const line = (row) => Array.from({ length: cols }, (_, col) => cell(row * cols + col));
  return JSON.stringify(Array.from({ length: rows }, (_, row) => line(row)));
}

/** Opens each tab, and checks that nothing spills out of the screen or out of its room. */
export async function assertEveryTabFits(page) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const spills = await page.$$eval("html, .room .note, .room .value", (all) =>
      all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.className),
    );
    assert.deepEqual(spills, [], await tab.textContent());
  }
}

export async function assertEveryTabIsAccessible(page) {
  await page.evaluate(axe.source);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const { violations } = await page.evaluate(() => window.axe.run());
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    assert.deepEqual(found, [], await tab.textContent());
  }
}
