// The backward fill. Step n has n rooms filled, and one more step draws the route.

import { element, grouped, part, say } from "../dom.js";
import { bestExit, formulaOf, marksAround } from "../formula.js";
import { follow } from "../rooms.js";

export const NEED_CAPTION = "Each room shows its own number, and under that its need.";

/** @implements {Tab} */
export class FillTab {
  name = "fill";
  #lesson;
  #trail;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    this.#trail = follow(lesson, lesson.best.moves);
  }

  /** @param {Lesson} lesson */
  load(lesson) {
    this.#lesson = lesson;
    this.#trail = follow(lesson, lesson.best.moves);
  }

  lastStep() {
    return this.#lesson.cells.length + 1;
  }

  /**
   * @param {number} step
   * @returns {Scene}
   */
  show(step) {
    const lesson = this.#lesson;
    const room = lesson.cells.length - step;
    say("fill-reason", room < 0 ? lesson.reason : "");
    if (step === 0) {
      say(
        "fill-step",
        "Nothing is known yet. Only the last room's need depends on no other, so begin there.",
      );
      return { focus: room - 1, filledFrom: room, caption: NEED_CAPTION, marks: new Map() };
    }
    if (room < 0) return this.#finished();
    part("fill-step").replaceChildren(...formulaOf(lesson, room));
    const marks = marksAround(lesson, room);
    const chosen = bestExit(lesson, room);
    if (chosen) marks.set(chosen.room, "chosen");
    return { focus: room, filledFrom: room, caption: NEED_CAPTION, marks };
  }

  /** @returns {Scene} */
  #finished() {
    const { best } = this.#lesson;
    part("fill-step").replaceChildren(
      element(
        "p",
        "",
        "The first room's need is the answer: ",
        element("b", "", grouped(best.minHealth)),
        ". The route always takes the exit that needs less.",
      ),
      element("p", "aside", "Press Play to watch the table fill, or step through it."),
    );
    const worst = this.#trail.rooms[best.worstStep ?? 0];
    return {
      focus: worst,
      filledFrom: 0,
      caption: NEED_CAPTION,
      route: this.#trail,
      marks: new Map(best.worstStep === null ? [] : [[worst, "worst"]]),
    };
  }
}
