// The part of an address that names a figure and its settings. docs/formats.md gives the format,
// and runtime/links.py checks the settings.

/** @import { Layout } from "./controls.js" */
/** @typedef {{ hash: string, name: string, settings: string[][], fault: string }} Link `fault` is why no setting can be used */

const VERSION = "v1";
const CUT_SHORT = `This link does not end in /${VERSION}, so it may have been cut short. Its settings were ignored.`;
const TOO_NEW = "This link was made by a later version of the site, so its settings were ignored.";

/** @param {string} name a figure's */
export const anchorOf = (name) => `figure-${name}`;

/** An option goes by its words, so that a link outlasts a change in their order.
 * @param {Layout} layout @param {Record<string, any>} values @returns {string[][]} */
export function settingsOf(layout, values) {
  const controls = layout.groups.flatMap((group) => group.controls);
  return Object.entries(values).map(([name, value]) => {
    const control = controls.find((other) => other.name === name);
    return [name, control?.options?.[value] ?? (control?.is_text ? value : JSON.stringify(value))];
  });
}

/** The version comes last, so that a link which was cut short can be told from a whole one.
 * @param {string} name @param {Layout} layout @param {Record<string, any>} values */
export function hashFor(name, layout, values) {
  return `#figure/${encodeURIComponent(name)}?${new URLSearchParams(settingsOf(layout, values))}/${VERSION}`;
}

/** @param {string} hash @returns {Link | undefined} */
export function linkIn(hash) {
  const [, name, query, version] = hash.match(/^#figure\/([^?/]+)\??(.*?)(?:\/(v\d+)(?:[^\w=].*)?)?$/) ?? [];
  if (!name) return;
  const settings = [...new URLSearchParams(query)];
  const fault = !version && query ? CUT_SHORT : (version ?? VERSION) === VERSION ? "" : TOO_NEW;
  const decoded = new URLSearchParams(`name=${name}`).get("name") ?? ""; // which, unlike decodeURI, never throws
  return { hash, name: decoded, settings, fault };
}
