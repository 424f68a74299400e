// The search page. MiniSearch ranks the sections that site/search.py lists.

import MiniSearch from "minisearch";
import { add } from "../../figures/web/dom.js";
import { typeset } from "./maths.js";
import { keepOffline } from "./offline.js";
import { noteUsed } from "./visit.js";

/** @typedef {{ id: string, lecture: string, title: string[], bold: string, paragraphs: string[][] }} Section */

const MOST = 30;
const box = /** @type {HTMLElement} */ (document.getElementById("search-results"));
const query = new URLSearchParams(location.search).get("q") ?? "";

/** @param {string[]} pieces */
const wordsOf = (pieces) => pieces.filter((_, i) => i % 2 === 0).join(" ");
/** @param {string} text */
const split = (text) => text.split(/([\p{L}\p{N}]+)/u);

/** @param {HTMLElement} parent @param {string[]} pieces @param {string[]} terms to mark */
function write(parent, pieces, terms) {
  pieces.forEach((piece, i) => {
    if (i % 2) return add(parent, "span", "math", { textContent: `\\(${piece}\\)` });
    for (const word of split(piece)) terms.includes(word.toLowerCase()) ? add(parent, "mark", "", { textContent: word }) : parent.append(word);
  });
}

/** @param {Section[]} sections */
function show(sections) {
  const index = new MiniSearch({ fields: ["title", "bold", "text"] });
  index.addAll(sections.map(({ title, bold, paragraphs }, id) => ({ id, bold, title: wordsOf(title), text: paragraphs.map(wordsOf).join(" ") })));
  const options = { boost: { title: 3, bold: 3 }, prefix: true, combineWith: "AND" }; // a term is bold where it is defined
  const exact = index.search(query, options);
  const hits = exact.length ? exact : index.search(query, { ...options, fuzzy: 0.2 });
  const count = hits.length > MOST ? `The best ${MOST} of ${hits.length}` : hits.length || "No";
  add(box, "p", "", { textContent: `${count} section${hits.length === 1 ? "" : "s"} for “${query}”.` });
  const list = add(box, "ol", "gm-hits");
  for (const { id, terms } of hits.slice(0, MOST)) {
    const [section, item] = [sections[id], add(list, "li", "")];
    write(add(item, "a", "", { href: section.id }), section.title, terms);
    add(item, "small", "", { textContent: section.lecture });
    const match = section.paragraphs.find((pieces) => split(wordsOf(pieces).toLowerCase()).some((word) => terms.includes(word)));
    write(add(item, "p", ""), match ?? section.paragraphs[0] ?? [], terms);
  }
  typeset();
}

for (const input of document.querySelectorAll("input[name=q]")) Object.assign(input, { value: query });
fetch("sections.json", { cache: "no-cache" })
  .then((response) => response.json())
  .then(show)
  .catch(() => (box.textContent = "The index could not be fetched. Check your connection, and reload."));
noteUsed([new URL("sections.json", location.href).href]);
keepOffline();
