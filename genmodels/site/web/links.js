// The part of an address that names a figure and its settings. docs/formats.md gives the format,
// and runtime/links.py checks the settings.

/** @import { Layout } from "./controls.js" */
/** @typedef {{ name: string, settings: string[][], isKnownVersion: boolean }} Link */

const VERSION = "v1";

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

/** The version comes last, since mail and chat programs drop a full stop from the end of an address.
 * @param {string} name @param {Layout} layout @param {Record<string, any>} values */
export function hashFor(name, layout, values) {
  return `#figure/${encodeURIComponent(name)}?${new URLSearchParams(settingsOf(layout, values))}/${VERSION}`;
}

/** @param {string} hash @returns {Link | undefined} */
export function linkIn(hash) {
  const [, name, query, version] = hash.match(/^#figure\/([^?/]+)\??(.*?)(?:\/(v\d+)\W*)?$/) ?? [];
  if (!name) return;
  const decoded = new URLSearchParams(`name=${name}`).get("name") ?? ""; // which, unlike decodeURI, never throws
  return { name: decoded, settings: [...new URLSearchParams(query)], isKnownVersion: (version ?? VERSION) === VERSION };
}
