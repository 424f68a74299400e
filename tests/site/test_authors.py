"""An instructor's own lecture, on the site."""

import base64
import json
import re
import shutil
import sys
from datetime import datetime, timedelta
from pathlib import Path

import nbformat
import pytest
from actions import PIXELS, assert_alive
from PIL import Image
from playwright.sync_api import expect
from questions import assert_questions, question_slides
from running import executed, run
from site_ui import cell_of, check, downloaded, without_python

from genmodels import course
from genmodels.exercises.engine import EXERCISES
from genmodels.site.build import build

ROOT = Path(__file__).parents[2]
new = nbformat.v4
PICTURES = """![plain](a.png) ![spaced](<my plot.png>) ![quoted](my%20plot.png "Title")
![far](img/b.png) ![named][ref] <img src="img/b.png" alt="tag"> ![vector](c.svg)
![pasted](attachment:p.png)

[ref]: ./a.png

[The reading](reading.pdf)"""


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


@pytest.fixture(scope="module")
def own(site, tmp_path_factory):
    """Lecture 4 with every example of the docs pasted in at its top, and a lecture with files."""
    folder = tmp_path_factory.mktemp("own")
    lda = nbformat.read(course.folder() / "04-lda.ipynb", 4)
    pasted = [*examples("figures.md"), *examples("writing-lectures.md"), *examples("practice.md")]
    lda.cells[3:3] = map(new.new_code_cell, pasted)
    nbformat.write(executed(lda), folder / "lda.ipynb")

    (folder / "img").mkdir()
    for name in ("a.png", "my plot.png", "img/b.png", "shown.png", "unused.png"):
        Image.new("RGB", (9, 9), "red").save(folder / name)
    texts = {
        "c.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "reading.pdf": "%PDF",
        "marks.csv": "1\n2\n",
        "img/more.csv": "10\n",
        "helper.py": "import numpy as np\ndef f(x): return x + np.loadtxt('img/more.csv')",
        "exam SOLUTIONS.ipynb": nbformat.writes(new.new_notebook()),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    prose = new.new_markdown_cell(f"# Week\n\n{PICTURES}")
    png = base64.b64encode((folder / "a.png").read_bytes()).decode()
    prose.attachments = {"p.png": {"image/png": png}}
    sources = [
        "from IPython.display import Image\nImage('shown.png')",
        "import numpy as np\nfrom helper import f\nf(np.loadtxt('marks.csv').sum()).item()",
    ]
    week = new.new_notebook(cells=[prose, *map(new.new_code_cell, sources), *question_slides()])
    nbformat.write(executed(week, cwd=folder), folder / "week.ipynb")
    index = new.new_markdown_cell("# Mine\n\n[One](lda.ipynb) [Two][2]\n\n[2]: ./week.ipynb")
    nbformat.write(new.new_notebook(cells=[index]), folder / "index.ipynb")
    said = []
    to_sheet, to_next = build(folder, site.root / "mine", said.append).splitlines()
    assert "not found: 'notation.ipynb" in to_sheet and "not found: '05-qda.ipynb'" in to_next
    return f"http://127.0.0.1:{site.server_port}/mine/", "\n".join(said)


@pytest.mark.exhaustive
def test_the_build_says_what_it_did(own, site):
    published, left_out, *not_live, renamed, again = own[1].splitlines()
    assert "is called draw" in renamed and "is called lda_boundary" in again
    assert all(name in published for name in ("marks.csv", "helper.py", "reading.pdf", "img/b.png"))
    assert left_out.endswith("exam SOLUTIONS.ipynb, unused.png")
    assert not [*site.root.glob("mine/**/*SOLUTIONS*"), *site.root.glob("mine/**/unused*")]
    assert [line.split()[-1] for line in not_live] == ["matplotlib.", "IPython."]


def test_no_page_shows_the_code_that_holds_a_solution(page, own):
    without_python(page)
    for name in ("slides/lda", "lda"):
        page.goto(f"{own[0]}{name}.html")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.locator("script").evaluate_all("all => all.forEach(e => e.remove())")
        shown = "".join(page.locator("#gm-deck, article").all_text_contents())
        shown += page.request.get(f"{own[0]}sections.json").text()
        assert "blue ink" in shown
        for secret in (
            "np.log(p / (1 - p))",
            "0.75 / 0.25",
            "Look for $p",
            "blue / (blue + black)",
        ):
            assert secret not in shown


def test_a_problem_in_parts(page, own, screenshot):
    def counted():
        stored = page.evaluate("localStorage['genmodels review /mine/']")
        return json.loads(stored)["cards"]["two-bells"] if stored else None

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{own[0]}lda.html")
    card = page.locator(".gm-practice", has_text="Both have variance 2")
    verdicts, mean = (
        card.locator(".gm-verdict"),
        int(re.findall(r"mean (\d)", card.inner_text())[0]),
    )
    expect(card.get_by_role("img", name="Blank axes")).to_be_visible()
    card.get_by_role("button", name="B.").click()
    expect(verdicts.nth(2)).to_contain_text("Correct", timeout=90_000)
    card.get_by_role("button", name="Compare (d)").dblclick()
    expect(card.get_by_role("img", name="A rising straight line")).to_be_visible()
    assert not counted()  # three parts are still to do
    card.get_by_label("Your number for part (a)").fill("10")
    card.get_by_label("Your number for part (b)").fill(f"-5 * {mean}")
    card.get_by_role("button", name="Check (b)").click()
    expect(verdicts.nth(1)).to_contain_text("follows from your own answer to (a)")
    expect(verdicts.first).to_have_text("")
    card.get_by_label("Your number for part (a)").press("Enter")
    expect(verdicts.first).to_contain_text("Not yet")
    card.get_by_label("Your working for part (e)").fill(EXERCISES["sigmoid-mirror"].answer)
    card.get_by_role("button", name="Check (e)").click()
    expect(verdicts.last).to_contain_text("Correct")

    without_python(other := page.context.new_page())
    other.goto(page.url)
    expect(other.get_by_label("Your number for part (a)").first).to_have_value("10")
    other.close()
    page.reload()
    expect(card.get_by_role("button", name="B.")).to_have_attribute("aria-pressed", "true")
    expect(card.locator(".gm-lines .katex").first).to_be_visible()
    card.get_by_role("button", name="Solution").click()
    expect(card.locator(".gm-help")).to_contain_text("The answer is B.")
    screenshot("parts-phone", card)
    assert counted()["reps"] == 1 and counted()["scheduled_days"] == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    card.get_by_role("button", name="Another").click()
    expect(verdicts).to_have_text([""] * 5, timeout=90_000)
    expect(card.get_by_role("img", name="Blank axes")).to_be_in_viewport()


def test_files_beside_a_notebook(page, own):
    for name, pictures in (("slides/week", "#gm-deck img"), ("week", "article img")):
        page.goto(f"{own[0]}{name}.html")
        assert page.locator(pictures).evaluate_all("l => l.map(e => e.naturalWidth)") == [9] * 9
        address = page.get_by_role("link", name="The reading").evaluate("e => e.href")
        assert page.request.get(address).text() == "%PDF"
    cell = page.locator(".tag_gm-runnable")
    cell.get_by_role("textbox").fill(cell.get_by_role("textbox").input_value() + " + 1")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.locator(".gm-printed")).to_have_text("14.0", timeout=90_000)


