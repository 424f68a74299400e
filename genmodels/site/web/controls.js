// A figure's controls, as native inputs.

import { add, setText } from "../../figures/web/dom.js";

/**
 * @typedef {{
 *   name: string, label: string, low?: number, high?: number, step?: number, digits?: number,
 *   options?: string[], ordered?: boolean, is_text?: boolean
 * }} Control
 * @typedef {{
 *   groups: { heading: string, k: number | null, controls: Control[] }[], columns: number, presets: string[],
 *   steps: import("../../figures/web/guide.js").Step[]
 * }} Layout as in figures/description.py
 * @typedef {{ values: Record<string, any>, preset: string | null, disabled: string[] }} Drawn
 */

/** `update` makes the inputs agree with a frame.
 * @param {HTMLElement} parent @param {Layout} layout @param {(action: object) => void} act */
export function createControls(parent, { groups, columns, presets }, act) {
  const panel = add(parent, "div", `gm-controls gm-columns-${columns}`);
  parent.querySelector(".gm-picture")?.after(panel);
  /** @type {((drawn: Drawn) => void)[]} */
  const updates = [];
  for (const { heading, k, controls } of groups) {
    const box = add(panel, "div", heading ? `gm-group gm-class-${k}` : "gm-loose");
    if (heading) add(box, "div", "gm-heading", { textContent: heading });
    for (const control of controls) updates.push(addControl(box, control, heading, act));
  }
  if (presets.length) {
    const box = panel.querySelector(".gm-loose") ?? add(panel, "div", "gm-loose");
    const menu = addMenu(addRow(box, "preset"), presets);
    menu.onchange = () => act({ preset: menu.value });
    updates.push(({ preset }) => (menu.selectedIndex = presets.indexOf(preset ?? "")));
  }
  return { update: (/** @type {Drawn} */ drawn) => updates.forEach((update) => update(drawn)), remove: () => panel.remove() };
}

/** @param {Element} box @param {string} label */
function addRow(box, label) {
  const row = add(box, "label", "gm-row");
  add(row, "span", "", { textContent: label });
  return row;
}

/** @param {Element} row @param {string[]} names */
function addMenu(row, names) {
  const menu = add(row, "select", "");
  menu.append(...names.map((name) => new Option(name)));
  return menu;
}

/** @param {Element} box @param {Control} control @param {string} heading @param {(action: object) => void} act
 * @returns {(drawn: Drawn) => void} */
function addControl(box, { name, label, low, high, step, digits, options, ordered, is_text }, heading, act) {
  if (is_text) {
    const line = add(addRow(box, label), "input", "", { type: "text", name, autocapitalize: "off", autocomplete: "off" });
    line.oninput = () => act({ set: { [name]: line.value } });
    return ({ values, disabled }) => Object.assign(line, { disabled: disabled.includes(name) }, line.value !== values[name] && { value: values[name] });
  }
  if (!options && step === undefined) {
    const button = add(box, "button", "gm-row", { textContent: label, onclick: () => act({ press: name }) });
    return ({ disabled }) => (button.disabled = disabled.includes(name));
  }
  const row = addRow(box, label);
  if (options && !ordered) {
    const menu = Object.assign(addMenu(row, options), { name });
    menu.onchange = () => act({ set: { [name]: menu.selectedIndex } });
    return ({ values, disabled }) => Object.assign(menu, { selectedIndex: values[name], disabled: disabled.includes(name) });
  }
  const range = options ? { min: 0, max: options.length - 1 } : { min: low, max: high, step };
  const slider = add(row, "input", "", { type: "range", name, ...range, ariaLabel: `${heading} ${label}`.trim() });
  const readout = add(row, "output", "", { ariaHidden: "true" });
  const showValue = (value = slider.valueAsNumber) => {
    const text = options?.[value] ?? value.toFixed(digits).replace("-", "−");
    setText(readout, (slider.ariaValueText = text));
  };
  slider.oninput = () => {
    showValue();
    act({ set: { [name]: slider.valueAsNumber } });
  };
  return ({ values, disabled }) => {
    Object.assign(slider, { value: values[name], disabled: disabled.includes(name) });
    showValue(values[name]); // a link's may lie between the slider's steps
  };
}
