// Asks the server, and heeds only the reply to the latest question.

/**
 * @template T
 * @typedef {{value: T} | {refusal: string} | null} Reply Null if a later question overtook it.
 */

/** @template T */
export class Channel {
  #path;
  #latest = new AbortController();

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  /** Makes the open question stale, if there is one. */
  cancel() {
    this.#latest.abort();
    this.#latest = new AbortController();
  }

  /**
   * @param {string | Blob} body
   * @param {Record<string, string>} query Empty values are left out.
   * @returns {Promise<Reply<T>>}
   */
  async ask(body, query = {}) {
    this.cancel();
    const { signal } = this.#latest;
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    let reply;
    try {
      const response = await fetch(`${this.#path}?${search}`, { method: "POST", body, signal });
      reply = response.ok ? { value: await response.json() } : { refusal: await response.text() };
    } catch {
      reply = { refusal: "error: the server does not answer; is `dungeon serve` still running?" };
    }
    return signal.aborted ? null : reply;
  }
}

/**
 * A grid as text, a row a line.
 * @param {number} rows
 * @param {number} cols
 * @param {(row: number, col: number) => number | string} cellAt
 */
export function gridText(rows, cols, cellAt) {
  /** @param {number} row */
  const line = (row) => Array.from({ length: cols }, (_, col) => cellAt(row, col)).join(", ");
  return `[${Array.from({ length: rows }, (_, row) => `[${line(row)}]`).join(",\n ")}]`;
}

/** @param {Lesson} lesson */
export function lessonText({ rows, cols, cells }) {
  return gridText(rows, cols, (row, col) => cells[row * cols + col]);
}
