// Moving through the slides: by keys, by address, and from the speaker's window.

import { all, byId, headingOf } from "./elements.js";
import { fit, scrollOn, scrollToStep } from "./fit.js";
import { createOverview } from "./overview.js";
import { listenToSpeaker, openNotes, sendNotes } from "./speaker.js";
import { play, stepsOf } from "./steps.js";

const PATIENCE_MS = 10_000; // after which the clicker may pass a cell that is still loading

/** @param {string} text */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A focused control keeps only the keys that it has a use for.
 * @param {string} key @param {boolean} isTypingNumber */
function controlsThatUse(key, isTypingNumber) {
  if (key.startsWith("Page")) return "dialog";
  const text = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable], dialog";
  if (/^(Arrow|Home|End)/.test(key)) return `${text}, input, select, .widget-slider, [role=tablist]`;
  return key === " " || (key === "Enter" && !isTypingNumber) ? `${text}, input:not([type=range]), select, button, summary, a` : text;
}

/** @param {string} notesAddress */
export function startDeck(notesAddress) {
  const slides = all(".gm-slide");
  const overview = createOverview(slides, (index) => show(index));
  // A figure adds its steps when it arrives, so `step` may be beyond those that exist so far.
  let [current, step, typed, playing] = [0, 0, "", false];
  let heldSince = Infinity;
  /** The address that led here, which stays until the deck moves on. @type {{ place: string, hash: string } | undefined} */
  let alias;
  const place = () => `#${current + 1}${step ? `.${step}` : ""}`;
  const lastStep = () => stepsOf(slides[current]).length;
  const tellSpeaker = () => sendNotes(slides, current, Math.min(step, lastStep()), lastStep());

  /** @param {number} index */
  function show(index, atStep = 0) {
    if (index !== current || !slides[current].querySelector(".gm-loading")) [heldSince, byId("held").textContent] = [Infinity, ""];
    current = Math.max(0, Math.min(index, slides.length - 1));
    step = atStep === Infinity ? lastStep() : atStep;
    slides.forEach((slide, i) => {
      slide.classList.toggle("gm-current", i === current);
      slide.inert = i !== current;
    });
    playing = true;
    const newest = play(slides[current], step);
    playing = false;
    fit(slides[current]);
    scrollToStep(slides[current], newest);
    overview.mark(current);
    byId("number").textContent = typed ? `Go to ${typed}` : `${current + 1} / ${slides.length}`;
    if (alias?.place !== place()) alias = undefined;
    history.replaceState(null, "", alias?.hash ?? place());
    tellSpeaker();
    dispatchEvent(new Event("gm-slide"));
  }
  /** Go to the first step at which this can be seen. @param {Element} element @param {string} hash */
  function reveal(element, hash) {
    const index = slides.findIndex((slide) => slide.contains(element));
    if (index < 0) return; // it is in the speaker's notes
    const cell = /** @type {HTMLElement | null} */ (element.closest("[data-step]"));
    const opens = (/** @type {Element} */ first) => /** @type {HTMLElement} */ (first).dataset.step === cell?.dataset.step;
    show(index, 1 + stepsOf(slides[index]).findIndex(({ element: first, isFragment }) => isFragment && opens(first)));
    alias = { place: place(), hash };
    show(current, step);
  }
  /** @param {number} by */
  function move(by) {
    if (overview.isOpen()) return show(current + by);
    const next = Math.min(step, lastStep()) + by;
    if (by > 0 && scrollOn(slides[current])) return;
    if (by > 0 && stepsOf(slides[current]).slice(0, next).some(({ isLoading }) => isLoading)) {
      heldSince = Math.min(heldSince, performance.now());
      byId("held").textContent = `This slide is still loading. Wait, or press again in ${PATIENCE_MS / 1000} s to go on.`;
      if (performance.now() - heldSince < PATIENCE_MS) return;
    }
    if (next >= 0 && next <= lastStep()) show(current, next);
    else if (slides[current + by]) show(current + by, by > 0 ? 0 : Infinity);
  }
  function followLink(hash = location.hash) {
    const numbers = hash.match(/^#\/?(\d+)(?:\.(\d+))?$/);
    if (numbers) return show(Number(numbers[1]) - 1, Number(numbers[2] ?? 0));
    const name = lettersOf(new URLSearchParams(`name=${hash.slice(1)}`).get("name") ?? "");
    const target = all(".gm-prose :is(h1, h2, h3, h4, h5, h6, [id], [name])").find((element) =>
      [element.id, element.getAttribute("name"), element.textContent].some((text) => text && lettersOf(text) === name),
    );
    const index = slides.findIndex((slide) => target && slide.contains(target));
    show(index < 0 ? current : index);
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    PageDown: () => move(1),
    PageUp: () => move(-1),
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    ArrowDown: () => move(overview.isOpen() ? overview.columns : 1),
    ArrowUp: () => move(overview.isOpen() ? -overview.columns : -1),
    " ": () => move(1),
    Home: () => show(0),
    End: () => show(Infinity),
    Escape: () => overview.toggle(false),
    Enter: () => overview.toggle(false),
    o: () => overview.toggle(),
    s: () => openNotes(notesAddress),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
  /** Returns whether the deck has a use for this key.
   * @param {string} key */
  function press(key) {
    const [number, action] = [typed, keys[key.length === 1 ? key.toLowerCase() : key]];
    typed = /^\d$/.test(key) ? typed + key : "";
    if (number && key === "Enter") show(Number(number) - 1);
    else if (number || typed) show(current, step);
    action?.();
    return Boolean(action || typed);
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") target.blur?.();
    if (target.closest?.(controlsThatUse(event.key, Boolean(typed))) || !press(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation(); // a slider would take PageDown for itself
  }

  // A click on a figure's own buttons moves the clicker's place with it.
  addEventListener("gm-stop", ({ target }) => {
    const steps = stepsOf(slides[current]);
    const first = steps.findIndex(({ view, element }) => view && element.contains(/** @type {Node} */ (target)));
    if (!playing && first >= 0) show(current, first + (steps[first].view?.guide.stop ?? 0));
  });
  // Outputs arrive one by one, and a caption can grow.
  let seen = "";
  setInterval(() => {
    const slide = slides[current];
    const steps = () => `${lastStep()} ${all(".gm-loading", slide).length}`;
    const state = () => [current, steps(), innerHeight, ...[slide, ...all(".gm-side", slide)].map((e) => e.scrollHeight)].join();
    if (state() === seen) return;
    if (seen.split(",", 2).join() === [current, steps()].join()) fit(slide);
    else show(current, step);
    seen = state();
  }, 250);

  for (const slide of slides) slide.classList.toggle("gm-title", headingOf(slide)?.tagName === "H1");
  listenToSpeaker(press, tellSpeaker);
  // A button that was clicked with a pointer would otherwise take the next Space for itself.
  addEventListener("click", ({ detail, target }) => detail && /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("button, summary, a"))?.blur());
  addEventListener("keydown", onKey, true);
  // By the time this is heard, a figure's arrival may have put the old place back in the address.
  addEventListener("hashchange", ({ newURL }) => followLink(new URL(newURL).hash));
  byId("back").onclick = () => move(-1);
  byId("forward").onclick = () => move(1);
  byId("number").onclick = () => overview.toggle();
  byId("open-notes").onclick = keys.s;
  followLink();
  return { tellSpeaker, reveal };
}
