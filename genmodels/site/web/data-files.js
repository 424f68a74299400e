// The large data files, which Python's worker fetches when they are first opened.

const SLOWEST_MS = 150_000;

/** Python waits, as it would for a disk. @param {string} url @param {number} size */
function fetchNow(url, size) {
  for (const isRetry of [false, true]) {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer", timeout: SLOWEST_MS });
    request.open("GET", url, false);
    if (isRetry) request.setRequestHeader("Cache-Control", "no-cache"); // the browser's own cache may hold a login page
    try {
      request.send();
    } catch {
      return null;
    }
    if (request.response?.byteLength === size) return new Uint8Array(request.response);
  }
  return null;
}

/** Makes each an empty file that fills itself. Returns the names of those that could not, which the caller empties.
 * @param {any} pyodide */
export function fetchOnOpening({ FS, ERRNO_CODES }) {
  /** @type {Set<string>} */
  const failed = new Set();
  for (const [folder, name, address, size] of BUILD.later) {
    const [path, url] = [`${FS.cwd()}/${folder}/${name}`, new URL(address, location.href).href];
    FS.mkdirTree(`${FS.cwd()}/${folder}`);
    FS.writeFile(path, "");
    const { node } = FS.lookupPath(path);
    const usual = node.stream_ops;
    const open = () => {
      postMessage({ news: { isFetching: true } });
      const content = failed.has(name) ? null : fetchNow(url, size);
      postMessage({ news: { isFetching: false } });
      if (!content) {
        failed.add(name);
        throw new FS.ErrnoError(ERRNO_CODES.ENETUNREACH);
      }
      postMessage({ used: url });
      node.stream_ops = usual;
      FS.writeFile(path, content);
    };
    node.stream_ops = { ...usual, open };
  }
  return failed;
}

/** @param {string} name @param {string} method what Python was asked to do */
export function unfetchedText(name, method) {
  const remedy = ["run", "mark", "act", "probe"].includes(method) ? "try again" : "reload the page";
  return `The data file ${name} could not be fetched. Check your connection, and ${remedy}.`;
}
