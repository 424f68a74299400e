// A scene, as genmodels/figures/wire.py packs it. Positions are fractions of a panel, y upward.

/**
 * @typedef {[string, string]} Themed a colour in the light theme, and in the dark
 * @typedef {[number, number]} Span where some bytes start, and how many there are
 * @typedef {{ label: string, ticks: [number, string][] }} Axis
 * @typedef {{
 *   kind: "line" | "area" | "points" | "text", at: Span, color: Themed, width: number,
 *   label?: string, dashes?: string, arrow?: boolean, marker?: string, edge?: Themed,
 *   alpha?: number, hatch?: boolean, text?: string, drag?: boolean
 * }} Mark
 * @typedef {{ at: Span, shape: number[], colors: Themed[], strength: number, smooth: boolean }} Tint
 * @typedef {{
 *   x: Axis, y: Axis, title: string, aspect: number, probe: boolean, tint: Tint | null, marks: Mark[]
 * }} Panel
 * @typedef {{
 *   panels: Panel[], mosaic: string[], widths: number[], size: number[], still?: boolean, legend: string[], arrays: ArrayBuffer,
 *   caption: string, error: string, click: boolean, answered?: number, drawn?: any, layout?: any, ignored?: string[]
 * }} Frame
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 */

const STEPS = 8000;
const PEN_UP = -32768;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {ArrayBufferView} bytes @returns {Frame} */
export function unpack({ buffer, byteOffset, byteLength }) {
  const length = new DataView(buffer, byteOffset).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, byteOffset + 4, length));
  return { ...JSON.parse(text), arrays: buffer.slice(byteOffset + 4 + length, byteOffset + byteLength) };
}

/** A mark's points in pixels. Null lifts the pen.
 * @param {Frame} frame @param {Mark} mark @param {Box} box @returns {(number[] | null)[]} */
export function pixelsOf(frame, mark, box) {
  const steps = new Int16Array(frame.arrays, mark.at[0], mark.at[1] / 2);
  return Array.from({ length: steps.length / 2 }, (_, i) => {
    const [u, v] = [steps[2 * i], steps[2 * i + 1]];
    if (u === PEN_UP || v === PEN_UP) return null;
    return [box.x + (u / STEPS) * box.width, box.y + (1 - v / STEPS) * box.height];
  });
}
