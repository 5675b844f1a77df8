// Places in the grid, and routes over it.

/**
 * @param {Grid} grid
 * @param {number} room
 */
export function placeOf({ cols }, room) {
  return { row: Math.floor(room / cols), col: room % cols };
}

/**
 * @param {Grid} grid
 * @param {number} room
 */
export function roomName(grid, room) {
  const { row, col } = placeOf(grid, room);
  return `row ${row + 1}, column ${col + 1}`;
}

/**
 * @param {Grid} one
 * @param {Grid} other
 */
export function isSameSize(one, other) {
  return one.rows === other.rows && one.cols === other.cols;
}

/**
 * The rooms that can follow a room, the one to the right first.
 * @param {Lesson} lesson
 * @param {number} room
 */
export function exitsOf(lesson, room) {
  const { row, col } = placeOf(lesson, room);
  const exits = [];
  if (col + 1 < lesson.cols) exits.push({ room: room + 1, side: "to the right" });
  if (row + 1 < lesson.rows) exits.push({ room: room + lesson.cols, side: "below" });
  return exits.map((exit) => ({ ...exit, need: lesson.needs[exit.room] }));
}

/**
 * @param {Lesson} lesson
 * @param {string} moves
 * @returns {Trail}
 */
export function follow({ cols, cells }, moves) {
  const trail = { moves, rooms: [0], totals: [cells[0]] };
  for (let step = 0; step < moves.length; step++) {
    const room = trail.rooms[step] + (moves[step] === "R" ? 1 : cols);
    trail.rooms.push(room);
    trail.totals.push(trail.totals[step] + cells[room]);
  }
  return trail;
}

/**
 * The step at which a trail enters a room, or -1. Only one step can reach each room.
 * @param {Lesson} lesson
 * @param {Trail | undefined} trail
 * @param {number} room
 */
export function stepInto(lesson, trail, room) {
  const { row, col } = placeOf(lesson, room);
  return trail?.rooms[row + col] === room ? row + col : -1;
}

/**
 * The number that a forward table holds for each room.
 * @param {Lesson} lesson
 * @param {Forward} forward
 */
export function forwardNumbers({ cells, cols }, { shows, lastMoves }) {
  const [totals, dips] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  cells.forEach((cell, room) => {
    const from = room - (lastMoves[room] === "R" ? 1 : cols);
    totals[room] = (totals[from] ?? 0) + cell;
    dips[room] = Math.min(dips[from] ?? 0, totals[room]);
  });
  return shows === "total" ? totals : dips;
}

/**
 * @param {Lesson} lesson
 * @returns {Scales}
 */
export function scalesOf(lesson) {
  const { cells, needs, methods } = lesson;
  // With room for a sign.
  const forwardDigits = methods.map(({ forward }) => {
    const numbers = forward ? forwardNumbers(lesson, forward) : Float64Array.of(0);
    return String(numbers.reduce((most, one) => Math.max(most, Math.abs(one)), 0)).length + 1;
  });
  const largestValue = cells.reduce((most, cell) => Math.max(most, Math.abs(cell)), 1);
  const largestNeed = needs.reduce((most, need) => Math.max(most, need), 2);
  return {
    digits: Math.max(String(largestValue).length + 1, String(largestNeed).length, ...forwardDigits),
    value: (room) =>
      Math.sign(cells[room]) * (0.25 + (0.75 * Math.abs(cells[room])) / largestValue),
    need: (room) => Math.sqrt((needs[room] - 1) / (largestNeed - 1)),
  };
}

/** @type {Record<string, [number, number] | undefined>} */
const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The room that an arrow key leads to: the same one at a wall, and null for any other key.
 * @param {Grid} grid
 * @param {number} room
 * @param {string} key
 */
export function roomToward(grid, room, key) {
  const arrow = ARROW_KEYS[key];
  if (!arrow) return null;
  const from = placeOf(grid, room);
  const [row, col] = [from.row + arrow[0], from.col + arrow[1]];
  const isInside = row >= 0 && row < grid.rows && col >= 0 && col < grid.cols;
  return isInside ? row * grid.cols + col : room;
}
