// The deck on paper: every step shown, and each slide on one page.

import { add } from "../../figures/web/dom.js";
import { SOLUTION, all, headingOf, viewOf } from "./elements.js";

const CARDS_A_PAGE = 4;
const TALLEST_SLIDE = 900; // pixels. Any taller, and it would shrink too far, so its solution gets a page.

/** Paper cannot scroll, so a slide that is too large shrinks. Below 40% it runs on to more pages.
 * @param {HTMLElement} slide */
function fitToPage(slide) {
  const fits = () => slide.scrollWidth <= slide.clientWidth && slide.offsetHeight <= 720;
  slide.style.paddingBottom = "1.2rem"; // room to spare, since lines may break differently on paper
  for (let zoom = 0.98; zoom > 0.4 && !fits(); zoom -= 0.02) {
    for (const part of all(":scope > *", slide)) part.style.zoom = String(zoom);
  }
  slide.style.paddingBottom = "";
}

export function startPrinting() {
  document.documentElement.classList.add("gm-print");
  for (const slide of all(".gm-slide")) slide.classList.toggle("gm-title", headingOf(slide)?.tagName === "H1");
  addEventListener("beforeprint", () => {
    for (const question of all(".gm-question")) question.classList.add("gm-answered");
    for (const answer of all(`.gm-right, ${SOLUTION}`)) {
      answer.removeAttribute("name"); // or a question that is asked twice would be open only once
      answer.toggleAttribute("open", true);
    }
    for (const solution of all(`[data-step] ${SOLUTION}`)) {
      const slide = /** @type {HTMLElement} */ (solution.closest(".gm-slide"));
      if (slide.offsetHeight > TALLEST_SLIDE) add(continuation(slide), "div", "gm-problem").append(solution);
    }
    if (!document.documentElement.matches(".gm-sheet")) all(".gm-slide").forEach(fitToPage);
  });
}

/** Another page for the same slide, under its heading. @param {Element} slide */
function continuation(slide) {
  const page = /** @type {HTMLElement} */ (slide.cloneNode());
  page.append(headingOf(slide)?.cloneNode(true) ?? "");
  slide.after(page);
  return page;
}

/** Replace a guided figure with cards: its opening picture, then each question with its answer.
 * If they will not fit on a page, the opening picture has the first to itself, with the questions.
 * @param {HTMLElement} figure */
export async function replaceWithCards(figure) {
  const [view, explorer] = [viewOf(figure), /** @type {HTMLElement} */ (figure.closest(".gm-explorer"))];
  if (!view?.guide.steps.length) return;
  const { steps } = view.guide;
  const runsOn = steps.length >= CARDS_A_PAGE;
  let cards = Object.assign(document.createElement("div"), { className: runsOn ? "gm-cards gm-opening" : "gm-cards" });
  explorer.before(cards);
  for (const [i, step] of [{ question: "At the start", answer: "", options: [] }, ...steps].entries()) {
    if (i) await view.guide.go(2 * i - 1, true);
    if (runsOn && i % CARDS_A_PAGE === 1) cards = add(continuation(/** @type {Element} */ (cards.closest(".gm-slide"))), "div", "gm-cards");
    const card = add(cards, "div", "gm-card");
    const [canvas, words] = [add(card, "canvas", ""), add(card, "div", "")];
    add(words, "b", "", { textContent: `${i ? `${i}. ` : ""}${step.question}` });
    for (const { letter, text, isRight } of step.options) add(words, "div", isRight ? "gm-ticked" : "", { textContent: `(${letter}) ${text}` });
    add(words, "p", "", { textContent: step.answer });
    add(words, "i", "", { textContent: view.frame()?.caption });
    if (runsOn && !i) steps.forEach(({ question }, n) => add(words, "p", "", { textContent: `${n + 1}. ${question}` }));
    view.copyTo(canvas);
  }
  explorer.style.display = "none";
}
