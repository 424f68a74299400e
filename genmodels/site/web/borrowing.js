// Taking a figure elsewhere: Copy link, Embed and Save picture; and opening a link that was copied.

import { add } from "../../figures/web/dom.js";
import { lookOf, paint } from "../../figures/web/paint.js";
import { hashFor, linkIn, settingsOf } from "./links.js";

/** @import { Shown } from "./figure.js" */
/** @import { Link } from "./links.js" */

const PICTURE_PIXELS = 2400; // across: more than a full slide on most projectors
const MARGIN_PIXELS = 30;

/** This page's figures, by name. @type {Map<string, (link: Link) => void>} */
const openers = new Map();
/** A link to a figure that is not on show yet. @type {Link | undefined} */
let awaited;

/** Words in front of the page, and perhaps some text to copy.
 * @param {string} words @param {string} [value] */
function tell(words, value) {
  const dialog = add(document.body, "dialog", "gm-dialog", { ariaLabel: words, onclose: () => dialog.remove() });
  add(dialog, "p", "", { textContent: words });
  const box = value ? add(dialog, "textarea", "", { value, readOnly: true, rows: 5, ariaLabel: "Text to copy" }) : null;
  add(dialog, "button", "", { textContent: "Close", onclick: () => dialog.close() });
  dialog.showModal();
  box?.setSelectionRange(0, box.value.length, "backward"); // so that its start is in view
}

/** Returns whether it worked. Plain http and some frames have no clipboard. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Enough for the bare page at 800 px across. In a narrower frame it scrolls. @param {Shown} figure */
function heightFor({ view, layout }) {
  const { groups, columns, presets, steps } = layout();
  const [width, height] = view.frame()?.size ?? [1, 1];
  const rows = groups.reduce((sum, { heading, controls }) => sum + controls.length + (heading ? 1 : 0), presets.length ? 1 : 0);
  const picture = Math.max((600 * height) / width, steps.length ? 400 : 0);
  return 10 * Math.ceil((picture + 26 * Math.ceil(rows / Math.min(columns, 2)) + 150) / 10);
}

/** On white, and at its own proportions, whatever the page's theme and width.
 * @param {Shown} figure @param {string} name */
function savePicture({ view, element }, name) {
  const [frame, plot, sheet] = [view.frame(), document.createElement("canvas"), document.createElement("canvas")];
  if (!frame) return;
  const [width, height] = frame.size;
  const look = { ...lookOf(element), em: 14, dark: false };
  paint(plot, frame, { x: 0, y: 0, width, height }, look, (PICTURE_PIXELS - 2 * MARGIN_PIXELS) / width);
  Object.assign(sheet, { width: PICTURE_PIXELS, height: plot.height + 2 * MARGIN_PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  Object.assign(pen, { fillStyle: "white" }).fillRect(0, 0, sheet.width, sheet.height);
  pen.drawImage(plot, MARGIN_PIXELS, MARGIN_PIXELS);
  Object.assign(document.createElement("a"), { href: sheet.toDataURL(), download: `${name}.png` }).click();
}

/** Returns the row of buttons, which is put under the figure.
 * @param {Shown} figure @param {string} name @param {(link: Link) => void} [reveal] brings the figure into view */
export function offerFigure(figure, name, reveal) {
  const { view, element, layout } = figure;
  const bar = add(element, "div", "gm-borrow", { role: "group", ariaLabel: `Borrow the figure ${name}` });
  const status = add(bar, "span", "", { role: "status" });
  const remark = Object.assign(document.createElement("p"), { className: "gm-ignored", role: "alert" });
  element.prepend(remark);
  let timer = 0;

  /** @param {string} words */
  function say(words, isLasting = false) {
    clearTimeout(timer);
    status.textContent = words;
    if (!isLasting) timer = setTimeout(() => (status.textContent = ""), 4000);
  }
  /** @param {string} label @param {() => unknown} action runs when the picture has caught up with the controls */
  function addButton(label, action) {
    let isWaiting = false;
    add(bar, "button", "", { textContent: label }).onclick = async () => {
      if (isWaiting) return;
      if (view.isWaiting()) {
        isWaiting = true;
        say("Waiting for the picture…", true);
        await view.act({ set: {} });
        isWaiting = false;
        if (status.textContent.endsWith("…")) say("");
      }
      action();
    };
  }
  /** @param {string} page */
  const addressOn = (page) => page + hashFor(name, layout(), view.frame()?.drawn.values);
  function caveat() {
    const { withheld } = view.frame()?.drawn ?? {};
    return withheld.length ? ` An address cannot hold the present value of ${withheld.join(" or ")}, so the figure will open without it.` : "";
  }

  addButton("Copy link", async () => {
    const address = addressOn(location.origin + location.pathname);
    if (!caveat() && (await copy(address))) say("The link is copied.");
    else tell(`Copy this link.${caveat()}`, address);
  });
  addButton("Embed", async () => {
    const src = addressOn(new URL(`../../figures/${encodeURIComponent(name)}.html`, import.meta.url).href).replaceAll("&", "&amp;");
    const size = `width="100%" height="${heightFor(figure)}" style="max-width: 1000px; border: 0"`;
    const snippet = `<iframe src="${src}" title="Live figure: ${name.replaceAll("_", " ")}" ${size} loading="lazy" allow="clipboard-write"></iframe>`;
    const first = (await copy(snippet)) ? "This HTML is copied." : "Copy this HTML.";
    tell(`${first} Paste it into your own page, to show the figure at its present settings.${caveat()}`, snippet);
  });
  addButton("Save picture", () => savePicture(figure, name));

  /** @param {string} words */
  function warn(words) {
    remark.textContent = `${words} `;
    add(remark, "button", "", { textContent: "Close", onclick: () => remark.replaceChildren() });
  }
  /** @param {Link} link */
  async function open(link) {
    const { settings, fault } = link;
    reveal?.(link);
    remark.replaceChildren();
    if (fault) return warn(fault);
    view.guide.setSteps(view.guide.steps); // an answer on show would be about another picture
    const { values } = view.frame()?.drawn ?? {};
    const isThere = JSON.stringify(settingsOf(layout(), values)) === JSON.stringify(settings);
    if (isThere && !view.isWaiting()) return; // so the picture need not wait for Python
    const { ignored } = await view.act({ link: settings });
    if (ignored?.length) warn(`Some of this link's settings were ignored: ${ignored.slice(0, 20).join("; ")}.`);
  }
  openers.set(name, open);
  if (awaited?.name === name) {
    open(awaited);
    awaited = undefined;
  }
  return bar;
}

/** Open the link in the address, and any that is put there later.
 * @param {(string | undefined)[]} names of this page's figures @param {string} hash */
export function followLinks(names, hash = location.hash) {
  /** @param {Link | undefined} link */
  function follow(link) {
    if (!link) return;
    if (!names.includes(link.name)) return tell(`This link is to a figure called ${link.name.slice(0, 60)}, and this page has no such figure.`);
    awaited = openers.has(link.name) ? undefined : link;
    openers.get(link.name)?.(link);
  }
  follow(linkIn(hash));
  addEventListener("hashchange", ({ newURL }) => follow(linkIn(new URL(newURL).hash)));
}
