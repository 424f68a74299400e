"""Working JupyterLab, with its default settings: cells off the screen are not drawn."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from running import eventually

LAPTOP = {"width": 1366, "height": 768}
SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden, [style*='content-visibility: hidden'])"
INDICATOR = ".jp-Notebook-ExecutionIndicator"
LAST_CELL_SELECTED = ".jp-Cell.jp-mod-active:not([data-windowed-list-index='0'])"
# anywidget allows a widget 2 seconds to start. Here they are over at once, on any machine.
TOO_SLOW = """
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (milliseconds) => timeout(milliseconds === 2000 ? 0 : milliseconds);"""
# Gives the element's top, once it has kept still for this many frames and the page is idle.
AT_REST = """async (element, frames) => {
  const place = () => [element.getBoundingClientRect().top, element.scrollHeight];
  for (let quiet = 0; quiet < frames; ) {
    const before = place().join();
    await new Promise(requestAnimationFrame);
    quiet = place().join() === before ? quiet + 1 : 0;
  }
  await new Promise(done => requestIdleCallback(done, {timeout: 3000}));
  return place()[0];
}"""


def open_notebook(page, server, name):
    page.set_viewport_size(LAPTOP)
    page.goto(server.address(f"lab/tree/{name}") + "&reset")
    return when_idle(page)


def when_idle(page):
    """Until its own kernel is up, a notebook that is told to run may only clear its outputs."""
    page.locator(f"{SHOWN} .jp-Toolbar-kernelName", has_text="(ipykernel)").wait_for()
    page.get_by_text("(ipykernel) | Idle").wait_for()
    return page.locator(SHOWN)


def menu(page, *items):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(items[0], exact=True).click()
    for item in items[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def start_all(page):
    menu(page, "Run", "Run All Cells")
    expect(page.locator(f"{SHOWN} {INDICATOR}")).to_have_attribute("data-status", "busy")


def run_all(page):
    start_all(page)
    until_finished(page)


def until_finished(page):
    """Wait for both halves of Run All: the page's, and the kernel's.

    JupyterLab adds a long notebook's cells in idle time, which can outlast the run. It selects the
    last cell at once, but scrolls to it only when that has been added.
    """
    page.locator(f"{SHOWN} {LAST_CELL_SELECTED}").wait_for(state="attached")
    page.locator(f"{SHOWN} .jp-InputPrompt", has_text="[*]").first.wait_for(state="detached")
    page.wait_for_function(  # the kernel is also idle for a moment between cells
        """selector => {
          const isIdle = document.querySelector(selector).dataset.status === "idle";
          window.idlePolls = isIdle ? (window.idlePolls ?? 0) + 1 : 0;
          return idlePolls > 8 && !(idlePolls = 0);
        }""",
        arg=f"{SHOWN} {INDICATOR}",
        polling=100,
    )


def screens(page):
    """Scroll from top to bottom, as a reader does."""
    outer = page.locator(f"{SHOWN} .jp-WindowedPanel-outer")
    outer.evaluate("e => e.scrollTop = 0")
    while True:
        outer.evaluate(AT_REST, 4)
        yield
        if outer.evaluate("e => e.scrollTop > (e.scrollTop += 450, e.scrollTop) - 1"):
            return


def scroll_to(page, selector):
    found = page.locator(f"{SHOWN} {selector}").locator("visible=true").first
    # After a reload, a widget may come back only when its screen has been passed.
    eventually(lambda: found.count() or any(found.count() for _ in screens(page)))
    return centred(found)


def centred(locator):
    """Cells that come into view change their heights, so scroll until it stays where it is put."""
    for attempt in range(20):
        top = locator.evaluate(
            "e => (e.scrollIntoView({block: 'center'}), e.getBoundingClientRect().top)"
        )
        now = locator.evaluate(AT_REST, 12)
        if attempt and abs(now - top) < 1:
            return locator
    raise AssertionError("the notebook keeps moving")


def save(page):
    with page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
        page.keyboard.press("ControlOrMeta+s")


def brightness(picture):
    return np.asarray(Image.open(io.BytesIO(picture.screenshot())).convert("L")).mean()


def set_theme(page, name):
    menu(page, "Settings", "Theme", f"JupyterLab {name}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {name}")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
