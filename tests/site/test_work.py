"""On the site, a student's work is kept, runs as it is shown, and counts as it does elsewhere."""

import csv
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from running import write_notebook
from site_ui import (
    NO_STORAGE,
    OVERHEAR_PRINTING,
    cell_of,
    check,
    downloaded,
    editor,
    hold_python,
    solution,
    without_python,
)

from genmodels.cli.arguments import main
from genmodels.course.progress import solutions_opened, verdicts
from genmodels.site.build import build

RELEASED = Path(__file__).parents[1] / "released/c1109bd"
WITH_REVIEW = RELEASED.with_name("0bf6608")
RIGHT, WRONG = 'check("lda-threshold", 3.1)', 'check("lda-threshold", 2)'

# The page shows what a cell prints only at its end.


def solved(page):
    """The exercises that the page, the download and the download's last cell agree on."""
    expect(page.locator(".gm-run[aria-disabled=true]")).to_have_count(0, timeout=90_000)
    shown, notebook = page.locator(".gm-progress").text_content(), downloaded(page)
    (last,) = next(cell.outputs for cell in notebook.cells if cell.source == "progress()")
    names = [name for name, passed in verdicts(notebook).items() if passed]
    assert last.data["text/plain"] == shown and re.findall("✓ (.*)", shown) == names
    return names


def runnable(page, words):
    return page.locator(".tag_gm-runnable", has_text=words).first


def test_one_meaning_of_solved(page, site):
    page.goto(f"{site.url}04-lda.html")
    for source, expected in [
        (f'{RIGHT}\nhint("lda-threshold")', ["lda-threshold"]),
        (WRONG, []),
        (f"print({RIGHT})", ["lda-threshold"]),
        ('hint("lda-threshold")', []),
        ('check("prior-effect", "d")', ["prior-effect"]),
        (RIGHT, ["lda-threshold"]),
    ]:
        check(page, "lda-threshold", source)
        assert solved(page) == expected, source
    editor(page, "lda-threshold").press_sequentially("0")
    assert solved(page) == []
    for key in ("Backspace", "Space", "Backspace"):
        editor(page, "lda-threshold").press(key)
    assert solved(page) == ["lda-threshold"]
    check(page, "lda-weights", "progress()")
    expect(cell_of(page, "lda-weights").locator(".gm-printed")).to_contain_text("Solved 1 of")
    for name in (names := ["prior-effect", "lda-threshold", "lda-weights", "tilt-the-boundary"]):
        check(page, name, solution(name))
    assert solved(page) == names


def test_what_is_on_the_screen_is_what_runs(page, site, screenshot):
    page.goto(f"{site.url}01-bayes-rule.html")
    gaussian = runnable(page, "def gaussian").get_by_role("textbox")
    gaussian.fill(edited := gaussian.input_value().replace("-0.5", "-1.0"))
    editor(page, "second-test").fill('def share(a): return a / a.sum()\ncheck("second-test", 0)')
    page.reload()
    patient = runnable(page, "p_healthy * above")
    expect(patient.locator(".gm-printed")).to_have_attribute("data-note", "Before your edit above:")
    patient.get_by_role("button", name="Run", exact=True).click()
    expect(patient.locator(".gm-printed")).to_contain_text("68%", timeout=90_000)
    answer = 'check("posterior", lambda f, p: share(f * p))'
    expect(check(page, "posterior", answer)).to_contain_text("Correct")

    for broken, said in [("\n1 / 0", "ZeroDivisionError"), ("\ndef (", "SyntaxError")]:
        gaussian.fill(edited + broken)
        patient.get_by_role("button", name="Run", exact=True).click()
        expect(patient.locator(".gm-blame")).to_contain_text(re.compile(f"def gaussian.*{said}"))
    screenshot("site-blame")
    editor(page, "second-test").fill("def share(a): pass\nwhile True: pass")
    expect(check(page, "posterior", answer)).to_contain_text("Stopped after 8")
    blame = cell_of(page, "posterior").locator(".gm-blame")
    expect(blame).to_contain_text("Your answer to second-test did not end")
    blame.get_by_role("button").click()
    expect(editor(page, "second-test")).to_be_focused()


