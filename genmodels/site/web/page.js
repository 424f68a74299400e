// A page of the book. Without this script it is still a complete text.

import { add } from "../../figures/web/dom.js";
import { offerAnswerFile } from "./answer-file.js";
import { followLinks, offerFigure } from "./borrowing.js";
import { mountCell } from "./cell.js";
import { mountContents } from "./contents.js";
import { downloadNotebook } from "./download.js";
import { mountFigure } from "./figure.js";
import { lecture, sourceOf } from "./lecture.js";
import { anchorOf } from "./links.js";
import { typeset } from "./maths.js";
import { keepOffline } from "./offline.js";
import { preparePrinting } from "./print.js";
import { keepPlace } from "./scroll-position.js";
import { mountProblems } from "./practice.js";
import { keepPredictions, listSurprises } from "./predictions.js";
import { showProgress } from "./progress.js";
import { startPython, statusText } from "./python.js";
import { openReview } from "./review.js";
import { followCellsAbove, showScene } from "./scene.js";
import { onWork } from "./storage.js";
import "../../figures/web/explorer.css";
import "./controls.css";
import "./page.css";
import "./print.css";

/** @import { Cell } from "./lecture.js" */
/** @import { Python } from "./python.js" */

const EDITABLE = ["exercise", "runnable", "scene"];

/** @param {HTMLElement} element @param {HTMLElement} holder @param {Cell} cell @param {Python} python */
function placeFigure(element, holder, cell, python) {
  /** @param {string} [opening] */
  const mount = (opening) =>
    mountFigure(holder, { ...cell, opening }, python, (figure) => {
      keepPredictions(cell.name, figure.view.guide);
      offerFigure(figure, cell.name);
    });
  element.id = anchorOf(cell.name);
  mount(cell.opening);
  followCellsAbove(cell, python, mount, sourceOf);
}

function goLive() {
  const banner = add(document.body, "div", "gm-status", { role: "status" });
  const [bar, words] = [add(banner, "progress", "", { ariaLabel: "Loading Python" }), add(banner, "span", "")];
  const python = startPython((status) => {
    document.body.dataset.python = status.state;
    words.textContent = statusText(status);
    bar.value = status.progress ?? 0; // with no value it would animate, and take time from Python
  });
  add(banner, "button", "", { textContent: "Close", onclick: () => banner.remove() });
  for (const cell of lecture.cells) { // in order, so that each sees the student's versions above it
    const element = /** @type {HTMLElement} */ (document.querySelector(`.tag_gm-cell-${cell.index}`));
    if (!element) continue; // it only defines an exercise
    const output = () => /** @type {HTMLElement} */ (element.querySelector(".cell_output") ?? add(element, "div", "cell_output"));
    if (cell.kind === "figure") placeFigure(element, output(), cell, python);
    else if (cell.kind === "practice") mountProblems(element, cell, python);
    else if (EDITABLE.includes(cell.kind) && element.querySelector(".cell_input")) mountCell(element, cell, python);
    else if (cell.frame) showScene(output(), cell.frame);
  }
  listSurprises();
  if (lecture.problems) openReview(python);
}

/** What scrolls sideways must say so, and be within reach of the keyboard. */
function markScrollers() {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("article :is(div.math, .table-wrapper, pre, .katex-display)"))) {
    if (part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight) part.tabIndex = 0;
    part.classList.toggle("gm-scrolls", part.scrollWidth > part.clientWidth + 2);
  }
}

preparePrinting();
if (lecture.problems || lecture.cells.some(({ kind }) => ["figure", "practice", ...EDITABLE].includes(kind))) goLive();
typeset();
showProgress();
if (lecture.page === "index") mountContents();
document.fonts.ready.then(markScrollers);
addEventListener("resize", markScrollers);
onWork(showProgress);
const top = document.querySelector(".gm-tools") ?? document.querySelector("article section")?.lastElementChild;
const keys = lecture.page === "index" ? Object.values(lecture.pages).flatMap((page) => page.keys) : lecture.pages[lecture.page].keys;
const hasWork = keys.length || lecture.problems || lecture.cells.some(({ problems, kind }) => problems || kind === "figure");
if (top && hasWork) offerAnswerFile(top);
keepOffline(top ?? undefined);
followLinks(lecture.cells.map(({ name }) => name));
if (lecture.page !== "index" || location.hash) keepPlace();
document.body.dataset.started = "true";
document.querySelector(".gm-tools [download]")?.addEventListener("click", (event) => {
  event.preventDefault();
  const { href } = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  downloadNotebook(href).catch(() => alert("The notebook could not be fetched. Check your connection, and try again."));
});
