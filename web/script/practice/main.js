// Ties the problem, the editor, the files and the judge together.

import { buttonFor, download } from "../controls.js";
import { byId, element, part, say } from "../dom.js";
import { followTheme } from "../theme.js";
import { CodeEditor } from "./code.js";
import { lineOf, tokenLines } from "./highlight.js";
import { Judging } from "./judging.js";
import { Solution } from "./solution.js";
import { roomTiles, routeWords } from "./tiles.js";

/** How often the file is looked at for a change from elsewhere. */
const WATCH_MS = 1000;

/** @type {Setup} */
const setup = JSON.parse(part("setup").textContent);
const picker = byId("language", HTMLSelectElement);
const solutions = setup.languages.map((language) => new Solution(language, showWork));
const currentSolution = () => solutions[picker.selectedIndex];
const codeEditor = new CodeEditor(currentSolution);
const judging = new Judging(codeEditor, currentSolution);
/** What the notice was drawn for. @type {unknown} */
let noticed = null;

function showWork() {
  const solution = currentSolution();
  const { trouble, isUnsaved, isOnDisk, isLoaded, other } = solution;
  codeEditor.show();
  judging.show();
  const state = isUnsaved
    ? trouble
      ? "not saved"
      : "saving"
    : isOnDisk
      ? "saved"
      : "saved once you type";
  say("saving", isLoaded ? `· ${state}` : "");
  if (noticed === (trouble || other)) return;
  noticed = trouble || other;
  part("notice").classList.toggle("grim", Boolean(trouble));
  part("notice").replaceChildren(...noticeOf(solution));
}

/** @param {Solution} solution */
function noticeOf(solution) {
  const { trouble, other, language, isLoaded } = solution;
  if (trouble) {
    const copy = buttonFor("Download this text", () =>
      download(language.file.replace(/.*\//, ""), solution.buffer.text),
    );
    return [
      element("p", "", `Cannot ${isLoaded ? "save" : "open"} ${language.file}: ${trouble}`),
      ...(isLoaded ? [copy] : []),
    ];
  }
  if (!other) return [];
  return [
    element("p", "", other.story),
    buttonFor("Switch to the other version", () =>
      solution.replace(other.text, "This is the other version."),
    ),
    buttonFor("Dismiss", () => solution.dismissOther()),
  ];
}

function openLanguage() {
  const solution = currentSolution();
  const { language } = solution;
  history.replaceState(null, "", `#${language.name}`);
  say("file-name", language.file);
  part("file-name").title = language.path;
  say("our-title", `One row, in ${language.title}`);
  part("our-solution").replaceChildren(
    ...tokenLines(language.solution.trimEnd(), language).map(lineOf),
  );
  showWork();
  solution.sync();
}

function syncAll() {
  for (const solution of solutions) {
    if (solution.isUnsaved || (solution === currentSolution() && !document.hidden)) solution.sync();
  }
}

part("samples").append(
  ...setup.samples.map((sample, index) => {
    const answer = element("p", "", "Answer: ", element("b", "", String(sample.health[0])));
    const words = element("div", "answers", answer, element("p", "aside", routeWords(sample)));
    return element(
      "div",
      "boards",
      roomTiles(`Sample ${index + 1}`, sample.grid, sample.route),
      words,
    );
  }),
);
for (const hint of part("hints").children) {
  hint.addEventListener("toggle", () => hint.nextElementSibling?.removeAttribute("hidden"));
}

picker.append(...setup.languages.map(({ title, name }) => new Option(title, name)));
picker.value = location.hash.slice(1);
if (!picker.value) picker.value = setup.first;
picker.addEventListener("change", openLanguage);
part("start-over").addEventListener("click", () => {
  const solution = currentSolution();
  if (solution.isLoaded) solution.replace(solution.language.starter, "You have started over.");
});
document.addEventListener("keydown", (event) => {
  // It is saved already, and the browser would offer to save the page.
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) event.preventDefault();
});
setInterval(syncAll, WATCH_MS);
addEventListener("focus", syncAll);
document.addEventListener("visibilitychange", syncAll);
addEventListener("pagehide", () => solutions.forEach((solution) => solution.flush()));
addEventListener("beforeunload", (event) => {
  if (solutions.some((solution) => solution.isUnsaved && solution.trouble)) event.preventDefault();
});
followTheme();
openLanguage();
