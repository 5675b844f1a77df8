// The code editor: a see-through text area over a coloured copy of its text. So typing, selecting,
// input methods and screen readers are all the browser's own.

/** @import { Solution } from "./solution.js" */
import { offsetOf } from "../controls.js";
import { byId, element, part } from "../dom.js";
import { afterKey } from "./edits.js";
import { lineOf, tokenLines } from "./highlight.js";

export class CodeEditor {
  #box = byId("code", HTMLTextAreaElement);
  #painted = part("painted");
  #current;
  /** @type {Buffer | null} */
  #shown = null;
  /** What each painted line was made from. @type {string[]} */
  #lineKeys = [];
  #isEscaping = false;

  /** @param {() => Solution} current */
  constructor(current) {
    this.#current = current;
    const box = this.#box;
    box.addEventListener("keydown", (event) => this.#press(event));
    box.addEventListener("beforeinput", (event) => {
      current().select(box.selectionStart, box.selectionEnd);
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      current().travel(event.inputType === "historyUndo" ? -1 : 1);
    });
    box.addEventListener("input", (event) => {
      // Dictation and the like report one insertion again for each of its lines.
      if (box.value === current().buffer.text) return;
      const { inputType, data } = /** @type {InputEvent} */ (event);
      const isTyped = /^deleteContent|Composition/.test(inputType) || data?.length === 1;
      current().edit(this.#buffer, isTyped);
      this.#revealCaret();
    });
    box.addEventListener("blur", () => (this.#isEscaping = false));
    // The pane scrolls both layers. The box must not scroll by itself.
    box.addEventListener("scroll", () => box.scrollTo(0, 0));
  }

  /** @returns {Buffer} */
  get #buffer() {
    const { value: text, selectionStart: start, selectionEnd: end } = this.#box;
    return { text, start, end };
  }

  /** Follows the current solution. */
  show() {
    const { buffer, language, isLoaded } = this.#current();
    this.#box.readOnly = !isLoaded;
    if (buffer === this.#shown) return;
    this.#shown = buffer;
    const now = this.#buffer;
    if (now.text !== buffer.text) this.#box.value = buffer.text;
    if (now.text !== buffer.text || now.start !== buffer.start || now.end !== buffer.end) {
      this.#box.setSelectionRange(buffer.start, buffer.end);
    }
    this.#paint(tokenLines(buffer.text, language));
  }

  /**
   * Redraws only the lines between the first and the last that have changed.
   * @param {Token[][]} lines
   */
  #paint(lines) {
    const [old, keys] = [this.#lineKeys, lines.map((tokens) => JSON.stringify(tokens))];
    const shorter = Math.min(old.length, keys.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === keys[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === keys.at(-1 - tail)) tail++;
    const rows = [...this.#painted.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    const fresh = document.createDocumentFragment();
    for (const tokens of lines.slice(head, keys.length - tail)) fresh.append(lineOf(tokens));
    this.#painted.insertBefore(fresh, rows[old.length - tail] ?? null);
    this.#lineKeys = keys;
    part("sheet").style.setProperty("--gutter", `${Math.max(2, String(keys.length).length) + 3}ch`);
  }

  /**
   * Marks lines, the likeliest first, and a stretch within one.
   * @param {number[]} lines
   * @param {Look | null} look
   */
  mark(lines, look) {
    for (const old of this.#painted.querySelectorAll(".look")) old.remove();
    for (const old of this.#painted.querySelectorAll("[data-suspect]"))
      old.removeAttribute("data-suspect");
    lines.forEach((line, rank) =>
      this.#row(line)?.setAttribute("data-suspect", rank ? "other" : "first"),
    );
    const row = look && this.#row(look.line);
    if (!look || !row) return;
    const letters = [...row.textContent];
    const stretch = element("mark", "", letters.slice(look.from - 1, look.to - 1).join(""));
    row.append(element("span", "look", letters.slice(0, look.from - 1).join(""), stretch));
  }

  /** @param {number} line */
  #row(line) {
    return this.#painted.children.item(line - 1);
  }

  /**
   * Scrolls the pane alone, so that the page stays where it is.
   * @param {number} line
   */
  reveal(line) {
    const [row, pane] = [this.#row(line), part("pane")];
    if (row instanceof HTMLElement) pane.scrollTop = row.offsetTop - pane.clientHeight / 2;
  }

  /** @param {[number, number]} place */
  goTo(place) {
    const offset = offsetOf(this.#box.value, place);
    this.#box.setSelectionRange(offset, offset);
    this.#box.focus({ preventScroll: true });
    this.#revealCaret();
  }

  #revealCaret() {
    const lines = this.#box.value.slice(0, this.#box.selectionEnd).split("\n");
    const caret = element("span", "caret");
    const ruler = element("span", "ruler", lines[lines.length - 1], caret);
    this.#row(lines.length)?.append(ruler);
    caret.scrollIntoView({ block: "nearest", inline: "nearest" });
    ruler.remove();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const [solution, isLeaving] = [this.#current(), this.#isEscaping && key === "Tab"];
    if (key !== "Shift") this.#isEscaping = key === "Escape";
    if (isLeaving || event.isComposing || !solution.isLoaded) return;
    const command = (ctrlKey || metaKey) && !altKey && key.toLowerCase();
    if (command === "z" || command === "y") {
      solution.travel(command === "z" && !shiftKey ? -1 : 1);
    } else {
      const edited = afterKey(this.#buffer, event, solution.language);
      if (!edited) return;
      solution.select(this.#box.selectionStart, this.#box.selectionEnd);
      solution.edit(edited);
    }
    event.preventDefault();
    this.#revealCaret();
  }
}
