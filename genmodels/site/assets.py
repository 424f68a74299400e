"""Fetch what the pages need, at locked versions, and name it by its content."""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..course.files import replace
from .browser_limits import OURS_WITHOUT

HERE = Path(__file__).parent
PACKAGE = HERE.parent
ON_DEMAND = PACKAGE / "datasets/data/wordnet"  # each file is fetched when Python first opens it
DATA_NOTICE = PACKAGE / "datasets/data/README.md"  # each set's credit and licence
RECIPE = ("package.json", "package-lock.json", "wheels.txt", "bytecode.py")
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE = ("pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
BROWSERS = "Chrome or Edge 112, Firefox 121 or Safari 16.4, or later"
ENTRIES = ("page", "slides", "embed", "search", "worker")
RUN_BYTECODE_PY = """import { readdirSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide({ packages: readdirSync("wheels").map((w) => `./wheels/${w}`) });
pyodide.mountNodeFS("/tools", ".");
pyodide.runPython(readFileSync("bytecode.py", "utf8"));"""
COMPILE_FOLDER = """import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/course", process.argv[1]);
pyodide.runPython(`import compileall, py_compile
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/course", quiet=1, invalidation_mode=unchecked)`);"""
# Tests, type stubs, and what only a compiler uses, are over a third of numpy.
UNUSED = re.compile(r"/tests/|_tests\.cpython|/f2py/|/include/|\.pyi$|\.a$")


def fetched() -> Path:
    """A folder of node_modules, wheels and bytecode. It is kept for later, offline builds."""
    version = _digest((HERE / name).read_bytes() for name in RECIPE)
    kept = user_cache_path("genmodels", ensure_exists=True) / f"site-{version}"
    if not shutil.which("npm"):
        raise ValueError(
            "Building the site needs npm, which comes with Node.js. Install it from "
            "https://nodejs.org or your system's packages, and run this again."
        )
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            for name in RECIPE:
                shutil.copy(HERE / name, draft)
            npm = [str(shutil.which("npm")), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            _call("npm could not fetch Pyodide and the page's scripts", npm, draft)
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            pip += [*PLATFORM, "--dest=wheels", "--requirement=wheels.txt"]
            _call("pip could not fetch the packages for the browser", pip, draft)
            node = ["node", "--input-type=module", "-e", RUN_BYTECODE_PY]
            _call("Node.js could not run Pyodide", node, draft)
            if not kept.exists():  # another build may have finished first
                draft.rename(kept)
    return kept


def write(tools: Path, site: Path) -> str:
    """Returns the folder of the scripts, within the site."""
    files = {name: (tools / "node_modules/pyodide" / name).read_bytes() for name in PYODIDE}
    files["pyodide.asm.js"] = files.pop("pyodide.asm.mjs")  # not every server knows .mjs
    archives = [tools / "node_modules/pyodide/python_stdlib.zip", *sorted(tools.glob("wheels/*"))]
    files |= {archive.name: _repacked(archive, tools / "bytecode") for archive in archives}
    python = stored(site, "python", files)
    package = _compiled(_course_files(), tools)
    course = f"../../{stored(site, 'course', {'genmodels.zip': package})}/genmodels.zip"
    by_address = {f"../../{python}/{name}": files[name] for name in files} | {course: package}
    expected = {address: fingerprint(content) for address, content in by_address.items()}
    settings = {"python": f"../../{python}/", "course": course, "browsers": BROWSERS}
    large = {path.name: path.read_bytes() for path in sorted(ON_DEMAND.iterdir())}
    home, data = ON_DEMAND.relative_to(PACKAGE.parent).as_posix(), stored(site, "data", large)
    later = [[home, name, f"../../{data}/{name}", len(content)] for name, content in large.items()]
    scripts = bundle(tools, ENTRIES, {**settings, "files": expected, "later": later})
    return stored(site, "scripts", scripts)


def for_cells(names: set[str], folder: Path, site: Path) -> dict[str, object]:
    """An archive of the files that a page's cells use, which its Python unpacks as it starts."""
    if not names:
        return {}
    archive = _zipped({name: (folder / name).read_bytes() for name in sorted(names)})
    address = f"../../{stored(site, 'files', {'files.zip': archive})}/files.zip"
    return {"files": {address: fingerprint(archive)}}


def fingerprint(content: bytes) -> dict[str, object]:
    sha256 = base64.b64encode(hashlib.sha256(content).digest()).decode()
    return {"size": len(content), "sha256": sha256}


def bundle(
    tools: Path, entries: Iterable[str], settings: dict[str, object], format: str = "esm"
) -> dict[str, bytes]:
    """Scripts of web/, each with all that it imports. They know `settings` as BUILD."""
    with tempfile.TemporaryDirectory() as out:
        options = {
            "entryPoints": [str(HERE / "web" / f"{name}.js") for name in entries],
            "nodePaths": [str(tools / "node_modules")],
            "outdir": out,
            "bundle": True,
            "minify": True,
            "format": format,
            "target": "es2022",
            "define": {"BUILD": json.dumps(settings)},
            "loader": {".woff2": "file", ".woff": "empty", ".ttf": "empty"},
            "external": ["node:*", "ws"],  # Pyodide asks for these only under Node.js
        }
        script = "require('esbuild').buildSync(JSON.parse(process.argv[1]))"
        command = ["node", "--input-type=commonjs", "-e", script, json.dumps(options)]
        _call("The page's scripts could not be bundled", command, tools)
        return {path.name: path.read_bytes() for path in sorted(Path(out).iterdir())}


def _course_files() -> dict[str, bytes]:
    paths = sorted(
        path.relative_to(PACKAGE)
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".csv") or path == DATA_NOTICE
    )
    return {
        f"genmodels/{path.as_posix()}": (PACKAGE / path).read_bytes()
        for path in paths
        if Path(path.parts[0]).stem not in OURS_WITHOUT
        and (PACKAGE / path).parent != ON_DEMAND
        and (path.parent.name != "site" or path.name == "__init__.py")  # which holds the builder
    }


def _compiled(files: dict[str, bytes], tools: Path) -> bytes:
    """An archive of our package with its bytecode. The source stays, for students to read."""
    kept = tools / f"course-{_digest([*map(str.encode, files), *files.values()])}.zip"
    with suppress(FileNotFoundError):
        return kept.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        node = ["node", "--input-type=module", "-e", COMPILE_FOLDER, folder]
        _call("Node.js could not run Pyodide", node, tools)
        paths = sorted(Path(folder).rglob("*.pyc"))
        archive = _zipped(files | {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths})
    for earlier in tools.glob("course-*.zip"):
        earlier.unlink(missing_ok=True)
    replace(kept, archive)
    return archive


def _repacked(archive: Path, bytecode: Path) -> bytes:
    """With bytecode in place of source, where there is some."""
    files = {}
    with zipfile.ZipFile(archive) as whole:
        for name in whole.namelist():
            if (compiled := bytecode / f"{name}c").is_file():
                files[f"{name}c"] = compiled.read_bytes()
            elif not UNUSED.search(name):
                files[name] = whole.read(name)
    return _zipped(files)


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated
    return out.getvalue()


def stored(site: Path, kind: str, files: dict[str, bytes]) -> str:
    """Returns their folder, which is named by their content."""
    folder = f"live/{kind}-{_digest(files.values())}"
    (site / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    return folder


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _call(failure: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ValueError(f"{failure}. The first build needs the network.\n{done.stderr[-1500:]}")
