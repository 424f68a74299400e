// The builds of the site that this browser has met. site/offline.py lists the files of each.

import { SITE, WrongReply, clearReleasedStore, download, forget, names, read, write } from "./kept.js";

/** @import { Listed } from "./kept.js" */
/** @typedef {{ id: string, files: Record<string, Listed>, met: number }} Build the last to be met has the largest `met` */

const FORMAT = 1;

/** @param {string} path */
export const addressOf = (path) => SITE + path.split("/").map(encodeURIComponent).join("/");

/** The build's file at this address. Some hosts give x.html the address x.
 * @param {Build} build @param {string} url */
export function find(build, url) {
  const [bare] = url.split(/[?#]/);
  if (!bare.startsWith(SITE)) return undefined;
  try {
    const name = decodeURIComponent(bare.slice(SITE.length));
    const path = [name, `${name}.html`, `${name}index.html`].find((path) => Object.hasOwn(build.files, path));
    return path === undefined ? undefined : { path, ...build.files[path] };
  } catch {
    return undefined; // it has a stray %
  }
}

/** The newest comes first. @returns {Promise<Build[]>} */
export async function knownBuilds() {
  const builds = await Promise.all((await names("build")).map((id) => read("build", id)));
  return builds.filter(Boolean).sort((a, b) => b.met - a.met);
}

/** The build that the host has now. Throws a WrongReply if something else answers, such as a login page.
 * @returns {Promise<Build>} */
export async function publishedBuild() {
  const { response, content } = await download(addressOf("offline.json"), { cache: "no-store", redirect: "manual" });
  if (response.status >= 500) throw new Error(`the site's host is out of order (${response.status})`);
  const list = await new Response(content).json().catch(() => null);
  if (list?.format !== FORMAT || !list.files) throw new WrongReply("the network sent something else in place of the course, such as a login page");
  const [newest] = await knownBuilds();
  if (newest?.id === list.id) return newest;
  const build = { id: list.id, files: list.files, met: (newest?.met ?? 0) + 1 };
  await write("build", build.id, build).catch(() => {}); // a full disk must not hide the new build
  return build;
}

/** For each page that can open with no network, the build to open it in.
 * That is the newest in which all that it needs was kept, or failing that, the newest that has the page itself. */
export async function keptPages() {
  const [builds, hashes, course] = [await knownBuilds(), new Set(await names("file")), await read("course", "whole")];
  const visited = new Map(await Promise.all((await names("page")).map(async (path) => /** @type {const} */ ([path, await read("page", path)]))));
  /** @type {Map<string, Build>} */
  const chosen = new Map();
  for (const path of new Set(builds.flatMap(({ files }) => Object.keys(files)))) {
    const holders = builds.filter(({ files }) => hashes.has(files[path]?.sha256));
    if (holders.length) chosen.set(path, holders.find(({ id }) => id === course || id === visited.get(path)) ?? holders[0]);
  }
  return chosen;
}

/** Forgets each build that no page, tab or whole copy uses, except the newest. @param {string[]} inTabs */
export async function forgetUnusedBuilds(inTabs) {
  const [builds, course] = [await knownBuilds(), await read("course", "whole")];
  const used = new Set([builds[0]?.id, course, ...inTabs]);
  const metAt = (/** @type {string} */ id) => builds.find((build) => build.id === id)?.met ?? 0;
  for (const path of await names("page")) {
    const id = await read("page", path);
    if (metAt(id) <= metAt(course) || !builds[0].files[path]) await forget("page", path);
    else used.add(id);
  }
  for (const { id } of builds) if (!used.has(id)) await forget("build", id);
}

/** Deletes each file that no known build lists. @param {Listed[]} spared */
export async function sweep(spared = []) {
  const hashes = await names("file"); // first, since a build is recorded before its files
  const listed = [...spared, ...(await knownBuilds()).flatMap(({ files }) => Object.values(files))];
  const wanted = new Set(listed.map(({ sha256 }) => sha256));
  for (const hash of hashes) if (!wanted.has(hash)) await forget("file", hash);
  await clearReleasedStore();
}
