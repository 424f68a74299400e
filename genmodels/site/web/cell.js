// A cell that a student can edit and run. Whatever they type or print is shown as text.

import { add } from "../../figures/web/dom.js";
import { showLines } from "./derivation.js";
import { addEditor } from "./editor.js";
import { mountFigure } from "./figure.js";
import { addHelp } from "./help.js";
import { cellsAbove, lecture, nameOf, preparation, sourceOf } from "./lecture.js";
import { verdictsOn } from "./progress.js";
import { Stopped } from "./python.js";
import { followCellsAbove, showScene } from "./scene.js";
import { addShortAnswer, shortAnswer } from "./short-answer.js";
import { addOpenedSolutions, announceWork, joined, onWork, standing, store, workOn } from "./storage.js";

/** @import { Cell } from "./lecture.js" */
/** @import { Python } from "./python.js" */
/** @import { Work } from "./storage.js" */

const UNSTORED = "This browser will not store your work. Use Save all answers or Download notebook before you leave.";

/** @param {HTMLElement} element @param {Cell} cell @param {Python} python */
export function mountCell(element, cell, python) {
  /** @returns {Work} */
  function stored() {
    const found = workOn(lecture.page, cell.key) ?? { time: 0, verdicts: [], others: [], source: "" };
    return found.time ? found : { ...found, source: cell.source };
  }
  let work = stored();
  // What the printed output came from. At first it is the lecture's own.
  let ran = { source: cell.source, above: cellsAbove(cell).map((other) => other.source).join() };
  let fault = "";
  let ranEditOf = 0; // the time of the edit that was last run
  let folded = "[]"; // the other versions on show
  const above = () => cellsAbove(cell).map(sourceOf).join();

  const input = /** @type {HTMLElement} */ (element.querySelector(".cell_input"));
  const storedOutput = element.querySelector(".cell_output");
  const printedAtFirst = [...(storedOutput?.querySelectorAll(".stream, .text_plain") ?? [])].map((part) => part.textContent).join("");
  storedOutput?.remove();
  input.replaceChildren();
  const editTime = () => Math.max(Date.now() / 1000, work.time + 0.001);
  const edit = (/** @type {string} */ source) => void (source !== work.source && keep({ source, time: editTime() }));
  const code = add(input, "div", "gm-editor");
  const editor = addEditor(code, work.source, cell.exercise ? `Answer to ${cell.exercise}` : "Python code", {
    changed: edit,
    run,
    leave: () => button.focus(),
  });
  const isSolved = () => standing(work).some(({ passed }) => passed);
  const warm = () => void python.run((call) => call(["load_reader"])).catch(() => {});
  const short = addShortAnswer(input, cell, { edit, run, warm, isSolved });
  let isCode = !short;
  const replace = (/** @type {string} */ source) => (isCode ? editor.replace(source) : edit(source));
  const bar = add(input, "div", "gm-bar");
  const button = add(bar, "button", "gm-run", { textContent: cell.exercise ? "Check" : "Run", onclick: () => run() });
  const picture = add(element, "div", "gm-drawn");
  const result = add(element, "div", "gm-result", { ariaLive: "polite" });
  const [printed, verdict, detail, blame, warning] = ["printed", "verdict", "detail", "blame", "warning"].map((name) => add(result, "pre", `gm-${name}`));
  const lines = add(element, "ol", "gm-lines"); // outside the live region, so that only the verdict is read out
  const others = add(element, "div", "gm-others");
  if (cell.exercise) addHelp(bar, add(element, "div", "gm-help", { ariaLive: "polite" }), cell, python, () => addOpenedSolutions([cell.exercise]));
  const longer = add(bar, "button", "", { textContent: "Run for longer", hidden: true, onclick: () => run(true) });
  const toggle = add(bar, "button", "gm-toggle", { onclick: () => ((isCode = !isCode), show()) });
  const restore = add(bar, "button", "gm-restore", { textContent: "Start again" });
  restore.onclick = () => confirm("Replace your version of this cell with the original?") && replace(cell.source);

  /** @param {Partial<Work>} changes */
  function keep(changes) {
    const latest = stored(); // another tab may have written, unheard
    work = latest.time === work.time ? { ...latest, ...changes } : joined({ ...work, ...changes }, latest);
    warning.textContent = store(lecture.page, cell.key, work) ? "" : UNSTORED;
    announceWork();
  }

  function show() {
    work = stored();
    editor.show((cell.onScreen = work.source));
    restore.hidden = work.source === cell.source;
    showForm();
    const isCurrent = ran.source.trim() === work.source.trim();
    printed.dataset.note = !isCurrent ? "Before your edit:" : cell.exercise || ran.above === above() ? "" : "Before your edit above:";
    const verdicts = button.ariaDisabled === "true" ? [] : standing(work);
    const words = verdicts.map((v) => (v.exercise === cell.exercise ? v.message : `For ${v.exercise}: ${v.message}`));
    const [first, ...rest] = [...(isCurrent && fault ? [fault] : []), ...words].join("\n\n").split("\n\n");
    const isExplainedAbove = !isCode && cell.form === "choice" && /^[✓✗]/.test(first);
    setWords(verdict, isExplainedAbove ? first.replace(/\..*/s, ".") : first);
    const marked = verdicts.length === 1 && !fault ? (verdicts[0].lines ?? []) : [];
    setWords(detail, marked.length ? "" : rest.join("\n\n"));
    showLines(lines, marked);
    verdict.dataset.passed = String(first.startsWith("✓"));
    if (folded !== JSON.stringify(work.others)) showOthers();
    // An option has no Check button, so it is marked however it came to be chosen.
    const isChosen = !isCode && cell.form === "choice" && shortAnswer(cell, work.source);
    if (isChosen && !standing(work).length && ranEditOf !== work.time) run();
  }

  /** An answer that does not fit the box is shown as the code that it is. */
  function showForm() {
    const text = short && shortAnswer(cell, work.source);
    isCode ||= text === null;
    input.classList.toggle("gm-as-code", isCode);
    [code.hidden, toggle.hidden, button.hidden] = [!isCode, text === null, !isCode && cell.form === "choice"];
    setWords(toggle, isCode ? "Hide code" : "Use code");
    if (!short) return;
    short.element.hidden = isCode;
    short.show(text ?? "");
  }

  function showOthers() {
    folded = JSON.stringify(work.others);
    others.replaceChildren();
    for (const source of work.others) {
      const fold = add(others, "details", "");
      add(fold, "summary", "", { textContent: "Another version of this cell, from another tab or device" });
      add(fold, "pre", "", { textContent: source });
      const [choices, rest] = [add(fold, "div", "gm-bar"), work.others.filter((other) => other !== source)];
      add(choices, "button", "", { textContent: "Swap with the one above" }).onclick = () =>
        keep({ source, time: editTime(), others: [...new Set([...rest, work.source])] });
      add(choices, "button", "", { textContent: "Discard", onclick: () => keep({ others: rest }) });
    }
  }

  /** @param {number} index @param {string} words */
  function blameCell(index, words) {
    const culprit = /** @type {HTMLElement | null} */ (document.querySelector(`.tag_gm-cell-${index} textarea`));
    blame.append(`${nameOf(index)} ${words} `);
    add(blame, "button", "", { textContent: "Go to it", onclick: () => culprit?.focus() });
  }

  async function run(isPatient = false) {
    if (button.ariaDisabled === "true") return;
    const { source } = work;
    [ran, ranEditOf, fault] = [{ source, above: above() }, work.time, ""];
    [button.ariaDisabled, longer.hidden] = ["true", true];
    [printed.textContent, blame.textContent] = [document.body.dataset.python === "loading" ? "Waiting for Python to start…" : "Running…", ""];
    show();
    try {
      const outcome = await python.run(async (call) => {
        printed.textContent = "Running…";
        await call(preparation(cell, source), isPatient);
        const elsewhere = verdictsOn(lecture.page, lecture.pages[lecture.page].keys.filter((key) => key !== cell.key));
        return call(["run", source, source !== cell.source, elsewhere], isPatient);
      });
      const isSilent = !(outcome.verdicts.length || outcome.error || outcome.frame || outcome.is_figure);
      printed.textContent = outcome.printed.trimEnd() || (isSilent ? "It ran, and printed nothing." : "");
      picture.replaceChildren();
      if (outcome.frame) await showScene(picture, outcome.frame);
      if (outcome.is_figure) await mountFigure(picture, { ...cell, source, opening: undefined }, python);
      if (!outcome.error) dispatchEvent(new Event("gm-ran"));
      fault = outcome.error;
      if (outcome.above) blameCell(outcome.above.index, `failed, so what it defines may be missing here. ${outcome.above.fault}`);
      if (outcome.verdicts.length || work.verdicts.length) keep({ verdicts: outcome.verdicts });
    } catch (error) {
      const stop = error instanceof Stopped ? error : null;
      picture.replaceChildren();
      printed.textContent = stop?.printed.trimEnd() ?? "";
      fault = /** @type {Error} */ (error).message;
      longer.hidden = !stop || isPatient;
      if (stop?.cell !== undefined) blameCell(stop.cell, "did not end, and it runs before this one.");
    }
    button.ariaDisabled = "false";
    show();
  }

  printed.textContent = work.source === cell.source ? printedAtFirst.replace(/^\n+|\s+$/g, "") : "";
  show();
  onWork(show);
  if (!cell.frame) return;
  showScene(picture, cell.frame);
  followCellsAbove(cell, python, run);
  if (work.source !== cell.source) run();
}

/** Writing the same words again would make a screen reader repeat them.
 * @param {HTMLElement} element @param {string} words */
function setWords(element, words) {
  if (element.textContent !== words) element.textContent = words;
}
