// A figure on a page: its canvas, caption and questions. The host supplies Python and the controls.
//
// Actions, which player.py carries out: { drag, from, to, gesture }, { glide, share, gesture },
// { click }, { press }, { preset } and { reset }. Each gets an id, which its frame names as `answered`.

import { add, setText } from "./dom.js";
import { unpack } from "./frame.js";
import { createGuide } from "./guide.js";
import { idealShape } from "./layout.js";
import { lookOf, paint } from "./paint.js";
import { followPointer } from "./pointer.js";
import { spoken } from "./spoken.js";

/** @import { Frame } from "./frame.js" */
/** @import { Painted } from "./pointer.js" */
/**
 * @typedef {{
 *   act: (action: Record<string, any>) => void,
 *   probe: (place: { panel: number, at: number[] }) => void,
 *   painted?: () => void
 * }} Host
 * @typedef {ReturnType<typeof createView>} View
 */

const NUMBER = /(−?\d+(?:\.\d+)?(?:e[−+-]?\d+)?%?)/;

/** @param {HTMLElement} root @param {Host} host */
export function createView(root, host) {
  root.classList.add("gm-picture", "mathjax_ignore");
  const stage = add(root, "div", "gm-stage");
  const canvas = add(stage, "canvas", "gm-frame", { role: "img" });
  const reading = add(stage, "span", "gm-reading", { hidden: true });
  const notice = add(stage, "p", "gm-notice", { role: "alert" });
  const side = add(root, "div", "gm-side");
  const guide = createGuide(side, act);
  const foot = add(side, "div", "gm-foot");
  const caption = add(foot, "p", "gm-caption", { ariaLive: "polite", ariaAtomic: "true" });
  const error = add(foot, "p", "gm-error", { role: "alert" });

  /** @type {Frame | undefined} */
  let frame;
  /** @type {Painted | undefined} */
  let painted;
  /** @type {{ panel: number, at: number[] } | null} */
  let pointed = null;
  /** @type {Map<number, (frame: Frame) => void>} */
  const waiting = new Map();
  let [room, look] = [{ x: 0, y: 0, width: 0, height: 0 }, lookOf(root)];

  /** @param {object} action @returns {Promise<Frame>} the first frame that has it */
  function act(action) {
    const id = Math.random();
    host.act({ ...action, id });
    return new Promise((drawn) => waiting.set(id, drawn));
  }
  /** @param {object} action */
  function byHand(action) {
    guide.halt();
    return act(action);
  }

  function repaint() {
    if (!frame || !room.width || !room.height) return;
    painted = { frame, boxes: paint(canvas, frame, room, look), em: look.em };
    host.painted?.();
  }
  // Measuring forces a layout, so it is done when something changes, and not for each frame.
  function measure() {
    const [before, density] = [JSON.stringify([room, look]), canvas.width / room.width];
    look = lookOf(stage);
    if (frame && stage.clientWidth) {
      const shape = idealShape(frame, stage.clientWidth, look.em);
      stage.style.setProperty("--gm-shape", `1 / ${shape}`);
      root.classList.toggle("gm-short", shape < 1);
    }
    room = { ...room, width: stage.clientWidth, height: stage.clientHeight };
    if (before !== JSON.stringify([room, look]) || Math.abs(density - devicePixelRatio) > 0.01) repaint();
  }
  const resizes = new ResizeObserver(() => setTimeout(measure));
  resizes.observe(stage);
  const themes = setInterval(measure, 500); // no event tells of a new theme

  /** @param {Frame} shown */
  function showWords(shown) {
    const parts = shown.caption.split(NUMBER);
    while (caption.children.length < parts.length) add(caption, caption.children.length % 2 ? "b" : "span", "");
    [...caption.children].forEach((holder, i) => setText(holder, parts[i] ?? ""));
    canvas.ariaLabel = `${spoken(shown)} ${shown.caption}`;
    setText(error, shown.error);
  }

  followPointer(canvas, () => painted, byHand, (place) => {
    pointed = place && !frame?.still && frame?.panels[place.panel].probe ? { panel: place.panel, at: place.at } : null;
    if (!place || !pointed) return void (reading.hidden = true);
    const [x, y] = place.pixel;
    reading.style.transform = `translate(${x}px, ${y}px) translate(${(-100 * x) / room.width}%, -150%)`;
    reading.hidden = !reading.textContent;
    host.probe(pointed);
  });

  const view = {
    guide,
    act: byHand,
    frame: () => frame,
    painted: () => painted,
    isWaiting: () => waiting.size > 0,
    /** @param {ArrayBufferView} bytes */
    show(bytes) {
      const isFirst = !frame;
      frame = unpack(bytes);
      if (frame.still) {
        root.classList.add("gm-scene");
        root.style.setProperty("--gm-width", `${frame.size[0] / 14}em`);
      }
      if (isFirst || frame.still) measure();
      repaint();
      showWords(frame);
      if (pointed) host.probe(pointed);
      if (!waiting.has(frame.answered ?? NaN)) return;
      for (const [id, drawn] of waiting) {
        drawn(frame); // the earlier ones were overtaken
        waiting.delete(id);
        if (id === frame.answered) break;
      }
    },
    /** @param {string} text */
    showReading(text) {
      setText(reading, text);
      reading.hidden = !pointed || !text;
    },
    /** Say why the picture is out of date; or, with "", that it no longer is.
     * @param {string} text */
    showNotice(text) {
      setText(notice, text);
      root.classList.toggle("gm-stale", Boolean(text));
      if (text) reading.hidden = true;
    },
    /** Paint the present scene, light, on another canvas that is already in the page.
     * @param {HTMLCanvasElement} target */
    copyTo(target) {
      const size = { x: 0, y: 0, width: target.clientWidth, height: target.clientHeight };
      if (frame) paint(target, frame, size, { ...lookOf(target), dark: false });
    },
    remove() {
      resizes.disconnect();
      clearInterval(themes);
      guide.halt();
    },
  };
  Object.assign(root, { gmView: view }); // for the deck, whose clicker plays the guide
  return view;
}
