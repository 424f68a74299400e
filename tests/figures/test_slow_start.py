"""A figure on a machine, and in a host, that are less kind than ours."""

import pytest
from actions import assert_alive
from jupyterlab_ui import TOO_SLOW, menu, open_notebook
from playwright.sync_api import expect
from running import write_notebook

from genmodels.slides.server import serve

# Colab and VS Code put outputs side by side too, under other names.
OTHER_MARKUP = """
new MutationObserver(() => {
  for (const box of document.querySelectorAll(".jp-OutputArea-child")) box.className = "other";
}).observe(document, { childList: true, subtree: true });"""
FIGURE = """from genmodels.explorers import lda_boundary, step
options = {"It turns": "Only w turns it.", "It shifts": "Only w₀ changes."}
lda_boundary().guide(step("Raise it?", "It slides.", prior=0.95, options=options, right="b"))"""


@pytest.fixture
def server(folder, monkeypatch):
    monkeypatch.delenv("JUPYTER_CONFIG_PATH")  # with every extension that is installed
    with serve(folder, lab=True) as running:
        yield running


def test_a_late_figure_comes_alive_and_hides_its_still(server, page, folder, screenshot):
    write_notebook(folder / "figure.ipynb", FIGURE)
    page.add_init_script(TOO_SLOW + OTHER_MARKUP)
    notebook = open_notebook(page, server, "figure.ipynb")
    menu(page, "Run", "Run All Cells")
    explorer = notebook.locator(".other .gm-explorer")
    explorer.get_by_role("button", name="(a) It turns").press("Enter")
    expect(explorer.locator(".gm-outcome")).to_contain_text("Not so. Only w turns it.")
    expect(explorer.locator(".gm-caption")).to_contain_text("w₀ = 2.94")
    assert_alive(explorer)
    still = notebook.locator(".other img, .other .gm-still")
    expect(still).to_have_count(2)
    expect(still.locator("visible=true")).to_have_count(0)
    screenshot("late-figure")
