// A grid as the end of an address: `#v1/2x3/` and then its cells, row after row, with commas.
// People keep these, so version 1 must always be read.

/** Browsers refuse addresses not much longer. */
const LONGEST_LINK = 900_000;

/**
 * @param {Grid} grid
 * @returns {string} Empty if the grid is too large.
 */
export function linkOf({ rows, cols, cells }) {
  const link = `#v1/${rows}x${cols}/${cells.join(",")}`;
  return link.length <= LONGEST_LINK ? link : "";
}

/**
 * @param {string} link
 * @returns {Grid | string} The grid, or why there is none.
 */
export function gridOfLink(link) {
  if (/^#v(?!1\/)\d+\//.test(link)) return "This link was made by a newer release of dungeon.";
  const [, rows, cols, list = ""] = /^#v1\/(\d+)x(\d+)\/(.*)$/.exec(link) ?? [];
  const cells = list.split(/,|%2C/i).map(cellOfText);
  const grid = { rows: Number(rows), cols: Number(cols), cells };
  const isWhole = cells.length === grid.rows * grid.cols && !cells.some(Number.isNaN);
  return isWhole ? grid : "This link is damaged, or was cut short.";
}

/**
 * @param {string} text
 * @returns {number} NaN unless it is a whole number that fits in 32 bits.
 */
export function cellOfText(text) {
  const digits = text.trim().replace("−", "-");
  const cell = /^[-+]?\d+(\.0*)?$/.test(digits) ? Number(digits) : NaN;
  return (cell | 0) === cell ? cell | 0 : NaN;
}
