"""A student predicts before a figure answers, and the site remembers what they said."""

import json
import threading

import nbformat
import pytest
from playwright.sync_api import expect
from running import executed
from site_ui import hold_python

from genmodels.site import preview
from genmodels.site.build import build

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
FIGURE = """from genmodels.explorers import lda_boundary, step
moves = {"It turns": "Only w <i>turns</i> it.", "It slides": "Only w₀ changes."}
signs = {"Up": "The odds grow.", "Down": "The odds shrink."}
lda_boundary().guide(
    step("Raise the prior?", "Away from C₁.", prior=0.95, options=moves, right="b"),
    step("And w₀?", "It rose.", prior=0.9, options=signs, right="a"),
    step("And w₀?", "It fell.", prior=0.1, options=signs, right="b"),
    step("Look around.", "That is all."),
)"""


@pytest.fixture(scope="module")
def address(npm, tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("unit"), tmp_path_factory.mktemp("built") / "www"
    figure = nbformat.v4.new_code_cell(FIGURE, metadata={"tags": ["hide-input"]})
    cells = [nbformat.v4.new_markdown_cell("## Week"), figure]
    nbformat.write(executed(nbformat.v4.new_notebook(cells=cells)), folder / "week.ipynb")
    build(folder, root)
    with preview.server(root) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def button(page, name):
    return page.get_by_role("button", name=name)


def load(page, content):
    file = {"name": "a.json", "mimeType": "application/json"}
    page.locator("[type=file]").set_input_files(file | {"buffer": json.dumps(content).encode()})


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
def test_a_first_prediction_is_marked_kept_and_listed(page, address, screenshot):
    hold_python(other := page.context.new_page())
    for tab in (page, other):
        tab.goto(f"{address}week.html")
    outcome, chosen = page.locator("[aria-live] .gm-outcome"), "[aria-pressed=true]:visible"
    right, surprises = page.locator("button[data-mark=right]"), page.locator(".gm-surprises li")
    button(other, "(a) It turns").wait_for()
    expect(right).to_have_count(0)
    button(page, "(a) It turns").tap()
    expect(outcome).to_have_text("Not so. Only w <i>turns</i> it. The answer is (b).")
    expect(right).to_have_text("(b) It slides")
    expect(page.locator(".gm-caption")).to_contain_text("w₀ = 2.94")
    screenshot("predicted")
    expect(other.locator(chosen)).to_have_text("(a) It turns")
    button(other, "(b) It slides").press("Enter")
    expect(other.locator(".gm-outcome")).to_contain_text("changes. Your prediction was (a).")
    other.close()

    button(page, "Next question").tap()
    button(page, "(a) Up").tap()
    expect(outcome).to_have_text("Right. The odds grow.")
    button(page, "Next question").tap()  # the same words, with another answer
    expect(page.locator(chosen)).to_have_count(0)
    button(page, "Show me").tap()
    expect(outcome).to_have_text("The answer is (b). The odds shrink.")
    button(page, "(a) Up").tap()  # too late to be a prediction
    button(page, "Next question").tap()
    expect(page.locator(".gm-predictions")).to_be_hidden()
    expect(surprises).to_have_text(["Raise the prior?You predicted: It turns"])
    surprises.get_by_role("link").tap()
    expect(page.locator(".gm-ask")).to_have_text("Raise the prior?")
    expect(page.locator("canvas")).to_be_in_viewport()

    with page.expect_download() as saved:
        button(page, "Save all answers").tap()
    file = json.loads(saved.value.path().read_bytes())
    assert [made["option"] for made in file["predictions"]] == ["It turns", "Up"]
    page.evaluate("localStorage.clear()")
    load(page, file | {"predictions": [{"question": 1}]})
    expect(page.locator(".gm-keeping")).to_contain_text("Nothing was loaded")
    first = file["predictions"][0]
    load(page, file | {"predictions": [first | {"option": "It slides", "time": 2e9}]})
    expect(page.locator(chosen)).to_have_text("(b) It slides")
    load(page, file)  # the earlier of two devices' predictions stands
    expect(page.locator(chosen)).to_have_text("(a) It turns")

    # The lecture is corrected: its options change places, and its answer is reworded.
    corrected = page.request.get(page.url).text().replace("Away from", "Further from")
    swap = "options=dict(reversed(moves.items())), right='a'"
    corrected = corrected.replace(r"options=moves, right=\"b\"", swap)
    page.route(
        "**/week.html", lambda route: route.fulfill(body=corrected, content_type="text/html")
    )
    page.reload()
    expect(page.locator(chosen)).to_have_text("(b) It turns", timeout=90_000)
    expect(surprises).to_have_count(1)


def test_a_slide_marks_the_right_option_only_at_the_answer(page, address, screenshot):
    hold_python(page)
    page.goto(f"{address}slides/week.html")
    options, right = (
        page.locator(".gm-predictions button:visible"),
        page.locator("[data-mark=right]"),
    )
    expect(options).to_have_text(["(a) It turns", "(b) It slides"])
    expect(right).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(options).to_have_text(["(b) It slides"])
    expect(right).to_have_count(1)
    page.keyboard.press("PageDown")
    button(page, "(b) Down").click()  # as the class voted
    expect(page.locator(".gm-outcome")).to_contain_text("Not so.")
    screenshot("voted")
    page.keyboard.press("PageDown")
    expect(page.locator(".gm-place")).to_have_text("Question 3 of 4")
    assert "Down" not in page.evaluate("Object.values(localStorage).join()")
