// Asks the server, and heeds only the reply to the latest question.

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
   * @returns {Promise<Outcome<T> | null>} Null if a later question overtook it.
   */
  async ask(body, query = {}) {
    this.cancel();
    const { signal } = this.#latest;
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    const request = { method: "POST", headers: { Accept: "application/json" }, body, signal };
    let outcome;
    try {
      const response = await fetch(`${this.#path}?${search}`, request);
      const content = await response.json();
      const mayPass = response.status >= 500;
      outcome = response.ok ? { value: content } : { fault: { ...content, mayPass } };
    } catch {
      const message = "the server does not answer; is dungeon still running?";
      outcome = { fault: { message, mayPass: true } };
    }
    return signal.aborted ? null : outcome;
  }
}
