"""Renders the templates in web/, and the pictures in them."""

import base64
import io
import pickle
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..figures import Scene
from ..figures.painter import paint
from ..figures.style import course_style

Draw = Callable[[Figure], object]
WEB = Path(__file__).parent / "web"
templates = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB), autoescape=True)
templates.filters["counted"] = lambda things: f"{len(things):,}"
html: Any = templates.get_template("pages.html.j2").module  # its macros, as functions


def picture(draw: Draw, kind: str, height: float = 4.8) -> bytes:
    """In an SVG the browser sets the text, so a name in any script finds a font."""
    out = io.BytesIO()
    with (
        course_style(),
        mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(drawn := Figure(figsize=(8.6, height)))
        for marks in drawn.findobj(Line2D):
            marks.set_rasterized(len(marks.get_xydata()) > 50)  # type: ignore[arg-type]
        unsigned = dict.fromkeys(["Software"] if kind == "png" else ["Creator", "Date"])
        drawn.savefig(out, format=kind, dpi=80 if kind == "png" else 160, metadata=unsigned)
    return out.getvalue()


def image(draw: Draw, caption: str, height: float = 4.8) -> Any:
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture(draw, 'svg', height)).decode()}"
    return html.image(source, caption)


def scene_image(scene: Scene, caption: str, height: float = 4.8) -> Any:
    """Most choices leave most scenes as they were, and those are not painted again."""
    return _painted(pickle.dumps(scene), caption, height)


@lru_cache(maxsize=16)
def _painted(scene: bytes, caption: str, height: float) -> Any:
    return image(lambda figure: paint(pickle.loads(scene), figure), caption, height)
