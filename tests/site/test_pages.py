"""The built site, served as plain files under a sub-path."""

import gzip
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from actions import RAW_MATHS, assert_alive, drag_by_touch, drag_first_mean
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from site_ui import OVERHEAR_PRINTING, all_live, cell_of, check, editor, hold_python, solution

from genmodels import course
from genmodels.course.progress import verdicts
from genmodels.exercises.engine import EXERCISES
from genmodels.site import cells
from genmodels.site.build import build

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PAGES = [
    pytest.param(path, marks=() if path.name[:2] == "04" else pytest.mark.exhaustive)
    for path in course.lectures()
]
DATA = {
    "15": {"definitions.csv", "gpt2.npz"},
    "16": {"definitions.csv", "strangers.csv", "embeddings.npz"},
}
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(v => ["serious", "critical"].includes(v.impact))
  .map(v => `${v.id}: ${v.nodes.slice(0, 3).map(node => node.html.slice(0, 120))}`)"""
# Types into a cell, presses its button, and waits. One call, since there are hundreds.
ANSWER = """async ([index, source]) => {
  const cell = document.querySelector(`.tag_gm-cell-${index}`);
  const [editor, button] = ["textarea", ".gm-run"].map(part => cell.querySelector(part));
  if (source) Object.assign(editor, { value: source }).dispatchEvent(new Event("input"));
  button.click();
  while (button.ariaDisabled === "true") await new Promise(done => setTimeout(done, 10));
  return [".gm-printed", ".gm-verdict"].map(part => cell.querySelector(part).textContent);
}"""


def sent(site):
    return [Path(path) for path, status in site.fetched if status == 200]


def mistake(name):
    """A known mistake, and its diagnosis."""
    if not EXERCISES[name].mistakes:
        return f"check({name!r}, [1, '?'])", "Not yet"
    diagnosis, wrong = next(iter(EXERCISES[name].mistakes.items()))
    if not callable(wrong):
        return f"check({name!r}, {wrong if isinstance(wrong, str) else float(wrong)!r})", diagnosis
    lookup = f"next(iter(EXERCISES[{name!r}].mistakes.values()))"
    return f"from genmodels.exercises.engine import EXERCISES\ncheck({name!r}, {lookup})", diagnosis


@pytest.mark.parametrize("lecture", PAGES, ids=lambda path: path.stem)
def test_every_page(page, site, screenshot, lecture):
    notebook = nbformat.read(lecture, 4)
    described = cells.described(notebook)
    site.fetched.clear()
    release = hold_python(page.context)
    page.goto(f"{site.url}{lecture.stem}.html")
    article = page.locator("article")
    assert article.evaluate(RAW_MATHS) == [] and not page.locator(".katex-error").count()
    expect(article).not_to_contain_text(re.compile("not attempted|Run the notebook|Shift.Enter"))
    assert all(
        len(alt) > 30 for alt in article.locator("img").evaluate_all("l => l.map(e => e.alt)")
    )

    figures, height = page.locator(".gm-explorer"), "document.documentElement.scrollHeight"
    expect(figures).to_have_count(sum(c["kind"] == "figure" for c in described))
    names = page.locator("article :is(input, textarea).gm-number").evaluate_all(
        "all => all.map(e => e.ariaLabel)"
    )
    assert len(set(names)) == len(names)
    at_first = page.evaluate(f"document.fonts.ready.then(() => {height})")
    release()
    all_live(page)
    assert abs(page.evaluate(height) / at_first - 1) < 0.01
    written = lecture.read_text(encoding="utf-8")
    assert figures.count() == written.count(").guide(") + written.count("## Draw it first")
    text = [p for p in sent(site) if not re.match("python-|course-|data-", p.parent.name)]
    assert sum(path.stat().st_size for path in text) < 1.5e6
    data = {path.name for path in sent(site) if path.parent.name.startswith("data-")}
    assert data == DATA.get(lecture.name[:2], set())
    for i, figure in enumerate(figures.all()):
        assert_alive(figure)
        screenshot(f"site-{lecture.stem}-{i}", figure)

    for cell in described:
        if cell["kind"] == "scene":
            element = page.locator(f".tag_gm-cell-{cell['index']}")
            if element.locator("textarea").count():
                assert page.evaluate(ANSWER, [cell["index"], ""])[1] == ""
            expect(element.locator("canvas")).to_have_attribute("aria-label", re.compile(".{30}"))
        elif cell["kind"] == "runnable":
            stored = "".join(output.text for output in notebook.cells[cell["index"]].outputs)
            printed = stored.rstrip() or "It ran, and printed nothing."
            assert page.evaluate(ANSWER, [cell["index"], ""]) == [printed, ""]
        elif name := cell["exercise"]:
            wrong, diagnosis = mistake(name)
            editor(page, name)
            assert diagnosis in page.evaluate(ANSWER, [cell["index"], wrong])[1]
            assert page.evaluate(ANSWER, [cell["index"], solution(name)])[1].startswith("✓"), name
    expect(page.locator(".gm-progress")).not_to_contain_text("○")
    page.set_viewport_size(PHONE["viewport"])
    page.wait_for_function(f"{SIDEWAYS} == 0", timeout=5000)


def test_typing_a_description_and_data_that_is_fetched_on_demand(page, site, screenshot):
    site.fetched.clear()
    page.goto(f"{site.url}15-language-models.html")
    line = page.get_by_label("description", exact=True)
    line.fill("")
    line.press_sequentially("a <b>$5</b> saw for cutting wood")
    figure = page.locator(".gm-explorer", has=line)
    expect(figure.locator(".gm-caption")).to_contain_text("likeliest is tool")
    expect(line).to_have_value("a <b>$5</b> saw for cutting wood")
    screenshot("typed", figure)
    figure.get_by_role("button", name="Reset").click()
    expect(line).to_have_value("meatballs simmered in stock")
    assert "embeddings.npz" not in [path.name for path in sent(site)]

    code, printed = (
        "print(datasets.strangers().X.shape)",
        cell_of(page, "chain-rule").locator(".gm-printed"),
    )
    page.context.set_offline(True)
    expect(check(page, "chain-rule", code)).to_contain_text("strangers.csv could not be fetched")
    page.context.set_offline(False)
    check(page, "chain-rule", code)
    expect(printed).to_have_text("(400, 1)")


def test_a_students_afternoon(page, site, screenshot):
    page.add_init_script(OVERHEAR_PRINTING)
    site.fetched.clear()
    page.goto(f"{site.url}04-lda.html")
    expect(page.locator(".gm-status")).to_contain_text("Python")
    markup = '<img src=x onerror="window.hacked = 1">'
    right = f'print({markup!r})\ncheck("lda-threshold", 3.1)'
    expect(check(page, "lda-threshold", right)).to_contain_text("Correct", timeout=90_000)
    python = [path for path in sent(site) if re.match("python-|course-|worker", path.parent.name)]
    assert 8e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in python) < 13e6

    from_bytecode = "import json; print([m.__file__[-4:] for m in (json, np)])"
    check(page, "lda-weights", from_bytecode)
    expect(cell_of(page, "lda-weights").locator(".gm-printed")).to_have_text("['.pyc', '.pyc']")
    check(page, "lda-weights", "import sys; print('genmodels.datasets.table' in sys.modules)")
    expect(cell_of(page, "lda-weights").locator(".gm-printed")).to_have_text("False")

    figure = page.locator(".gm-explorer").first
    drag_first_mean(figure)
    cell = cell_of(page, "lda-weights")
    for name in ("Hint", "Hint", "Solution"):
        cell.get_by_role("button", name=name).click()
    expect(cell.locator(".gm-help")).to_contain_text(
        re.compile("Hint 2 of 2.*def lda_weights", re.S)
    )
    expect(check(page, "lda-weights", "x = 1\nplots.scatter()")).to_contain_text(
        "Line 2. plots needs"
    )
    endless = "while True:\n    try: print('x' * 999)\n    except BaseException: pass"
    page.evaluate("hasPrinted = false")
    verdict = check(page, "lda-weights", endless)
    page.wait_for_function("hasPrinted")  # the loop's time starts here, after the cells above
    is_stopped = "e => e.textContent.includes('Stopped after 8 seconds')"
    page.wait_for_function(is_stopped, arg=verdict.element_handle(), timeout=10_000)
    figure.get_by_label("prior p(C₁)").fill("0.95")
    expect(figure.locator(".gm-caption")).to_contain_text("w = (−0.69, 2.08) and w₀ = 0.17")

    site.fetched.clear()
    page.reload()
    expect(cell.get_by_role("textbox")).to_have_value(endless)
    expect(cell_of(page, "lda-threshold").locator(".gm-verdict")).to_contain_text("Correct")
    check(page, "lda-threshold", right)
    expect(cell_of(page, "lda-threshold").locator(".gm-printed")).to_have_text(markup)
    assert page.evaluate("window.hacked") is None
    assert not [path for path, _ in site.fetched if "python-" in path]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    nbformat.validate(mine := nbformat.read(download.value.path(), 4))
    assert {right, endless} < {c.source for c in mine.cells} and verdicts(mine)["lda-threshold"]

    page.get_by_role("link", name="Generative classifiers").last.click()
    expect(page.locator("tr", has_text="Linear discriminant")).to_contain_text(
        re.compile(r"1 of \d")
    )
    for word, lecture in [("Mahalanobis", "3. Gaussians"), ("shrinkage", "9. Many dimensions")]:
        page.get_by_placeholder("Search").fill(word)
        page.keyboard.press("Enter")
        expect(best := page.locator("#search-results li").first).to_contain_text(lecture)
    results = page.locator("#search-results")
    assert results.evaluate(RAW_MATHS) == [] and "shrinkage=0.1)." not in results.text_content()
    screenshot("site-search")
    heading = best.get_by_role("link").text_content()
    best.get_by_role("link").click()
    expect(page.locator("section:target > h2")).to_contain_text(heading)


def test_an_instructors_folder_and_its_rebuild(page, site, tmp_path):
    new, target = nbformat.v4, site.root / "own"
    course.copy(tmp_path, [1])
    (tmp_path / "index.ipynb").unlink()
    shutil.copy(Path(__file__).parents[2] / "docs/explorer.png", tmp_path / "my plot.png")
    sources = [
        "import pandas as pd\nfrom genmodels.exercises import check, number\nfactor = 6",
        'number("mine", 42, mistakes={}, hints=["</script>"], why="So.")',
        'check("mine", ...)',
        "print(factor)",
        "from genmodels.explorers import data_lab\ndata_lab()",
    ]
    mine = new.new_notebook(
        cells=[new.new_markdown_cell("From $5 to $6. ![A plot](my%20plot.png)")]
    )
    mine.cells += map(new.new_code_cell, sources)
    nbformat.write(mine, tmp_path / "week 2.ipynb")
    build(tmp_path, target)
    page.goto(f"http://127.0.0.1:{site.server_port}/own/")
    page.locator("article").get_by_role("link", name="week 2").click()
    expect(page.locator("article")).to_contain_text(
        re.compile(r"From \$5 to \$6.*in Jupyter", re.S)
    )
    assert page.get_by_alt_text("A plot").evaluate("e => e.naturalWidth") > 500
    page.get_by_label("Python code").last.fill("print(factor + 1)")
    expect(check(page, "mine", 'check("mine", 7 * factor)')).to_contain_text("✓", timeout=90_000)

    mine.cells[4].source = "print(factor, 'corrected')"
    mine.cells.insert(0, new.new_markdown_cell("# A new title"))
    nbformat.write(mine, tmp_path / "week 2.ipynb")
    build(tmp_path, target)
    page.reload()
    expect(page.locator("h1")).to_contain_text("A new title")
    expect(editor(page, "mine")).to_have_value('check("mine", 7 * factor)')
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert (
        "print(factor + 1)" in json.loads(download.value.path().read_bytes())["cells"][-1]["source"]
    )


def test_without_python_a_page_is_a_complete_text(page, site):
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{site.url}05-qda.html")
    expect(page.locator(".gm-status")).to_contain_text("Python could not be loaded")
    figure = page.locator(".tag_gm-figure").first
    expect(figure.get_by_role("img")).to_be_visible()
    figure.get_by_text("Answer").first.click()
    expect(figure.get_by_text("Two parallel lines.", exact=False).first).to_be_visible()
    expect(check(page, "qda-threshold", "1")).to_contain_text("could not be loaded")


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
@pytest.mark.exhaustive
def test_on_a_phone_and_for_every_reader(page, site, screenshot):
    for name in ("index", "notation", "glossary", "04-lda"):
        page.goto(f"{site.url}{name}.html")
        if name == "04-lda":
            expect(check(page, "lda-threshold", "1 / 0")).to_contain_text("Zero", timeout=90_000)
            page.locator(".cell summary").evaluate_all("l => l.forEach(e => e.click())")
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.wait_for_function("document.getAnimations().length == 0")
            assert (page.evaluate(SERIOUS), page.evaluate(SIDEWAYS)) == ([], 0), (name, scheme)
    figure = page.locator(".gm-explorer").first
    figure.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    drag_first_mean(figure, drag_by_touch)
    screenshot("site-phone")

    page.goto(f"{site.url}05-qda.html")
    conics = page.locator(".gm-explorer").first
    conics.get_by_label("preset").wait_for()
    for control in conics.locator("input, select").all():
        control.evaluate("e => e.scrollIntoView({block: 'end', behavior: 'instant'})")
        expect(conics.locator("canvas")).to_be_in_viewport(ratio=0.99)
    screenshot("site-phone-conics")
    wide = page.locator(".katex-display.gm-scrolls").first
    assert "scroll" in wide.evaluate("e => getComputedStyle(e, '::after').content")
    conics.get_by_role("button", name="Show me").click()
    expect(conics.locator(".gm-answer")).to_be_visible()
    conics.get_by_role("button", name="Reset").click()
    expect(conics.locator(".gm-answer")).to_be_hidden()
    expect(conics.locator(".gm-caption[aria-live=polite]")).to_contain_text("an ellipse")


def test_presenting(page, site, screenshot):
    page.goto(f"{site.url}05-qda.html")
    page.get_by_role("link", name="Present").click()
    page.wait_for_selector("body.gm-ready", state="attached")
    assert page.locator("#gm-deck").evaluate(RAW_MATHS) == []
    slide = page.locator(".gm-current")
    page.keyboard.type(
        page.locator(".gm-slide:has(.gm-explorer)").first.get_attribute("data-number") + "\n"
    )
    page.keyboard.press("PageDown")
    expect(slide.locator(".gm-caption")).to_contain_text("two parallel lines")
    screenshot("site-deck")
    slide.get_by_label("preset").select_option("hyperbola")
    expect(slide.locator(".gm-caption")).to_contain_text("a hyperbola")
    page.keyboard.press("Escape")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator("#answers .now")).to_contain_text("Two parallel lines")


@pytest.mark.exhaustive
def test_in_firefox(site):
    firefox, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (firefox and driver):
        pytest.skip("This needs firefox and geckodriver on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox if "esr" in firefox else ""
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    # Firefox's own services would call out, so send all but loopback to a closed port.
    for name, value in {
        "type": 1,
        "socks": "127.0.0.1",
        "socks_port": 9,
        "socks_remote_dns": True,
    }.items():
        options.set_preference(f"network.proxy.{name}", value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:

        def wait_for(selector, words):
            WebDriverWait(browser, 90).until(
                lambda _: any(
                    words in e.text for e in browser.find_elements(By.CSS_SELECTOR, selector)
                )
            )

        def press(selector):
            browser.execute_script("document.querySelector(arguments[0]).click()", selector)

        browser.get(f"{site.url}04-lda.html")
        wait_for(".gm-caption", "w = (2.78, 1.39)")
        press(".gm-explorer .gm-show")
        wait_for(".gm-caption", "w₀ = 2.94")
        box = browser.find_element(By.CSS_SELECTOR, "[aria-label='Your number for lda-threshold']")
        box.send_keys("2 + ln(3)", webdriver.Keys.ENTER)
        wait_for(".gm-verdict", "Correct")