def test_only_the_students_own_time_is_limited(page, site):
    page.clock.install()
    page.add_init_script(OVERHEAR_PRINTING)
    page.goto(f"{site.url}04-lda.html")
    cell, wait = cell_of(page, "lda-weights"), "print('working'); __import__('time').sleep(2)"
    slow_marking = f"""from genmodels.exercises import search
@search("slow", example=1, hints=[], why="")
def _(x): {wait}
check("slow", 1)"""
    expect(check(page, "lda-threshold", RIGHT)).to_contain_text("Correct", timeout=90_000)

    def after_nine_seconds(start):
        page.evaluate("hasPrinted = false")
        start()
        page.wait_for_function("hasPrinted")
        page.clock.fast_forward(9000)
        return cell.locator(".gm-verdict")

    def checking(source):
        return lambda: check(page, "lda-weights", source)

    expect(after_nine_seconds(checking(slow_marking))).to_contain_text("Correct")
    slow_answer = f'def f(*_): {wait}\ncheck("lda-weights", f)'
    expect(after_nine_seconds(checking(slow_answer))).to_contain_text("Stopped after 8")
    expect(cell.locator(".gm-printed")).to_have_text("working")
    expect(page.locator("body")).to_have_attribute("data-python", "ready", timeout=90_000)
    longer = cell.get_by_role("button", name="Run for longer")
    expect(after_nine_seconds(longer.click)).to_contain_text("returned None")


def test_two_tabs(page, site):
    without_python(page.context)
    other, deaf = page.context.new_page(), page.context.new_page()
    deaf.add_init_script(
        "['storage', 'focus'].map(e => addEventListener(e, e => e.stopImmediatePropagation()))"
    )
    for tab in (page, other, deaf):
        tab.goto(f"{site.url}04-lda.html")
        editor(tab, "lda-threshold")  # opening it later would read the store afresh
    editor(page, "lda-threshold").fill(RIGHT)
    expect(editor(other, "lda-threshold")).to_have_value(RIGHT)
    deaf.wait_for_function("Object.values(localStorage).join().includes('3.1')")
    assert RIGHT in [cell.source for cell in downloaded(deaf).cells]
    editor(deaf, "lda-threshold").fill(WRONG)
    expect(editor(page, "lda-threshold")).to_have_value(WRONG)
    cell_of(page, "lda-threshold").get_by_text("Another version").click()
    page.get_by_role("button", name="Swap with").click()
    expect(editor(other, "lda-threshold")).to_have_value(RIGHT)
    expect(cell_of(other, "lda-threshold").locator(".gm-others pre")).to_have_text(WRONG)


def test_released_answers_open_and_travel_to_another_device(page, site, browser, screenshot):
    without_python(page.context)
    page.goto(site.url)
    items = json.loads((RELEASED / "site-answers.json").read_bytes())
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.goto(f"{site.url}04-lda.html")
    sources = {json.loads(item)["source"] for item in items.values()}
    assert sources < set(page.locator("textarea").evaluate_all("l => l.map(e => e.value)"))
    assert solved(page) == ["lda-threshold"]
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save all answers").click()

    with browser.new_context() as device:
        without_python(device)
        phone = device.new_page()
        phone.goto(f"{site.url}04-lda.html")
        editor(phone, "lda-weights").fill("newer = 1")
        chooser, report = phone.locator("[type=file]"), phone.locator(".gm-keeping [role=status]")
        good = json.loads(saved.value.path().read_bytes())
        for content, said in [
            ("<html>", "Nothing was loaded.*not a file"),
            (json.dumps(good | {"format": 4}), "Nothing was loaded.*later version"),
            (json.dumps(good | {"answers": [*good["answers"], {}]}), "Nothing.*damaged"),
            (json.dumps(good), "on 4 cells. In 1 cell this browser's version is newer"),
        ]:
            assert solved(phone) == []
            file = {"name": "a.json", "mimeType": "application/json", "buffer": content.encode()}
            chooser.set_input_files(file)
            expect(report).to_contain_text(re.compile(said))
        screenshot("site-loaded", phone)
        phone.reload()
        assert solved(phone) == ["lda-threshold"]
        expect(editor(phone, "lda-weights")).to_have_value("newer = 1")
        assert any("Łukasz: half done" in cell.source for cell in downloaded(phone).cells)


