// One room's formula, written out with the numbers of the finished table.

import { element, grouped, plain } from "./dom.js";
import { exitsOf, roomName } from "./rooms.js";

/**
 * The exit that needs less, and the one to the right on a tie; none for the last room.
 * @param {Lesson} lesson
 * @param {number} room
 */
export function bestExit(lesson, room) {
  return exitsOf(lesson, room)
    .sort((a, b) => a.need - b.need)
    .at(0);
}

/**
 * Lights a room and its exits.
 * @param {Lesson} lesson
 * @param {number} room
 * @returns {Map<number, Mark>}
 */
export function marksAround(lesson, room) {
  /** @type {Map<number, Mark>} */
  const marks = new Map([[room, "current"]]);
  for (const exit of exitsOf(lesson, room)) marks.set(exit.room, "exit");
  return marks;
}

/**
 * @param {Lesson} lesson
 * @param {number} room
 */
export function formulaOf(lesson, room) {
  const value = lesson.cells[room];
  const chosen = bestExit(lesson, room);
  const needs = exitsOf(lesson, room).map((exit) =>
    element("span", exit.room === chosen?.room ? "chip chosen" : "chip exit", plain(exit.need)),
  );
  const exit = needs.length === 2 ? ["min(", needs[0], ", ", needs[1], ")"] : [needs[0] ?? "1"];
  const taken = value < 0 ? `(${plain(value)})` : plain(value);
  const need = element("span", "chip current", plain(lesson.needs[room]));
  return [
    element("p", "aside", `The need of ${roomName(lesson, room)}`),
    element("p", "formula", "max(1, ", ...exit, ` − ${taken}) =\u00a0`, need),
    element("p", "", inWords(lesson, room)),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {number} room
 */
function inWords(lesson, room) {
  const [value, need] = [lesson.cells[room], grouped(lesson.needs[room])];
  const exit = bestExit(lesson, room);
  const kind = exitsOf(lesson, room).length === 2 ? "best" : "only";
  const onward = exit
    ? `The ${kind} exit, ${exit.side}, needs ${grouped(exit.need)}.`
    : "This is the last room, and he must come out of it with 1.";
  if (value < 0)
    return `${onward} The demon here takes ${grouped(-value)}, so he must walk in with ${need}.`;
  if (value === 0) return `${onward} The room is empty, so he must walk in with ${need}.`;
  const outcome =
    value >= (exit?.need ?? 1)
      ? "but he has to arrive alive: he still needs"
      : "so he must walk in with";
  return `${onward} The orb here gives ${grouped(value)}, ${outcome} ${need}.`;
}
