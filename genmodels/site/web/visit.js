// Tells the service worker what this page has used, so that one visit keeps it, even the first.

import { SITE } from "./kept.js";

const LONGEST_MS = 120_000; // the browser may stop the service worker before it answers
const HEAD_START_MS = 5000; // for Python. If it takes longer, the reader may leave first.
/** @type {Set<string>} */
const used = new Set();
/** Python's worker keeps these itself. @type {Set<string>} */
const awaited = new Set();
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {Promise<unknown> | undefined} */
let pythonStart;
let [reports, isQueued] = [Promise.resolve(), false];

/** One report goes at a time, with everything so far. Resolves when the service worker has dealt with it. */
export function report() {
  if (!registration || isQueued) return reports;
  isQueued = true;
  document.body.dataset.kept = "false";
  return (reports = reports.then(async () => {
    isQueued = false;
    const { port1, port2 } = new MessageChannel();
    registration?.active?.postMessage({ used: [...used], awaited: [...awaited] }, [port2]);
    const isWhole = await new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      setTimeout(resolve, LONGEST_MS, false);
    });
    document.body.dataset.kept = String(isWhole && !isQueued);
  }));
}

/** @param {string[]} urls */
export function noteUsed(urls) {
  const before = used.size;
  for (const url of urls) if (url.startsWith(SITE)) used.add(url);
  if (used.size > before) report();
}

/** @param {string[]} urls Python's files @param {Promise<unknown>} ready */
export function noteAwaited(urls, ready) {
  for (const url of urls) awaited.add(url);
  pythonStart = ready.then(report, () => {});
}

/** Not `serviceWorker.ready`, which may be that of another site, in a folder above this one. */
async function activeRegistration() {
  const ours = await navigator.serviceWorker.register(`${SITE}service-worker.js`).catch(async (error) => {
    const earlier = await navigator.serviceWorker.getRegistration(SITE);
    if (earlier && earlier.scope === SITE) return earlier;
    throw error;
  });
  while (!ours.active) {
    const coming = ours.installing ?? ours.waiting;
    if (!coming) throw new Error("The service worker could not be installed.");
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return ours;
}

/** Rejects if this browser allows no service worker. */
export async function keepThisPage() {
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  await Promise.race([pythonStart, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]); // the two compete for the processor
  const ours = await activeRegistration();
  // A picture far down may not have loaded.
  noteUsed([...document.images].map((picture) => picture.currentSrc || picture.src));
  const note = (/** @type {PerformanceEntryList} */ entries) => noteUsed(entries.filter(isPartOfPage).map(({ name }) => name));
  note(performance.getEntriesByType("resource"));
  new PerformanceObserver((list) => note(list.getEntries())).observe({ type: "resource" });
  registration = ours;
  addEventListener("online", report);
  await report();
}

/** Not what a script fetched, such as the whole course. A script that needs a file calls `noteUsed`.
 * @param {any} entry */
const isPartOfPage = (entry) => entry.initiatorType !== "fetch";
