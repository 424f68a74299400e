import re

import jinja2
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from genmodels.slides.deck import TEMPLATE, deck


def test_each_slide_type_goes_where_it_should():
    kinds = ["slide", "fragment", "notes", "skip", "subslide"]
    cells = [new_markdown_cell("## Title"), *(new_code_cell(kind) for kind in kinds[1:])]
    for cell, kind in zip(cells, kinds, strict=True):
        cell.metadata["slideshow"] = {"slide_type": kind}
    grouped = deck(new_notebook(cells=cells), ".")
    first, second = grouped["slides"]
    assert [(cell["index"], cell["step"]) for cell in first["cells"]] == [(1, 0), (2, 1)]
    assert [note["index"] for note in first["notes"]] == [3] and grouped["unseen"] == [4]
    assert second["heading"] == "Title" == grouped["title"]


def test_a_missing_attachment_is_named_as_a_failure():
    notebook = new_notebook(cells=[new_markdown_cell("![a plot](attachment:gone.png)")])
    (cell,) = deck(notebook, ".")["slides"][0]["cells"]
    assert re.search("gm-failure.*Cell 1 .*gone.png", cell["html"])


def test_the_course_is_named_as_text_and_a_faulty_file_does_not_stop_the_deck(tmp_path):
    def page(settings):
        (tmp_path / "course.toml").write_text(settings)
        notebook = new_notebook(cells=[new_markdown_cell("# One"), new_markdown_cell("## Two")])
        template = jinja2.Template((TEMPLATE / "slides.html.j2").read_text(encoding="utf-8"))
        return template.render(deck=deck(notebook, str(tmp_path)))

    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    html = page("""name = '"><q>'\ninstructor = "<q>Us"\nlogo = 'a.svg'""")
    assert html.count('data-course="&#34;&gt;&lt;q&gt; · &lt;q&gt;Us"') == 2 and "<q>" not in html
    assert html.count("<header") == 1 and "data:image/svg+xml;base64," in html
    assert re.search(r"gm-failure.*course.toml, line 1.*&lt;q&gt;(?s:.*)Two", page("name = <q>"))
    assert not re.search("<header|gm-logo|gm-byline|gm-failure", page(""))
