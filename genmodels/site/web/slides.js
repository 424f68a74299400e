// A deck on the site.

import { all, byId } from "../../slides/web/elements.js";
import { startDeck } from "../../slides/web/deck.js";
import { followLinks, offerFigure } from "./borrowing.js";
import { mountFigure } from "./figure.js";
import { lecture, preparation } from "./lecture.js";
import { typeset } from "./maths.js";
import { keepOffline } from "./offline.js";
import { startPython, statusText } from "./python.js";
import { showScene } from "./scene.js";
import "../../figures/web/explorer.css";
import "./controls.css";

/** @import { Cell } from "./lecture.js" */
/** @import { Python } from "./python.js" */

for (const { index, frame } of lecture.cells) {
  const still = document.querySelector(`[data-step][cell-index="${index + 1}"] .jp-RenderedImage`);
  if (frame && still) showScene(still, frame);
}

/** An instructor's own exercise exists only once the cells above it have run.
 * @param {HTMLElement} holder @param {Cell} cell @param {Python} python */
async function poseOwn(holder, cell, python) {
  for (const place of all("[data-own]", holder)) {
    // A JSON list of strings and lists is also Python.
    const source = `from genmodels.exercises.posed import posed\nprint(posed(*${place.dataset.own}))`;
    const { printed, error } = await python.run(async (call) => {
      await call(["define", preparation(cell, cell.source)[2]]);
      await call(["run", cell.source]);
      return call(["run", source]);
    }).catch((fault) => ({ error: fault.message }));
    if (error) place.textContent = `This exercise could not be shown here. ${error}`;
    else place.innerHTML = printed;
    typeset(place);
  }
}

/** Its buttons go in the deck's bottom bar, while its slide is the one on show.
 * @param {HTMLElement} holder @param {Cell} cell @param {Python} python */
function placeFigure(holder, cell, python) {
  return mountFigure(holder, cell, python, (figure) => {
    holder.parentElement?.classList.remove("gm-loading"); // its questions are known, so the clicker can go on
    const bar = offerFigure(figure, cell.name, (link) => deck.reveal(holder, link.hash));
    const follow = () => (bar.hidden = !holder.closest(".gm-current") || !figure.element.isConnected);
    byId("held").after(bar);
    addEventListener("gm-slide", follow);
    follow();
  });
}

async function goLive() {
  const live = lecture.cells.flatMap((cell) => {
    const holder = document.querySelector(`[data-step][cell-index="${cell.index + 1}"] .gm-output`);
    const mount = cell.kind === "figure" ? placeFigure : holder?.querySelector("[data-own]") && poseOwn;
    return mount && holder ? [{ cell, mount, holder: /** @type {HTMLElement} */ (holder) }] : [];
  });
  if (!live.length) return void (byId("status").textContent = "");
  const python = startPython((status) => (byId("status").textContent = statusText(status)));
  await Promise.all(
    live.map(async ({ cell, mount, holder }) => {
      holder.parentElement?.classList.add("gm-loading");
      await mount(holder, cell, python);
      holder.parentElement?.classList.remove("gm-loading");
    }),
  );
}

const { hash } = location; // the deck writes its own place there
goLive().then(() => document.body.classList.add("gm-ready"));
typeset();
const deck = startDeck("../live/notes.html");
followLinks(lecture.cells.map(({ name }) => name), hash);
keepOffline();
document.body.dataset.started = "true";
