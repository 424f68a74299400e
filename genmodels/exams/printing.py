"""Papers and keys as PDFs. They are typeset as a deck is, and printed as its handout is."""

import base64
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import jinja2
from nbformat.v4 import new_code_cell, new_notebook

from ..course import files
from ..exercises.notes import paragraphs, with_maths
from ..slides.browser import Tab
from ..slides.handout import as_pdf, drawn
from .paper import LOGO, Paper, file_names, in_marks

HERE = Path(__file__).parent
SHOW = 'from IPython.display import HTML\nHTML(filename="papers.html")'
IS_TYPESET = """document.querySelector(".gm-exam") && document.fonts.status === "loaded" &&
[...document.images].every((image) => image.complete) &&
[...document.querySelectorAll(".gm-maths")].every((formula) => formula.firstElementChild)"""
LIFT_OUT = """window.papers = [...document.querySelectorAll(".gm-exam")];
for (const style of document.querySelectorAll("link, style")) {
  if (!style.textContent.includes("MJX")) style.remove(); // all but MathJax's rules and fonts
}
document.head.append(Object.assign(document.createElement("style"), { textContent: %s }));
papers.flatMap((paper) => [...paper.querySelectorAll("mjx-merror, mtext[mathcolor=red]")])
  .map((e) => `${e.closest("section").dataset.name}: ${e.dataset.mjxError ?? e.textContent}`)"""
SHOW_ONE = """document.body.replaceChildren(papers[%d]);
document.title = document.body.firstChild.title;
for (const formula of document.querySelectorAll("mjx-math")) { // a long one shrinks to fit
  formula.style.zoom = Math.min(1, formula.closest("p, div, td").clientWidth / formula.offsetWidth);
}"""
LOGO_BOX = 'document.querySelector(".gm-heading img").getBoundingClientRect().toJSON()'


def printed(papers: Sequence[Paper]) -> dict[str, bytes]:
    """Each file's name and content, with the logo for the Markdown."""
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE), autoescape=True)
    pages.filters |= {"paragraphs": paragraphs, "maths": with_maths, "marks": in_marks}
    html = pages.get_template("papers.html.j2").render(papers=papers)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "papers.html").write_text(html, encoding="utf-8")
        notebook = new_notebook(cells=[new_code_cell(SHOW)], metadata=kernel)
        (path := Path(scratch, "papers.ipynb")).write_bytes(files.serialised(notebook))
        with drawn(path, IS_TYPESET) as tab:
            style = json.dumps((HERE / "papers.css").read_text(encoding="utf-8"))
            for fault in tab.evaluate(LIFT_OUT % style):
                raise ValueError(f"No PDF was written. A formula could not be typeset in {fault}")
            pdfs = {}
            for i, name in enumerate(file_names(len(papers), ".pdf")):
                tab.evaluate(SHOW_ONE % i)
                pdfs[name] = as_pdf(tab)
            return pdfs | ({LOGO: _logo(tab)} if papers[0].course.logo else {})


def _logo(tab: Tab) -> bytes:
    """As a PNG, since pandoc and LaTeX cannot read an SVG without another program."""
    shot = tab.call("Page.captureScreenshot", clip=tab.evaluate(LOGO_BOX) | {"scale": 3})
    return base64.b64decode(shot["data"])
