// The questions beside a figure. Stop 0 is the first question, stop 1 its answer, and so on.

import { add, setText } from "./dom.js";
import { createOptions } from "./options.js";

/**
 * @typedef {{ letter: string, text: string, why: string, isRight: boolean }} Option
 * @typedef {{ question: string, answer: string, options: Option[] }} Step
 * @typedef {{ get: (step: Step) => Option | undefined, set: (step: Step, option: Option) => unknown }} Predictions
 * @typedef {ReturnType<typeof createGuide>} Guide
 */

const GLIDE_MS = 900;

/** @param {HTMLElement} parent @param {(action: object) => Promise<unknown>} act */
export function createGuide(parent, act) {
  const box = add(parent, "div", "gm-guide");
  const words = add(box, "div", "gm-words", { ariaLive: "polite", hidden: true });
  const [place, question] = ["place", "ask"].map((name) => add(words, "p", `gm-${name}`));
  const showOptions = createOptions(words, tap);
  const answer = add(words, "p", "gm-answer");
  const buttons = add(box, "div", "gm-buttons");
  const [reveal, back, next] = [
    add(buttons, "button", "gm-show", { textContent: "Show me" }),
    add(buttons, "button", "", { textContent: "‹", ariaLabel: "Previous question" }),
    add(buttons, "button", "", { textContent: "Next ›", ariaLabel: "Next question" }),
  ];
  add(buttons, "button", "gm-reset", { textContent: "Reset", onclick: () => (guide.halt(), guide.setSteps(guide.steps), act({ reset: true })) });
  let timer = 0;
  /** The option whose reason is being read, which need not be the prediction. @type {Option | undefined} */
  let tapped;
  /** The steps whose answers have been shown. @type {Set<Step>} */
  const seen = new Set();

  const guide = {
    /** @type {Step[]} */
    steps: [],
    stop: 0,
    /** Each step's first prediction. A host may keep them for longer. @type {Predictions} */
    predictions: new Map(),
    refresh() {
      const step = current();
      if (!step) return;
      const predicted = guide.predictions.get(step);
      showOptions(step, { isAnswered: guide.stop % 2 === 1, tapped: tapped ?? predicted, predicted });
    },
    /** @param {Step[]} steps */
    setSteps(steps) {
      Object.assign(guide, { steps, stop: 0 });
      showWords();
    },
    /** Resolves when the figure has got there.
     * @param {number} stop @param {boolean} [atOnce] @returns {Promise<unknown>} */
    go(stop, atOnce = matchMedia("(prefers-reduced-motion: reduce)").matches) {
      guide.stop = stop;
      showWords();
      guide.halt();
      const [gesture, start] = [Math.random(), performance.now()];
      return new Promise(function glide(arrived) {
        const time = atOnce ? 1 : Math.min((performance.now() - start) / GLIDE_MS, 1);
        const drawn = act({ glide: stop, share: time * time * (3 - 2 * time), gesture });
        if (time < 1) timer = setTimeout(glide, 25, arrived);
        else arrived(drawn);
      });
    },
    halt: () => clearTimeout(timer),
  };

  /** @returns {Step | undefined} */
  function current() {
    return guide.steps[Math.floor(guide.stop / 2)];
  }

  /** Only a first tap, made before the answer was shown, is a prediction.
   * @param {Option} option */
  function tap(option) {
    const step = /** @type {Step} */ (current());
    if (!seen.has(step) && !guide.predictions.get(step)) guide.predictions.set(step, option);
    tapped = option;
    guide.go(asked() + 1);
  }

  function showWords() {
    const index = Math.floor(guide.stop / 2);
    const step = current();
    for (const part of [words, reveal, back, next]) part.hidden = !step;
    if (!step) return;
    setText(place, `Question ${index + 1} of ${guide.steps.length}`);
    setText(question, step.question);
    if (guide.stop % 2) seen.add(step);
    if (guide.stop % 2 === 0 || !step.options.some((option) => option === tapped)) tapped = undefined;
    guide.refresh();
    reveal.classList.toggle("gm-skip", step.options.length > 0);
    setText(answer, guide.stop % 2 ? step.answer : "");
    answer.hidden = guide.stop % 2 === 0;
    back.disabled = index === 0;
    next.disabled = index === guide.steps.length - 1;
    box.dispatchEvent(new Event("gm-stop", { bubbles: true }));
  }

  const asked = () => guide.stop - (guide.stop % 2);
  reveal.onclick = () => guide.go(asked() + 1);
  back.onclick = () => guide.go(asked() - 2);
  next.onclick = () => guide.go(asked() + 2);
  showWords();
  return guide;
}