@pytest.mark.parametrize("kept_in", ["site-answers.json", "saved-answers.json"])
def test_released_work_opens_whole_and_no_swap_loses_it(page, site, kept_in):
    without_python(page.context)
    items = json.loads((WITH_REVIEW / "site-answers.json").read_bytes())
    released = json.loads((WITH_REVIEW / "saved-answers.json").read_bytes())
    page.goto(site.url)
    if kept_in == "site-answers.json":
        page.evaluate("items => Object.assign(localStorage, items)", items)
        page.reload()
        expect(page.locator(".gm-resume")).to_contain_text(
            re.compile(r"“Many classes”, with 2 of \d+ solved")
        )
    else:
        page.locator("[type=file]").set_input_files(WITH_REVIEW / kept_in)
        expect(page.locator(".gm-keeping")).to_contain_text("on 4 cells. The review page has")
    page.goto(f"{site.url}04-lda.html")
    assert solved(page) == ["lda-threshold", "tilt-the-boundary"]
    assert solutions_opened(downloaded(page)) == {"lda-threshold"}
    expect(page.get_by_label("Your number for lda-threshold")).to_have_value("2 + ln(3)")
    expect(cell_of(page, "prior-effect")).to_contain_text("Not yet")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save all answers").click()
    now = json.loads(saved.value.path().read_bytes())
    assert now["review"] == released["review"]
    assert all(answer in now["answers"] for answer in released["answers"])

    cell = cell_of(page, "lda-weights")
    above = "# Łukasz: half done\ndef lda_weights("
    folded = "# on the phone\ndef lda_weights(mean1, mean2"
    for _ in range(3):
        cell.get_by_text("Another version").click()
        cell.get_by_role("button", name="Swap with").click()
        above, folded = folded, above
        expect(cell.get_by_role("textbox")).to_have_value(above)
        assert cell.locator(".gm-others pre").all_text_contents() == [folded]
    cell.get_by_text("Another version").click()
    cell.get_by_role("button", name="Discard").click()
    page.reload()
    expect(cell.get_by_role("textbox")).to_have_value(above)
    expect(cell.locator(".gm-others pre")).to_have_count(0)


def test_a_tap_is_marked_after_a_reload_and_an_opened_solution_travels(page, site, tmp_path):
    release = hold_python(page.context)
    page.goto(f"{site.url}04-lda.html")
    page.locator("details[name=prior-effect] summary").nth(3).click()
    cell = cell_of(page, "prior-effect")
    expect(cell).to_contain_text("Waiting for Python")
    release()
    page.reload()
    expect(cell.locator(".gm-verdict")).to_contain_text("Correct", timeout=90_000)

    cell.get_by_role("button", name="Solution").click()
    expect(cell.locator(".gm-help pre")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save all answers").click()
    page.evaluate("localStorage.clear()")
    page.locator("[type=file]").set_input_files(saved.value.path())
    expect(page.locator(".gm-keeping")).to_contain_text("Loaded your work")

    cell_of(page, "lda-threshold").get_by_role("button", name="Solution").click()
    expect(check(page, "lda-threshold", RIGHT)).to_contain_text("Correct")
    (hand_ins := tmp_path / "class").mkdir()
    nbformat.write(notebook := downloaded(page), hand_ins / "ada.ipynb")
    assert '"after_solution": true' not in json.dumps(notebook)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = []
    nbformat.write(notebook, hand_ins / "bo.ipynb")
    table = tmp_path / "class.csv"
    assert main(["progress", str(hand_ins), "--csv", str(table)]) == 0
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["solved"], row["solutions opened"]) for row in rows] == [
        ("ada", "2", "prior-effect, lda-threshold"),
        ("bo", "0", "prior-effect, lda-threshold"),
    ]


