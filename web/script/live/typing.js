// Lets a room be typed into where it stands, with the keys of a spreadsheet.

/** @import { App } from "../app.js" */
/** @import { Drafts } from "./drafts.js" */
import { clamp, element, say } from "../dom.js";
import { cellOfText } from "../link.js";
import { roomName, roomToward } from "../rooms.js";

const ROOM_RULE = "A room holds one whole number from −2,147,483,648 to 2,147,483,647";

export class RoomTyping {
  #app;
  #drafts;

  /**
   * @param {App} app
   * @param {Drafts} drafts
   */
  constructor(app, drafts) {
    this.#app = app;
    this.#drafts = drafts;
    const { board } = app.stage;
    board.table.addEventListener("keydown", (event) => {
      const [room, { key }] = [board.roomOf(event.target), event];
      if (
        room === null ||
        event.target instanceof HTMLInputElement ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      if (key === "Enter" || key === "F2") this.open(room, { keepsArrows: true });
      else if (/^[-+\d]$/.test(key)) this.open(room, { typed: key });
      else if (key === "Delete" || key === "Backspace") this.#set(room, 0);
      else return;
      event.preventDefault();
    });
    document.addEventListener("paste", (event) => {
      const room = board.roomOf(document.activeElement);
      const cell = cellOfText(event.clipboardData?.getData("text/plain") ?? "");
      if (room === null || Number.isNaN(cell) || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#set(room, cell);
    });
  }

  /**
   * @param {number} room
   * @param {{typed?: string, keepsArrows?: boolean}} how The first key, and whether the arrows move
   *   the caret until it is at an end.
   */
  open(room, { typed, keepsArrows = false } = {}) {
    const { stage, player } = this.#app;
    const input = element("input", "");
    input.ariaLabel = `Number of the room at ${roomName(this.#drafts.grid, room)}`;
    input.value = typed ?? String(this.#drafts.grid.cells[room]);
    input.addEventListener("keydown", (event) => {
      const next = this.#roomAfter(room, input, event, keepsArrows);
      if (next === null) return;
      event.preventDefault();
      if (event.key !== "Escape" && !this.#commit(room, input)) return;
      stage.board.closeInput();
      say("edit-error", "");
      stage.focusRoom(next);
    });
    // Redrawing may move the input, which takes the focus from it for a moment.
    input.addEventListener("blur", () =>
      queueMicrotask(() => {
        if (input.isConnected && document.activeElement !== input) this.#commit(room, input);
      }),
    );
    player.pause();
    say("edit-error", "");
    stage.board.openInput(room, input);
    if (typed === undefined) input.select();
  }

  /**
   * Where a key takes the cursor, if it ends the typing.
   * @param {number} room
   * @param {HTMLInputElement} input
   * @param {KeyboardEvent} event
   * @param {boolean} keepsArrows
   */
  #roomAfter(room, input, { key, shiftKey, isComposing }, keepsArrows) {
    const { grid } = this.#drafts;
    if (isComposing) return null;
    if (key === "Enter" || key === "Escape") return room;
    if (key === "Tab") return clamp(room + (shiftKey ? -1 : 1), 0, grid.cells.length - 1);
    const movesCaret =
      (key === "ArrowLeft" && input.selectionEnd !== 0) ||
      (key === "ArrowRight" && input.selectionStart !== input.value.length);
    return shiftKey || (keepsArrows && movesCaret) ? null : roomToward(grid, room, key);
  }

  /**
   * @param {number} room
   * @param {HTMLInputElement} input
   * @returns {boolean} Whether the room took it.
   */
  #commit(room, input) {
    const cell = cellOfText(input.value);
    input.ariaInvalid = String(Number.isNaN(cell));
    if (Number.isNaN(cell)) {
      say("edit-error", `${ROOM_RULE}, not “${input.value.slice(0, 40)}”. Esc cancels.`);
      return false;
    }
    this.#app.stage.board.closeInput();
    this.#set(room, cell);
    return true;
  }

  /**
   * @param {number} room
   * @param {number} cell
   */
  #set(room, cell) {
    const { grid } = this.#drafts;
    if (grid.cells[room] === cell) return;
    this.#drafts.change({ grid: { ...grid, cells: grid.cells.with(room, cell) } });
  }
}
