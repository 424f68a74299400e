"""The first page, answering without code, and printing."""

import io
import re

import nbformat
import pypdf
import pytest
from playwright.sync_api import expect
from site_ui import cell_of, downloaded, editor, hold_python

from genmodels import course
from genmodels.course.progress import verdicts
from genmodels.exercises import check

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# How many places on the map lie on two arrows.
TOUCHING = """lines => lines.flatMap(line =>
  Array.from({ length: line.getTotalLength() }, (_, along) => line.getPointAtLength(along))
    .filter(point => lines.some(other => other !== line && other.isPointInStroke(point)))
).length"""
WITHOUT_SCROLL_ANCHORING = """addEventListener("DOMContentLoaded", () => {
  document.documentElement.style.overflowAnchor = "none";
})"""


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
def test_answering_by_touch(page, site, screenshot):
    page.goto(f"{site.url}04-lda.html")
    question, verdict = (
        page.locator(".gm-question:has([name=prior-effect])"),
        cell_of(page, "prior-effect").locator(".gm-verdict"),
    )
    for option, said in [
        ("It turns", "✗ Not yet."),
        ("toward C₂", "✓ Correct."),
        ("bends", "✓ Correct."),
    ]:
        question.locator("summary", has_text=option).tap()
        expect(verdict).to_have_text(said, timeout=90_000)
    screenshot("site-tapped")
    cell, box = cell_of(page, "lda-threshold"), page.get_by_label("Your number for lda-threshold")
    for text, said in [
        ("2", "midpoint"),
        ('"); 1', "could not be read"),
        ("3,1", "✓"),
        ("2 + ln(3)", "✓"),
    ]:
        box.fill("")
        box.press_sequentially(text)
        cell.get_by_role("button", name="Check").tap()
        expect(cell.locator(".gm-verdict")).to_contain_text(said)
    screenshot("site-typed")

    page.reload()
    expect(box).to_have_value("2 + ln(3)")
    expect(question.locator(".gm-mine")).to_contain_text("toward C₂")
    notebook = downloaded(page)
    solved = [name for name, passed in verdicts(notebook).items() if passed]
    assert solved == ["prior-effect", "lda-threshold"]
    for name in solved:
        (source,) = (c.source for c in notebook.cells if c.source.startswith(f'check("{name}"'))
        assert eval(source, {"check": check})
    editor(page, "lda-threshold").fill(code := 'check("lda-threshold", 2 + np.log(3))')
    page.reload()
    expect(cell.get_by_role("textbox")).to_have_value(code)


@pytest.mark.exhaustive
def test_the_contents_page(page, site, screenshot):
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(site.url)
    expect(page.locator(".gm-resume")).to_have_text("")
    caption = page.locator(".gm-caption")
    expect(caption).to_contain_text("Which penguin", timeout=90_000)
    expect(page.locator("canvas")).to_be_in_viewport(ratio=1)
    screenshot("site-contents")
    page.get_by_label("bill depth", exact=True).fill("14")
    expect(caption).to_contain_text("rule: Gentoo")

    nodes = page.locator(".gm-map a")
    assert nodes.count() == len(course.lectures())
    tops = {int(n.text_content().split(".")[0]): n.bounding_box()["y"] for n in nodes.all()}
    assert tops[3] < tops[4] < tops[7] < tops[9] < tops[10] < tops[12]
    expect(nodes.filter(has_text="16. Gaussians")).to_contain_text(re.compile(r"after 10, .*15"))
    assert page.locator(".gm-map polyline").evaluate_all(TOUCHING) == 0
    screenshot("site-map", page.locator(".gm-map"))
    nodes.filter(has_text="4. Linear").click()
    page.get_by_label("Your number for lda-threshold").fill("3.1")
    page.keyboard.press("Enter")
    expect(cell_of(page, "lda-threshold")).to_contain_text("Correct", timeout=90_000)
    page.locator("#many-classes").evaluate("e => e.scrollIntoView({behavior: 'instant'})")
    page.wait_for_function("Object.values(localStorage).join().includes('many-classes')")
    page.goto(site.url)
    expect(page.locator(".gm-resume")).to_contain_text(
        re.compile(r"“Many classes”, with 1 of \d+ solved")
    )
    page.locator(".gm-resume a").click()
    expect(page.locator("#many-classes h2")).to_be_in_viewport()

    page.goto(f"{site.url}glossary.html")
    page.get_by_role("link", name="Log-odds", exact=True).click()
    expect(page.locator("section:target > h2")).to_contain_text("Two classes: the sigmoid")


@pytest.mark.parametrize("page", [{"viewport": {"width": 390, "height": 800}}], indirect=True)
def test_a_reload_keeps_the_place_while_the_figures_grow(page, site):
    hold_python(page)
    page.goto(f"{site.url}04-lda.html#a-rule-for-a-field-notebook")
    section = page.locator("#many-classes")
    page.wait_for_function("Object.values(localStorage).join().includes('field-notebook')")
    page.keyboard.press("Shift")  # the reader takes over
    section.evaluate("e => scrollBy({top: e.getBoundingClientRect().top, behavior: 'instant'})")
    page.wait_for_function("Object.values(localStorage).join().includes('many-classes')")
    page.add_init_script(WITHOUT_SCROLL_ANCHORING)
    page.reload()
    figures = page.locator(".tag_gm-figure")
    expect(figures.locator("canvas")).to_have_count(figures.count(), timeout=90_000)
    page.wait_for_function(
        "e => Math.abs(e.getBoundingClientRect().top) < 5",
        arg=section.element_handle(),
        timeout=10_000,
    )
    page.goto(site.url)
    expect(page.locator(".gm-resume")).to_contain_text("“Many classes”")


@pytest.mark.parametrize("page", [{"color_scheme": "dark"}], indirect=True, ids=["dark"])
@pytest.mark.exhaustive
def test_a_lecture_on_paper(page, site, tmp_path):
    page.goto(f"{site.url}04-lda.html")
    figures = page.locator(".tag_gm-figure")
    expect(figures.locator("canvas")).to_have_count(figures.count(), timeout=90_000)
    page.pdf(prefer_css_page_size=True)  # a second printing must be as whole as the first
    pages = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert [round(float(side)) for side in pages[0].mediabox[2:]] == [595, 842]
    text = re.sub(r"\s", "", "".join(sheet.extract_text() for sheet in pages))
    lecture, _, answers = text.partition("Answers")
    for question, answer in [
        ("doublebothspreads.", "wisdividedby4."),
        ("(c)Fourtimesassteep", "hasgrownfourfold"),
        ("(b)Nowhereintheplane", "Arareclassbetween"),
        ("Itbendsaround", "staysparallel"),
        ("Atwhich", "3.09861"),
        ("istheMahalanobisdistancebetwee", "withinaclassitisGaussian"),
    ]:
        assert question in lecture and answer not in lecture and answers.count(answer) == 1
    assert ")isright." not in lecture and "(c)isright." in answers
    assert not re.search("Skiptocontent|Showme|Saveall|\\\\", text)
    cells = nbformat.read(course.folder() / "04-lda.ipynb", 4).cells
    shown = [o.get("data", {}) for c in cells for o in c.get("outputs", [])]
    stills = sum(("image/png" in data) + data.get("text/html", "").count("<img") for data in shown)
    assert sum(len(sheet.images) for sheet in pages) == stills
