"""Lecture 15's figures."""

import textwrap
import unicodedata
from functools import cache, lru_cache

import numpy as np

from ... import datasets
from ..._support.arrays import Array
from ...families import CharacterModel
from ...figures import (
    COLORS,
    GOLD,
    GREY,
    VIOLET,
    Axis,
    Button,
    Choice,
    Figure,
    Panel,
    Scene,
    Slider,
    Text,
)
from ...special import log_softmax, softmax
from .. import figure_parts as parts

SPLIT = 7  # the first in which "meatballs simmered in stock" is a test row
LONGEST, ALPHAS = 6, (0.1, 30)
LETTERS_SHOWN = 36
COLUMNS, LINES = 28, 3  # of an invented text, in the narrowest panel that a page makes


def _texts(seed: int = SPLIT) -> tuple[dict[str, Array], Array]:
    """Each class's training texts, and the validation texts in the order of the classes."""
    data, (train, valid, _) = datasets.definitions(), datasets.definition_rows(seed)
    return {str(k): data.X[train][data.y[train] == k] for k in np.unique(data.y)}, data.X[valid, 0]


def _three_that_fit(texts: Array) -> list[list[str]]:
    """The lines of three texts. A long one is cut short only if too few fit whole."""
    plain = [" ".join(text.split()) for text in texts]
    plain.sort(key=lambda text: len(textwrap.wrap(text, COLUMNS)) > LINES)
    return [textwrap.wrap(text, COLUMNS, max_lines=LINES, placeholder=" …") for text in plain[:3]]


def invented_definitions(seed: int = SPLIT) -> Figure:
    """What a class's model writes, beside how well twenty such models classify."""
    training, valid = _texts(seed)
    starts = np.cumsum([0, *(len(text) + 1 for text in valid[:-1])])
    truth = np.arange(len(valid)) * len(training) // len(valid)

    @cache
    def errors(alpha: float) -> Array:
        steps = [CharacterModel(LONGEST, alpha).fit(X).log_steps(valid) for X in training.values()]
        said = np.array([np.add.reduceat(one, starts, axis=1) for one in steps]).argmax(axis=0)
        return np.asarray(100 * np.mean(said != truth, axis=1))

    @lru_cache(maxsize=64)
    def draw(context: int, alpha: float, kind: str, resample: int) -> Scene:
        model = CharacterModel(context, alpha).fit(training[kind])
        written = _three_that_fit(model.sample(8, resample + 1)[:, 0])
        rows = [line for lines in written for line in ["", *lines]]
        page = Panel(
            Axis(-1, 1, ticks={}), Axis(-3 * (LINES + 1), 0, ticks={}), f"invented: {kind}"
        )
        for i, line in enumerate(rows):
            if line:
                page.text(0, -i, line, color=COLORS[0])
        longest = max((" ".join(lines) for lines in written), key=len)
        chart = Panel(Axis(-0.4, LONGEST + 0.4, "context"), Axis(0, 75, "error (%)"))
        label = "validation error"
        chart.line(range(context + 1), errors(alpha)[: context + 1], color=VIOLET, label=label)
        parts.handle(chart, context, errors(alpha)[context], 11, color=VIOLET, label=label)
        return Scene(
            [page, chart],
            f"With a context of {context} and α = {alpha}, the error is "
            f"{errors(alpha)[context]:.0f}%. It writes “{longest}”.",
            layout="AB",
            widths=(2, 1),
        )

    controls = {
        "context": Slider("context", 0, 0, LONGEST, 1),
        "alpha": Choice("smoothing α", ALPHAS, ALPHAS[0]),
        "kind": Choice("class", list(training), "bird"),
        "resample": Button("Write some more"),
    }
    return Figure(draw, controls)


