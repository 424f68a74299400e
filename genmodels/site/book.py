"""The pages: notebooks, made fit for the web, through Sphinx and myst-nb."""

import copy
import io
import json
import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.ext.mathjax import html_visit_displaymath, html_visit_math
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ..course.finding import title
from ..course.settings import Settings
from ..course.unit import prerequisites
from . import cells
from .assets import BROWSERS, stored
from .definitions import defining
from .search import sections

TEMPLATES = Path(__file__).parent / "templates"
UNSTARTED = (TEMPLATES / "unstarted.html").read_text(encoding="utf-8")
LICENCES = '<p class="gm-licences"><a href="licences.txt">Licences of the software and data</a></p>'
ANCHOR = re.compile(r"(\]\((?:[^()\s:]+\.ipynb)?)#([^()\s]+)\)")
BRAND = {"color-brand-primary": "#005a8f", "color-brand-content": "#005a8f"}
SETTINGS = {
    "extensions": ["myst_nb", __name__],
    "nb_execution_mode": "off",
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "myst_enable_extensions": ["dollarmath", "amsmath"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_digits": False,
    "myst_heading_anchors": 4,
    "suppress_warnings": ["myst.header"],
    "smartquotes": False,
    "pygments_style": "a11y-high-contrast-light",
    "html_theme": "furo",
    "html_theme_options": {"light_css_variables": BRAND, "top_of_page_buttons": []},
    "html_math_renderer": "in_the_page",
    "include_patterns": ["*.ipynb"],
    "templates_path": [str(TEMPLATES)],
    "html_additional_pages": {"search": "results.html"},
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
}


def setup(app: Sphinx) -> dict[str, Any]:
    """Maths is written as MathJax's extension writes it, but web/maths.js typesets it."""
    app.add_html_math_renderer(
        "in_the_page", (html_visit_math, None), (html_visit_displaymath, None)
    )
    app.connect("doctree-read", _find_pictures, priority=400)  # before Sphinx copies them
    return {}


def _find_pictures(_: Sphinx, tree: Any) -> None:
    """Markdown gives my%20plot.png, and Sphinx expects the file's own name."""
    for picture in tree.findall(nodes.image):
        if not urlsplit(picture["uri"]).scheme:
            picture["uri"] = unquote(picture["uri"])


def write(
    notebooks: dict[str, Any],
    about: dict[str, Any],
    course: Settings,
    scripts: str,
    source: Path,
    site: Path,
) -> str:
    """`notebooks` is by name, in order, starting with "index". `about` has each one's data for its
    script, and `source` the files that they link to. Returns Sphinx's warnings."""
    for name, notebook in notebooks.items():
        is_lecture = name != "index" and "is_generated" not in about[name]
        page = _for_sphinx(notebook, name, about[name]["cells"], is_lecture)
        if name == "index":
            entries = "\n".join(list(notebooks)[1:])
            page.cells.append(new_markdown_cell(f"```{{toctree}}\n:hidden:\n\n{entries}\n```"))
        nbformat.write(page, source / f"{name}.ipynb")
    needs = prerequisites(notebooks["index"])
    pages = {
        name: cells.outline(about[name]["cells"])
        | {"title": title(notebook) or name, "needs": needs.get(f"{name}.ipynb")}
        for name, notebook in notebooks.items()
    }

    def add_script(app: Sphinx, name: str, _: str, context: dict[str, Any], __: Any) -> None:
        context.setdefault("metatags", "")
        context["search_script"] = f"{scripts}/search.js"
        if name in notebooks:
            data = about[name] | {"pages": pages}
            # myst-nb gives a folded cell a spoken name that differs from its written one.
            body = context["body"].replace(' aria-label="Toggle hidden content"', "")
            context["body"] = body + LICENCES + page_data(data)
            needs_python = bool(data["cells"] or data.get("problems"))
            context["metatags"] += script_tags(scripts, "page", needs_python)
        context["metatags"] += (
            f'<link rel="icon" href="data:,"><link rel="stylesheet" href="{scripts}/page.css">'
        )

    heading = course.name or title(notebooks["index"]) or "Lectures"
    settings = SETTINGS | {"project": heading, "html_title": escape(heading)}
    logo = course.logo and {f"logo{course.logo.suffix.lower()}": course.logo.read_bytes()}
    logo_address = f"{stored(site, 'logo', logo)}/{next(iter(logo))}" if logo else ""
    settings["html_context"] = {"instructor": course.instructor, "logo_address": logo_address}
    try:
        nocolor()
        with patch_docutils(source), docutils_namespace():
            app = Sphinx(
                source,
                None,
                site,
                source.with_name("trees"),
                "html",
                settings,
                None,
                log := io.StringIO(),
            )
            app.connect("html-page-context", add_script, priority=400)
            app.builder.search = False  # type: ignore[attr-defined]
            app.build()
            found = [s for name in notebooks for s in sections(name, app.env.get_doctree(name))]
            (site / "sections.json").write_text(json.dumps(found, ensure_ascii=False), "utf-8")
    except SphinxError as error:
        raise ValueError(f"Sphinx could not build the pages. {error}") from None
    return log.getvalue().replace(f"{source}/", "")


def script_tags(scripts: str, name: str, needs_python: bool = True) -> str:
    """For the head, above the styles, which would hold up the first of them.

    A worker cannot start while its page is busy, so Python's is made before web/python.js runs.
    The first paint waits for the page's script, or raw TeX and stills would show, then move.
    """
    early = (
        f'<script>gmWorker = new Worker("{scripts}/worker.js", {{ type: "module" }});'
        "gmWorker.onerror = function () { gmWorker = undefined; };</script>"
    )
    own = f'<script type="module" src="{scripts}/{name}.js" blocking="render"></script>'
    return early + own if needs_python else own


def page_data(data: dict[str, Any]) -> str:
    text = json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")
    unstarted = UNSTARTED.replace("{{ browsers }}", BROWSERS)
    return f'<script type="application/json" id="gm-page">{text}</script>{unstarted}'


def _for_sphinx(notebook: Any, name: str, described: list[dict[str, Any]], is_lecture: bool) -> Any:
    page, prose = copy.deepcopy(notebook), ""
    kinds = {cell["index"]: cell["kind"] for cell in described}
    secret = defining(notebook)
    page.metadata = {"language_info": {"name": "python"}}
    page.nbformat_minor = 5
    for index, cell in enumerate(page.cells):
        cell.id = f"cell-{index}"
        if cell.cell_type == "markdown":
            cell.source = prose = ANCHOR.sub(_as_slug, _with_attachments(cell))
        elif index in kinds:
            _prepare_code(cell, index, kinds[index], prose, index in secret)
    page.cells = [cell for cell in page.cells if cells.is_on_the_page(cell)]
    first = next((cell for cell in page.cells if cell.cell_type == "markdown"), None)
    if first is None or not first.source.lstrip().startswith("# "):
        page.cells.insert(0, first := new_markdown_cell(f"# {name}"))
    if is_lecture:
        present = f'<a href="slides/{escape(quote(name))}.html">Present</a>'
        download = f'<a href="notebooks/{escape(quote(name))}.ipynb" download>Download notebook</a>'
        heading, _, rest = first.source.lstrip().partition("\n")
        first.source = f'{heading}\n\n<p class="gm-tools">{present} {download}</p>\n\n{rest}'
    return page


def _prepare_code(cell: Any, index: int, kind: str, prose: str, is_secret: bool) -> None:
    cell.outputs, own = cells.stored_outputs(cell, kind), cell.metadata.get("tags", [])
    is_hidden = kind != "exercise" and "hide-input" in own
    if is_secret:
        tags = ["remove-input"]
    elif kind in ("question", "progress", "practice") or (
        is_hidden and (kind == "figure" or "beside" in own)
    ):
        tags = ["remove-input"] if cell.outputs else ["hide-input"]
    else:
        tags = ["hide-input"] if kind == "set-up" or is_hidden else []
    cell.metadata = {"tags": [*tags, f"gm-{kind}", f"gm-cell-{index}"]}
    if kind == "set-up":
        cell.metadata["mystnb"] = {"code_prompt_show": "Show the set-up code"}
    for output in (o for o in cell.outputs if "image/png" in o.get("data", {})):
        cell.metadata["mystnb"] = {"image": {"alt": cells.alt_text(output, prose)}}
        output.metadata = {}
    if kind == "kernel" and (cell.outputs or not is_hidden):
        advice = {"text/html": f'<p class="gm-advice">{cells.KERNEL_ADVICE}</p>'}
        cell.outputs.append(nbformat.v4.new_output("display_data", advice))


def _as_slug(link: re.Match[str]) -> str:
    """Jupyter knows a heading as #The-model, and Sphinx as #the-model."""
    return f"{link[1]}#{default_slugify(unquote(link[2]).replace('-', ' '))})"


def _with_attachments(cell: Any) -> str:
    """Pictures that were pasted into the cell, in place of their names."""
    source: str = cell.source
    for name, formats in sorted(cell.get("attachments", {}).items(), reverse=True):
        kind, content = next(iter(formats.items()))
        picture = f"data:{kind};base64,{''.join(content.split())}"
        for written in (name, quote(name)):
            source = source.replace(f"attachment:{written}", picture)
    return source
