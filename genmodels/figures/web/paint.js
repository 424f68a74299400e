// The canvas painter: a whole scene, at the size and in the theme of the page around it.

import { pixelsOf } from "./frame.js";
import { SWATCH, legendOf, numbersBelow, panelBoxes } from "./layout.js";
import { drawMark, drawTint } from "./marks.js";

/** @import { Box, Frame, Panel } from "./frame.js" */
/** @import { Look } from "./marks.js" */

/** The page is dark where its text is light.
 * @param {Element} element @returns {Look} */
export function lookOf(element) {
  const { color, fontSize, fontFamily } = getComputedStyle(element);
  const [red, green, blue] = (color.match(/[\d.]+/g) ?? []).map(Number);
  return { em: parseFloat(fontSize) || 13, family: fontFamily || "sans-serif", dark: red + green + blue > 384 };
}

/** Returns each panel's box.
 * @param {HTMLCanvasElement} canvas @param {Frame} frame @param {Box} room @param {Look} look
 * @param {number} [density] the canvas's pixels to one of the room's @returns {Box[]} */
export function paint(canvas, frame, room, look, density = devicePixelRatio) {
  const [width, height] = [room.width, room.height].map((length) => Math.round(length * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(width / room.width, 0, 0, height / room.height, 0, 0);
  pen.clearRect(0, 0, room.width, room.height);
  const { em } = look;
  const ink = look.dark ? "#eee" : "#1a1a1a";
  Object.assign(pen, { font: `${em}px ${look.family}`, textBaseline: "middle", fillStyle: ink, strokeStyle: ink });
  const measure = (/** @type {string} */ text) => pen.measureText(text).width;
  const legend = legendOf(frame, room.width, em, measure);
  for (const { label, marks, x, y } of legend.entries) {
    const [end, half] = [x + SWATCH * em, 0.4 * em];
    for (const mark of marks) {
      const ends = { line: [[x, y], [end, y]], points: [[(x + end) / 2, y]], text: [] };
      const corners = [[x, y - half], [end, y - half], [end, y + half], [x, y + half]];
      const width = mark.kind === "points" ? Math.min(Math.max(mark.width, 7), 12) : mark.width;
      drawMark(pen, { ...mark, width }, mark.kind === "area" ? corners : ends[mark.kind], look);
    }
    write(pen, label, end + 0.3 * em, y, "left");
  }
  const below = { ...room, y: legend.height, height: room.height - legend.height };
  const boxes = panelBoxes(frame, below, em, measure);
  frame.panels.forEach((panel, i) => drawPanel(pen, frame, panel, boxes[i], look));
  return boxes;
}

/** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {Panel} panel
 * @param {Box & { margin: number }} box @param {Look} look */
function drawPanel(pen, frame, panel, box, look) {
  if (panel.tint) drawTint(pen, frame, panel.tint, box, look);
  drawAxes(pen, panel, box, look.em);
  for (const mark of panel.marks) {
    const points = pixelsOf(frame, mark, box);
    const spill = mark.kind === "points" && points.length === 1 ? 0.6 * look.em : 0; // a handle may sit on an axis
    pen.save();
    pen.beginPath();
    pen.rect(box.x - spill, box.y - spill, box.width + 2 * spill, box.height + 2 * spill);
    pen.clip();
    drawMark(pen, mark, points, look);
    pen.restore();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Panel} panel @param {Box & { margin: number }} box @param {number} em */
function drawAxes(pen, panel, { x, y, width, height, margin }, em) {
  const [bottom, tick, thin] = [y + height, 0.3 * em, Math.max(1, em / 14)];
  if (panel.y.ticks.length) pen.fillRect(x - thin, y, thin, height);
  if (panel.x.ticks.length) pen.fillRect(x - thin, bottom, width + thin, thin);
  const widest = Math.max(...panel.x.ticks.map(([, text]) => pen.measureText(text).width));
  for (const [u, text] of thinned(panel.x.ticks, (widest + 0.4 * em) / width)) {
    pen.fillRect(x + u * width - thin / 2, bottom, thin, tick);
    write(pen, text, x + u * width, bottom + em, "center");
  }
  for (const [v, text] of thinned(panel.y.ticks, (1.35 * em) / height)) {
    pen.fillRect(x - tick, bottom - v * height - thin / 2, tick, thin);
    write(pen, text, x - 0.5 * em, bottom - v * height, "right");
  }
  write(pen, panel.title, x + width / 2, y - 0.8 * em, "center");
  write(pen, panel.x.label, x + width / 2, bottom + (numbersBelow(panel) + 0.65) * em, "center");
  pen.save();
  pen.translate(x - margin + 0.7 * em, y + height / 2);
  pen.rotate(-Math.PI / 2);
  write(pen, panel.y.label, 0, 0, "center");
  pen.restore();
}

/** Every second or third number, if they would touch. Names are never left out.
 * @param {[number, string][]} ticks @param {number} least the gap, as a fraction of the axis */
function thinned(ticks, least) {
  if (ticks.length < 4 || ticks.some(([, text]) => /[a-z]/i.test(text))) return ticks;
  const every = Math.ceil(least / Math.abs(ticks[1][0] - ticks[0][0]));
  const zero = Math.max(0, ticks.findIndex(([, text]) => text === "0"));
  return ticks.filter((_, i) => (i - zero) % every === 0);
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y
 * @param {CanvasTextAlign} align */
function write(pen, text, x, y, align) {
  pen.textAlign = align;
  pen.fillText(text, x, y);
}
