// The lecture's notebook, with the student's work in it.

import { lecture } from "./lecture.js";
import { progressText } from "./progress.js";
import { openedSolutions, standing, storedWork, workOn } from "./storage.js";

const PATIENCE_MS = 10_000;
const ASIDE = {
  other: "# Another version of the cell above.",
  orphan: "# Your version of a cell that has since been corrected or removed.",
};

/** @param {string} download the file's name @param {string} type @param {object} content */
export function offerFile(download, type, content) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

/** @param {string} text @param {object} metadata */
const output = (text, metadata = {}) => ({ output_type: "display_data", metadata, data: { "text/plain": text } });

/** "no-store" passes the service worker, which gives the notebook of this page's own build.
 * @param {string} address */
async function newestOrKept(address) {
  const get = async (/** @type {RequestInit} */ options) => (await fetch(address, options)).json();
  return get({ cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => get({ cache: "no-cache" }));
}

/** The site may have been rebuilt since this page was opened, so the notebook itself says which cell is which.
 * @param {string} address */
export async function downloadNotebook(address) {
  const notebook = await newestOrKept(address);
  const [everything, marks] = [storedWork(), notebook.cells.map((/** @type {any} */ cell) => cell.metadata.genmodels ?? {})];
  const [keys, exercises] = ["key", "exercise"].map((field) => marks.map((/** @type {any} */ mark) => mark[field]).filter(Boolean));
  /** @param {string} heading @param {string} source */
  function aside(heading, source) {
    const id = notebook.nbformat_minor >= 5 ? { id: Math.random().toString(36).slice(2) } : {};
    return { ...id, cell_type: "raw", metadata: {}, source: `${heading}\n${source}` };
  }
  notebook.cells = notebook.cells.flatMap((/** @type {any} */ cell, /** @type {number} */ i) => {
    delete cell.metadata.genmodels;
    if (marks[i].kind === "progress") {
      return { ...cell, execution_count: null, outputs: [output(progressText(lecture.page, { keys, exercises }))] };
    }
    const { exercise } = marks[i];
    if (openedSolutions().includes(exercise)) cell.metadata.genmodels_solution = { format: 1, exercise };
    const work = workOn(lecture.page, marks[i].key, everything);
    if (!work) return cell;
    const outputs = standing(work).map(({ message, ...verdict }) => output(message, { genmodels: { ...verdict, lines: undefined } }));
    if (work.time || outputs.length) Object.assign(cell, { execution_count: null, outputs }, work.time && { source: work.source });
    return [cell, ...work.others.map((source) => aside(ASIDE.other, source))];
  });
  for (const work of everything.filter(({ page, cell, time }) => page === lecture.page && time && !keys.includes(cell))) {
    notebook.cells.push(...[work.source, ...work.others].map((source) => aside(ASIDE.orphan, source)));
  }
  offerFile(`${lecture.page}.ipynb`, "application/x-ipynb+json", notebook);
}
