// What this browser keeps of the site: files under their hashes, and a few records about them.
// The pages, Python's worker and the service worker share it. docs/offline.md gives the format.

/** @typedef {{ size: number, sha256: string, title?: string }} Listed a file, as it was built */

export const SITE = "registration" in self ? /** @type {any} */ (self).registration.scope : new URL("../../", import.meta.url).href;
const SILENCE_MS = 60_000;
const HEADERS_OF_THE_TRANSFER = ["content-encoding", "content-length", "expires", "vary"];

const open = async () => caches.open(`genmodels offline 1 ${SITE}`);
/** Not on plain http, or where storage is blocked. */
export const canKeep = () => open().then(() => true, () => false);

/** @param {string} kind @param {string} name */
const key = (kind, name) => `${SITE}${kind}/${encodeURIComponent(name)}`;

/** @param {string} kind */
export async function names(kind) {
  const [prefix, keys] = [key(kind, ""), await (await open()).keys()];
  return keys.filter(({ url }) => url.startsWith(prefix)).map(({ url }) => decodeURIComponent(url.slice(prefix.length)));
}

/** @param {string} kind @param {string} name @returns {Promise<any>} */
export const read = async (kind, name) => (await (await open()).match(key(kind, name)))?.json().catch(() => undefined);
/** @param {string} kind @param {string} name @param {unknown} value */
export const write = async (kind, name, value) => (await open()).put(key(kind, name), new Response(JSON.stringify(value)));
/** @param {string} kind @param {string} name */
export const forget = async (kind, name) => (await open()).delete(key(kind, name));
/** @param {Listed} file */
export const keptCopy = async (file) => (await open()).match(key("file", file.sha256));

/** The network answered, but not with the file that the site was built with. */
export class WrongReply extends Error {}

/** @param {Blob} content @param {Listed} file */
async function isIntact(content, file) {
  if (content.size !== file.size) return false;
  if (!crypto.subtle) return true; // plain http has no digests, and keeps nothing
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === file.sha256;
}

/** A slow connection may take as long as it needs, but a silent one is given up.
 * @param {string} url @param {RequestInit} options @param {(bytes: number) => void} onProgress */
export async function download(url, options, onProgress = () => {}) {
  const stopper = new AbortController();
  const parts = [];
  const watch = () => setTimeout(() => stopper.abort(new Error("the network stopped answering")), SILENCE_MS);
  let [timer, bytes] = [watch(), 0];
  try {
    const response = await fetch(url, { ...options, signal: stopper.signal });
    for (const reader = response.body?.getReader(); reader; ) {
      const { done, value } = await reader.read();
      if (done) break;
      clearTimeout(timer);
      timer = watch();
      parts.push(value);
      onProgress((bytes += value.length));
    }
    return { response, content: new Blob(parts) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} url @param {Listed} file @param {RequestCache[]} modes @param {(bytes: number) => void} [onProgress] */
async function downloadIntact(url, file, modes, onProgress) {
  const name = decodeURIComponent(new URL(url).pathname.split("/").at(-1) ?? "");
  let complaint;
  for (const cache of modes) {
    const { response, content } = await download(url, { cache }, onProgress);
    if (response.ok && (await isIntact(content, file))) {
      const headers = new Headers(response.headers);
      for (const header of HEADERS_OF_THE_TRANSFER) headers.delete(header);
      headers.set("cache-control", "no-cache"); // or a tab would reuse it in a page of the next build
      return { content, headers };
    }
    complaint = response.ok ? `the network sent something else in place of ${name}, such as a login page` : `${name} could not be fetched (${response.status})`;
  }
  throw new WrongReply(complaint);
}

/** The kept copy, or else a download, which is kept if it is intact. `refusal` is why it could not be stored.
 * Each of `modes` is tried in turn. "no-store" passes both the browser's own cache and the service worker.
 * @param {string} url @param {Listed} file @param {RequestCache[]} modes @param {(bytes: number) => void} [onProgress]
 * @returns {Promise<{ content: Blob, headers: Headers, refusal?: unknown }>} */
export async function obtain(url, file, modes, onProgress) {
  if (!(await canKeep())) return downloadIntact(url, file, ["default", "reload"], onProgress);
  // Whoever else wants this file waits, so it is downloaded once.
  return navigator.locks.request(key("file", file.sha256), async () => {
    const copy = await keptCopy(file).catch(() => undefined);
    const content = await copy?.blob().catch(() => undefined);
    if (copy && content && (await isIntact(content, file))) return { content, headers: copy.headers };
    const fresh = await downloadIntact(url, file, modes, onProgress);
    const stored = open().then((cache) => cache.put(key("file", file.sha256), new Response(fresh.content, fresh)));
    return stored.then(() => fresh, (refusal) => ({ ...fresh, refusal }));
  });
}

/** Sites built by genmodels 0.1 kept Python in a store of its own. */
export async function clearReleasedStore() {
  for (const name of await caches.keys()) if (name.startsWith(`genmodels ${SITE}live/python-`)) await caches.delete(name);
}