def test_a_download_from_a_page_older_than_the_site(page, site, tmp_path):
    without_python(page.context)
    sources = ["# Week", "print(1)", 'check("recall", ...)', "print(2)"]
    write_notebook(tmp_path / "week.ipynb", *sources)
    (target := site.root / "rebuilt").mkdir()
    (target / ".genmodels-site.json").write_bytes((RELEASED / "site-manifest.json").read_bytes())
    (target / "04-lda.html").write_text("released")
    build(tmp_path, target)
    assert not (target / "04-lda.html").exists()
    page.goto(f"http://127.0.0.1:{site.server_port}/rebuilt/week.html")
    editor(page, "recall").fill(answer := 'check("recall", 0.6)')
    sources[1:1] = ["## New", "print(0)"]
    write_notebook(tmp_path / "week.ipynb", *sources)
    build(tmp_path, target)
    expected = [answer if "recall" in source else source for source in sources]
    assert [cell.source for cell in downloaded(page).cells] == expected

    page.goto((target / "week.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("opened as a file")
    page.goto((target / "slides/week.html").as_uri())
    expect(page.get_by_text("opened as a file")).to_be_visible()


def test_a_wrong_reply_is_never_kept(page, site):
    (wheel,) = site.root.glob("my class/course/live/python-*/contourpy*")
    same_size = b"<html>Log in".ljust(wheel.stat().st_size)
    page.context.route("**/contourpy*", lambda route: route.fulfill(body=same_size))
    page.goto(f"{site.url}04-lda.html")
    expect(page.locator(".gm-status")).to_contain_text("such as a login page")
    page.context.unroute("**/contourpy*")
    poison = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      for (const key of await cache.keys()) await cache.put(key, new Response("Log in"));
    }"""
    for _ in range(2):  # the second time, with what the released site could have kept
        page.reload()
        expect(page.locator("body")).to_have_attribute("data-python", "ready", timeout=90_000)
        page.evaluate(poison)


@pytest.mark.parametrize(
    "sabotage",
    [
        "delete self.WebAssembly;",
        "WebAssembly.instantiateStreaming = async () => { throw new Error('bad opcode') };",
    ],
)
def test_a_browser_that_cannot_run_python_is_told_why(page, site, sabotage):
    def serve(route):
        route.fulfill(response=(response := route.fetch()), body=sabotage + response.text())

    page.context.route("**/worker.js", serve)
    page.goto(f"{site.url}04-lda.html")
    expect(page.locator(".gm-status")).to_contain_text(re.compile("WebAssembly.*Safari 16"))


def test_with_storage_blocked(page, site):
    page.add_init_script(NO_STORAGE)
    page.goto(f"{site.url}04-lda.html")
    check(page, "lda-threshold", RIGHT)
    expect(cell_of(page, "lda-threshold")).to_contain_text("will not store your work")
    assert solved(page) == ["lda-threshold"]
    page.get_by_role("link", name="Present").click()
    expect(page.locator(".gm-current h1")).to_be_visible()


def test_the_licences_are_shipped(page, site):
    without_python(page.context)
    page.goto(site.url)
    page.get_by_role("link", name="Licences").click()
    text = page.locator("body").text_content()
    owners = ["Mozilla Public License", "Python Software Foundation", "NumPy Developers"]
    assert [o for o in [*owners, "ContourPy", "Khan Academy", "Emscripten"] if o not in text] == []
    (archive,) = site.root.glob("my class/course/live/course-*/genmodels.zip")
    with zipfile.ZipFile(archive) as given:
        data_sets = [Path(name).name for name in given.namelist() if name.endswith(".csv")]
        assert given.read("genmodels/datasets/data/README.md").decode() in text
    assert data_sets and [name for name in data_sets if f"[`{name}`]" not in text] == []
    assert "creativecommons.org/licenses/by/4.0" in text and "Wolberg" in text


def test_the_clicker_waits_for_a_figure_that_version_0_1_saved(page, site, tmp_path):
    with zipfile.ZipFile(WITH_REVIEW / "course.zip") as released:
        released.extract("04-lda.ipynb", tmp_path)
    build(tmp_path, site.root / "released")
    release = hold_python(page.context)
    page.clock.install()
    page.goto(f"http://127.0.0.1:{site.server_port}/released/slides/04-lda.html")
    slide = page.locator(".gm-current")
    number = page.locator(".gm-slide:has(.gm-steps)").first.get_attribute("data-number")
    page.keyboard.type(f"{number}\n   ")
    expect(page.get_by_role("alert")).to_contain_text("still loading")
    expect(slide).to_have_attribute("data-number", number)
    page.clock.fast_forward(11_000)
    page.keyboard.type("  ")
    expect(slide).not_to_have_attribute("data-number", number)
    page.keyboard.type(f"{number}\n ")
    release()
    page.wait_for_selector("body.gm-ready", state="attached")
    expect(slide.locator(".gm-answer")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.locator(".gm-answer")).to_contain_text("It slides")
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()


def test_the_clicker_plays_a_figure_whose_picture_follows_when_python_is_ready(page, site):
    release = hold_python(page.context)
    page.goto(f"{site.url}slides/04-lda.html")
    expect(page).to_have_title("4. Linear discriminant analysis")
    slide = page.locator(".gm-current")
    number = page.locator(".gm-slide:has(.gm-explorer)").first.get_attribute("data-number")
    page.keyboard.type(f"{number}\n")
    expect(slide.locator(".gm-answer")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.locator(".gm-answer")).to_contain_text("It slides")
    expect(slide.locator(".gm-notice")).to_contain_text("Python is starting")
    release()
    expect(slide.locator(".gm-caption")).to_contain_text("w₀ = 2.94", timeout=90_000)
    slide.get_by_role("slider").first.click()
    page.keyboard.type("2\n")
    expect(slide).to_have_attribute("data-number", "2")
    page.get_by_role("link", name="Back to the lecture").click()
    expect(page).to_have_url(f"{site.url}04-lda.html")
