// One part of a problem: its question, the input that its kind needs, and its verdict.

import { add } from "../../figures/web/dom.js";
import { addWorkingBox, showLines } from "./derivation.js";
import { typeset } from "./maths.js";
import { showScene } from "./scene.js";
import { NUMBER_BOX } from "./short-answer.js";

/** @import { Line } from "./derivation.js" */
/** @typedef {{ message: string, passed: boolean, isTry?: boolean, lines?: Line[] }} Verdict its message is our own HTML */
/** @typedef {{ typed: string, verdict?: Verdict }} Answer */
/** @typedef {{ kind: string, label: string, opening: string, keys: string[][] }} Input as in exercises/sheet.py */

/** @type {Input} */
const ONE_NUMBER = { kind: "number", label: "", opening: "", keys: [] };

/** @param {Element} place @param {string} html */
export function write(place, html) {
  place.innerHTML = html;
  typeset(place);
  for (const picture of place.querySelectorAll(".gm-diagram")) showScene(picture, picture.getAttribute("data-frame") ?? "");
}

/** @param {HTMLElement} row @param {string} problem its name @param {Input} input @param {string} typed
 * @param {{ type: (text: string) => void, check: () => void, warm: () => void }} on */
function addInput(row, problem, { kind, label, opening, keys }, typed, on) {
  const which = label ? `part ${label} of ${problem}` : problem;
  if (kind === "choice") {
    const options = [...row.querySelectorAll(".gm-option")].map((option, i) => {
      const letter = "abcdefgh"[i];
      const button = add(row.firstElementChild ?? row, "button", "gm-pick", { ariaPressed: String(letter === typed) });
      button.append(...option.childNodes);
      option.remove();
      button.onclick = () => {
        for (const other of options) other.ariaPressed = String(other === button);
        on.type(letter);
        on.check();
      };
      return button;
    });
    Object.assign(row, { role: "group", ariaLabel: `Your choice for ${which}` });
  } else if (kind === "derivation") {
    const edit = () => on.type(row.querySelector("textarea")?.value ?? "");
    addWorkingBox(row, { exercise: which, keys }, { edit, run: on.check, warm: on.warm }).show(typed || opening);
  } else if (kind === "written") {
    const box = add(row, "textarea", "gm-number", { value: typed, rows: 3, ariaLabel: `Your answer for ${which}`, placeholder: "Write here, or work on paper" });
    box.oninput = () => on.type(box.value);
  } else {
    const box = add(row, "input", "gm-number", { ...NUMBER_BOX, value: typed, ariaLabel: `Your number for ${which}` });
    box.oninput = () => on.type(box.value);
    box.onkeydown = (event) => void (event.key === "Enter" && on.check());
  }
}

/** Keeps `answer` up to date as the student types.
 * @param {HTMLElement} parent @param {string} problem its name @param {Element | null} asked the part's question, unless the problem is a plain one
 * @param {Answer} answer @param {{ edit: () => void, check: () => void, warm: () => void, scheme: () => string }} on
 * @param {{ bar: HTMLElement, result: HTMLElement } | null} shared the card's own places, which an only part uses */
export function addPart(parent, problem, asked, answer, on, shared) {
  const row = add(parent, "div", "gm-answering");
  /** @type {Input} */
  const input = asked ? JSON.parse(asked.getAttribute("data-input") ?? "") : ONE_NUMBER;
  const isJudged = input.kind !== "written";
  if (asked) row.append(asked);
  addInput(row, problem, input, answer.typed, { ...on, type });

  const button = Object.assign(document.createElement("button"), { className: "gm-run", onclick: on.check });
  button.textContent = `${isJudged ? "Check" : "Compare"} ${input.label}`.trim();
  if (input.kind !== "choice") (shared?.bar ?? add(row, "div", "gm-bar")).prepend(button);
  const result = add(shared?.result ?? add(row, "div", "gm-result", { ariaLive: "polite" }), "div", "");
  const [news, verdict, detail] = [add(result, "pre", "gm-news"), add(result, "pre", "gm-verdict"), add(result, "div", "")];
  let drawn = "";

  /** @param {string} typed */
  function type(typed) {
    Object.assign(answer, { typed, verdict: isJudged ? undefined : answer.verdict }); // a scheme stays, to be compared with
    showVerdict();
    on.edit();
  }
  function showVerdict() {
    const now = answer.verdict;
    if (drawn === JSON.stringify(now)) return; // a screen reader would say it again
    drawn = JSON.stringify(now);
    verdict.dataset.passed = String(now?.passed ?? "");
    write(verdict, isJudged ? (now?.message ?? "") : "");
    write(detail, now && !isJudged ? `<p>Mark your own answer with this scheme.</p>${on.scheme()}` : "");
    if (now?.lines?.length) showLines(add(detail, "ol", "gm-lines"), now.lines);
  }
  showVerdict();
  return { isJudged, news, showVerdict, remove: () => [row, button, result].forEach((element) => element.remove()) };
}
