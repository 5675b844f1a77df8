// What the keys of a code editor do to a text and its selection.

/**
 * @param {string} text
 * @param {number} at
 */
function lineStart(text, at) {
  return at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
}

/**
 * One level, as the text itself has it.
 * @param {string} text
 */
function indentUnit(text) {
  return /^(\t| {2,4})(?=[^\s*])/m.exec(text)?.[1] ?? "    ";
}

/**
 * Puts `before` and `after` around the caret, in the place of the text from `from` to the
 * selection's end.
 * @param {Buffer} buffer
 * @param {number} from
 * @param {string} before
 * @returns {Buffer}
 */
function splice({ text, end }, from, before, after = "") {
  const caret = from + before.length;
  return { text: text.slice(0, from) + before + after + text.slice(end), start: caret, end: caret };
}

/**
 * Changes every line that the selection touches.
 * @param {Buffer} buffer
 * @param {(lines: string[]) => string[]} change
 * @returns {Buffer}
 */
function changeLines({ text, start, end }, change) {
  const from = lineStart(text, start);
  const to = `${text}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = text.slice(from, to).split("\n");
  const changed = change(lines);
  const block = changed.join("\n");
  const staysAtMargin = start === from && start !== end;
  return {
    text: text.slice(0, from) + block + text.slice(to),
    start: staysAtMargin ? from : Math.max(from, start + changed[0].length - lines[0].length),
    end: Math.max(from, end + block.length - (to - from)),
  };
}

/**
 * @param {Buffer} buffer
 * @param {string} mark
 */
function toggleComment(buffer, mark) {
  return changeLines(buffer, (lines) => {
    const written = lines.filter((line) => line.trim());
    if (written.every((line) => line.trimStart().startsWith(mark))) {
      return lines.map((line) => line.replace(new RegExp(`${mark} ?`), ""));
    }
    const depth = written.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
    return lines.map((line) =>
      line.trim() ? `${line.slice(0, depth)}${mark} ${line.slice(depth)}` : line,
    );
  });
}

/**
 * @param {Buffer} buffer
 * @param {KeyboardEvent} event
 * @param {Offer} language
 * @returns {Buffer | null} Null if the browser's own handling will do.
 */
export function afterKey(buffer, { key, shiftKey, ctrlKey, metaKey, altKey }, language) {
  // Some keyboards type a brace with AltGr, which looks like Ctrl and Alt.
  if ((ctrlKey || metaKey) && !altKey)
    return key === "/" ? toggleComment(buffer, language.commentMark) : null;
  const { text, start, end } = buffer;
  const [from, unit] = [lineStart(text, start), indentUnit(text)];
  const before = text.slice(from, start);
  const indent = /^[ \t]*/.exec(before)?.[0] ?? "";
  const isInMargin = start === end && before !== "" && before === indent;

  if (key === "Tab" && shiftKey) {
    const level = new RegExp(`^(\t| {1,${unit.length}})`);
    return changeLines(buffer, (lines) => lines.map((line) => line.replace(level, "")));
  }
  if (key === "Tab" && start === end)
    return splice(buffer, start, unit.slice(before.length % unit.length));
  if (key === "Tab")
    return changeLines(buffer, (lines) => lines.map((line) => line && unit + line));
  if (key === "Enter") {
    const last = before.split(language.commentMark)[0].trimEnd().at(-1) ?? " ";
    const opens = "([{:".includes(last);
    const closing = opens && ["()", "[]", "{}"].includes(last + text[end]) ? `\n${indent}` : "";
    return splice(buffer, start, `\n${indent}${opens ? unit : ""}`, closing);
  }
  if (isInMargin && (key === "}" || (key === "Backspace" && !altKey))) {
    const level = before.endsWith("\t") ? 1 : before.length % unit.length || unit.length;
    return splice(buffer, Math.max(from, start - level), key === "}" ? key : "");
  }
  if (key === "Home" && !shiftKey) {
    const firstWord = from + text.slice(from).search(/[^ \t]|$/);
    const caret = start === firstWord ? from : firstWord;
    return { text, start: caret, end: caret };
  }
  return null;
}
