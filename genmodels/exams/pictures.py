"""A question's figure, as a file."""

import base64
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..exercises.variants import Problem
from ..figures import GREY, Scene
from ..figures.marks import Mark

MM_A_PIXEL, WIDEST = 0.22, 160  # on paper


@dataclass(frozen=True)
class Picture:
    name: str
    scene: Scene

    @property
    def data(self) -> bytes:
        return _painted(self.scene)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def mm(self) -> int:
        return min(round(MM_A_PIXEL * self.scene.size[0]), WIDEST)


def pictured(name: str, scene: Scene | None) -> Picture | None:
    return Picture(name, scene) if scene else None


def sketch_in(problem: Problem) -> str:
    """If the problem's figure is only blank axes, the letter of the part that draws on them."""
    panels = problem.scene.panels if problem.scene else []
    if not panels or any(panel.tint or not all(map(_is_grid, panel.marks)) for panel in panels):
        return ""
    lettered = problem.lettered().items()
    return next((k for k, part in lettered if part.kind == "written" and part.solution_scene), "")


def _is_grid(mark: Mark) -> bool:
    slants = np.nan_to_num(np.diff(mark.xy, axis=0).prod(axis=1))
    return mark.kind == "line" and mark.color == GREY and not slants.any()


@lru_cache(maxsize=256)  # a scene is shown with several parts, and in several formats
def _painted(scene: Scene) -> bytes:
    from ..figures.painter import png  # matplotlib would double the start of every command

    return png(scene, 2)
