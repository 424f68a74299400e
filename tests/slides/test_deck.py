import io
import re
from pathlib import Path

import nbformat
import pypdf
import pytest
from actions import RAW_MATHS, assert_alive, drag_first_mean, pixel
from playwright.sync_api import expect
from questions import PROBLEMS, assert_questions, assert_vote, question_slides
from running import end_kernels, eventually, kernels, write_excerpt, write_notebook

from genmodels import course, explorers
from genmodels.slides.handout import handout
from genmodels.slides.server import serve

# Between them, lectures 4 and 12 have every kind of slide.
DECKS = [
    pytest.param(path, marks=() if path.name[:2] == "04" else pytest.mark.exhaustive)
    for path in course.lectures()
]
OVERFLOW = """slide => Math.max(
  ...[...slide.querySelectorAll(".gm-prose")].map(e => e.scrollWidth - e.clientWidth),
  ...[slide, ...slide.querySelectorAll(".gm-explorer .gm-side")].flatMap(e => [
    e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight,
    0.85 - (e === slide ? e.firstElementChild.style.zoom || 1 : parseFloat(e.style.fontSize)),
]))"""  # includes: it has not shrunk much to fit
UNPLAYED = """slide => slide.querySelector(
  ".gm-later, .gm-question:has(.gm-right):not(.gm-answered), .gm-problem details:not([open])") ||
  [...slide.querySelectorAll(".gm-picture")]
    .some(({ gmView: { guide } }) => guide.stop < 2 * guide.steps.length - 1)"""
SHORT_WAIT_FOR_A_PAGE = "from genmodels.slides import kernels\nkernels.SECONDS_TO_CONNECT = 25"
SHORT_PINGS = "c.ServerApp.tornado_settings = {'ws_ping_interval': 500, 'ws_ping_timeout': 3000}"
# The page hears nothing from its kernel until the test calls catchUp().
FAR_BEHIND = """
const caughtUp = new Promise((resolve) => (window.catchUp = resolve));
WebSocket = class extends WebSocket {
  set onmessage(hear) {
    const isKernels = this.url.includes("/channels");
    super.onmessage = isKernels ? (event) => caughtUp.then(() => hear(event)) : hear;
  }
};"""


@pytest.fixture(scope="module")
def usual_server(folder):
    with serve(folder) as running:
        yield running


@pytest.fixture(autouse=True)  # made before the page, so it ends after it
def server(folder, request, monkeypatch, tmp_path):
    """The tests share one, unless they give it settings. Then it has every installed extension."""
    if settings := getattr(request, "param", None):
        (tmp_path / "jupyter_config.py").write_text(settings)
        monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
        with serve(folder) as running:
            yield running
    else:
        yield (shared := request.getfixturevalue("usual_server"))
        end_kernels(shared)


def present(page, server, name, place=""):
    page.goto(server.address(f"genmodels/slides/{name}") + place)
    page.wait_for_selector("body.gm-ready", state="attached")
    page.wait_for_function("genmodelsDeck.settled()")
    return page.locator(".gm-current")


def go_to(page, selector):
    number = page.locator(f".gm-slide:has({selector})").first.get_attribute("data-number")
    page.evaluate(f"location.hash = '#{number}'")
    expect(page.locator(".gm-current")).to_have_attribute("data-number", number)
    return int(number)


def until_drawn(page):
    page.wait_for_function("!document.querySelector('.gm-current .gm-picture').gmView.isWaiting()")


