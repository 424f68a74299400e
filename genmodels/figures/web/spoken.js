// What a picture shows, in words, for a reader who cannot see it.

import { pixelsOf } from "./frame.js";

/** @import { Axis, Frame, Mark, Panel } from "./frame.js" */
/** @typedef {Mark & { count: number, isClosed: boolean }} Counted */

/** @type {Record<string, string>} */
const DASH_WORDS = { "--": "dashed ", "-.": "dash-dotted ", ":": "dotted " };
const UNIT = { x: 0, y: 0, width: 1, height: 1 };
const MOST_WORDS = 24;
const list = new Intl.ListFormat("en-GB");

/** @param {Frame} frame @param {Mark} mark @returns {Counted} */
function counted(frame, mark) {
  const points = pixelsOf(frame, mark, UNIT);
  const firstStroke = points.includes(null) ? points.slice(0, points.indexOf(null)) : points;
  const isClosed = firstStroke.length > 3 && String(firstStroke[0]) === String(firstStroke.at(-1));
  return { ...mark, count: points.filter(Boolean).length, isClosed };
}

/** @param {Counted[]} marks */
function formsOf(marks) {
  const points = marks.reduce((sum, { kind, count }) => sum + (kind === "points" ? count : 0), 0);
  const forms = marks.map(({ kind, arrow, dashes, hatch, isClosed }) => {
    if (kind === "points") return points > 1 ? "points" : "a point";
    if (kind === "area") return hatch ? "hatching" : "shading";
    return arrow ? "an arrow" : `a ${DASH_WORDS[dashes ?? ""] ?? ""}${isClosed ? "closed curve" : "line"}`;
  });
  return list.format(new Set(forms));
}

/** @param {Axis} axis @param {string} direction */
function axisOf({ label, ticks }, direction) {
  const words = ticks.map(([, text]) => text).filter(Boolean);
  const isNamed = words.some((word) => /[a-df-z]/i.test(word)); // e may be in a number
  const range = words.length > 1 ? `marked from ${words[0]} to ${words.at(-1)}` : "";
  const parts = [label, isNamed ? words.length <= MOST_WORDS && `marked ${words.join("; ")}` : range].filter(Boolean);
  return parts.length ? `${direction}: ${parts.join(", ")}.` : "";
}

/** A mark may be empty, and there only for the legend. @param {Frame} frame @param {Panel} panel */
function contentsOf(frame, { marks, tint }) {
  const all = marks.filter(({ kind }) => kind !== "text").map((mark) => counted(frame, mark));
  const drawn = all.filter(({ kind, count }) => count > (kind === "points" ? 0 : 1));
  const labels = [...new Set(drawn.flatMap(({ label }) => label || []))];
  const named = labels.map((label) => `${label}, as ${formsOf(drawn.filter((mark) => mark.label === label))}`);
  const written = [...new Set(marks.flatMap(({ text }) => text || []))];
  return [
    ...(tint ? [tint.smooth ? "regions, shaded by class" : "an image of light and dark cells"] : []),
    ...(named.length || !drawn.length ? named : [formsOf(drawn)]),
    ...(written.length && written.length <= MOST_WORDS ? [`the words ${written.join(", ")}`] : []),
  ];
}

/** @param {Frame} frame */
export function spoken(frame) {
  const sentences = frame.panels.flatMap((panel, i, { length }) => {
    const heading = (length > 1 ? `Plot ${i + 1} of ${length}` : "A plot") + (panel.title && `, “${panel.title}”`);
    const contents = contentsOf(frame, panel);
    return [`${heading}.`, axisOf(panel.x, "Across"), axisOf(panel.y, "Up"), contents.length ? `It shows ${contents.join("; ")}.` : ""];
  });
  return sentences.filter(Boolean).join(" ");
}
