// A figure's host on the site. It is painted at once from its saved opening frame, if it has one,
// and what the reader does meanwhile waits for Python.

import { add } from "../../figures/web/dom.js";
import { fromBase64, unpack } from "../../figures/web/frame.js";
import { createView } from "../../figures/web/view.js";
import { createControls } from "./controls.js";
import { nameOf, preparation } from "./lecture.js";
import { Stopped } from "./python.js";

/** @import { View } from "../../figures/web/view.js" */
/** @import { Layout } from "./controls.js" */
/** @import { Cell } from "./lecture.js" */
/** @import { Call, Python } from "./python.js" */
/** @typedef {{ view: View, element: HTMLElement, layout: () => Layout }} Shown */

const PATIENCE_MS = 2000;
const STARTING = "Python is starting. The picture will show the new settings when it is ready.";
const BUSY = "This picture is out of date. It will catch up when Python is free.";

/** Whether a later action makes an earlier one, which has not been sent yet, pointless.
 * @param {Record<string, any>} later @param {Record<string, any>} earlier */
function overtakes(later, earlier) {
  if (later.set && earlier.set) return Object.keys(later.set).join() === Object.keys(earlier.set).join();
  return later.gesture !== undefined && later.gesture === earlier.gesture;
}

/** Resolves when the figure is live, or has said why it cannot be.
 * @param {HTMLElement} holder of the still @param {Cell} cell @param {Python} python
 * @param {(shown: Shown) => void} [onShown] called when the figure first takes its still's place */
export async function mountFigure(holder, cell, python, onShown) {
  const still = [...holder.childNodes];
  const element = Object.assign(document.createElement("div"), { className: "gm-explorer" });
  /** @type {Record<string, any>[]} */
  const unsent = [];
  /** @type {{ panel: number, at: number[] } | undefined} */
  let unread;
  /** @type {Layout} */
  let layout;
  /** @type {ReturnType<typeof createControls> | undefined} */
  let controls;
  let [generation, values, isSending, isLive] = [0, {}, false, false];

  const view = createView(add(element, "div", ""), {
    act(action) {
      if (unsent.length && overtakes(action, unsent[unsent.length - 1])) unsent.pop();
      unsent.push(action);
      if (isLive) send();
      else view.showNotice(STARTING);
    },
    probe(place) {
      unread = place;
      if (isLive) send();
    },
  });

  /** The saved layout may be out of date, if the cell or one above it has been edited since.
   * @param {Layout} wanted @param {Uint8Array} bytes */
  function lay(wanted, bytes) {
    const isFirst = !controls;
    const differs = (/** @type {keyof Layout} */ part) => isFirst || JSON.stringify(layout[part]) !== JSON.stringify(wanted[part]);
    if (isFirst) holder.replaceChildren(element);
    if (differs("groups") || differs("presets")) {
      controls?.remove();
      controls = createControls(element, wanted, view.act);
    }
    if (differs("steps")) view.guide.setSteps(wanted.steps);
    layout = wanted;
    show(bytes);
    if (isFirst) onShown?.({ view, element, layout: () => layout });
  }

  /** @param {Uint8Array} bytes */
  function show(bytes) {
    view.show(bytes);
    const drawn = view.frame()?.drawn;
    if (isLive) values = drawn.values;
    if (!unsent.some((action) => action.set)) controls?.update(drawn); // or it would pull a moving slider back
  }

  /** @param {Call} call @returns {Promise<[Layout, Uint8Array]>} */
  async function open(call) {
    await call(preparation(cell, cell.source));
    generation = python.generation;
    const opened = await call(["open", cell.index, cell.source]);
    if (opened.error) throw new Error(`This figure could not be drawn here. ${opened.error}`);
    return [opened, await call(["act", cell.index, { set: values }])]; // which outlive a restart
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    while (unsent.length || unread) {
      const slow = setTimeout(() => unsent.length && view.showNotice(BUSY), PATIENCE_MS);
      try {
        await python.run(sendNext);
        view.showNotice("");
      } catch (error) {
        [unsent.length, unread] = [0, undefined];
        view.showNotice(`This picture is frozen. ${/** @type {Error} */ (error).message} Reload the page.`);
      }
      clearTimeout(slow);
    }
    isSending = false;
  }

  /** @param {Call} call */
  async function sendNext(call) {
    if (generation !== python.generation) await open(call);
    const [action, place] = [unsent.shift(), unread];
    if (action) return show(await call(["act", cell.index, action]));
    unread = undefined;
    view.showReading(await call(["probe", cell.index, place?.panel, place?.at]));
  }

  if (cell.opening) {
    const bytes = fromBase64(cell.opening);
    lay(unpack(bytes).layout, bytes);
  }
  try {
    await python.run(async (call) => {
      lay(...(await open(call)));
      while (unsent.length) await sendNext(call); // before the other figures are opened
      [isLive, values] = [true, view.frame()?.drawn.values];
    });
    view.showNotice("");
    element.dataset.live = "true";
  } catch (error) {
    const stop = error instanceof Stopped && error.cell !== undefined && `${nameOf(error.cell)} did not end. Mend it, and reload.`;
    const lost = unsent.length ? " This picture has its opening settings." : "";
    view.remove();
    holder.replaceChildren(...still);
    add(holder, "p", "gm-advice", { textContent: (stop || /** @type {Error} */ (error).message) + lost });
  }
}
