"""Papers and keys as Markdown, which pandoc turns into Word and LaTeX."""

import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from .paper import LOGO, Paper, file_names, in_marks
from .text import literal, markdown
from .word_header import word_header


def editable(papers: Sequence[Paper]) -> dict[str, bytes]:
    """Each file's name and content, with the figures and the page headers for Word."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), trim_blocks=True
    )
    pages.filters |= {
        "markdown": markdown,
        "literal": lambda text: literal(" ".join(text.split())),
        "marks": in_marks,
    }
    template = pages.get_template("paper.md.j2")
    sides = [(one, is_key) for one in papers for is_key in (False, True)]
    texts = [template.render(paper=one, is_key=is_key, logo=LOGO) for one, is_key in sides]
    headers = [word_header(one.version, is_key) for one, is_key in sides]
    contents = [
        (re.sub(r"(?m)^(> |)\n(?:\1\n)+", r"\1\n", text).strip() + "\n").encode() for text in texts
    ]
    pictures = {picture.name: picture.data for one in papers for picture in one.pictures}
    names = [*file_names(len(papers), ".md"), *file_names(len(papers), "-header.docx")]
    return dict(zip(names, [*contents, *headers], strict=True)) | pictures
