// Colours source text. The eight languages are alike enough for one pattern with a few variants.

import { element } from "../dom.js";

const C_WORDS =
  "auto break case const continue default do else enum extern for goto if inline return sizeof static struct switch typedef union while";
const C_TYPES = "bool char double float int long short signed unsigned void size_t int64_t";
const SCRIPT_WORDS =
  "async await break case catch class const continue default delete do else export extends finally for from function if import in instanceof let new of return static super switch this throw try typeof var while yield";

/** @type {Record<string, {words: string, types: string}>} */
const VOCABULARY = {
  python: {
    words:
      "and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return self try while with yield",
    types: "bool dict float int list set str tuple",
  },
  java: {
    words:
      "break case catch class continue default do else enum extends final finally for if implements import instanceof interface new package private protected public record return static super switch this throw throws try var while",
    types: "boolean byte char double float int long short void",
  },
  cpp: {
    words: `${C_WORDS} catch class constexpr delete namespace new operator private protected public static_cast template this throw try typename using virtual`,
    types: `${C_TYPES} array map pair string unordered_map vector`,
  },
  c: { words: C_WORDS, types: C_TYPES },
  rust: {
    words:
      "as break const continue dyn else enum fn for if impl in let loop match mod move mut pub ref return self static struct trait type unsafe use where while",
    types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
  },
  javascript: { words: SCRIPT_WORDS, types: "" },
  typescript: {
    words: `${SCRIPT_WORDS} as enum implements interface private public readonly type`,
    types: "any bigint boolean number string unknown void",
  },
  go: {
    words:
      "break case chan const continue default defer else fallthrough for func go goto if import interface map package range return select struct switch type var",
    types: "bool byte error float64 int int32 int64 rune string uint",
  },
};
const CONSTANT =
  /^(true|false|True|False|None|null|nullptr|nil|undefined|Infinity|[A-Z][A-Z\d_]+)$/;

/** @param {Offer} language */
function patternOf({ name, commentMark }) {
  const quoted = String.raw`"(?:\\.|[^"\\\n])*"?`;
  // In Rust a lone quote begins a lifetime.
  const single = name === "rust" ? String.raw`'(?:\\[^']+|[^'\\\n])'` : quoted.replaceAll('"', "'");
  const long = name === "python" ? String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)` : "`[^`]*`";
  const comment = commentMark === "#" ? "#.*" : String.raw`//.*|/\*[^]*?(?:\*/|$)`;
  const parts = [
    `(?<comment>${comment})`,
    `(?<string>${long}|${quoted}|${single})`,
    String.raw`(?<keyword>#[a-z]+|@\w+)`,
    String.raw`(?<number>\d\w*(?:\.\d\w*)?)`,
    String.raw`(?<name>[\p{L}_$][\p{L}\w$]*)`,
    String.raw`\s+|[^]`,
  ];
  return new RegExp(parts.join("|"), "gu");
}

/**
 * @param {string} text
 * @param {Offer} language
 * @returns {Token[][]} Each line's tokens.
 */
export function tokenLines(text, language) {
  const { words, types } = VOCABULARY[language.name];
  const [keywords, typeNames] = [new Set(words.split(" ")), new Set(types.split(" "))];
  /** @type {(name: string, next: string) => string} */
  const kindOfName = (name, next) => {
    if (keywords.has(name)) return "keyword";
    if (CONSTANT.test(name)) return "number";
    if (typeNames.has(name) || /^[A-Z]/.test(name)) return "type";
    return next === "(" || next === "!" ? "call" : "";
  };
  /** @type {Token[][]} */
  const lines = [[]];
  for (const { 0: piece, index, groups = {} } of text.matchAll(patternOf(language))) {
    const group = Object.keys(groups).find((name) => groups[name] !== undefined) ?? "";
    const kind = group === "name" ? kindOfName(piece, text[index + piece.length]) : group;
    piece.split("\n").forEach((run, breaks) => {
      if (breaks > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.[1] === kind) last[0] += run;
      else line.push([run, kind]);
    });
  }
  return lines;
}

/** @param {Token[]} tokens */
export function lineOf(tokens) {
  const runs = tokens.map(([run, kind]) => (kind ? element("span", kind, run) : run));
  return element("div", "line", element("div", "", ...runs));
}
