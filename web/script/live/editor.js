// Every way to change the grid. Each ends as text for the server's reader.

import { byId, grouped, part, say } from "../dom.js";
import { Channel, gridText, lessonText } from "./client.js";

const TYPING_PAUSE_MS = 250;

export class Editor {
  #source = byId("source", HTMLTextAreaElement);
  #rows = byId("rows", HTMLInputElement);
  #cols = byId("cols", HTMLInputElement);
  #which = byId("which", HTMLInputElement);
  #file = byId("file", HTMLInputElement);
  #example = byId("example", HTMLSelectElement);
  #format = byId("format", HTMLSelectElement);
  #skipRows = byId("skip-rows", HTMLInputElement);
  #skipCols = byId("skip-cols", HTMLInputElement);
  #limits = part("editor").dataset;
  /** @type {Channel<Reading>} */
  #channel = new Channel("/page/lesson");
  #typingTimer = 0;
  #lastRoomEdit = Promise.resolve(true);
  #lesson;
  #onLesson;

  /**
   * @param {Lesson} lesson
   * @param {(lesson: Lesson) => void} onLesson
   */
  constructor(lesson, onLesson) {
    this.#lesson = lesson;
    this.#onLesson = onLesson;
    this.#source.value = lessonText(lesson);
    this.#describe();
    this.#source.addEventListener("input", () => {
      this.#forgetPending();
      this.#file.value = "";
      this.#typingTimer = setTimeout(() => this.#read(1), TYPING_PAUSE_MS);
    });
    for (const field of [this.#file, this.#format, this.#skipRows, this.#skipCols]) {
      field.addEventListener("change", () => field.reportValidity() && this.#read(1));
    }
    this.#which.addEventListener(
      "change",
      () => this.#which.reportValidity() && this.#read(this.#which.valueAsNumber),
    );
    this.#example.addEventListener(
      "change",
      () => this.#example.value && this.replace(this.#example.value),
    );
    for (const field of [this.#rows, this.#cols])
      field.addEventListener("change", () => this.#resize());
    part("random").addEventListener("click", () => {
      // Mostly demons: on an even mix, the first few rooms decide everything.
      this.replace(
        gridText(this.#lesson.rows, this.#lesson.cols, () => Math.floor(Math.random() * 16) - 9),
      );
    });
  }

  /**
   * Puts another grid in the place of whatever was typed.
   * @param {string} text
   */
  replace(text) {
    say("source-error", "");
    return this.#change(text, () => true);
  }

  /**
   * @param {number} room
   * @param {string} typed
   * @returns {Promise<boolean>} Whether the room took it.
   */
  setRoom(room, typed) {
    // Each edit builds on the one before, so none may overtake another.
    this.#lastRoomEdit = this.#lastRoomEdit.then(() => this.#sendRoom(room, typed));
    return this.#lastRoomEdit;
  }

  /**
   * @param {number} room
   * @param {string} typed
   */
  #sendRoom(room, typed) {
    const { rows, cols, cells } = this.#lesson;
    const text = gridText(rows, cols, (row, col) =>
      row * cols + col === room ? typed : cells[row * cols + col],
    );
    return this.#change(
      text,
      ({ lesson, grids }) => grids === 1 && lesson.rows === rows && lesson.cols === cols,
    );
  }

  #resize() {
    if (!this.#rows.reportValidity() || !this.#cols.reportValidity()) return;
    const [rows, cols, old] = [this.#rows.valueAsNumber, this.#cols.valueAsNumber, this.#lesson];
    const most = Number(this.#limits.mostCells);
    if (rows * cols > most)
      return say(
        "edit-error",
        this.#tooLarge(`${rows}×${cols} is more than ${grouped(most)} cells`),
      );
    const text = gridText(rows, cols, (row, col) =>
      row < old.rows && col < old.cols ? old.cells[row * old.cols + col] : 0,
    );
    this.#change(text, () => true);
  }

  /** @param {string} cause */
  #tooLarge(cause) {
    return `error: ${cause}\nhelp: ${this.#limits.limitHelp}`;
  }

  #forgetPending() {
    clearTimeout(this.#typingTimer);
    this.#channel.cancel();
  }

  /**
   * Reads the user's own file or text.
   * @param {number} grid
   */
  async #read(grid) {
    this.#forgetPending();
    const body = this.#file.files?.[0] ?? new Blob([this.#source.value]);
    const most = Number(this.#limits.mostBytes);
    if (body.size > most)
      return say("source-error", this.#tooLarge(`the input is over ${most / 2 ** 20} MiB`));
    const query = {
      grid: String(grid),
      format: this.#format.value,
      "skip-rows": this.#skipRows.value,
      "skip-cols": this.#skipCols.value,
    };
    const reply = await this.#channel.ask(body, query);
    if (!reply) return;
    say("source-error", "refusal" in reply ? reply.refusal : "");
    if ("refusal" in reply) return;
    this.#which.value = String(grid);
    this.#accept(reply.value);
    if (body instanceof File) this.#source.value = lessonText(reply.value.lesson);
  }

  /**
   * Reads text that the page wrote.
   * @param {string} text
   * @param {(reading: Reading) => boolean} isAsMeant
   */
  async #change(text, isAsMeant) {
    this.#forgetPending();
    const reply = await this.#channel.ask(text);
    if (!reply) return false;
    if ("refusal" in reply || !isAsMeant(reply.value)) {
      say(
        "edit-error",
        "refusal" in reply ? reply.refusal : "error: a room holds one whole number",
      );
      return false;
    }
    // Text that was refused is still the user's to mend.
    if (!part("source-error").textContent) {
      this.#source.value = lessonText(reply.value.lesson);
      this.#file.value = this.#format.value = this.#skipRows.value = this.#skipCols.value = "";
    }
    this.#accept(reply.value);
    return true;
  }

  /** @param {Reading} reading */
  #accept({ lesson, grids, notes }) {
    this.#lesson = lesson;
    this.#describe();
    this.#which.max = String(grids);
    part("which-field").hidden = grids === 1;
    say("which-label", `Grid, of ${grouped(grids)}`);
    say("notes", notes.map((note) => `Note: ${note}`).join("\n"));
    say("edit-error", "");
    this.#onLesson(lesson);
  }

  #describe() {
    this.#rows.value = String(this.#lesson.rows);
    this.#cols.value = String(this.#lesson.cols);
    const text = lessonText(this.#lesson).replace(/\s/g, "");
    this.#example.value =
      [...this.#example.options].find((option) => option.value === text)?.value ?? "";
  }
}
