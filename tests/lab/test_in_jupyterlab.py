"""The data lab in real JupyterLab."""

import clinic
import pytest
from jupyterlab_ui import (
    TOO_SLOW,
    brightness,
    menu,
    open_notebook,
    run_all,
    save,
    scroll_to,
    set_theme,
    when_idle,
)
from lab_ui import TABLES
from playwright.sync_api import expect
from running import write_notebook

from genmodels.slides.server import serve


@pytest.fixture(autouse=True)  # made before the page, so it ends after it
def server(folder):
    with serve(folder, lab=True) as running:
        yield running


@pytest.mark.exhaustive
def test_the_data_lab(page, server, screenshot, tmp_path):
    open_notebook(page, server, "12-your-own-data.ipynb")
    run_all(page)
    save(page)
    page.reload()
    when_idle(page)
    lab = scroll_to(page, ".gm-lab")

    def turn_to(title, words):
        lab.get_by_role("button", name=title, exact=True).click()
        expect(lab.locator(".gm-results")).to_contain_text(words)

    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        lab.locator("input[type=file]").set_input_files(tmp_path / name)
        expect(lab.locator(".gm-inputs")).to_contain_text(name)

    for title, words in {
        "Boundaries": "refitted",
        "Confusion": "Recall",
        "Shapes": "shape",
    }.items():
        turn_to(title, words)
        screenshot(f"lab-{title}")
    set_theme(page, "Dark")
    assert brightness(lab.locator(".gm-results img:visible").first) < 60
    screenshot("lab-Shapes-dark")
    set_theme(page, "Light")
    lab.get_by_label("label", exact=True).press("ArrowDown")
    expect(lab.get_by_label("label", exact=True)).to_have_value("year")

    upload("large.csv", b"0" * 10**7)
    expect(lab).to_contain_text("files up to 9 MB")
    upload("empty.csv", b"")
    turn_to("Models", "The file is empty")
    expect(lab.get_by_text("Save the report")).to_be_disabled()

    rows = [f"{i % 7},5;{i % 5};{['<b>a</b>', '$x$', '対照群'][i % 3]}" for i in range(42)]
    upload("t.csv", "\n".join(["身長;$w$;kind", *rows]).encode())
    turn_to("Shapes", "shape")
    screenshot("lab-upload")
    turn_to("Assumptions", "<b>a</b>")
    expect(lab.locator("table:visible")).to_contain_text("$x$")
    expect(lab.locator("mjx-container, table b")).to_have_count(0)

    upload("clinic.csv", clinic.table().to_csv(index=False).encode())
    categories = lab.get_by_role("group", name="categories")
    categories.get_by_label("Age").click()
    expect(lab).to_contain_text("'Age' looks like an identifier: it has many rare values")
    for name in ("Age", "Smoker", "Ward"):
        expect(categories.get_by_label(name)).to_be_checked()
    categories.get_by_label("Age").click()
    expect(lab.get_by_role("group", name="features").get_by_label("Age")).to_be_checked()
    turn_to("Models", "Rows used: 300 of 300")
    screenshot("lab-Models")
    verdict = lab.locator(".gm-verdict").inner_text()
    turn_to("Show the Python", "drop('Patient ID')")
    screenshot("lab-Python")
    with page.expect_download() as saving:
        lab.get_by_text("Save the report").click()
    assert saving.value.suggested_filename == "clinic-report.html"
    report = page.context.new_page()
    report.set_content(saving.value.path().read_text(encoding="utf-8"))
    expect(report.locator(".gm-verdict")).to_have_text(verdict)
    assert report.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 3
    screenshot("lab-report", report)

    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(lab).to_contain_text("The lab is frozen", timeout=8000)


def test_the_question_about_subjects(page, server, folder, screenshot):
    write_notebook(folder / "own.ipynb", "from genmodels import explorers\nexplorers.data_lab()")
    page.add_init_script(TOO_SLOW)
    lab = open_notebook(page, server, "own.ipynb").locator(".gm-lab")
    menu(page, "Run", "Run All Cells")
    question, verdict = lab.locator(".gm-subjects"), lab.locator(".gm-verdict")
    lab.get_by_role("button", name="Models", exact=True).click()
    expect(verdict).to_be_visible()
    expect(question).to_be_hidden()

    def upload(name):
        lab.locator("input[type=file]").set_input_files(TABLES / name)
        expect(lab.locator(".gm-results")).to_contain_text(f"File: {name}")

    upload("subject-by-another-name.csv")
    expect(question).to_contain_text("'Study No'")
    features = lab.get_by_role("group", name="features")
    expect(features.get_by_label("Study No")).not_to_be_checked()
    features.get_by_role("button", name="none").click()
    expect(features.get_by_label("a", exact=True)).not_to_be_checked()
    expect(lab.get_by_text("Save the report")).to_be_disabled()
    for name in "abcde":
        features.get_by_label(name, exact=True).click()
    expect(lab.locator(".gm-results")).to_contain_text("Features (5): a, b, c, d, e.")
    expect(question).to_be_in_viewport(ratio=1)
    expect(verdict).to_have_count(0)
    screenshot("lab-question")
    with page.expect_download() as saving:
        lab.get_by_text("Save the report").click()
    assert "There is no verdict" in saving.value.path().read_text(encoding="utf-8")
    question.get_by_role("button", name="Yes").dblclick()
    expect(verdict).to_contain_text("No model is shown")
    expect(question).to_be_hidden()
    screenshot("lab-answered")
    lab.get_by_label("groups").select_option("none")
    question.get_by_role("button", name="No,").dblclick()
    expect(verdict).to_contain_text("It beats the baseline")

    upload("subject-on-first-row.csv")
    question.get_by_role("button", name="Yes").click()
    expect(verdict).to_contain_text("No model is shown")

    rows = [f"{'<1' if i % 3 else i},{i % 7},{['NA', 'a', 'b', 'b'][i % 4]}" for i in range(40)]
    content = "\n".join(["CRP,age,kind", *rows]).encode()
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": content}
    lab.locator("input[type=file]").set_input_files(file)
    note = lab.locator(".gm-beside", has_text="under keep")
    note.scroll_into_view_if_needed()
    box = lab.get_by_label("keep", exact=True).bounding_box()
    assert 0 <= note.bounding_box()["y"] - box["y"] < 2 * box["height"]
    screenshot("lab-notes")
