import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from actions import PIXELS, RAW_MATHS, assert_alive, drag, drag_by_touch, drag_first_mean, pixel
from jupyterlab_ui import (
    SHOWN,
    brightness,
    centred,
    menu,
    open_notebook,
    run_all,
    save,
    screens,
    scroll_to,
    set_theme,
    start_all,
    until_finished,
    when_idle,
)
from playwright.sync_api import expect
from running import end_kernels, eventually, write_excerpt, write_notebook

from genmodels import course
from genmodels.course.progress import verdicts
from genmodels.slides.server import serve

BOUNDARY = ".gm-explorer:has-text('w₀ ='):has-text('Class C₂')"
TABLET = {"has_touch": True, "device_scale_factor": 2}


@pytest.fixture(scope="module")
def shared_server(folder):
    with serve(folder, lab=True) as running:
        yield running


@pytest.fixture(autouse=True)  # made before the page, so it ends after it
def server(shared_server, folder):
    """Each test starts with fresh notebooks, and with no kernel that another has used."""
    for path in folder.glob("*.ipynb"):
        path.unlink()
    for path in course.folder().glob("*.ipynb"):
        shutil.copy(path, folder)
    yield shared_server
    end_kernels(shared_server)


@pytest.fixture
def loaded_processor():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    yield
    for spinner in spinners:
        spinner.kill()
        spinner.wait()


def read_through(page, screenshot=lambda name: None):
    """Look at each screen, and move each figure. Returns how many there were."""
    notebook, moved = page.locator(SHOWN), 0
    unseen = notebook.locator(".gm-explorer:not([data-seen]):visible")
    for _ in screens(page):
        expect(notebook.locator(".gm-still:visible")).to_have_count(0)
        assert not notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
        if unseen.count():
            unseen.first.evaluate(f"e => e.dataset.seen = {(moved := moved + 1)}")
            explorer = centred(notebook.locator(f"[data-seen='{moved}']"))
            expect(explorer).to_be_in_viewport(ratio=0.999)
            screenshot(moved)
            assert_alive(explorer)
    return moved


def figures_in(lecture):
    written = lecture.read_text(encoding="utf-8")
    return written.count(").guide(") + written.count("## Draw it first")


@pytest.mark.exhaustive
@pytest.mark.parametrize("lecture", course.lectures(), ids=lambda path: path.stem)
def test_every_lecture(page, server, screenshot, lecture):
    notebook = open_notebook(page, server, lecture.name)
    expect(scroll_to(page, ".gm-still").locator("summary").first).to_be_visible()
    run_all(page)
    assert read_through(page, lambda i: screenshot(f"lab-{lecture.stem}-{i}")) == figures_in(
        lecture
    )
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    for prose in notebook.locator(".jp-MarkdownOutput:visible").all():
        assert prose.evaluate(RAW_MATHS) == []


@pytest.mark.exhaustive
def test_several_lectures_on_a_loaded_processor(page, server, loaded_processor):
    lectures = course.lectures()[3:6]
    open_notebook(page, server, lectures[0].name)
    for lecture in lectures:
        page.locator(".jp-DirListing-item", has_text=lecture.name).dblclick()
        expect(page).to_have_title(re.compile(lecture.name[:5]))
        expect(page.locator(SHOWN)).to_have_count(1)
        when_idle(page)
        start_all(page)
    for lecture in reversed(lectures):
        page.get_by_role("tab", name=lecture.name).click()
        until_finished(page)
        assert read_through(page) == figures_in(lecture)


@pytest.mark.floors
def test_handling_a_figure(page, server, folder, screenshot):
    write_excerpt(folder / "excerpt.ipynb", slides=12)
    open_notebook(page, server, "excerpt.ipynb")
    run_all(page)
    explorer = scroll_to(page, BOUNDARY)
    caption, readouts = explorer.locator(".gm-caption"), explorer.locator(".widget-readout")
    page.mouse.move(*pixel(explorer, -6, 3))
    expect(explorer.locator(".gm-reading")).to_have_text("p(C₁ | x) < 0.001, p(C₂ | x) > 0.999")
    drag_first_mean(explorer)
    expect(explorer.get_by_role("slider", name=re.compile("Class C₁ mean x₁"))).to_have_count(1)
    handle = explorer.locator(".noUi-handle").first
    for key in ("x", "ArrowUp"):  # in the notebook these cut the cell and leave it
        handle.press(key)
    expect(readouts.first).to_have_text(re.compile(r"[−-]2\.95"))
    expect(handle).to_be_focused()
    assert explorer.locator(".noUi-target").last.bounding_box()["width"] > 200

    for readout, text in zip(readouts.all(), ["−2.00", "−1.00"], strict=False):
        readout.fill(text)
        readout.press("Enter")
    expect(caption).to_contain_text("The means coincide")
    drag(explorer, (-2, -1), (1, -1))  # C₂ is on top
    expect(readouts.nth(2)).to_have_text("1.00")
    expect(caption).to_contain_text("w = (−2.08, 0.00)")
    drag(explorer, (3.4, -1), (5, -1))
    expect(readouts.nth(4)).to_have_text("2.00")

    explorer.get_by_role("button", name="Show me").click()
    expect(caption).to_contain_text("w = (2.78, 1.39) and w₀ = 2.94")
    expect(explorer.locator(".gm-answer")).to_contain_text("It slides")
    light = explorer.locator(".gm-frame").evaluate(PIXELS)
    set_theme(page, "Dark")
    eventually(lambda: explorer.locator(".gm-frame").evaluate(PIXELS) != light, 10)
    assert brightness(explorer.locator(".gm-frame")) < 60
    screenshot("lab-dark")
    set_theme(page, "Light")


