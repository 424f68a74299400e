// Keeps every file of the site. A file that is already kept is never fetched again, so this can stop and go on.

import { addressOf, knownBuilds, publishedBuild } from "./builds.js";
import { WrongReply, forget, names, obtain, read, write } from "./kept.js";

/** @import { Build } from "./builds.js" */

const AT_ONCE = 4;

/** @param {[string, { size: number }][]} files */
const sizeOf = (files) => files.reduce((sum, [, { size }]) => sum + size, 0);

/** Files with the same content count once. @param {Build} build */
async function inventory(build) {
  const files = [...new Map(Object.entries(build.files).map((entry) => [entry[1].sha256, entry])).values()];
  const hashes = new Set(await names("file"));
  const missing = files.filter(([, { sha256 }]) => !hashes.has(sha256));
  return { total: sizeOf(files), missing, done: sizeOf(files) - sizeOf(missing) };
}

export async function courseState() {
  const [[newest], whole] = [await knownBuilds(), await read("course", "whole")];
  const { total, missing, done } = newest ? await inventory(newest) : { total: 0, missing: [], done: 0 };
  const isCurrent = Boolean(whole) && whole === newest?.id;
  return { total, done, isWanted: await isWanted(), isWhole: isCurrent && !missing.length, hasEarlier: Boolean(whole) && !isCurrent };
}

const isWanted = async () => Boolean(await read("course", "wanted"));
export const wantCourse = () => write("course", "wanted", true);

/** Ends early if the copy is removed meanwhile, in any tab. @param {(done: number, total: number) => void} onProgress */
export async function keepCourse(onProgress) {
  const build = await publishedBuild();
  await write("build", build.id, build); // here a full disk must be told
  const { total, missing, done: before } = await inventory(build);
  /** @type {Map<string, number>} */
  const arrived = new Map();
  /** @type {unknown[]} */
  const faults = [];
  const canGoOn = () => !faults.some((fault) => !(fault instanceof WrongReply)); // one refused file is no reason to leave the rest
  /** @param {string} path @param {number} bytes */
  function count(path, bytes) {
    arrived.set(path, bytes);
    onProgress([...arrived.values()].reduce((sum, size) => sum + size, before), total);
  }
  async function takeTurns() {
    while ((await isWanted()) && missing.length && canGoOn()) {
      const [[path, file]] = missing.splice(0, 1);
      try {
        const { refusal } = await obtain(addressOf(path), file, ["no-store"], (bytes) => count(path, Math.min(bytes, file.size)));
        if (refusal) throw refusal;
        count(path, file.size);
        if (!(await isWanted())) await forget("file", file.sha256);
      } catch (fault) {
        faults.push(fault);
      }
    }
  }
  onProgress(before, total);
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
  if (!(await isWanted())) return;
  if (faults.length) throw faults.at(-1);
  await write("course", "whole", build.id);
}

/** A student's answers are elsewhere, in localStorage. */
export async function removeCourse() {
  for (const kind of ["course", "page", "file"]) await Promise.all((await names(kind)).map((name) => forget(kind, name)));
}
