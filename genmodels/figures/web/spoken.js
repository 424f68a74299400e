// What a picture shows, in words, for a reader who cannot see it.

/** @import { Axis, Frame, Mark, Panel } from "./frame.js" */

/** @type {Record<string, string>} */
const LINES = { "-": "line", "--": "dashed line", "-.": "dash-dotted line", ":": "dotted line" };
const list = new Intl.ListFormat("en-GB");

/** @param {Mark} mark */
function formOf({ kind, at, arrow, dashes, hatch }) {
  if (kind === "points") return at[1] === 4 ? "a point" : "points"; // a position takes four bytes
  if (kind === "area") return hatch ? "a hatched area" : "a shaded area";
  return arrow ? "an arrow" : `a ${LINES[dashes ?? "-"]}`;
}

/** @param {Axis} axis @param {string} direction */
function axisOf({ label, ticks }, direction) {
  const words = ticks.map(([, text]) => text).filter(Boolean);
  const marked = words.length > 1 ? `from ${words[0]} to ${words.at(-1)}` : "";
  return label || marked ? `${direction}: ${[label, marked].filter(Boolean).join(", marked ")}.` : "";
}

/** @param {Panel} panel */
function contentsOf({ marks, tint }) {
  const shapes = marks.filter(({ kind, at, label }) => kind !== "text" && (at[1] || label));
  const labels = [...new Set(shapes.flatMap(({ label }) => label || []))];
  const formsOf = (/** @type {Mark[]} */ some) => list.format(new Set(some.map(formOf)));
  const named = labels.map((label) => `${label}, as ${formsOf(shapes.filter((mark) => mark.label === label))}`);
  const written = [...new Set(marks.flatMap(({ text }) => text || []))];
  return [
    ...(tint ? [tint.smooth ? "regions, shaded by class" : "a grid of shaded cells"] : []),
    ...(named.length || !shapes.length ? named : [formsOf(shapes)]),
    ...(written.length && written.length <= 12 ? [`the words ${written.join(", ")}`] : []),
  ];
}

/** @param {Frame} frame */
export function spoken({ panels }) {
  const sentences = panels.flatMap((panel, i) => {
    const heading = (panels.length > 1 ? `Plot ${i + 1} of ${panels.length}` : "A plot") + (panel.title && `, “${panel.title}”`);
    const contents = contentsOf(panel);
    return [`${heading}.`, axisOf(panel.x, "Across"), axisOf(panel.y, "Up"), contents.length ? `It shows ${contents.join("; ")}.` : ""];
  });
  return sentences.filter(Boolean).join(" ");
}
