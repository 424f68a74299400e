// The page's side of the worker: one job at a time, and a new Python if a job will not end.

import { lecture } from "./lecture.js";
import * as visit from "./visit.js";

/**
 * @typedef {(request: any[], isPatient?: boolean) => Promise<any>} Call
 * @typedef {{ state: "loading" | "ready" | "failed", progress?: number, cause?: string }} Status
 * @typedef {ReturnType<typeof startPython>} Python
 */

const LECTURE_SECONDS = 600; // for the lecture's own code. Its longest cell takes over a minute on a desktop.
const STUDENT_SECONDS = 8; // for each cell that the student has edited, without our marking of it

const address = (/** @type {string} */ path) => new URL(path, import.meta.url).href;

export class Stopped extends Error {
  /** @param {number} seconds @param {string} printed @param {number} [cell] the one above that was running */
  constructor(seconds, printed, cell) {
    super(`Stopped after ${seconds} seconds. Is there a loop that never ends?`);
    this.printed = printed;
    this.cell = cell;
  }
}

/** @param {(status: Status) => void} report */
export function startPython(report) {
  /** @type {Worker} */
  let worker;
  /** @type {Promise<unknown>} */
  let ready;
  /** @type {((message: any) => void) | undefined} */
  let deliver;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  function boot() {
    python.generation += 1;
    report({ state: "loading", progress: 0 });
    ready = new Promise((resolve, reject) => {
      worker = self.gmWorker ?? new Worker(address("worker.js"), { type: "module" });
      self.gmWorker = undefined;
      worker.postMessage(lecture.files ?? {});
      worker.onerror = () => reject(new Error("its script could not be run"));
      worker.onmessage = ({ data }) => {
        if ("progress" in data) report({ state: "loading", progress: data.progress });
        else if (data.ready) resolve(report({ state: "ready" }));
        else if (data.used) visit.noteUsed([data.used]);
        else if (data.renewed) python.generation += 1;
        else if (data.failed) reject(new Error(data.failed));
        else deliver?.(data);
      };
    }).catch((error) => {
      worker?.terminate();
      report({ state: "failed", cause: error.message });
      throw new Error("Python could not be loaded, so nothing can be run here. Reload to try again.");
    });
    visit.noteAwaited(Object.keys({ ...BUILD.files, ...lecture.files }).map(address), ready);
  }

  /** While it works, Python says which cell it has reached, whose code is running, and what that prints.
   * @type {Call} */
  async function call(request, isPatient = false) {
    /** @type {number | undefined} */
    let cell;
    let [printed, spent, since, studentTimer, lectureTimer] = ["", 0, NaN, 0, 0];
    let isTimed = false;
    const { answer, error, fatal } = await new Promise((resolve) => {
      const stop = (/** @type {number} */ seconds) => resolve({ fatal: true, error: new Stopped(seconds, printed, cell) });
      lectureTimer = setTimeout(stop, 1000 * LECTURE_SECONDS, LECTURE_SECONDS);
      deliver = ({ news, ...reply }) => {
        if (!news) return resolve(reply);
        if ("printed" in news) return void (printed += news.printed);
        clearTimeout(studentTimer);
        spent += performance.now() - since || 0;
        if ("cell" in news) [cell, spent] = [news.cell ?? undefined, 0];
        isTimed = news.timed ?? isTimed;
        since = isTimed && !news.isFetching && !isPatient ? performance.now() : NaN; // a slow network is no endless loop
        if (since) studentTimer = setTimeout(stop, 1000 * STUDENT_SECONDS - spent, STUDENT_SECONDS);
      };
      worker.postMessage(request);
    });
    deliver = undefined;
    [studentTimer, lectureTimer].forEach((timer) => clearTimeout(timer));
    if (fatal) {
      worker.terminate();
      boot();
    }
    if (error) throw error instanceof Error ? error : new Error(error);
    return answer;
  }

  const python = {
    generation: 0, // whatever Python held is gone when this changes
    /** No other job's calls come between this one's.
     * @template T @param {(call: Call) => Promise<T>} job @returns {Promise<T>} */
    run(job) {
      const done = queue.then(() => ready).then(() => job(call));
      queue = done.catch(() => {});
      return done;
    },
  };
  // Until a build is recorded, another tab's worker may sweep this page's own archive away.
  visit.noteUsed(["worker.js", ...Object.keys(lecture.files ?? {})].map(address));
  boot();
  return python;
}

/** @param {Status} status */
export function statusText({ state, progress = 0, cause }) {
  if (state === "failed") {
    return `Python could not be loaded: ${cause}. The text is complete, but the figures and exercises cannot run. Reload to try again.`;
  }
  if (state === "ready") return "";
  return progress < 1 ? `Loading Python: ${Math.floor(100 * progress)}%` : "Starting Python…";
}
