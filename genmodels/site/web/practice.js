// A problem with fresh numbers: an input and a verdict for each part, the worked solution, and Another.

import { add } from "../../figures/web/dom.js";
import { cellsAbove, lecture } from "./lecture.js";
import { addPart, write } from "./problem-part.js";
import { recordAttempt, timesTried } from "./schedule.js";
import { readRecord, writeRecord } from "./storage.js";

/** @import { Cell } from "./lecture.js" */
/** @import { Answer } from "./problem-part.js" */
/** @import { Python } from "./python.js" */
/** @typedef {{ name: string, seed: number, question: string, solution: string }} Variant its text is HTML from exercises/sheet.py */
/** @typedef {{ name: string, above: any[] }} Source `above` are the cells that define an instructor's own */
/**
 * @typedef {{
 *   variant: Variant, triedBefore: number, answers: Answer[], isRevealed?: boolean
 * }} Attempt `triedBefore` is how often the problem had been tried when these numbers were drawn
 */

const FORMAT = 2;

/** Only the first try at a variant says whether it is known, in whichever tab or visit it is made.
 * @param {Attempt} attempt */
const isUntried = ({ variant, triedBefore }) => timesTried(variant.name) === triedBefore;

/** Returns a function that asks for the next variant.
 * @param {HTMLElement} parent @param {Python} python @param {() => Source} next which problem comes next
 * @param {Attempt} [earlier] one to go on with @param {(attempt: Attempt) => void} [keep] */
export function mountPractice(parent, python, next, earlier, keep) {
  const card = add(parent, "div", "gm-practice");
  const question = add(card, "div", "gm-asked", { ariaLive: "polite" });
  const rows = add(card, "div", "gm-parts");
  const bar = add(card, "div", "gm-bar");
  const result = add(card, "div", "gm-result", { ariaLive: "polite" });
  const [news, working] = [add(result, "pre", "gm-news"), add(add(card, "div", "gm-help", { ariaLive: "polite" }), "div", "")];
  /** @type {{ source: Source, attempt: Attempt, parts: ReturnType<typeof addPart>[] } | undefined} */
  let shown;
  let isPosing = false;

  /** @param {Source} source @param {any[]} request @param {HTMLElement} place where to say what is going on */
  async function ask(source, request, place) {
    place.textContent = document.body.dataset.python === "ready" ? "" : "Waiting for Python…";
    try {
      const answer = await python.run((call) => call(["define", source.above]).then(() => call(request)));
      place.textContent = answer.error ?? "";
      return answer.error ? null : answer;
    } catch (error) {
      place.textContent = /** @type {Error} */ (error).message;
    }
  }

  /** @param {Source} source @param {Attempt} attempt */
  function pose(source, attempt) {
    write(question, attempt.variant.question);
    write(working, attempt.isRevealed ? attempt.variant.solution : "");
    const asked = [...question.querySelectorAll(".gm-part")];
    shown?.parts.forEach((part) => part.remove());
    const parts = (asked.length ? asked : [null]).map((element, at) => {
      const answer = (attempt.answers[at] ??= { typed: "" });
      const warm = () => void python.run((call) => call(["load_reader"])).catch(() => {});
      const on = { edit: () => keep?.(attempt), check: () => check(at), warm, scheme: () => schemeOf(attempt.variant, at) };
      return addPart(rows, source.name, element, answer, on, asked.length > 1 ? null : { bar, result });
    });
    shown = { source, attempt, parts };
  }

  /** The parts that were checked before are marked again, since they may follow from this one.
   * @param {number} at */
  async function check(at) {
    if (!shown || isPosing) return;
    const { source, attempt, parts } = shown;
    const typed = attempt.answers.map((answer) => answer.typed);
    const outcome = await ask(source, ["mark", source.name, attempt.variant.seed, typed], parts[at].news);
    if (!outcome || attempt !== shown.attempt) return;
    attempt.answers.forEach((answer, i) => {
      if (answer.typed === typed[i] && (i === at || answer.verdict)) answer.verdict = outcome.verdicts[i];
      parts[i].showVerdict();
    });
    keep?.(attempt);
    const judged = attempt.answers.filter((_, i) => parts[i].isJudged).map(({ verdict }) => verdict);
    const isMissed = judged.some((verdict) => verdict?.isTry && !verdict.passed);
    if (isUntried(attempt) && (isMissed || judged.every((verdict) => verdict?.passed))) recordAttempt(source.name, !isMissed);
  }

  async function another() {
    if (isPosing) return;
    isPosing = true;
    const [source, last] = [next(), (shown?.attempt ?? earlier)?.variant];
    const variant = await ask(source, ["pose", source.name, last?.name === source.name ? last.seed : null], news);
    isPosing = false;
    if (!variant) return;
    const [attempt, isByHand] = [{ variant, triedBefore: timesTried(variant.name), answers: [] }, bar.contains(document.activeElement)];
    pose(source, attempt);
    keep?.(attempt);
    if (isByHand && card.getBoundingClientRect().top < 0) card.scrollIntoView(); // a long problem starts far above its buttons
  }

  add(bar, "button", "", { textContent: "Solution" }).onclick = () => {
    if (!shown) return;
    write(working, shown.attempt.variant.solution);
    shown.attempt.isRevealed = true;
    keep?.(shown.attempt);
    if (isUntried(shown.attempt)) recordAttempt(shown.source.name, false);
  };
  add(bar, "button", "", { textContent: "Another", onclick: another });

  if (earlier && !earlier.isRevealed && (earlier.answers.some(({ typed }) => typed) || isUntried(earlier))) {
    pose(next(), earlier);
  } else if (earlier) {
    another().then(() => shown || pose(next(), earlier)); // without Python, the old numbers are better than none
  }
  return another;
}

/** @param {Variant} variant @param {number} at */
function schemeOf({ solution }, at) {
  return new DOMParser().parseFromString(solution, "text/html").querySelectorAll(".gm-scheme")[at].outerHTML;
}

/** In a lecture, each still becomes a card, which opens as the student left it.
 * @param {HTMLElement} element @param {Cell} cell @param {Python} python */
export function mountProblems(element, cell, python) {
  const above = [...cellsAbove(cell), cell].map((other) => [other.source, other.is_on_demand]);
  const attempts = () => readRecord("practice", FORMAT)?.attempts ?? {};
  element.querySelectorAll(".gm-problem").forEach((still, i) => {
    const { name, seed, is_ours } = (cell.problems ?? [])[i];
    const [source, fold] = [{ name, above: is_ours ? [] : above }, /** @type {Element} */ (still.querySelector("details"))];
    [fold, fold.firstElementChild, ...still.querySelectorAll(".gm-diagram img")].forEach((part) => part?.remove());
    const [key, question] = [`${lecture.page} ${name} ${seed}`, still.innerHTML];
    const opening = question.replaceAll(/ data-frame="[^"]*"/g, ""); // a picture is too large to store twice
    const untouched = { variant: { name, seed, question, solution: fold.innerHTML }, triedBefore: 0, answers: [] };
    const { typed, verdict, ...stored } = attempts()[key] ?? {}; // its text is out of date if the problem has been rewritten
    stored.answers ??= [{ typed, verdict }]; // format 1 had one part
    const keep = (/** @type {Attempt} */ attempt) => writeRecord("practice", { format: FORMAT, attempts: { ...attempts(), [key]: { ...attempt, opening } } });
    mountPractice(element, python, () => source, stored.opening === opening ? stored : untouched, keep);
  });
  element.querySelector(".cell_output")?.remove();
}
