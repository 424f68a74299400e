"""A task as the student meets it: its goal and symbols in words, and its row of buttons."""

from ..parts import with_and
from .goals import Goal
from .symbols import KINDS
from .task import Task
from .typeset import symbol_tex, symbol_text, tex


def asked(question: str, task: Task) -> str:
    start = " = ".join(map(tex, task.start))
    return f"{question} $${start}$$\n\n{_legend(task)}\n\n{_goals(task)}."


def keys(task: Task, solution: str) -> list[tuple[str, str]]:
    """Each button's label, and what it types. `solution` is the worked one, as TeX."""
    symbols = [s for s in [*task.symbols.kinds, *task.given] if s.name != "I" or "I" in solution]
    found = [(symbol_text(symbol.name, symbol.index), symbol.typed) for symbol in symbols]
    index = next((symbol.index for symbol in symbols if symbol.index), "")
    operations = {
        r"\top": ("ᵀ", "'"),
        "^{-1}": ("⁻¹", "^-1"),
        r"\left|": ("|", "|"),
        "{tr}": ("tr", "tr("),
        r"\sum": ("sum", f"sum_{index} "),
        r"\ln": ("ln", "ln("),
        "e^": ("e", "e^"),
    }
    if task.names.get("sigma") is task.names["sigmoid"]:
        operations[r"\sigma"] = ("σ", "sigma(")
    return found + [key for written, key in operations.items() if written in solution]


def _legend(task: Task) -> str:
    sentences = []
    for kind, (one, several) in KINDS.items():
        if symbols := task.symbols.of_kind(kind):
            words = several if symbols[1:] or symbols[0].index else one
            every = "The " if symbols[0].index else ""
            sentences.append(
                f"{every}{with_and([f'${tex(symbol)}$' for symbol in symbols])} {words}."
            )
    if task.given:
        meanings = [f"${symbol_tex(name.name)} = {tex(name.parts[0])}$" for name in task.given]
        sentences.append(f"We write {with_and(meanings)}.")
    return " ".join(sentences)


def _goals(task: Task) -> str:
    if task.unknown:
        return f"Goal: {task.unknown.words}"
    words = [goal.words for goal in task.goals if goal.form != "never"]
    if absent := [Goal.shown(goal.subject) for goal in task.goals if goal.form == "never"]:
        words.append(f"{with_and(absent)} {'do' if absent[1:] else 'does'} not appear")
    return f"Goal for the last line: {', and '.join(words)}"