def test_a_reload_a_lost_connection_and_a_restart(page, server, folder, screenshot):
    figure = """from genmodels.explorers import lda_boundary, step
lda_boundary().guide(step("Raise it?", "It slides.", prior=0.95))"""
    two_screens = "# Prose" + "\n\nmore" * 40  # so that a reload leaves the figure out of view
    write_notebook(folder / "short.ipynb", two_screens, figure)
    page.add_init_script(
        "window.sockets = []; WebSocket = class extends WebSocket { constructor"
        "(url, protocols) {"
        "super(window.offline ? url.replace('/channels', '/none') : url, protocols);"
        "sockets.push(this) } }"
    )
    open_notebook(page, server, "short.ipynb")
    run_all(page)
    save(page)
    page.reload()
    when_idle(page)
    explorer = scroll_to(page, BOUNDARY)
    assert_alive(explorer)
    notice = explorer.locator(".gm-notice")

    page.evaluate(
        "offline = true;"
        "sockets.filter(s => s.url.includes('/channels')).forEach(s => s.close(4000))"
    )
    expect(notice).to_contain_text("connection to Python is lost", timeout=8000)
    page.evaluate("offline = false")
    expect(notice).to_be_hidden()
    assert_alive(explorer)

    for _ in range(2):
        menu(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(notice).to_contain_text("Run All Cells", timeout=8000)
        when_idle(page)
        # The new kernel is not the figure's, so the notice must come back.
        explorer.locator(".gm-picture").evaluate("e => e.gmView.showNotice('')")
        expect(notice).to_contain_text("Run All Cells")
        screenshot("lab-restarted")
        run_all(page)
        assert_alive(scroll_to(page, BOUNDARY))
        expect(notice).to_be_hidden()
    save(page)
    menu(page, "Kernel", "Shut Down Kernel")
    expect(notice).to_contain_text("Python has stopped", timeout=8000)

    eventually(lambda: not page.request.get(server.address("api/sessions")).json())
    open_notebook(page, server, "short.ipynb")
    output = scroll_to(page, ".jp-OutputArea:has(.gm-still)")
    expect(output.locator("img")).to_be_visible()
    expect(output).not_to_contain_text(re.compile("model not found|Loading"), use_inner_text=True)
    screenshot("lab-reopened")


@pytest.mark.parametrize("page", [TABLET], indirect=True, ids=["tablet"])
@pytest.mark.exhaustive
def test_by_touch_on_a_narrow_screen(page, server, screenshot):
    open_notebook(page, server, "04-lda.ipynb")
    run_all(page)  # upright, the toolbar has no room to show that it has finished
    page.set_viewport_size({"width": 820, "height": 1180})
    explorer = scroll_to(page, BOUNDARY)
    canvas, side = (explorer.locator(part).bounding_box() for part in (".gm-frame", ".gm-side"))
    assert side["y"] >= canvas["y"] + canvas["height"]
    assert explorer.locator(".gm-frame").evaluate("e => e.width") == pytest.approx(
        2 * canvas["width"], abs=2
    )
    drag_first_mean(explorer, drag_by_touch)
    screenshot("lab-tablet")


def test_a_saved_notebook_counts_as_the_kernel_does_and_practice_works(
    page, server, folder, screenshot
):
    path, right = folder / "own.ipynb", 'check("recall", 0.6)'
    drill = 'practice("first-weight", seed=1)'
    write_notebook(path, "from genmodels.exercises import *", right, "progress()", drill)
    notebook = open_notebook(page, server, path.name)
    cells = notebook.locator(".jp-CodeCell")
    for source, count in [(f'{right}\nhint("recall")', 1), ('hint("recall")', 0)]:
        cells.nth(1).get_by_role("textbox").fill(source)
        menu(page, "Run", "Run All Cells")
        expect(cells.nth(2)).to_contain_text(f"Solved {count} of")
        expect(cells.nth(1).get_by_text("✓ Correct")).to_have_count(count)
        save(page)
        assert verdicts(nbformat.read(path, 4)) == {"recall": bool(count)}

    until_finished(page)
    card = notebook.locator(".gm-practice")
    card.get_by_role("textbox").fill("2/35")
    card.get_by_role("textbox").press("Enter")
    expect(card).to_contain_text("The sign is wrong")
    card.get_by_role("textbox").fill("-0.0571")
    for button, words in {"Check": "Correct", "Solution": "The first row"}.items():
        card.get_by_role("button", name=button).click()
        expect(card).to_contain_text(words)
    expect(card).not_to_contain_text("$")
    expect(notebook.locator(".gm-problem")).to_be_hidden()
    screenshot("practice-jupyter")
    card.get_by_role("button", name="Another").click()
    expect(card).not_to_contain_text("Correct")


@pytest.mark.exhaustive
def test_the_playground(page, server):
    open_notebook(page, server, "12-your-own-data.ipynb")
    run_all(page)
    playground = scroll_to(page, ".gm-explorer:has-text('a click adds')")
    for x in (300, 330, 360):
        playground.locator(".gm-frame").click(position={"x": x, "y": 100})
    expect(playground.locator(".gm-caption")).to_contain_text("of these 18 points")


@pytest.mark.parametrize("name", ["index.ipynb", "notation.ipynb", "glossary.ipynb"])
@pytest.mark.exhaustive
def test_the_reference_pages(page, server, screenshot, name):
    prose = open_notebook(page, server, name).locator(".jp-MarkdownOutput:has(tr)").first
    expect(prose).not_to_contain_text("$")
    assert prose.evaluate(RAW_MATHS) == [] and prose.locator("tr").count() > 12
    screenshot(f"lab-{name}")
