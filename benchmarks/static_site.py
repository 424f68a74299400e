"""The site's frames a second beside JupyterLab's, and its start beside bare Pyodide's."""

import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from browser import running, write_notebook
from playwright.sync_api import Browser, Locator, expect, sync_playwright

from genmodels import course
from genmodels.course import files
from genmodels.exercises.engine import EXERCISES
from genmodels.site import assets, cells, preview
from genmodels.site.build import build
from genmodels.slides.browser import OFFLINE, find_browser
from genmodels.slides.server import serve

BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location).href] });
postMessage(pyodide.runPython("import numpy; 1"));"""
BARE_PAGE = """<script>new Worker("bare.js", { type: "module" }).onmessage =
  () => (document.body.innerHTML = "<p data-live>ready")
</script><body>"""
# Moves the first slider on each of the screen's frames, and counts those with a new picture.
FRAMES_A_SECOND = """async (figure) => {
  const slider = figure.querySelector(".noUi-target, input");
  const canvas = figure.querySelector("canvas");
  let [count, last] = [0, canvas.ariaLabel];
  for (let i = 0, start = performance.now(); performance.now() - start < 3000; i++) {
    const value = Math.abs(((0.05 * i) % 16) - 8) - 4;
    if (slider.noUiSlider) slider.noUiSlider.set(value);
    else Object.assign(slider, { value }).dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    count += last !== (last = canvas.ariaLabel);
  }
  return count / 3;
}"""


# Moves the first control to and fro, and gives the median time until its picture is painted.
MILLISECONDS_A_FRAME = """async (figure) => {
  const control = figure.querySelector("[type=range], select"),
    view = figure.querySelector(".gm-picture").gmView;
  const times = [];
  const [low, high] = control.options ? [0, control.length - 1] : [+control.min, +control.max];
  for (let i = 0; i < 28; i++) {
    const value = low + (high - low) * [0.1, 0.5, 0.9, 0.3, 0.7, 0, 1][i % 7];
    const start = performance.now();
    if (control.options) control.selectedIndex = Math.round(value);
    else control.value = value;
    await view.act({ set: { [control.name]: control.selectedIndex ?? control.valueAsNumber } });
    times.push(performance.now() - start);
  }
  return times.slice(7).sort((a, b) => a - b)[10];
}"""


# Each turn changes every line a little, so that nothing can be reused.
MILLISECONDS_A_CHECK = """async (cell, [lines, turn]) => {
  const box = cell.querySelector(".gm-working textarea"), button = cell.querySelector(".gm-run");
  box.value = lines.map((line) => line.replace("ln(p1/p2)", `ln(p1/p2) + 0 * ${turn}`)).join("\\n");
  box.dispatchEvent(new Event("input"));
  const start = performance.now();
  button.click();
  await new Promise((done) => new MutationObserver(done).observe(button, { attributes: true }));
  if (cell.querySelectorAll("[data-mark=right]").length !== 10) throw new Error("not judged");
  return performance.now() - start;
}"""


def every_figure(browser: Browser, base: str) -> None:
    """Each in turn with qda_regions, which stays open in another tab."""

    def figures_of(lecture: Path) -> dict[str, Locator]:
        (page := browser.new_page()).goto(f"{base}/{lecture.stem}.html")
        live = [c for c in cells.described(files.read(lecture)) if c["kind"] == "figure"]
        expect(page.locator("[data-live]")).to_have_count(len(live), timeout=120_000)
        names = (cell["source"].removeprefix("explorers.").partition("(")[0] for cell in live)
        return dict(zip(names, page.locator(".gm-explorer").all(), strict=True))

    peer = figures_of(course.find("5"))["qda_regions"]
    print("| Figure | A frame, ms | ÷ qda_regions (target: at most 2) |\n|---|---|---|")
    for lecture in course.lectures():
        for name, figure in figures_of(lecture).items():
            ours, theirs = (each.evaluate(MILLISECONDS_A_FRAME) for each in (figure, peer))
            verdict = " MISSED" if ours > 2 * theirs else ""
            print(f"| {name} | {ours:.0f} | {ours / theirs:.1f}{verdict} |")
        figure.page.close()
    peer.page.close()


def derivation(browser: Browser, base: str) -> None:
    """From the press of Check to the typeset verdict, beside a frame of the same lecture."""
    (page := browser.new_page()).goto(f"{base}/04-lda.html")
    figure = page.locator(".gm-explorer").first
    expect(page.locator("[data-live]")).to_have_count(4, timeout=120_000)
    cell = page.locator(".cell", has=page.get_by_label("Your working for lda-log-odds"))
    lines = (3 * EXERCISES["lda-log-odds"].answer.splitlines())[2:]
    times = [cell.evaluate(MILLISECONDS_A_CHECK, [lines, turn]) for turn in range(12)]
    ours, frame = np.median(times[1:]), figure.evaluate(MILLISECONDS_A_FRAME)
    print(
        f"Ten lines are checked in {ours:.0f} ms: {ours / frame:.1f} frames of lda_boundary "
        f"(target: at most 5). The first check, which loads the reader, took {times[0]:.0f} ms."
    )
    page.close()


def seconds_to_start(browser: Browser, address: str) -> list[float]:
    """Until a figure is painted and until it is live: with nothing stored, and on a return."""
    seconds = []
    with browser.new_context() as context:
        page = context.new_page()
        for _ in range(2):
            start = time.perf_counter()
            page.goto(address, wait_until="commit")
            for sign in (".gm-explorer canvas[aria-label], [data-live]", "[data-live]"):
                page.wait_for_function("sign => document.querySelector(sign)", arg=sign, polling=20)
                seconds.append(time.perf_counter() - start)
            page.wait_for_timeout(4000)  # a reader stays long enough for the page to be kept
            page.goto("about:blank")
    return seconds


def start(browser: Browser, base: str) -> None:
    pages = f"{base}/site/04-lda.html", f"{base}/bare.html"
    ours, bare = np.median([[seconds_to_start(browser, p) for p in pages] for _ in range(9)], 0)
    for visit, at in (("A first visit", 0), ("A return", 2)):
        painted, live, peer = ours[at], ours[at + 1], bare[at + 1]
        print(
            f"{visit}: painted in {painted:.1f} s, and live in {live:.1f} s, which is "
            f"{live / peer:.2f} times bare Pyodide and numpy (target: under 0.8)"
        )


def write_bare_page(root: Path) -> None:
    shutil.copytree(assets.fetched() / "node_modules/pyodide", root / "pyodide")
    wheel = Path(shutil.copy(next((assets.fetched() / "wheels").glob("numpy*")), root))
    (root / "bare.js").write_text(BARE_WORKER % wheel.name)
    (root / "bare.html").write_text(BARE_PAGE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        build(course.folder(), root / "site")
        write_bare_page(root)
        web = preview.server(root)
        threading.Thread(target=web.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{web.server_port}"
        browser = playwright.chromium.launch(executable_path=find_browser(), args=OFFLINE)

        start(browser, base)
        if "--start" in sys.argv:
            raise SystemExit
        derivation(browser, f"{base}/site")
        if "--derivation" in sys.argv:
            raise SystemExit
        every_figure(browser, f"{base}/site")
        if "--figures" in sys.argv:
            raise SystemExit

        write_notebook(root, "qda_regions")
        with serve(root, lab=True) as server:
            lab = running(browser, server.address("lab/tree/qda_regions.ipynb"))
            site = browser.new_page(viewport={"width": 1366, "height": 768})
            site.goto(f"{base}/site/05-qda.html")
            figures = [p.locator(".gm-explorer", has_text="Class C₃") for p in (site, lab)]
            figures[0].scroll_into_view_if_needed()
            expect(figures[0]).to_have_attribute("data-live", "true", timeout=120_000)
            site.wait_for_timeout(1500)
            ours, theirs = np.median(
                [[f.evaluate(FRAMES_A_SECOND) for f in figures] for _ in range(5)], 0
            )
        print(
            f"qda_regions gives {ours:.0f} frames a second: {ours / theirs:.1f} times "
            "JupyterLab's (target: at least 3)"
        )
