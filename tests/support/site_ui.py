"""Working a page of the site."""

import nbformat
from playwright.sync_api import expect

from genmodels.exercises.engine import EXERCISES

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "caches", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""
OVERHEAR_PRINTING = """Worker = class extends Worker {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => (window.hasPrinted ||= data.news?.printed));
  }
}"""


def cell_of(page, exercise):
    return page.locator(f'.cell:has([aria-label^="Answer to {exercise}."])')


def editor(page, exercise):
    """The cell's code, which a number or a choice keeps folded away."""
    cell = cell_of(page, exercise)
    cell.wait_for(state="attached")
    if cell.get_by_role("button", name="Use code").count():
        cell.get_by_role("button", name="Use code").click()
    return cell.get_by_role("textbox")


def check(page, exercise, source):
    cell = cell_of(page, exercise)
    editor(page, exercise).fill(source)
    cell.get_by_role("button", name="Check").click()
    return cell.locator(".gm-verdict")


def solution(name):
    exercise = EXERCISES[name]
    if not callable(exercise.answer):
        return f"check({name!r}, {exercise.answer!r})"
    return f"{exercise.shown}\ncheck({name!r}, {exercise.answer.__name__})"


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    nbformat.validate(notebook := nbformat.read(download.value.path(), 4))
    return notebook


def without_python(page_or_context):
    """Starting Python is most of what a page costs, and stored work shows without it."""
    page_or_context.route("**/worker.js", lambda route: route.abort())


def hold_python(page_or_context):
    """Keep Python loading, until the function that this returns is called."""
    page_or_context.route("**/worker.js", lambda _: None)
    return lambda: page_or_context.unroute("**/worker.js")  # which lets what is held go on


def all_live(page):
    """Wait until every figure of the page answers to Python."""
    expect(page.locator("body")).to_have_attribute("data-python", "ready", timeout=90_000)
    expect(page.locator(".gm-explorer:not([data-live])")).to_have_count(0, timeout=90_000)
