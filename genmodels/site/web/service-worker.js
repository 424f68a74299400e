// Answers the site's requests. Each tab belongs to one build, and is given only that build's files.

import { clientsClaim } from "workbox-core";
import { createPartialResponse } from "workbox-range-requests";
import { registerRoute, setCatchHandler } from "workbox-routing";
import { addressOf, find, forgetUnusedBuilds, keptPages, knownBuilds, publishedBuild, sweep } from "./builds.js";
import { SITE, WrongReply, forget, keptCopy, names, obtain, read, write } from "./kept.js";
import { notKeptPage } from "./not-kept.js";

/** @import { Build } from "./builds.js" */
/** @typedef {{ request: Request, event: any }} Asked */

const scope = /** @type {any} */ (self);
const PATIENCE_MS = 6000; // for the network, when there is a kept copy to show
const LARGEST_UNASKED = 10e6; // bytes. A film is kept only with the whole course.
const NAMED_BY_CONTENT = /^live\/[^/]+-[0-9a-f]{12}\//;
const MATHS_FONT = /^live\/scripts-.*\.woff2$/;
/** @type {RequestCache[]} */
const CACHED_OR_FRESH = ["force-cache", "reload"]; // the hash tells whether the browser's own copy will do

/** The browser stops this script when it is idle, so these are also recorded. @type {Map<string, Build>} */
const tabs = new Map();
let mustWait = false; // for the next page, however slow: its reader has asked for the newer one

/** @param {string} tab @param {Build} build */
async function assign(tab, build) {
  tabs.set(tab, build);
  await write("tab", tab, build.id).catch(() => {}); // the disk may be full
}

/** @param {string} tab @returns {Promise<Build | undefined>} */
const buildOf = async (tab) => tabs.get(tab) ?? read("build", (await read("tab", tab)) ?? "");

/** @param {Request} request @param {Response} whole */
const inRange = (request, whole) => (request.headers.has("range") ? createPartialResponse(request, whole) : whole);

/** Whatever the host sends now, such as its login page. @param {Request} request */
async function fromHost(request) {
  const response = await fetch(request, { cache: "no-cache" });
  // That option hides that this is a navigation, and some logins lead only a navigation to their form.
  return response.status === 401 ? fetch(request) : response;
}

/** @param {Request} request @returns {Promise<{ response: Response, build?: Build }>} */
async function published(request) {
  let isOurs;
  try {
    const build = await publishedBuild();
    const file = find(build, request.url);
    isOurs = Boolean(file);
    if (file?.path.endsWith(".html")) {
      const page = await obtain(addressOf(file.path), file, CACHED_OR_FRESH);
      return { response: new Response(page.content, page), build };
    }
  } catch {
    isOurs = (await knownBuilds()).some((build) => find(build, request.url));
  }
  return { response: await (isOurs ? fromHost(request) : fetch(request)) };
}

/** @param {Request} request */
async function kept(request) {
  const file = (await knownBuilds()).map((build) => find(build, request.url)).find(Boolean);
  const build = file && (await keptPages()).get(file.path);
  const response = build && (await keptCopy(build.files[file.path]));
  return response && { response, build };
}

/** @param {Asked} asked */
async function openPage({ request, event }) {
  const fresh = published(request);
  const settled = fresh.catch(() => undefined);
  event.waitUntil(settled); // a page that comes too late is there for the next load
  const patience = mustWait ? settled : new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  mustWait = false;
  const timely = await Promise.race([settled, patience]);
  const { response, build } = timely?.response.status < 500 ? timely : ((await kept(request)) ?? (await fresh));
  if (build) await assign(event.resultingClientId, build);
  if (build && !timely) event.waitUntil(settled.then((late) => late?.build && late.build.id !== build.id && sayOutdated(event.resultingClientId)));
  return response;
}

/** The network was slow, so the tab was given a kept page, which has since proved to be old. @param {string} tab */
const sayOutdated = async (tab) => (await scope.clients.get(tab))?.postMessage("outdated");

