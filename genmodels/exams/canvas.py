"""A quiz as the QTI .zip that Canvas imports. text2qti writes it."""

import contextlib
import math
import re
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from .pictures import Picture
from .quiz import Item, Pools, require_some
from .text import rewritten

GAP = "\n\n    "  # between the paragraphs of one entry


def qti(pools: Pools, title: str) -> bytes:
    """A quiz that picks one variant from each pool's group."""
    try:
        from text2qti.config import Config
        from text2qti.err import Text2qtiError
        from text2qti.qti import QTI
        from text2qti.quiz import GroupStart, Quiz
    except ImportError:
        raise ValueError('QTI needs text2qti. In a clone, run: pip install ".[quiz]"') from None

    held = {name: list(filter(_can_hold, pool)) for name, pool in pools.items()}
    pools = require_some({name: pool for name, pool in held.items() if pool})
    lines = [f"Quiz title: {' '.join(title.split())}"]
    for pool in pools.values():
        lines += ["GROUP", "pick: 1", f"points per question: {pool[0].part.marks}"]
        lines += [*(line for item in pool for line in _question(item)), "END_GROUP"]
    items = [item for pool in pools.values() for item in pool]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for picture in (p for item in items for p in (item.picture, item.solution_picture) if p):
            Path(picture.name).write_bytes(picture.data)
        try:
            quiz = Quiz("\n".join(lines), config=Config())
        except Text2qtiError as error:
            raise ValueError(f"text2qti refused the quiz. {error}") from None
    groups = [entry.group for entry in quiz.questions_and_delims if isinstance(entry, GroupStart)]
    for group, name in zip(groups, pools, strict=True):
        group.title_xml = escape(name, {'"': "&quot;"})  # text2qti's syntax cannot name a group
    # text2qti's own total also counts every variant that is not drawn.
    quiz.points_possible = sum(pool[0].part.marks for pool in pools.values())
    return bytes(QTI(quiz).zip_bytes())


def _question(item: Item) -> list[str]:
    lines = [f"Title: {item.name}", f"Points: {item.part.marks}"]
    lines.append(f"1.  {_markdown(item.setting, item.picture, item.asked)}")
    lines.append(f"... {_markdown(item.part.solution, item.solution_picture)}")
    for text, comment, is_right in item.options():
        lines += [f"{'*a)' if is_right else 'a) '} {_markdown(text)}", f"... {_markdown(comment)}"]
    if not item.part.options:
        low, high = _limits(item)
        lines.append(f"= [{low}, {high}]")
    return lines


def _limits(item: Item) -> tuple[float, float]:
    """text2qti keeps four decimals. The limits are rounded outward, so no right answer is lost."""
    answer = item.part.answer
    margin = item.margin(answer) if answer else 1e-5  # it refuses a limit of 0
    return math.floor(1e4 * (answer - margin)) / 1e4, math.ceil(1e4 * (answer + margin)) / 1e4


def _can_hold(item: Item) -> bool:
    if item.part.options or all(_limits(item)):
        return True
    print(
        f"Left out: {item.name} has the answer {item.part.answer:g}, and text2qti keeps only four "
        "decimals. Ask for it in other units, or write Moodle's .xml."
    )
    return False


def _markdown(*contents: str | Picture | None) -> str:
    paragraphs = []
    for content in filter(None, contents):
        if isinstance(content, Picture):
            alt = _literal(" ".join(content.scene.caption.split()))
            paragraphs.append(f"![{alt}]({content.name}){{width={content.scene.size[0]}px}}")
        else:
            paragraphs += rewritten(content, _literal, "${}$".format, r"$\displaystyle {}$".format)
    return GAP.join(paragraphs)


def _literal(prose: str) -> str:
    """Entities keep prose from being read as Markdown."""
    return re.sub(r"[^\w ,]|_", lambda m: f"&#{ord(m[0])};", prose)
