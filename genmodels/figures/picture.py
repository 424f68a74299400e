"""A scene in Jupyter: the canvas's widget, and the still that a saved notebook shows instead."""

import base64
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display

from .._support.javascript import bundle
from .figure import Step
from .painter import png
from .scene import Scene
from .wire import pack

WEB = Path(__file__).parent / "web"
STYLE = "".join(
    (WEB / name).read_text(encoding="utf-8") for name in ("explorer.css", "jupyter.css")
)
FORMAT = 2  # of the mark on a still, which tells the site what it stands for
STILL = "<em>This is a still. Run the notebook to make it live.</em>"
# A reopened notebook has no kernel behind its widget. This hides the dead widget above the still.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * + * .gm-still):not(:has(.gm-live)){display:none}</style>"
)


class Picture(widgets.Image):  # type: ignore[misc]
    """The traits that web/widget.js reads and writes. `value` is the packed frame.

    It is never displayed. It is an Image because a browser can save the bytes of no other widget.
    """

    steps: "traitlets.List[Any]" = traitlets.List().tag(sync=True)
    watched: "traitlets.List[Any]" = traitlets.List().tag(sync=True)  # a control's id, and trait
    reading = traitlets.Unicode().tag(sync=True)
    # Set by the browser. Traits are throttled to the kernel's pace, where messages would queue.
    action = traitlets.Dict().tag(sync=True, echo_update=False)
    probe = traitlets.Dict().tag(sync=True, echo_update=False)


class Screen(anywidget.AnyWidget):
    """Shows a Picture, and holds nothing that changes.

    An anywidget that takes over 2 seconds to start ignores Python from then on.
    """

    _esm = bundle(WEB / "widget.js")
    _css = STYLE

    picture_id = traitlets.Unicode().tag(sync=True)


def show_scene(scene: Scene) -> None:
    frame = pack(scene, still=True)
    mark = {"kind": "scene", "frame": base64.b64encode(frame).decode()}
    screen = Screen(picture_id=Picture(value=frame).model_id)
    show_with_still(screen, png(scene, 2), scene.caption, "", mark, scene.size[0])


def show_with_still(
    widget: Any, image: bytes, alt: str, words: str, mark: dict[str, str], width: int = 680
) -> None:
    """Show the widget, then a still and its words, which the live widget hides.

    As one output, they would leave a reopened notebook in JupyterLab with only a dead widget.
    """
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    about = {
        "image/png": {"alt": alt, "width": width},
        "genmodels_figure": {"format": FORMAT, **mark},
    }
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    display({"image/png": base64.b64encode(image).decode()}, metadata=about, raw=True)
    html = f'<div class="gm-still mathjax_ignore">{words}</div>{HIDE_DEAD_WIDGET}'
    display({"text/html": html}, raw=True)


def steps_html(steps: Sequence[Step], captions: Sequence[str]) -> str:
    """Each question and its options, with its answer and the figure's caption folded away."""
    items = "".join(_step_html(*pair) for pair in zip(steps, captions, strict=True))
    return f'<ol class="gm-steps">{items}</ol>' if items else ""


def _step_html(step: Step, caption: str) -> str:
    options, right, wrong = "", "", ""
    for letter, text, why in step.lettered():
        options += f'<div style="margin-left:1em">({letter}) {escape(text)}</div>'
        if letter == step.right:
            right = f"<b>({letter}) is right.</b> {escape(why)} "
        else:
            wrong += f"<p><b>Not ({letter}).</b> {escape(why)}</p>"
    return (
        f'<li style="margin:.4em 0">{escape(step.question)}{options}<details>'
        f'<summary style="cursor:pointer">Answer</summary><p>{right}{escape(step.answer)}</p>'
        f"<p><em>The figure then reads:</em> {escape(caption)}</p>{wrong}</details></li>"
    )