def letter_by_letter() -> Figure:
    """The log-odds of two classes, as a description is read."""
    training = {k: [_plain(text) for text in X[:, 0]] for k, X in _texts()[0].items()}
    models = {k: CharacterModel(LONGEST, 30).fit(texts) for k, texts in training.items()}

    def draw(context: int, first: str, second: str, text: str) -> Scene:
        text = _plain(text)
        steps = {k: model.log_steps(text)[context] for k, model in models.items()}
        odds, symbols = np.r_[0, np.cumsum(steps[first] - steps[second])], [*text, "¶"]
        start = max(0, len(symbols) - LETTERS_SHOWN)
        places = range(start, len(odds))
        across = Axis(
            start - 0.3, max(len(odds), 13) - 0.7, "", {i + 0.5: symbols[i] for i in places[:-1]}
        )
        panel = Panel(across, Axis.around(np.r_[-5, 5, odds[start:]], "log-odds"))
        panel.level(0)
        for k, (name, sign) in enumerate([(first, 1), (second, -1)]):
            for i in (i for i in places[:-1] if sign * (odds[i + 1] - odds[i]) > 0):
                parts.box(
                    panel,
                    i + 0.05,
                    i + 0.95,
                    odds[i],
                    odds[i + 1],
                    color=COLORS[k],
                    label=f"for {name}",
                )
        panel.line(places, odds[start:], width=1.6, label="their sum")
        p = softmax([one.sum() for one in steps.values()])
        return Scene(
            [panel],
            f"The log-odds of {first} against {second} ends at {odds[-1]:z.1f}. Of all 20, the "
            f"likeliest is {list(models)[p.argmax()]}, with a posterior {_of(p.max())}.",
        )

    controls = {
        "text": Text("description", "meatballs simmered in stock"),
        "context": Slider("context", 3, 0, LONGEST, 1),
        "first": Choice("class", list(models), "dish"),
        "second": Choice("against", list(models), "bird"),
    }
    return Figure(draw, controls)


def _plain(text: str) -> str:
    """In small letters and with no final stop, so that only the words are evidence."""
    words = unicodedata.normalize("NFC", text.lower().replace("’", "'")).split()
    return " ".join(words).rstrip(".!? ")


def _of(p: float) -> str:
    return parts.probability(p) if p > 0.999 else f"of {p:.3f}"


def two_directions() -> Figure:
    """How many of the 600 test definitions GPT-2 gives to each class."""
    wordings, names = datasets.gpt2_scores(), np.unique(datasets.definitions().y)
    truth, rows = np.repeat(np.arange(len(names)), 30), -np.arange(len(names), dtype=float)

    def draw(wording: str, method: str) -> Scene:
        scores = wordings[wording]
        direct = log_softmax(scores.label_given_text)
        corrected = direct - np.log(np.exp(direct).mean(axis=0))
        said = {"channel": scores.text_given_label, "direct": direct, "corrected": corrected}[
            method
        ].argmax(axis=1)
        given, right = (np.bincount(s, minlength=len(names)) for s in (said, said[said == truth]))
        panels = []
        for half in np.split(np.arange(len(names)), 2):
            ticks = dict(zip(rows[half].tolist(), names[half].tolist(), strict=True))
            panel = Panel(
                Axis(0, max(100, 1.05 * given.max()), "definitions given to it"),
                Axis(rows[half[-1]] - 0.6, rows[half[0]] + 0.6, ticks=ticks),
            )
            for k in half:
                ends = rows[k] - 0.4, rows[k] + 0.4
                parts.box(panel, 0, right[k], *ends, color=VIOLET, label="rightly")
                parts.box(panel, right[k], given[k], *ends, color=GOLD, hatch=True, label="wrongly")
            panel.verticals(30, color=GREY, dashes="--", label="the true number")
            panels.append(panel)
        return Scene(
            panels,
            f"The error is {np.mean(said != truth):.0%}. The favourite is "
            f"“{scores.lead} {scores.labels[given.argmax()]}”, with {given.max()} of the 600.",
            layout="AB",
        )

    methods = [
        ("channel: p(text | label)", "channel"),
        ("direct: p(label | text)", "direct"),
        ("direct ÷ hidden prior", "corrected"),
    ]
    controls = {
        "method": Choice("score", methods, "channel"),
        "wording": Choice("wording", list(wordings), "It is"),
    }
    return Figure(draw, controls)
