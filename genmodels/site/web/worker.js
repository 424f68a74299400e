// Python, off the page's thread. It downloads nothing until the first message, so that the page's own files come first.
// Each later message is a call to site/runtime/session.py.

import { loadPyodide } from "pyodide";
import { sweep } from "./builds.js";
import { fetchOnOpening, unfetchedText } from "./data-files.js";
import { obtain } from "./kept.js";

/** @import { Listed } from "./kept.js" */

const address = (/** @type {string} */ path) => new URL(path, location.href).href;
const fromNetwork = fetch.bind(self);
/** @type {Map<string, number>} */
const loaded = new Map();
const TOO_OLD = `this browser cannot run its WebAssembly. It needs ${BUILD.browsers}, with WebAssembly turned on`;

/** @param {string} url @param {Listed} file @param {number} total the bytes of all files */
async function load(url, file, total) {
  /** @param {number} bytes */
  function count(bytes) {
    loaded.set(url, bytes);
    postMessage({ progress: Math.min([...loaded.values()].reduce((sum, size) => sum + size) / total, 1) });
  }
  const { content } = await obtain(url, file, ["no-store"], count);
  count(file.size);
  return new Blob([content], { type: url.endsWith(".wasm") ? "application/wasm" : url.endsWith(".js") ? "text/javascript" : "" });
}

/** Pyodide only logs a failure to compile, and then waits. @returns {Promise<never>} */
function failureToCompile() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parts) => {
      const attempt = (async () => instantiate(...parts))();
      attempt.catch((error) => reject(new Error(`${TOO_OLD} (${String(error.message).slice(0, 120)})`)));
      return attempt;
    };
  });
}

/** Python may meet a missing data file anywhere, and hide it in a verdict or a picture. So it is told here, in words.
 * @param {() => (request: string) => any} newSession @param {Set<string>} failed the data files that could not be fetched */
function answerer(newSession, failed) {
  let handle = newSession();
  let lackedAbove = ""; // a file that the cells above went without. This cell may not need it.
  return (/** @type {any[]} */ request) => {
    const [method] = request;
    const isPreparation = ["prepare", "define"].includes(method);
    if (isPreparation && lackedAbove) { // a session remembers what each cell left, so those cells would never try again
      [handle, lackedAbove] = [newSession(), ""];
      postMessage({ renewed: true });
    }
    failed.clear();
    let answer;
    try {
      answer = handle(JSON.stringify(request));
    } catch (error) {
      if (!failed.size || /** @type {any} */ (error).pyodide_fatal_error) throw error;
    }
    const [lacked] = failed;
    if (typeof answer === "object") { // a frame
      const [proxy, frame] = [answer, answer.toJs()];
      proxy.destroy();
      if (!lacked) return frame;
    }
    if (isPreparation && answer) lackedAbove = lacked ?? "";
    else if (lacked || (lackedAbove && answer.includes("NameError"))) throw new Error(unfetchedText(lacked ?? lackedAbove, method));
    return JSON.parse(lackedAbove ? answer.replace(/OSError: \[Errno \d+\] Network unreachable[^"\\]*/g, unfetchedText(lackedAbove, method)) : answer);
  };
}

/** @param {Record<string, Listed>} localFiles the archive of files that this page's cells use, if there is one */
async function start(localFiles) {
  if (typeof WebAssembly === "undefined") throw new Error(TOO_OLD);
  const expected = Object.entries({ ...BUILD.files, ...localFiles });
  const total = expected.reduce((sum, [, { size }]) => sum + size, 0);
  // Everything is asked for at once, and a failure is ours to report: Pyodide would only wait.
  const files = new Map(expected.map(([path, file]) => [address(path), load(address(path), file, total)]));
  const failure = Promise.all(files.values()).then(() => new Promise(() => {}));
  const unhandled = new Promise((_, reject) => addEventListener("unhandledrejection", ({ reason }) => reject(reason)));
  const file = (/** @type {string} */ path) => /** @type {Promise<Blob>} */ (files.get(address(path)));
  // Only kept.js gives a signal, and it must reach the network.
  self.fetch = async (url, options) => (files.has(String(url)) && !options?.signal ? new Response(await file(String(url))) : fromNetwork(url, options));

  async function boot() {
    const { default: createPyodideModule } = await import(URL.createObjectURL(await file(`${BUILD.python}pyodide.asm.js`)));
    const pyodide = await loadPyodide({ indexURL: address(BUILD.python), createPyodideModule });
    /** @param {string} path @param {string} [extractDir] */
    const unpack = async (path, extractDir) => pyodide.unpackArchive(await (await file(path)).arrayBuffer(), "zip", { extractDir });
    // loadPackage would also compile each extension module, whether the lecture imports it or not.
    const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
    for (const url of files.keys()) if (url.endsWith(".whl")) await unpack(url, packages);
    await unpack(BUILD.course);
    const failed = fetchOnOpening(pyodide);
    pyodide.setStdin({ stdin: () => null });
    const Session = pyodide.runPython("from genmodels.site.runtime.session import Session; Session");
    for (const path of Object.keys(localFiles)) await unpack(path);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    const sendNews = (/** @type {string} */ news) => postMessage({ news: JSON.parse(news) });
    return answerer(() => Session(sendNews).handle.copy(), failed);
  }
  return Promise.race([failureToCompile(), failure, unhandled, boot()]);
}

onmessage = async ({ data: localFiles }) => {
  try {
    const answerTo = await start(localFiles);
    onmessage = ({ data }) => {
      try {
        postMessage({ answer: answerTo(data) });
      } catch (error) {
        const { message, pyodide_fatal_error: fatal } = /** @type {any} */ (error);
        postMessage({ error: String(message).trim().split("\n").at(-1), fatal });
      }
    };
    postMessage({ ready: true });
    sweep(Object.values({ ...BUILD.files, ...localFiles })).catch(() => {}); // there may be no service worker to do it, or no store
  } catch (/** @type {any} */ error) {
    postMessage({ failed: error?.name === "CompileError" ? TOO_OLD : String(error?.message ?? error) });
  }
};
