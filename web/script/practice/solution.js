// One language's work: its text, what can be undone, and the file that it is kept in step with.

import { recall, remember, request } from "./server.js";

const MOST_UNDONE = 500;
/** Typing with no longer pause than this is undone as one. */
const UNDO_PAUSE_MS = 700;

export class Solution {
  language;
  /** @type {Buffer[]} */
  #history = [{ text: "", start: 0, end: 0 }];
  #at = 0;
  #typedAt = -Infinity;
  /**
   * What the file was last seen to hold, then what has been sent since and may have arrived.
   * @type {string[]}
   */
  #known = [""];
  /** @type {Promise<void> | null} */
  #syncing = null;
  #onChange;
  isLoaded = false;
  isOnDisk = false;
  /** Why the file cannot be read or saved, if it cannot. */
  trouble = "";
  /**
   * A version that lost its place, and what to say about it.
   * @type {{story: string, text: string} | null}
   */
  other = null;

  /**
   * @param {Offer} language
   * @param {() => void} onChange
   */
  constructor(language, onChange) {
    this.language = language;
    this.#onChange = onChange;
  }

  get buffer() {
    return this.#history[this.#at];
  }

  get isUnsaved() {
    return this.#known.some((text) => text !== this.buffer.text);
  }

  /**
   * @param {Buffer} buffer
   * @param {boolean} isTyped
   */
  edit(buffer, isTyped = false) {
    if (buffer.text === this.buffer.text) {
      this.#history[this.#at] = buffer;
    } else {
      const goesOn = isTyped && performance.now() - this.#typedAt < UNDO_PAUSE_MS;
      const past = this.#history.slice(0, this.#at + (goesOn ? 0 : 1));
      this.#history = [...past, buffer].slice(-MOST_UNDONE);
      this.#at = this.#history.length - 1;
      this.#typedAt = isTyped ? performance.now() : -Infinity;
    }
    this.#changed();
  }

  /**
   * Notes where the caret is, so that undoing the next edit brings it back there.
   * @param {number} start
   * @param {number} end
   */
  select(start, end) {
    if (start !== this.buffer.start || end !== start) this.#typedAt = -Infinity;
    Object.assign(this.buffer, { start, end });
  }

  /**
   * Takes another text, and keeps the present one within reach.
   * @param {string} text
   * @param {string} story
   */
  replace(text, story) {
    if (text !== this.buffer.text) this.other = { story, text: this.buffer.text };
    const caret = Math.min(this.buffer.start, text.length);
    this.edit({ text, start: caret, end: caret });
  }

  /** @param {-1 | 1} way */
  travel(way) {
    if (this.#at + way in this.#history) this.#at += way;
    this.#typedAt = -Infinity;
    this.#changed();
  }

  #changed() {
    this.#onChange();
    if (this.isUnsaved && !this.trouble) this.sync();
  }

  /** Saves what is unsaved, or else looks for a change from elsewhere. */
  sync() {
    return (this.#syncing ??= this.#exchange());
  }

  /** Waits until the text is saved, or cannot be. */
  async settle() {
    while (this.isUnsaved && !this.trouble) await this.sync();
  }

  async #exchange() {
    const [sent, hadTrouble] = [this.isUnsaved ? this.buffer.text : null, this.trouble];
    try {
      const response = await this.#send(sent);
      this.#accept(await response.json(), sent);
      this.trouble = "";
      if (hadTrouble && sent !== null) remember(this.#rescueKey, null);
    } catch (error) {
      this.trouble = /** @type {Error} */ (error).message;
      if (this.isUnsaved) remember(this.#rescueKey, this.buffer.text);
    }
    this.#syncing = null;
    this.#changed();
  }

  /** For a page that is closing, and cannot wait its turn. */
  flush() {
    if (!this.isUnsaved) return;
    if (this.trouble) remember(this.#rescueKey, this.buffer.text);
    else this.#send(this.buffer.text, { keepalive: true }).catch(() => {});
  }

  dismissOther() {
    this.other = null;
    remember(this.#rescueKey, null);
    this.#onChange();
  }

  get #rescueKey() {
    return `unsaved:${this.language.path}`;
  }

  /**
   * @param {string | null} text
   * @param {RequestInit} options
   */
  #send(text, options = {}) {
    const known = text === null ? [] : this.#known;
    if (text !== null && text !== known.at(-1))
      this.#known = [known[0], ...known.slice(1).slice(-1), text];
    return request("sync", { language: this.language.name, known, text }, options);
  }

  /**
   * @param {Synced} synced
   * @param {string | null} sent
   */
  #accept({ text, displaced }, sent) {
    const { file, starter } = this.language;
    this.isOnDisk = text !== null;
    if (!this.isLoaded) return this.#load(text ?? starter);
    if (displaced) {
      const story = `${file} held another version, which is now kept as ${displaced.name}.`;
      this.other = { story, text: displaced.text };
    }
    if (sent !== null) {
      this.#known = [sent];
    } else if (text !== null && text !== this.#known[0] && !this.isUnsaved) {
      // Had keys come meanwhile, the next save would keep a copy of this text instead.
      this.#known = [text];
      this.replace(text, `${file} was changed elsewhere, and this is the new version.`);
    }
  }

  /** @param {string} text */
  #load(text) {
    this.#history = [{ text, start: 0, end: 0 }];
    this.#known = [text];
    this.isLoaded = true;
    const rescued = recall(this.#rescueKey);
    if (rescued !== null && rescued !== text) {
      this.other = { story: "An earlier page had work that it could not save.", text: rescued };
    }
  }
}
