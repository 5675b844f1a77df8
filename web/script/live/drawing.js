// The user's own route: dragged out, stepped out with the keys, or typed. The server scores it.

/** @import { App } from "../app.js" */
import { byId, part, say } from "../dom.js";
import { follow, isSameSize, placeOf, roomToward } from "../rooms.js";
import { Channel } from "./client.js";
import { gridText } from "./grids.js";

/**
 * Keeps as much of a route as can still reach a room, and goes on to it as straight as it can.
 * @param {Lesson} lesson
 * @param {string} moves
 * @param {number} room
 */
function steer(lesson, moves, room) {
  const goal = placeOf(lesson, room);
  let [down, right, kept] = [goal.row, goal.col, 0];
  for (; kept < moves.length && (moves[kept] === "R" ? right : down) > 0; kept++) {
    if (moves[kept] === "R") right--;
    else down--;
  }
  const length = right + down;
  /** @param {number} made */
  const rightsAmong = (made) => Math.round((made * right) / length);
  const onward = Array.from({ length }, (_, made) =>
    rightsAmong(made + 1) > rightsAmong(made) ? "R" : "D",
  );
  return moves.slice(0, kept) + onward.join("");
}

export class Drawing {
  #app;
  #typed = byId("own-moves", HTMLInputElement);
  /** @type {Channel<Route>} */
  #channel = new Channel("/page/walk");
  /**
   * The room last under a pressed pointer, and how to find the next.
   * @type {{room: number, roomAt: (event: PointerEvent) => number | null} | null}
   */
  #drag = null;
  /** Whether the latest press drew anything. */
  hasDragged = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { board, heatMap } = app.stage;
    this.#dragOver(board.table, (event) =>
      board.roomOf(document.elementFromPoint(event.clientX, event.clientY)),
    );
    this.#dragOver(heatMap.canvas, (event) => heatMap.roomAt(app.lesson, event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", () => this.#release());
    addEventListener("pointercancel", () => this.#release());
    board.table.addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) this.#giveUp();
    });
    part("own-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#score(this.#typed.value, true);
    });
  }

  /** Whether a route is begun and not finished. */
  get isUnderWay() {
    const { walk, tab } = this.#app;
    return tab === walk && walk.ownMoves !== undefined && !this.#isWhole(walk.ownMoves);
  }

  get wholeRoute() {
    const moves = this.#app.walk.ownMoves;
    return moves !== undefined && this.#isWhole(moves) ? moves : undefined;
  }

  /** @param {string} moves */
  #isWhole(moves) {
    return moves.length === this.#app.lesson.rows + this.#app.lesson.cols - 2;
  }

  /**
   * Changes the lesson, and keeps a finished route if it still fits.
   * @param {Lesson} lesson
   */
  carryOverTo(lesson) {
    const { lesson: old, walk } = this.#app;
    const [moves, wasShown] = [this.wholeRoute, walk.showsOwn];
    this.#channel.cancel();
    this.#app.load(lesson);
    say("own-error", "");
    if (moves !== undefined && isSameSize(old, lesson)) this.#score(moves, wasShown);
  }

  /** @param {number} room */
  extendTo(room) {
    this.#draw(room);
    this.#finish();
  }

  /**
   * @param {HTMLElement} surface
   * @param {(event: PointerEvent) => number | null} roomAt
   */
  #dragOver(surface, roomAt) {
    surface.addEventListener("pointerdown", (event) => {
      const room = roomAt(event);
      // Elsewhere, a finger on the grid is scrolling the page.
      const mayDraw = event.pointerType !== "touch" || this.#app.tab === this.#app.walk;
      const isTyping = event.target instanceof HTMLInputElement;
      this.hasDragged = false;
      this.#drag =
        room !== null && event.button === 0 && mayDraw && !isTyping ? { room, roomAt } : null;
    });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const room = this.#drag?.roomAt(event) ?? null;
    if (!this.#drag || room === null || room === this.#drag.room) return;
    if (!this.hasDragged) this.#draw(this.#drag.room);
    this.hasDragged = true;
    this.#drag.room = room;
    this.#draw(room);
  }

  #giveUp() {
    if (!this.isUnderWay && !(this.#drag && this.hasDragged)) return;
    this.#drag = null;
    this.#typed.value = "";
    this.#app.walk.dropOwn();
    this.#app.showEnd();
  }

  #release() {
    if (this.#drag && this.hasDragged) this.#finish();
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!event.shiftKey || event.target instanceof HTMLInputElement) return;
    const { lesson, walk, stage } = this.#app;
    const { rooms } = follow(lesson, walk.ownMoves ?? "");
    const ahead = roomToward(lesson, rooms[rooms.length - 1], event.key);
    if (ahead === null) return;
    event.preventDefault();
    const room = event.key === "ArrowLeft" || event.key === "ArrowUp" ? (rooms.at(-2) ?? 0) : ahead;
    this.extendTo(room);
    stage.focusRoom(room);
  }

  /** @param {number} room */
  #draw(room) {
    const { lesson, walk } = this.#app;
    this.#channel.cancel();
    this.#typed.value = steer(lesson, walk.ownMoves ?? "", room);
    say("own-error", "");
    walk.setOwn({ moves: this.#typed.value }, true);
    if (this.#app.tab !== walk) this.#app.open(walk);
    this.#app.showEnd();
  }

  #finish() {
    const moves = this.#app.walk.ownMoves ?? "";
    if (this.#isWhole(moves)) this.#score(moves, true);
  }

  /**
   * @param {string} route
   * @param {boolean} isShown
   */
  async #score(route, isShown) {
    const outcome = await this.#channel.ask(
      JSON.stringify({ grid: gridText(this.#app.lesson), route }),
    );
    if (!outcome) return;
    const { message, help } = outcome.fault ?? {};
    say("own-error", [message, help].filter(Boolean).join("\n"));
    if (!outcome.value) return part("own-error").scrollIntoView({ block: "nearest" });
    this.#app.walk.setOwn(outcome.value, isShown);
    if (this.#app.tab === this.#app.walk) this.#app.showEnd();
  }
}
