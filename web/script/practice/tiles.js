// Small tables of rooms: a grid with its route, or a table of needs.

import { clamp, element, plain, signed } from "../dom.js";

const MOST_TILES = 10;

/**
 * @param {string} caption
 * @param {Cell[][]} rows
 * @param {(number: Cell, row: number, col: number) => HTMLElement} tileOf
 * @param {[number, number] | null} focus The room that a cropped table must show.
 */
function tiles(caption, rows, tileOf, focus = null) {
  const size = [rows.length, rows[0]?.length ?? 0];
  const [top, left] = size.map((count, axis) =>
    clamp((focus?.[axis] ?? 0) - MOST_TILES / 2, 0, count - MOST_TILES),
  );
  const lines = rows.slice(top, top + MOST_TILES).map((line, row) => {
    const numbers = line.slice(left, left + MOST_TILES);
    return element(
      "tr",
      "",
      ...numbers.map((number, col) => tileOf(number, top + row, left + col)),
    );
  });
  const isCropped = size.some((count) => count > MOST_TILES);
  const crop = isCropped ? `, from row ${top + 1}, column ${left + 1} of ${size.join("×")}` : "";
  const table = Object.assign(element("table", "", ...lines), { ariaLabel: caption });
  const figure = element("figure", "tiles", element("figcaption", "", caption + crop), table);
  // It may scroll, which takes the keyboard too.
  if (size[1] > 5) figure.tabIndex = 0;
  return figure;
}

/**
 * @param {string} caption
 * @param {number[][]} grid
 * @param {string} route
 * @param {[number, number] | null} focus
 */
export function roomTiles(caption, grid, route, focus = null) {
  /** The move out of each room of the route, by its row and column. */
  const moves = new Map();
  let [down, right] = [0, 0];
  for (const move of [...route, "end"]) {
    moves.set(`${down},${right}`, move);
    if (move === "R") right++;
    else down++;
  }
  /** @type {(value: Cell, row: number, col: number) => HTMLElement} */
  const tileOf = (value, row, col) => {
    const number = Number(value);
    const tile = element("td", number < 0 ? "demon" : number > 0 ? "orb" : "", signed(number));
    const move = moves.get(`${row},${col}`);
    if (move) Object.assign(tile, { title: "on the best route" }).dataset.move = move;
    return tile;
  };
  return tiles(caption, grid, tileOf, focus);
}

/** @param {Cell} cell */
function cellText(cell) {
  if (typeof cell !== "number") return cell?.replace("inf", "∞").replace("-", "−") ?? "·";
  // Past 2^53 only the size of a number is still true.
  return Math.abs(cell) < 2 ** 53 ? plain(cell) : cell.toExponential(1);
}

/**
 * The learner's table beside the right one, or the right one alone.
 * @param {Tables} tables
 */
export function needTiles({ name, needs, terms, theirs, room }) {
  /** @type {(isTheirs: boolean) => Parameters<typeof tiles>[2]} */
  const tileOf = (isTheirs) => (number, row, col) => {
    const differs = isTheirs && number !== null && number !== needs[row]?.[col];
    const tile = element("td", differs ? "differs" : "need", cellText(number));
    tile.classList.toggle("first", row === room?.[0] && col === room[1]);
    if (differs || number === null)
      tile.title = differs ? "differs from the right table" : "never written";
    return tile;
  };
  const right = tiles(
    theirs ? `Right (${terms})` : "The least health to walk into each room with",
    needs,
    tileOf(false),
    room,
  );
  return theirs ? [tiles(`Your ${name ?? "table"}`, theirs, tileOf(true), room), right] : [right];
}

/**
 * The best route in words, with his health along it.
 * @param {Routed} routed
 */
export function routeWords({ route, health }) {
  if (route.length > 2 * MOST_TILES) return "";
  const moves = [...route].map((move) => (move === "R" ? "right" : "down")).join(", ");
  return `${route ? `Going ${moves}` : "With no move to make"}, his health runs ${health.join(" → ")}.`;
}