def test_the_clicker_holds_votes_and_opens_solutions(page, own, screenshot):
    page.goto(f"{own[0]}slides/week.html#2")
    page.wait_for_selector("body.gm-ready", state="attached")
    assert_questions(page, screenshot)
    slide, number = page.locator(".gm-current"), page.locator(".gm-slide").count()
    for step, prompt in enumerate(["on your own", "Convince your neighbour"]):
        page.goto(f"{own[0]}slides/week.html#{number}.{step}")
        page.reload()
        expect(slide.locator(".gm-prompt")).to_contain_text(prompt)
        expect(slide.locator(".gm-right div")).to_be_hidden()


@pytest.mark.exhaustive
def test_the_docs_examples_are_live_inside_a_lecture(page, own, screenshot):
    page.goto(f"{own[0]}lda.html")
    bell = page.locator(".gm-explorer", has_text="The peak is")
    expect(bell).to_be_visible(timeout=90_000)
    for name, answer in {
        "my-logit": "lambda p: np.log(p / (1 - p))",
        "my-odds": "3",
        "my-tie": "[1, 1]",
        "my-prior": '"b"',
    }.items():
        expect(check(page, name, f'check("{name}", {answer})')).to_contain_text("Correct")
    cell_of(page, "my-logit").get_by_role("button", name="Solution").click()
    expect(cell_of(page, "my-logit").locator(".gm-help")).to_contain_text("return np.log(p /")
    bell.get_by_role("slider", name="spread").fill("2")
    expect(bell.locator(".gm-caption")).to_have_text("The peak is 0.20.")
    for i, figure in enumerate(page.locator(".gm-explorer").all()):
        assert_alive(figure, may_be_black=i == 0)  # the bell
        screenshot(f"own-{i}", figure)
    expect(page.locator(".gm-advice")).to_have_count(1)  # the one that uses matplotlib


