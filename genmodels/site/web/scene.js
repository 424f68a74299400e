// Still pictures, and keeping any picture in step with the cells that it plots.

import { fromBase64 } from "../../figures/web/frame.js";
import { createView } from "../../figures/web/view.js";
import { cellsAbove, preparation, sourceOf } from "./lecture.js";

/** @import { Cell } from "./lecture.js" */
/** @import { Python } from "./python.js" */

/** @param {Element} holder @param {string} frame a scene's bytes, in base 64 */
export function showScene(holder, frame) {
  holder.replaceChildren(document.createElement("div"));
  const view = createView(/** @type {HTMLElement} */ (holder.firstChild), { act() {}, probe() {} });
  return view.show(fromBase64(frame));
}

/** Calls back when the page opens, or a cell is run, with an edit above that this cell depends on.
 * @param {Cell} cell @param {Python} python @param {() => unknown} redraw */
export function followCellsAbove(cell, python, redraw, textOf = (/** @type {Cell} */ other) => other.source) {
  let drawnFrom = cellsAbove(cell).map(textOf);
  async function compare() {
    const changed = cellsAbove(cell).filter((other, i) => sourceOf(other) !== drawnFrom[i]);
    drawnFrom = cellsAbove(cell).map(sourceOf);
    const [, source, above] = preparation(cell, sourceOf(cell));
    const question = ["feeds", source, above, changed.map(({ index }) => index)];
    if (changed.length && (await python.run((call) => call(question)).catch(() => false))) redraw();
  }
  addEventListener("gm-ran", compare);
  compare();
}
