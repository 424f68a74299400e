"""An author's figure, before Python starts, in a link, in another site's frame and as a picture."""

import re
import threading
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect
from running import executed
from site_ui import NO_STORAGE, hold_python

from genmodels.site import cells, preview
from genmodels.site.build import build

new = nbformat.v4
DOCS = (Path(__file__).parents[2] / "docs/figures.md").read_text(encoding="utf-8")
TABLE_CELL, FIGURE_CELL = re.findall(r"```py\n(.*?)```", DOCS, re.S)
BELL = '''from genmodels.figures import *

def bell(spread, shape, words):
    """A bell <b>curve</b>."""
    x, panel = np.linspace(-5, 5, 99), Panel(Axis(-5, 5, "x"), Axis(0, 1, "p(x)"))
    panel.points([], [], label="not drawn")
    panel.line(x, np.exp(-abs(x / spread) ** shape), k=0, label="the curve")
    return Scene([panel], f"Spread {spread}, shape {shape}, {words}.")

Figure(bell, {
    "spread": Slider("spread", 1.0, 0.4, 2),
    "shape": Choice("shape", [("pointed", 1), ("round & flat", 2)], 1),
    "words": Text("words", "plain"),
}).guide(step("Widen it?", "It is wider.", spread=2.0))'''
SETTINGS = 'name = "Stats <i>310</i> & more"\ninstructor = "The <b>staff</b>"\nlogo = "logo.png"'
HEIGHT = "document.documentElement.scrollHeight"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"], "color_scheme": "dark"}


def code(source, tag="hide-input", slide_type="slide"):
    return new.new_code_cell(
        source, metadata={"tags": [tag], "slideshow": {"slide_type": slide_type}}
    )


