"""What a page asks of Python. web/worker.js calls `Session.handle`."""

import base64
import io
import json
import re
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from html import escape
from typing import Any

from ...exercises.engine import EXERCISES
from ...exercises.notes import UNSHOWN, Note, Result, with_maths
from ...exercises.record import RECORD, Verdict
from ...exercises.sheet import sheet
from ...exercises.variants import practice
from ...figures import Figure, Scene
from ...figures.description import layout
from ...figures.wire import pack
from .figure import LiveFigure
from .namespace import Earlier, Namespace, NeedsJupyter, feeds, file_name

MOST_PRINTED = 20_000  # characters


class Printed(io.StringIO):
    """Each piece is sent at once, since a loop that never ends takes Python with it."""

    def __init__(self, send: Callable[[str], object]) -> None:
        super().__init__()
        self._send = send

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        if text and room >= 0:
            kept = text if len(text) <= room else f"{text[:room]}\n[The rest is left out.]"
            super().write(kept)
            self._send(kept)
        return len(text)


class Session:
    def __init__(self, send_news: Callable[[str], object] = lambda _: None) -> None:
        self._tell: Callable[..., object] = lambda **news: send_news(json.dumps(news))
        self._space = Namespace(lambda cell: self._reached(cell.place, cell.is_edited))
        self._figures: dict[int, LiveFigure] = {}

    def handle(self, request: str) -> str | bytes:
        """A frame, or else JSON."""
        method, *arguments = json.loads(request)
        answer = getattr(self, method)(*arguments)
        return answer if isinstance(answer, bytes) else json.dumps(answer)

    def prepare(self, source: str, above: list[list[Any]], exercise: str = "") -> None:
        """An instructor's own exercise is defined somewhere above, so that needs every cell."""
        is_unknown = bool(exercise) and exercise not in EXERCISES
        self._space.prepare(source, [Earlier(*cell) for cell in above], everything=is_unknown)

    def run(
        self, source: str, is_edited: bool = False, elsewhere: Sequence[dict[str, Any]] = ()
    ) -> dict[str, Any]:
        """What the cell prints, its last value and its verdicts. `elsewhere` are other cells'."""
        printed, error = Printed(lambda text: self._tell(printed=text)), ""
        known = {v["exercise"]: Verdict(v["exercise"], v["passed"], v["time"]) for v in elsewhere}
        RECORD.cells = {"elsewhere": known}
        RECORD.start("here", source)
        UNSHOWN.clear()
        self._reached(None, is_edited)
        value, picture = None, dict[str, Any]()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                for value in self._space.run(source):
                    if isinstance(value, Note) and not getattr(value, "verdict", None):
                        print(repr(value))
                if isinstance(value, Scene):
                    picture = {"frame": base64.b64encode(pack(value, still=True)).decode()}
                elif isinstance(value, Figure):
                    picture = {"is_figure": True}
                elif not isinstance(value, Note | None):
                    print(repr(value))
        except BaseException as fault:  # exit() too
            error = _explained(fault, source)
        verdicts = [
            asdict(result.verdict)
            | {"message": _for_buttons(result.message)}
            | ({"lines": [*map(asdict, result.lines)]} if result.lines else {})
            for result in UNSHOWN.values()
            if result.verdict
        ]
        outcome = {"printed": printed.getvalue(), "verdicts": verdicts, "error": error}
        return outcome | picture | self._blame(error)

    def help(self, name: str) -> dict[str, Any]:
        exercise = EXERCISES[name]
        solution = {"solution": exercise.shown, "lines": [*map(asdict, exercise.worked)]}
        return {"hints": list(exercise.hints), "why": exercise.why} | solution

    def load_reader(self) -> None:
        """Its grammar takes a moment, which can pass while the student types."""
        from ...exercises.algebra.number import typed_number

        typed_number("0")

    def define(self, above: list[list[Any]]) -> None:
        """An instructor's own problem needs its cells, whose globals its function reads."""
        self._space.prepare("", [Earlier(*cell) for cell in above], everything=True)

    def pose(self, name: str, last_seed: int | None) -> dict[str, Any]:
        try:
            new = practice(name) if last_seed is None else practice(name, last_seed).another()
        except ValueError as fault:
            return {"error": str(fault)}
        html = sheet(new)
        return {
            "name": name,
            "seed": new.seed,
            "question": html.question,
            "solution": html.solution,
        }

    def mark(self, name: str, seed: int, typed: list[str]) -> dict[str, Any]:
        """A verdict for each part."""
        try:
            results = practice(name, seed).results([text.strip() or ... for text in typed])
        except ValueError as fault:
            return {"error": str(fault)}
        return {"verdicts": [*map(_on_a_card, results)]}

    def feeds(self, source: str, above: list[list[Any]], places: list[int]) -> bool:
        return feeds(source, [Earlier(*cell) for cell in above], places)

    def open(self, key: int, source: str) -> dict[str, Any]:
        """A figure's controls and steps, or else what went wrong."""
        try:
            with redirect_stdout(io.StringIO()):
                *_, figure = self._space.run(source)
            if not isinstance(figure, Figure):
                raise NeedsJupyter("The cell's last line is not a Figure.")
            self._figures[key] = LiveFigure(figure, self._space.names)
        except Exception as fault:
            return {"error": _explained(fault, source)}
        return layout(self._figures[key].player)

    def act(self, key: int, action: dict[str, Any]) -> bytes:
        return self._entered(key).act(action)

    def probe(self, key: int, panel: int, at: list[float]) -> str:
        return self._entered(key).player.reading(panel, at)

    def _entered(self, key: int) -> LiveFigure:
        """Other cells have run since, and a figure's `draw` must find its own globals."""
        self._space.names.clear()
        self._space.names.update(self._figures[key].names)
        return self._figures[key]

    def _reached(self, cell: int | None, is_edited: bool) -> None:
        """Only what a student has written is timed."""
        self._tell(cell=cell, timed=is_edited)
        RECORD.on_turn = lambda is_students: self._tell(timed=is_edited and is_students)

    def _blame(self, error: str) -> dict[str, Any]:
        """An edited cell that failed is always named. Another, only if this one failed too."""
        for cell, fault in self._space.troubles:
            if cell.is_edited:
                return {"above": {"index": cell.place, "fault": _explained(fault, cell.source)}}
        for _, fault in self._space.troubles[:1] if error else []:
            cause = f"{type(fault).__name__}: {fault}"
            return {"error": f"{error}\nA cell above failed here too. {cause}"}
        return {}


def _explained(fault: BaseException, source: str) -> str:
    frames = traceback.extract_tb(fault.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file_name(source)]
    line = fault.lineno if isinstance(fault, SyntaxError) else lines[-1] if lines else None
    cause = fault.msg if isinstance(fault, SyntaxError) else str(fault)[:2000]
    kind = "" if isinstance(fault, NeedsJupyter) else f"{type(fault).__name__}: "
    return f"{f'Line {line}. ' if line else ''}{kind}{cause}"


def _on_a_card(result: Result) -> dict[str, Any]:
    words = result.message.partition("\n\n")[0] if result.lines else result.message
    return {
        "message": (with_maths if result.typeset else escape)(words),
        "lines": [*map(asdict, result.lines)],
        "passed": result.passed,
        "isTry": result.attempted,
    }


def _for_buttons(message: str) -> str:
    message = message.replace("Replace the ... with", "Give")
    return re.sub(r'([Tt]ry) hint\("[^"]*"\)', r"\1 a hint", message)
