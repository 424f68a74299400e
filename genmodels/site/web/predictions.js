// What a student predicted before each figure answered, and the list of those that surprised them.

import { add } from "../../figures/web/dom.js";
import { lecture } from "./lecture.js";
import { anchorOf } from "./links.js";
import { announceWork, onWork, readRecord, writeRecord } from "./storage.js";

/** @import { Guide, Step } from "../../figures/web/guide.js" */
/** @typedef {{ page: string, question: string, answer: string, option: string, time: number }} Prediction */

/** This page's live figures, by name. @type {Map<string, Guide>} */
const figures = new Map();

/** @param {any} item */
export const isPrediction = (item) =>
  [item?.page, item?.question, item?.answer, item?.option].every((text) => typeof text === "string") && Number.isFinite(item.time);

/** Oldest first. @returns {Prediction[]} */
export function storedPredictions() {
  const made = readRecord("predictions")?.made;
  return Array.isArray(made) ? made.filter(isPrediction) : [];
}

/** Nothing is replaced, since only the earliest for each question is ever shown.
 * @param {Prediction[]} more */
export function addPredictions(more) {
  const all = [...storedPredictions(), ...more].sort((a, b) => a.time - b.time);
  const texts = new Set(all.map(({ page, question, answer, option, time }) => JSON.stringify({ page, question, answer, option, time })));
  writeRecord("predictions", { made: [...texts].map((text) => JSON.parse(text)) });
}

/** The option that was first chosen, if the step still offers it. Whether it is right is never stored.
 * @param {Step} step */
function predicted(step, everything = storedPredictions()) {
  const twins = [...figures.values()].flatMap((guide) => guide.steps).filter(({ question }) => question === step.question);
  return everything
    .filter(({ page }) => page === lecture.page || !(page in lecture.pages)) // its lecture may have been renamed
    .filter(({ question, answer }) => question === step.question && (twins.length < 2 || answer === step.answer))
    .map(({ option }) => step.options.find(({ text }) => text === option))
    .find(Boolean);
}

function surprises() {
  const everything = storedPredictions();
  return lecture.cells.flatMap(({ name }) =>
    (figures.get(name)?.steps ?? []).flatMap((step, number) => {
      const option = predicted(step, everything);
      return option && !option.isRight ? [{ name, step, number, option }] : [];
    }),
  );
}

/** After the lecture's count of exercises, or else at its very end. */
export function listSurprises() {
  const box = Object.assign(document.createElement("aside"), { className: "gm-surprises", ariaLabel: "Predictions that surprised you" });
  const progress = [...document.querySelectorAll("article .tag_gm-progress")].at(-1);
  if (progress) progress.after(box);
  else document.querySelector("article .gm-licences")?.before(box);
  let shown = "";
  onWork(() => {
    for (const guide of figures.values()) guide.refresh();
    const found = surprises();
    const state = JSON.stringify(found.map(({ name, step, option }) => [name, step, option]));
    if (state === shown) return; // or a click that focuses the window would lose its link
    shown = state;
    box.replaceChildren();
    if (!found.length) return;
    add(add(box, "p", ""), "b", "", { textContent: "Predictions that surprised you" });
    add(box, "p", "", { textContent: "These do not count as solved or unsolved. Go back to each figure, and explain its answer in your own words." });
    const list = add(box, "ul", "");
    for (const { name, step, number, option } of found) {
      const item = add(list, "li", "");
      add(item, "a", "", { href: `#${anchorOf(name)}`, textContent: step.question }).onclick = () => void figures.get(name)?.go(2 * number, true);
      add(item, "div", "", { textContent: `You predicted: ${option.text}` });
    }
  });
}

/** Have a figure keep its predictions in this browser.
 * @param {string} name @param {Guide} guide */
export function keepPredictions(name, guide) {
  figures.set(name, guide);
  guide.predictions = {
    get: predicted,
    set({ question, answer }, option) {
      addPredictions([{ page: lecture.page, question, answer, option: option.text, time: Date.now() / 1000 }]);
      announceWork();
    },
  };
  announceWork();
}