/** Python's worker is no tab, but it asks only for files that are the same in every build that lists them.
 * @param {string} tab @param {string} url */
async function listedFor(tab, url) {
  const build = await buildOf(tab);
  if (build) return find(build, url);
  return NAMED_BY_CONTENT.test(url.slice(SITE.length)) ? (await knownBuilds()).map((known) => find(known, url)).find(Boolean) : undefined;
}

/** @param {Asked} asked */
async function openPart({ request, event }) {
  const file = await listedFor(event.clientId, request.url).catch(() => undefined);
  if (!file) return fetch(request);
  const copy = await keptCopy(file);
  if (copy) return inRange(request, copy);
  try {
    if (file.size <= LARGEST_UNASKED) {
      const part = await obtain(request.url, file, CACHED_OR_FRESH);
      return inRange(request, new Response(part.content, part));
    }
  } catch (error) {
    if (!(error instanceof WrongReply)) throw error;
  }
  // It is too large to check, or the host alters it, as some do to pictures. It must not be another build's.
  return find(await publishedBuild(), request.url)?.sha256 === file.sha256 ? fetch(request) : Response.error();
}

/** Keeps what a page used before this script was in control, and records when it has all that it needs.
 * @param {{ id: string, url: string }} tab @param {{ used: string[], awaited: string[] }} report as visit.js sends it */
async function keepVisit(tab, { used, awaited }) {
  const assigned = await buildOf(tab.id);
  const build = assigned ?? (await publishedBuild());
  const page = find(build, tab.url);
  if (!page) return;
  if (!assigned) await obtain(tab.url, page, ["force-cache"]); // which throws if the tab shows another build
  await assign(tab.id, build);
  // A hint or a verdict may need a font that the text did not.
  const fonts = Object.keys(build.files).filter((path) => MATHS_FONT.test(path));
  const small = [...used, ...fonts.map(addressOf)].flatMap((url) => {
    const file = find(build, url);
    return file && file.size <= LARGEST_UNASKED ? [{ url, file }] : [];
  });
  const before = new Set(await names("file"));
  await Promise.allSettled(small.filter(({ file }) => !before.has(file.sha256)).map(({ url, file }) => obtain(url, file, CACHED_OR_FRESH)));
  const needed = [page, ...small.map(({ file }) => file), ...awaited.flatMap((url) => find(build, url) ?? [])];
  const after = new Set(await names("file"));
  if (!needed.every(({ sha256 }) => after.has(sha256))) return false;
  const earlier = await read("build", (await read("page", page.path)) ?? "");
  if (!(earlier?.met > build.met)) await write("page", page.path, build.id); // an old tab must not undo a later visit
  return true;
}

async function tidy() {
  const inTabs = [];
  for (const tab of await names("tab")) {
    if (await scope.clients.get(tab)) inTabs.push(await read("tab", tab));
    else await forget("tab", tab);
  }
  await forgetUnusedBuilds(inTabs);
  await sweep();
}

const isInSite = (/** @type {Request} */ request) => request.url.startsWith(SITE);
registerRoute((/** @type {Asked} */ { request }) => isInSite(request) && request.mode === "navigate", openPage);
registerRoute((/** @type {Asked} */ { request }) => isInSite(request) && request.cache !== "no-store", openPart);
// The fault may be the store's, so a page has one more try on the network.
setCatchHandler(async (/** @type {Asked} */ { request }) => (request.mode === "navigate" ? fetch(request).catch(notKeptPage) : Response.error()));

scope.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "wait") {
    mustWait = true;
    return event.source.postMessage("reload");
  }
  const isWhole = keepVisit(event.source, event.data).catch(() => false);
  event.waitUntil(isWhole.then((answer) => event.ports[0].postMessage(Boolean(answer))).then(tidy));
});
scope.skipWaiting();
clientsClaim();
