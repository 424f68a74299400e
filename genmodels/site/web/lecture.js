// This page's code cells, as site/cells.py describes them.

/**
 * @typedef {{
 *   index: number, kind: string, source: string, exercise: string, key: string,
 *   is_on_demand: boolean, frame?: string, name: string, opening?: string, onScreen?: string,
 *   form?: string, keys?: string[][], answer?: { why: string, shown: string }, problems?: { name: string, seed: number, is_ours: boolean }[]
 * }} Cell `onScreen` is what its editor holds. A figure has a `name`, and perhaps its `opening` frame.
 * @typedef {{ keys: string[], exercises: string[] }} Outline
 * @typedef {Outline & { title: string, needs: number[] | null }} Page `needs` are the lectures that it builds on
 */

/** Only the review page has `problems`. @type {{
 *   page: string, cells: Cell[], pages: Record<string, Page>, files?: object,
 *   problems?: { name: string, page: string, above: any[] }[]
 * }} */
export const lecture = JSON.parse(document.getElementById("gm-page")?.textContent ?? "");

/** @param {Cell} cell */
export const sourceOf = (cell) => cell.onScreen ?? cell.source;

/** @param {Cell} cell */
export const cellsAbove = (cell) => lecture.cells.filter((other) => other.index < cell.index && other.kind !== "progress");

/** The request that gives Python the names that this cell expects.
 * @param {Cell} cell @param {string} source */
export function preparation(cell, source, textOf = sourceOf) {
  const above = cellsAbove(cell).map((other) => [textOf(other), other.is_on_demand, other.index, textOf(other) !== other.source]);
  return ["prepare", source, above, cell.exercise];
}

/** A cell above, in words. @param {number} index */
export function nameOf(index) {
  const cell = /** @type {Cell} */ (lecture.cells.find((other) => other.index === index));
  return cell.exercise ? `Your answer to ${cell.exercise}` : `The cell above that starts “${sourceOf(cell).trim().split("\n")[0].slice(0, 50)}”`;
}
