// Draws what the judge found.

import { buttonFor } from "../controls.js";
import { element, grouped } from "../dom.js";
import { linkOf } from "../link.js";
import { needTiles, roomTiles, routeWords } from "./tiles.js";

/**
 * @typedef {object} Actions
 * @property {(place: [number, number]) => void} goTo
 * @property {(source: string) => void} useFix
 * @property {(grids: number[][][]) => void} addCases
 * @property {() => void} showSolution
 */

/** @typedef {Node | string | false | null | undefined} Maybe */

/**
 * An element with those of its children that apply, or nothing if none does.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {Maybe[]} children
 */
function some(tag, className, ...children) {
  const present = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  return present.length > 0 && element(tag, className, ...present);
}

/**
 * @param {string} summary
 * @param {Maybe[]} content
 */
function folded(summary, ...content) {
  return some("details", "", element("summary", "", summary), ...content);
}

/** @param {Fault} fault */
export function drawFault({ message, help }) {
  return element("div", "callout grim", element("b", "", message), help ?? "");
}

/**
 * @param {Judged} judged
 * @param {Actions} actions
 */
export function drawJudged(judged, actions) {
  const { report, failing, cases } = judged;
  const isAccepted = report.verdict === "AC";
  const parts = [
    heading(judged),
    report.error && element("pre", "printed grim", report.error),
    linesToLookAt(report, actions),
    failing && failingGrid(failing, report),
    failing && diagnosis(judged),
    failing && cases.length === 0 && prints(failing),
    // With no table of theirs to set it beside, the right one would give the method away.
    report.table &&
      !report.table.theirs &&
      folded(
        "Show the right table",
        element(
          "div",
          "boards",

          ...needTiles(report.table),
        ),
      ),
    report.fix && fix(report.fix, actions),
    failing && nextSteps(failing, judged, actions),
    some("ul", "cases", ...cases.map(caseLine)),
    isAccepted && cases.length > 0 && element("p", "", "Now Submit, to try the hidden cases."),
    isAccepted &&
      cases.length === 0 &&
      element("p", "small", buttonFor("Compare with our solution", actions.showSolution)),
    ...report.notes.map((note) => element("p", "aside", `Note: ${note}`)),
  ];
  return /** @type {Node[]} */ (parts.filter(Boolean));
}

/** @param {Judged} judged */
function heading({ report, title }) {
  const { verdict, passed, total, time_ms: time, memory_mib: memory } = report;
  const isAccepted = verdict === "AC";
  const facts = [
    verdict !== "CE" && `passed ${grouped(passed)} of ${grouped(total)} cases`,
    isAccepted && typeof time === "number" && `slowest ${grouped(Math.ceil(time))} ms`,
    isAccepted && typeof memory === "number" && `${grouped(Math.ceil(memory))} MiB`,
  ];
  const name = element("h2", isAccepted ? "good" : "bad", title);
  return element(
    "div",
    "verdict",
    name,
    element("span", "aside", facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Findings} report
 * @param {Actions} actions
 */
function linesToLookAt({ lines, look }, { goTo }) {
  /** @param {number} line */
  const button = (line) =>
    buttonFor(`Line ${line}`, () => goTo([line, line === look?.line ? look.from : 1]));
  return some(
    "p",
    "fields small suspects",
    ...lines.slice(0, 3).map(button),
    look && element("span", "", look.sentence),
  );
}

/**
 * @param {Tried} failing
 * @param {Findings} report
 */
function failingGrid(failing, { table, counterexample }) {
  const after = counterexample?.after?.length;
  const answers = some(
    "div",
    "answers",
    element(
      "p",
      "",
      "Expected ",
      element("b", "", String(failing.expected)),
      ", got ",
      element("b", "bad", failing.got),
    ),
    after
      ? element("p", "", `It fails after ${after === 1 ? "another grid" : `${after} other grids`}.`)
      : null,
    some("p", "", table?.finding),
    some("p", "aside", routeWords(failing)),
  );
  return some(
    "div",
    "boards",
    roomTiles(failing.name, failing.grid, failing.route, table?.room),
    ...(table?.theirs ? needTiles(table) : []),
    answers,
  );
}

/** @param {Judged} judged */
function diagnosis({ report: { mistake, explanation, hint }, repeats }) {
  const flaky =
    "It failed here once, and not when tried again. Look for chance, a clock, or memory that is read before it is set.";
  if (!repeats) return element("p", "callout", flaky);
  return (
    mistake &&
    some(
      "div",
      "callout",
      element("p", "", element("b", "", `Mistake: ${mistake}. `), explanation ?? ""),
      hint && folded("A hint", element("p", "", hint)),
    )
  );
}

/** @param {Tried} tried */
function prints({ stdout, stderr }) {
  const streams = Object.entries({ stdout, stderr }).filter(([, text]) => text.trim());
  const drawn = streams.flatMap(([name, text]) => [
    element("p", "aside", `Your ${name}`),
    Object.assign(element("pre", "printed", text), { tabIndex: 0 }),
  ]);
  return some("div", "", ...drawn);
}

/**
 * @param {NonNullable<Findings["fix"]>} found
 * @param {Actions} actions
 */
function fix({ diff, source }, { useFix }) {
  const hunks = diff.slice(Math.max(0, diff.search(/^@@/m))).trimEnd();
  /** @type {Record<string, keyof HTMLElementTagNameMap | undefined>} */
  const tags = { "+": "ins", "-": "del" };
  const lines = hunks.split("\n").map((line) => element(tags[line[0]] ?? "span", "", line));
  const use = buttonFor("Use this fix", () => useFix(source));
  return folded(
    "Show the fix",
    element("pre", "printed diff", ...lines),
    element("p", "small", use),
  );
}

/**
 * @param {Tried} failing
 * @param {Judged} judged
 * @param {Actions} actions
 */
function nextSteps({ grid }, { report, cases }, { addCases }) {
  const link = element("a", "", "Open the lesson on this grid");
  link.href = `/lesson${linkOf({ rows: grid.length, cols: grid[0].length, cells: grid.flat() })}`;
  link.target = "_blank";
  const add = () => addCases([...(report.counterexample?.after ?? []), grid]);
  return some(
    "p",
    "fields small next",
    link,
    cases.length === 0 && buttonFor("Add it to your cases", add),
  );
}

/** @param {Tried} tried */
function caseLine(tried) {
  const { name, grid, passed, expected, got } = tried;
  const text = JSON.stringify(grid);
  const line = element(
    "p",
    "",
    element("b", passed ? "good" : "bad", `${passed ? "✓" : "✕"} ${name}`),
    element("code", "", text.length <= 44 ? text : `${grid.length}×${grid[0].length} rooms`),
    element("span", "", passed ? `got ${got}` : `got ${got}, expected ${expected}`),
  );
  return some("li", "", line, prints(tried));
}