@pytest.mark.exhaustive
def test_a_picture_follows_the_cell_that_it_plots_and_the_theme(page, site, screenshot):
    page.goto(f"{site.url}04-lda.html")
    canvas = page.get_by_role("img", name="with LDA's straight boundary")
    sketch = page.get_by_role("img", name="Two parabolas")
    page.wait_for_function("e => e.width > 500", arg=canvas.element_handle())
    first, light = canvas.evaluate(PIXELS), sketch.evaluate(PIXELS)
    cell = page.locator(".tag_gm-runnable", has_text="model = LDA().fit(X, y)")
    editor = cell.get_by_role("textbox")
    editor.fill(editor.input_value().replace("LDA()", "LDA([0.001, 0.999])"))
    page.keyboard.press("Shift+Enter")
    changed = """([name, before]) => {
      const now = document.querySelector(`canvas[aria-label*="${name}"]`);
      return now?.width > 300 && now.toDataURL() !== before && now.toDataURL();
    }"""
    second = page.wait_for_function(changed, arg=["straight boundary", first]).json_value()
    page.reload()
    page.wait_for_function(
        "want => [...document.querySelectorAll('canvas')].some(e => e.toDataURL() === want)",
        arg=second,
    )
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(changed, arg=["Two parabolas", light])
    screenshot("site-scene-dark", canvas)


def test_the_homework_is_done_on_the_site_and_marked(page, site, tmp_path):
    name, course_folder = "gaussian-classifiers", shutil.copytree(ROOT / "homework", tmp_path / "h")

    def nbgrader(*arguments):
        path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
        result = run(
            "-m", "nbgrader", *arguments, cwd=course_folder, command=[sys.executable], PATH=path
        )
        assert result.returncode == 0, result.stderr

    nbgrader("generate_assignment", name)
    said = []
    build(course_folder / "release" / name, site.root / "homework", said.append)
    assert said == ["Published: index.ipynb, problems.ipynb"]
    page.goto(f"http://127.0.0.1:{site.server_port}/homework/problems.html")
    _, answer, test = (page.locator(".tag_gm-runnable").nth(i) for i in range(3))
    for body, words in [("0.75", "log of the prior odds"), ("1 / (1 + np.exp(e))", "It ran")]:
        head = "def implied_prior(a, b, v, t):\n    e = ((t - b) ** 2 - (t - a) ** 2) / (2 * v)"
        answer.get_by_role("textbox").fill(f"{head}\n    return {body}")
        test.get_by_role("button", name="Run", exact=True).click()
        expect(test.locator(".gm-result")).to_contain_text(words, timeout=90_000)
    (hand_in := course_folder / "submitted/ada" / name).mkdir(parents=True)
    nbformat.write(downloaded(page), hand_in / "problems.ipynb")
    nbgrader("autograde", name)
    nbgrader("export")
    assert ",2.0,12.0" in (course_folder / "grades.csv").read_text()


@pytest.mark.exhaustive
def test_an_instructors_problem_is_live_in_the_lecture_and_in_review(own, page):
    page.goto(f"{own[0]}lda.html")
    for _ in ("lecture", "review"):
        card = page.locator(".gm-practice", has_text="blue ink")
        expect(card).to_be_visible(timeout=90_000)
        blue, black = re.findall(r"\d+", card.locator(".gm-asked").text_content())
        card.get_by_role("textbox").fill(f"{blue}/{black}")
        card.get_by_role("textbox").press("Enter")
        expect(card).to_contain_text("Those are the odds", timeout=90_000)
        page.clock.set_fixed_time(datetime.now() + timedelta(hours=1))
        page.goto(f"{own[0]}review.html")
