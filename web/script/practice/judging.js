// Run, Submit and Cancel, the user's own cases, and the result that belongs to them.

/** @import { CodeEditor } from "./code.js" */
/** @import { Solution } from "./solution.js" */
import { takeCaretTo } from "../controls.js";
import { byId, part, say } from "../dom.js";
import { drawFault, drawJudged } from "./result.js";
import { readNews, recall, remember, request } from "./server.js";

/**
 * The first few lines of a file that a compiler or a crash speaks of.
 * @param {string} messages
 * @param {string} file
 */
function linesNamedIn(messages, file) {
  const places = messages.split(file).slice(1);
  const lines = places.map((rest) => Number(/^(?:[:(]|", line )(\d+)/.exec(rest)?.[1]));
  return [...new Set(lines.filter(Boolean))].slice(0, 3);
}

export class Judging {
  #cases = byId("cases", HTMLTextAreaElement);
  #editor;
  #current;
  /** @type {AbortController | null} */
  #running = null;
  #progress = "";
  /**
   * What the result on show is about.
   * @type {{solution: Solution, text: string, judged: Judged} | null}
   */
  #shown = null;

  /**
   * @param {CodeEditor} editor
   * @param {() => Solution} current
   */
  constructor(editor, current) {
    this.#editor = editor;
    this.#current = current;
    part("run").addEventListener("click", () => this.#start(false));
    part("submit").addEventListener("click", () => this.#start(true));
    part("cancel").addEventListener("click", () => this.#cancel());
    document.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.#start(event.shiftKey);
    });
    this.#cases.value = recall("cases") ?? "";
    this.#cases.addEventListener("input", () => this.#keepCases());
    part("show-cases").addEventListener("click", () => {
      this.#showCases(part("show-cases").ariaExpanded !== "true");
      this.#cases.focus();
    });
    this.#showCases(this.#cases.value.trim() !== "");
  }

  /** @param {boolean} isOpen */
  #showCases(isOpen) {
    part("own-cases").hidden = !isOpen;
    part("show-cases").ariaExpanded = String(isOpen);
  }

  #keepCases() {
    remember("cases", this.#cases.value);
    say("cases-error", "");
  }

  /** Follows a change of the code: a result marks lines only in the text that was judged. */
  show() {
    const [solution, shown] = [this.#current(), this.#shown];
    const isFresh = shown?.solution === solution && shown.text === solution.buffer.text;
    const report = isFresh ? shown.judged.report : null;
    this.#editor.mark(report?.lines ?? [], report?.look ?? null);
    part("result").hidden = shown !== null && shown.solution !== solution;
    part("cancel").hidden = !this.#running;
    part("progress").classList.toggle("busy", Boolean(this.#running));
    const standing = isFresh
      ? part("result").querySelector("h2")?.textContent
      : shown?.solution === solution
        ? "This result is for an earlier version."
        : "";
    say("progress", this.#progress || (standing ?? ""));
    // The verdict is on show already, and is repeated only for screen readers.
    part("progress").classList.toggle("unseen", isFresh && !this.#progress);
  }

  #cancel() {
    this.#running?.abort();
    this.#running = null;
    this.#progress = this.#shown ? "" : "Cancelled.";
    part("run").focus();
    this.show();
  }

  /** @param {boolean} isSubmit */
  async #start(isSubmit) {
    const solution = this.#current();
    if (!solution.isLoaded) return;
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    const { text } = solution.buffer;
    this.#shown = null;
    this.#progress = isSubmit ? "Trying the hidden cases…" : "Trying the samples…";
    part("result").replaceChildren();
    say("cases-error", "");
    this.show();
    let hasNews = false;
    /** @param {News} news */
    const onNews = (news) => {
      if (running.signal.aborted) return;
      if (news.judged) this.#draw({ solution, text, judged: news.judged });
      if (news.fault) part("result").append(drawFault(news.fault));
      if (news.casesFault) this.#blameCases(news.casesFault);
      else if (!hasNews) this.#bringIntoView();
      hasNews = true;
    };
    try {
      await solution.settle();
      const order = {
        language: solution.language.name,
        text,
        cases: isSubmit ? null : this.#cases.value,
      };
      await readNews(await request("judge", order, { signal: running.signal }), onNews);
      if (!hasNews)
        onNews({ fault: { message: "it was stopped, by another tab or with the server" } });
    } catch (error) {
      onNews({ fault: { message: /** @type {Error} */ (error).message } });
    }
    if (running.signal.aborted) return;
    this.#running = null;
    this.#progress = "";
    this.show();
  }

  #bringIntoView() {
    part("result").firstElementChild?.scrollIntoView({ block: "nearest" });
    part("outcome").scrollTop = part("result").offsetTop;
  }

  /** @param {{solution: Solution, text: string, judged: Judged}} shown */
  #draw(shown) {
    const { solution, judged } = shown;
    const { report } = judged;
    if (!report.lines.length)
      report.lines = linesNamedIn(report.error ?? "", solution.language.file);
    const opened = [...part("result").querySelectorAll("details[open] > summary")].map(
      (one) => one.textContent,
    );
    const drawn = drawJudged(judged, {
      goTo: (place) => this.#editor.goTo(place),
      useFix: (source) =>
        solution.replace(source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), "The fix is in."),
      addCases: (grids) => this.#addCases(grids),
      showSolution: () => {
        byId("editorial", HTMLDetailsElement).open = true;
        part("editorial").querySelector("summary")?.focus();
        part("editorial").scrollIntoView();
      },
    });
    part("result").replaceChildren(...drawn);
    for (const details of part("result").querySelectorAll("details")) {
      details.open = opened.includes(details.firstElementChild?.textContent ?? "");
    }
    this.#shown = shown;
    this.#progress = report.verdict === "AC" ? "" : "Looking for the line…";
    this.show();
    const line = report.lines[0];
    if (line && this.#current().buffer.text === shown.text) this.#editor.reveal(line);
  }

  /** @param {number[][][]} grids */
  #addCases(grids) {
    const [had, added] = [
      this.#cases.value.trimEnd(),
      grids.map((grid) => JSON.stringify(grid)).join("\n"),
    ];
    if (!had.includes(added)) this.#cases.value = `${had}\n${added}\n`.trimStart();
    this.#keepCases();
    this.#showCases(true);
    this.#cases.focus();
  }

  /** @param {Fault} fault */
  #blameCases({ message, help, place }) {
    // The reader's advice about flags is of no use here.
    const advice = help?.includes("--") ? "write each grid like [[0,-3],[2,-1]]" : help;
    say("cases-error", [message, advice].filter(Boolean).join("\n"));
    this.#showCases(true);
    takeCaretTo(this.#cases, place ?? [1, 1]);
  }
}