@pytest.fixture(scope="module")
def unit(npm, tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("unit"), tmp_path_factory.mktemp("built") / "www"
    rows = (f"{i % 7},{i % 5 + i % 2},{'ab'[i % 2]}" for i in range(40))
    (folder / "birds.csv").write_text("\n".join(["wing,tail,species", *rows]))
    (folder / "course.toml").write_text(SETTINGS)
    Image.new("RGB", (9, 9), "red").save(folder / "logo.png")
    week = new.new_notebook(
        cells=[new.new_markdown_cell("# Week"), code(TABLE_CELL, "jupyter-only")]
    )
    week.cells += [code(FIGURE_CELL), new.new_markdown_cell("Prose.\n\n" * 40)]
    week.cells[-1].metadata["slideshow"] = {"slide_type": "notes"}
    week.cells += [code("1"), code(BELL, slide_type="fragment")]
    nbformat.write(executed(week, cwd=folder), folder / "week.ipynb")
    build(folder, root)
    with preview.server(root) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/", root=root)
        server.shutdown()


def press(place, name):
    place.get_by_role("button", name=name).click()


@pytest.mark.parametrize("page", [CLIPBOARD], indirect=True, ids=["dark"])
def test_a_figure_is_moved_early_and_then_borrowed(page, unit, screenshot):
    release = hold_python(page)
    page.goto(f"{unit.url}week.html")
    bell, birds = page.locator("#figure-bell"), page.locator("#figure-birds")
    drawn = "Across: x, marked from −4 to 4. Up: p.x.*It shows the curve, as a line. Spread 1.0"
    expect(bell.get_by_role("img")).to_have_accessible_name(re.compile(drawn))
    expect(bell.locator(".gm-ask")).to_have_text("Widen it?")
    height = page.evaluate(HEIGHT)
    bell.locator("[name=spread]").fill("1.5")
    bell.locator("[name=shape]").select_option("round & flat")
    bell.locator("[name=words]").fill(words := "<i>50%</i> /v2 #é")
    expect(bell.locator(".gm-notice")).to_contain_text("Python is starting")
    press(bell, "Copy link")  # it waits for the picture
    release()
    caption = f"Spread 1.5, shape 2, {words}."
    expect(bell.locator(".gm-caption")).to_have_text(caption, timeout=90_000)
    expect(bell.locator(".gm-notice")).to_be_hidden()
    expect(bell).to_contain_text("The link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert abs(page.evaluate(HEIGHT) / height - 1) < 0.01

    birds.locator("[name=shrinkage]").fill("1")  # the docs' way to use a table
    expect(birds.locator(".gm-caption")).to_contain_text("shrinkage 1.0")
    with page.expect_download() as download:
        press(bell, "Save picture")
    picture = Image.open(download.value.path())
    assert (download.value.suggested_filename, picture.width) == ("bell.png", 2400)
    colours = {colour for _, colour in picture.getcolors(10**6)}
    assert picture.getpixel((0, 0)) == (255,) * 4 and (0, 0x72, 0xB2, 255) in colours
    press(bell, "Embed")
    snippet = page.get_by_label("Text to copy").input_value()
    press(page, "Close")

    press(bell, "Show me")
    birds.scroll_into_view_if_needed()
    page.goto(link.replace("1.5", "7&<b>size</b>=1"))
    expect(bell.locator(".gm-caption")).to_have_text(caption.replace("1.5", "1.0"))
    expect(bell.get_by_role("img")).to_be_in_viewport()
    expect(bell.locator(".gm-answer")).to_be_hidden()
    expect(bell.locator(".gm-ignored")).to_contain_text(
        re.compile(r"spread = 7 \(it must be a number from 0.4 to 2\); <b>size</b> = 1")
    )
    page.goto(link.removesuffix("v1") + "v2")
    expect(bell.locator(".gm-ignored")).to_contain_text("a later version")
    page.goto(link.partition("5&")[0])
    expect(bell.locator(".gm-ignored")).to_contain_text("cut short")
    page.goto(link.replace("figure/bell", "figure/gone"))
    expect(page.get_by_role("dialog")).to_contain_text("called gone")

    with preview.server(unit.root) as other:  # another port is another origin
        threading.Thread(target=other.serve_forever, daemon=True).start()
        (unit.root / "host.html").write_text(f"<body style='margin:0'>{snippet}", encoding="utf-8")
        page.add_init_script(NO_STORAGE)
        page.goto(f"http://127.0.0.1:{other.server_port}/host.html")
        other.shutdown()
    frame = page.frame_locator("iframe")
    expect(frame.locator(".gm-caption")).to_have_text(caption, timeout=90_000)
    expect(frame.locator("h1")).to_have_text("A bell <b>curve</b>.")
    for width in (1000, 640, 360):
        page.set_viewport_size({"width": width, "height": 800})
        page.frames[1].wait_for_function(f"document.documentElement.scrollWidth == {width}")
        press(frame, "Reset")
        press(frame, "Show me")
        expect(frame.locator(".gm-caption")).to_contain_text("Spread 2.0")
        frame.get_by_role("slider").focus()
        expect(frame.locator("canvas")).to_be_in_viewport(ratio=0.99)
        screenshot(f"embedded-{width}")
    back = frame.get_by_role("link", name="Week").evaluate("e => e.href")
    assert back == f"{unit.url}week.html#figure-bell"


def test_a_link_opens_its_slide_and_a_new_page_at_the_figure(page, unit):
    hold_python(page)
    link = "#figure/bell?spread=1&shape=pointed&words=plain/v1"
    page.goto(f"{unit.url}slides/week.html{link}")
    expect(page.locator(".gm-current .gm-ask")).to_be_visible()  # which is a fragment
    assert page.url.endswith(link)  # for a reload
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    press(page, "Copy link")
    expect(page.get_by_label("Text to copy")).to_have_value(f"{unit.url}slides/week.html{link}")
    page.keyboard.press("Escape")
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
    page.goto(f"{unit.url}week.html{link}")
    expect(page.locator("#figure-bell canvas")).to_be_in_viewport()


def test_the_gallery_and_the_courses_own_name(page, unit):
    hold_python(page)
    page.goto(unit.url)
    expect(page).to_have_title("Stats <i>310</i> & more")
    expect(page.locator("article h1")).to_contain_text(page.title())  # it has no index.ipynb
    expect(page.locator(".sidebar-brand span")).to_have_text([page.title(), "The <b>staff</b>"])
    page.locator("article").get_by_role("link", name="gallery").click()
    expect(page.locator(".gm-gallery a").last).to_have_text("A bell <b>curve</b>.")
    page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
    assert page.locator(".gm-logo, .gm-gallery img").count() == 3
    page.locator(".gm-gallery a").last.click()
    expect(page).to_have_url(f"{unit.url}figures/bell.html")
    expect(page.locator("footer")).to_contain_text("Stats <i>310</i> & more (The <b>staff</b>)")


@pytest.mark.parametrize("address", ["week.html", "slides/week.html", "figures/bell.html"])
def test_python_s_worker_is_made_before_the_page_s_script_and_waits_for_it(page, unit, address):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.route(re.compile("/(page|slides|embed).js"), lambda route: route.abort())
    with page.expect_worker(timeout=10_000) as made:
        page.goto(unit.url + address)
    assert made.value.evaluate("typeof onmessage") == "function"
    assert [url for url in asked if "/python-" in url] == []


def test_a_figure_of_a_table_is_told_the_way_that_works():
    direct = FIGURE_CELL.replace('np.load("table.npz").values()', "table.X, table.y")
    notebook = new.new_notebook(cells=[code(TABLE_CELL), code(direct)])
    table, figure = (cell["reason"] for cell in cells.described(notebook))
    advised = re.findall(r"np\.\w+\(.*?\)(?:\.values\(\))?", figure)
    assert len(advised) == 2 and advised[0] in TABLE_CELL and advised[1] in FIGURE_CELL
    assert "np." not in table
