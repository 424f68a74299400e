"""A remark on a line of a derivation, such as "divide by e^a1", with its algebra typeset."""

import re
from itertools import groupby

from ..exercises.algebra.reader import readings
from ..exercises.algebra.spelling import GREEK, plain_name
from ..exercises.algebra.tokens import BUILT_IN
from ..exercises.algebra.tree import Node, Unreadable
from ..exercises.algebra.typeset import tex

SYMBOL = re.compile(rf"(?<![^\W\d])(?:{'|'.join(GREEK)}|[A-Za-z])(?:\d+|_[a-z\d]+)*(?![^\W\d])")


def typeset(remark: str) -> str:
    """What the derivations' grammar cannot read stays as it was typed."""
    pieces = re.split(r"([,;:.]?(?:\s+|$))", remark)
    words = map("".join, zip(pieces[::2], pieces[1::2], strict=False))
    runs = ((is_prose, "".join(run)) for is_prose, run in groupby(words, _is_prose))
    return "".join(run if is_prose else _formula(run) for is_prose, run in runs)


def _is_prose(word: str) -> bool:
    letters = word.strip(",;:. ")
    return bool(re.fullmatch(r"[^\W\d_]{2,}", letters)) and letters not in GREEK


def _formula(run: str) -> str:
    if re.search(r"[,;:.] +\S", run):
        return "".join(map(_formula, re.split(r"(?<=[,;:.] )", run, maxsplit=1)))
    typed = run.rstrip(",;:. ")
    if run in ("a ", "A ", "I "):  # before a word, these are English
        return run
    if not re.fullmatch(r"[\w ^'()|+*/=.-]+", typed):  # the grammar drops a $, and reads ≈ as =
        return run
    # A remark may state a general rule, in letters that the exercise does not have.
    symbols = {plain_name(name): Node("symbol", name=name) for name in SYMBOL.findall(typed)}
    try:
        sides = next(readings(typed, symbols | BUILT_IN))
    except Unreadable:
        return run
    return f"${' = '.join(map(tex, sides))}${run[len(typed) :]}"