@pytest.mark.parametrize("page", [{"reduced_motion": "reduce"}], indirect=True, ids=["still"])
@pytest.mark.parametrize("lecture", DECKS, ids=lambda path: path.stem)
@pytest.mark.parametrize("width", [1280, pytest.param(1920, marks=pytest.mark.exhaustive)])
def test_every_slide(page, server, screenshot, lecture, width):
    page.set_viewport_size({"width": width, "height": width * 9 // 16})
    slide, live = present(page, server, lecture.name), 0
    guides = [
        eval(cell.source, {"explorers": explorers}).steps
        for cell in nbformat.read(lecture, 4).cells
        if re.match(r"explorers\.(?!data_lab|\w+_sketch)", cell.source)
    ]
    expect(page.locator(".gm-failure")).to_have_count(0)
    for number in range(1, page.locator(".gm-slide").count() + 1):
        expect(slide).to_have_attribute("data-number", str(number))
        screenshot(f"{lecture.stem}-opening-{number:02}")
        answers = 0
        while slide.evaluate(UNPLAYED):
            page.keyboard.press("PageDown")
            assert slide.evaluate(OVERFLOW) == 0, f"slide {number}"
            if slide.locator(".gm-answer:visible").count():
                for words in guides[live][answers].shows:
                    expect(slide.locator(".gm-caption")).to_contain_text(words)
                screenshot(f"{lecture.stem}-step-{number:02}-{(answers := answers + 1)}")
        screenshot(f"{lecture.stem}-{width}-{number:02}")
        assert slide.evaluate(RAW_MATHS) == [], f"slide {number}"
        for option in slide.locator(".gm-question summary").all():
            option.click()
            assert slide.evaluate(OVERFLOW) == 0, f"slide {number}"
        if slide.locator(".gm-explorer").count():
            assert answers == len(guides[live])
            slide.get_by_role("button", name="Reset").click()
            until_drawn(page)
            if (check := slide.get_by_role("button", name="Check")).count():
                for menu in slide.locator("select").all():  # Check needs an answer in each
                    blank = slide.locator(".gm-caption").text_content()
                    menu.select_option(index=1)
                    expect(slide.locator(".gm-caption")).not_to_have_text(blank)
                before = slide.locator(".gm-caption").text_content()  # no slider changes it
                check.click()
                expect(slide.locator(".gm-caption")).not_to_have_text(before)
                page.wait_for_function(f"!({OVERFLOW})(document.querySelector('.gm-current'))")
            else:
                assert_alive(slide.locator(".gm-explorer"))
            live += 1
            while slide.evaluate(UNPLAYED):  # Reset went back to the first question
                page.keyboard.press("PageDown")
        assert slide.evaluate(OVERFLOW) == 0, f"slide {number}"
        page.keyboard.press("PageDown")
    assert live == len(guides)
    page.goto("about:blank")


@pytest.mark.floors
def test_keys_and_dragging(page, server, folder, screenshot):
    write_excerpt(folder / "keys.ipynb", slides=12)
    page.clock.install()
    slide = present(page, server, "keys.ipynb")
    page.keyboard.type("12\n")
    expect(slide).to_have_attribute("data-number", "12")
    page.keyboard.press("o")
    screenshot("overview")
    page.get_by_role("button", name="Expand the square").click()
    expect(slide.locator("h2")).to_have_text("Expand the square")
    expect(page.locator(".gm-menu")).to_be_hidden()

    number = go_to(page, ".gm-explorer")
    readout = slide.locator(".widget-readout").first
    for width, height in ((1280, 720), (900, 1000), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.clock.run_for(600)  # the slide is fitted to the window by a timer
        drag_first_mean(slide)
        slide.get_by_role("button", name="Reset").click()
        expect(slide.locator(".gm-caption")).to_contain_text("w = (2.78, 1.39)")
    slide.locator(".noUi-handle").first.click()
    page.keyboard.press("ArrowRight")
    expect(readout).to_have_text("2.05")
    expect(slide).to_have_attribute("data-number", str(number))
    caption, answer = slide.locator(".gm-caption"), slide.locator(".gm-answer")
    for key, words, is_answer in [
        ("PageDown", "w₀ = 2.94", True),
        ("PageDown", "(2.78, 1.39) and w₀ = 0.00", False),
        ("PageDown", "53°", True),
        ("PageUp", "90°", False),
        ("PageUp", "w₀ = 2.94", True),
    ]:
        page.keyboard.press(key)
        expect(caption).to_contain_text(words)
        expect(answer).to_be_visible(visible=is_answer)
    slide.get_by_role("button", name="Next question").click()
    page.keyboard.press("PageDown")  # goes on from where the mouse left it
    expect(caption).to_contain_text("53°")
    page.mouse.move(*pixel(slide, -6, 3))  # Python answers this after all that the glide sent
    expect(slide.locator(".gm-reading")).to_be_visible()
    until_drawn(page)
    page.clock.run_for(4500)  # a glide must stay where it ends, and raise no false alarm
    assert "53°" in caption.text_content() and slide.locator(".gm-notice").is_hidden()
    end_kernels(server)
    slide.locator(".noUi-handle").first.press("ArrowRight")
    expect(slide.locator(".gm-notice")).to_contain_text(re.compile("eload the page"), timeout=8000)


def test_an_instructors_own_cells(page, server, folder, screenshot):
    manual = (Path(__file__).parents[2] / "docs/figures.md").read_text(encoding="utf-8")
    example = next(c for c in re.findall(r"```python\n(.*?)```", manual, re.S) if ".guide(" in c)
    question = r"""from genmodels.exercises import ask, choice
choice("q", r"Is $x^2$ worth $5 or \$6?", {"$y$": "So $z$.", "no": "No."}, right="a", hint="")
ask("q")"""
    new, rows = nbformat.v4, [f"Row {i}" + "\n\nmore" * 5 for i in range(8)]
    cells = [
        (new.new_markdown_cell("# Costs\n\n\\$5 and \\$6. [On](#Tall-one)"), "slide"),
        (new.new_markdown_cell("## Mine"), "slide"),
        (new.new_code_cell(example, metadata={"tags": ["hide-input"]}), "-"),
        (new.new_code_cell(question), "slide"),
        (new.new_markdown_cell("## Tall one"), "slide"),
        *((new.new_markdown_cell(row), "fragment") for row in rows),
    ]
    for cell, kind in cells:
        cell.metadata["slideshow"] = {"slide_type": kind}
    notebook = new.new_notebook(cells=[*(cell for cell, _ in cells), *question_slides()])
    nbformat.write(notebook, folder / "own.ipynb")
    slide = present(page, server, "own.ipynb")
    expect(slide).to_contain_text("$5 and $6")
    expect(slide.get_by_role("link")).to_have_css("text-decoration-line", "underline")
    slide.get_by_role("link").click()
    for i in range(len(rows)):
        page.keyboard.press("PageDown")
        expect(slide.get_by_text(f"Row {i}")).to_be_in_viewport(ratio=1)
    page.keyboard.type("2\n")
    page.keyboard.press("PageDown")
    expect(slide.locator(".gm-caption")).to_contain_text("2.94")
    assert_alive(slide.locator(".gm-explorer"))
    assert slide.evaluate(OVERFLOW) == 0
    screenshot("own-explorer")
    page.keyboard.press("PageDown")
    expect(slide.locator(".gm-question mjx-container")).to_have_count(3)
    expect(slide.locator(".gm-question p")).to_contain_text("worth $5 or $6?")
    assert_vote(page)
    page.keyboard.type("5\n")
    assert_questions(page, screenshot)


@pytest.mark.exhaustive
def test_a_handout_has_each_solution_and_no_prompt(chromium, folder):
    nbformat.write(nbformat.v4.new_notebook(cells=question_slides()), folder / "paper.ipynb")
    pdf = pypdf.PdfReader(io.BytesIO(handout(folder / "paper.ipynb")))
    *problems, choice, slip = (" ".join(page.extract_text().split()) for page in pdf.pages)
    for text, (_, question, solution) in zip(problems, PROBLEMS.values(), strict=True):
        assert question in text and solution in text.replace("ﬁ", "fi") and "Replace" not in text
    assert all("Yes." in text and not re.search("Vote|Convince", text) for text in (choice, slip))


def test_notes_follow_and_a_reload_keeps_the_place(page, server, folder, screenshot):
    write_excerpt(folder / "notes.ipynb", slides=9)
    slide = present(page, server, "notes.ipynb", "#5.1")
    first = kernels(server)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value
    expect(notes.locator("#title")).to_have_text("The quadratic term cancels")
    expect(notes.locator("#notes mjx-container").first).to_be_visible()
    assert notes.locator("#notes").evaluate(RAW_MATHS) == []
    notes.wait_for_function(
        "[...document.fonts].some(font => font.family == 'MJXTEX-I' && font.status == 'loaded')"
    )
    screenshot("notes", notes)
    assert len(first) == 1 and kernels(server) == first

    page.reload()
    page.wait_for_selector("body.gm-ready", state="attached")
    expect(slide).to_have_attribute("data-number", "5")
    assert page.url.endswith("#5.1") and not first & kernels(server)
    notes.keyboard.press("PageDown")
    expect(slide).to_have_attribute("data-number", "6")
    expect(notes.locator("#place")).to_contain_text("Slide 6 of")
    notes.keyboard.type(f"{go_to(page, '.gm-question')}\n")
    expect(notes.locator("#answers")).to_contain_text("— Yes.")
    for step, prompt in enumerate(["Convince your neighbour, then vote again", ""], 1):
        notes.keyboard.press("PageDown")
        expect(notes.locator("#place")).to_contain_text(f"step {step} of 2")
        expect(notes.locator("#prompt")).to_have_text(prompt)
        screenshot(f"notes-vote-{step}", notes)
    notes.keyboard.type(
        page.locator(".gm-slide:has(.gm-explorer)").first.get_attribute("data-number") + "\n "
    )
    expect(notes.locator("#place")).to_contain_text("step 1 of 5")
    expect(notes.locator("#answers .now")).to_contain_text("slides toward the rarer class")
    expect(notes.locator("#clock")).to_contain_text(re.compile(r"^0:\d\d"))
    screenshot("notes-steps", notes)


def test_a_plain_notebook_shows_before_it_has_run(page, server, folder):
    new = nbformat.v4
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.1)"
    cells = [
        new.new_markdown_cell("# One $x$"),
        new.new_code_cell(wait),
        new.new_markdown_cell("## Two"),
        new.new_code_cell("raise KeyError('<b>')"),
    ]
    nbformat.write(new.new_notebook(cells=cells), folder / "plain.ipynb")
    page.clock.install()
    page.goto(server.address("genmodels/slides/plain.ipynb"))
    expect(page.locator(".gm-current h1 mjx-container")).to_be_visible()
    expect(page.locator("nav progress")).to_be_visible()
    page.clock.fast_forward(15_000)
    expect(page.locator("#gm-status")).to_contain_text(
        re.compile("Cell 2 has not finished.*reload")
    )
    (folder / "go").touch()
    expect(page.locator("#gm-status")).to_contain_text("Cell 4 failed with KeyError: '<b>'")
    expect(page.locator("#gm-number")).to_have_text("1 / 2")


@pytest.mark.parametrize("server", [SHORT_WAIT_FOR_A_PAGE], indirect=True, ids=["25 s"])
@pytest.mark.exhaustive
def test_reloads_during_the_start_leave_one_kernel_and_blame_no_cell(page, server, folder, capfd):
    slow = """import os, time
open("begun", "w").close()
while not os.path.exists("end"): time.sleep(0.1)"""
    write_notebook(folder / "slow.ipynb", "# Slow", slow)
    for moment in (lambda: True, page.locator(".gm-current").count, (folder / "begun").exists):
        page.goto(server.address("genmodels/slides/slow.ipynb"), wait_until="commit")
        eventually(moment)
    page.goto("about:blank")
    (folder / "end").touch()
    present(page, server, "slow.ipynb")
    # A page that left before its scripts ran cannot say so, and its kernel must time out.
    eventually(lambda: len(kernels(server)) == 1, seconds=45)
    page.goto("about:blank")
    eventually(lambda: not kernels(server), seconds=20)
    server.stop()
    assert "failed" not in capfd.readouterr().err


def test_a_presenters_own_deck(page, server, folder, screenshot):
    new = nbformat.v4
    question = r"""from genmodels.exercises import ask, choice
choice("q", "Which?", {r"$\frac{1}{5}$": "So.", "no": "No."}, right="a", hint="")
ask("q")"""
    figure = """import os, time
from genmodels.explorers import lda_boundary, step
while not os.path.exists("ready"): time.sleep(0.1)
lda_boundary().guide(step("Raise it?", "It slides.", prior=0.95))"""
    cells = [
        (new.new_code_cell(question), "slide"),
        (new.new_code_cell(f"print(6 * 7)  # {'long ' * 60}"), "notes"),
        (new.new_code_cell(figure, metadata={"tags": ["hide-input"]}), "slide"),
        (new.new_markdown_cell("## End"), "slide"),
    ]
    for cell, kind in cells:
        cell.metadata["slideshow"] = {"slide_type": kind}
    nbformat.write(new.new_notebook(cells=[cell for cell, _ in cells]), folder / "talk.ipynb")
    page.goto(server.address("genmodels/slides/talk.ipynb") + "#2")
    slide = page.locator(".gm-current")
    page.keyboard.type("   ")
    expect(page.locator("#gm-held")).to_contain_text("still loading")
    (folder / "ready").touch()
    page.wait_for_selector("body.gm-ready", state="attached")
    expect(page.locator("#gm-held")).to_be_empty()
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Notes").click()
    page.keyboard.press("Space")
    expect(slide.locator(".gm-answer")).to_have_text("It slides.")
    slide.locator(".noUi-handle").first.click()
    page.keyboard.type("1\n")
    notes = opened.value
    expect(notes.locator("#answers mjx-mfrac")).to_be_visible()
    expect(notes.locator("#notes")).to_contain_text("42")
    assert notes.evaluate("document.documentElement.scrollWidth <= innerWidth")
    screenshot("notes-own", notes)


@pytest.mark.parametrize("server", [SHORT_PINGS], indirect=True, ids=["3 s"])
def test_cells_may_run_for_longer_than_the_server_waits_for_a_pong(page, server, folder):
    slow = "import time\nprint('one', end=' ', flush=True)\ntime.sleep(5)\nprint('line')"
    write_notebook(folder / "long.ipynb", "# Long", slow)
    page.goto(server.address("genmodels/slides/long.ipynb"))
    expect(page.locator(".gm-output pre")).to_have_text(["one line"])


def test_a_slow_page_loses_no_output_and_no_question(page, server, folder, screenshot):
    figure = """from genmodels.explorers import lda_boundary, step
steps = step("Up?", "It slides.", prior=0.95), step("Down?", "It slides back.", prior=0.05)
display(lda_boundary().guide(*steps))
print(6 * 7)"""
    write_notebook(folder / "behind.ipynb", "# Figure", figure, "# End", "print(7 * 8)")
    page.add_init_script(FAR_BEHIND)
    page.goto(server.address("genmodels/slides/behind.ipynb") + "#1.1")
    slide = page.locator(".gm-current")
    page.keyboard.press("PageDown")
    expect(page.locator("#gm-held")).to_contain_text("still loading")
    page.get_by_text("56").wait_for(state="attached")
    expect(slide.locator(".gm-loading")).to_contain_text("42")
    expect(slide.locator(".gm-loading")).not_to_have_css("zoom", "1")
    page.evaluate("catchUp()")
    expect(slide.locator(".gm-answer")).to_have_text("It slides.")
    expect(slide.locator(".gm-caption")).to_contain_text("w₀ = 2.94")
    expect(slide.locator(".gm-still:visible, img:visible")).to_have_count(0)
    expect(slide.locator("[cell-index]")).to_have_css("zoom", "1")
    screenshot("slow-page")
    assert page.url.endswith("#1.1")
