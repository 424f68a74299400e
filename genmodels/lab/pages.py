"""The five pages, as HTML. The lab shows one at a time, and a report holds them all."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .. import __version__, figures, plots
from .._support.arrays import Array, encode
from ..figures.painter import paint
from ..figures.style import literals
from ..validation import confusion_matrix
from .advice import in_the_lab
from .comparison import LEVEL, Ranking, Score
from .rendering import Draw, html, image, scene_image, templates
from .script import script
from .study import Study

SHOWN = 4  # features in a picture
MOST_POINTS = 1000  # of each class


def page(study: Study, name: str) -> str:
    drawn = study.pages()
    if name not in drawn:
        study.progress(f"Working out the {name.lower()}…")
        drawn[name] = PAGES[name](study)
    return drawn[name]


def report(study: Study) -> str:
    """One HTML file, which loads nothing and runs nothing."""
    return templates.get_template("report.html.j2").render(
        study=study,
        pages={name: page(study, name) for name in PAGES},
        notes=[*study.sample().notes, *map(in_the_lab, study.notes())],
        script=script(study),
        version=__version__,
    )


def first_picture(study: Study) -> Draw:
    pairs = _pairs(study)
    return lambda figure: paint(pairs, figure) if pairs else None


def _pairs(study: Study) -> figures.Scene | None:
    X, y, *_ = study.sample()
    numbers = X.select_dtypes("number").iloc[:, :SHOWN]
    return None if numbers.empty else figures.pairs(numbers, y, list(numbers))


def _shapes(study: Study) -> Any:
    X, y, *_ = study.sample()
    caption = f"Each class's shape, in up to {SHOWN} of the chosen numbers."
    shown = scene_image(pairs, caption) if (pairs := _pairs(study)) else ""
    categories = X.select_dtypes("category")
    if categories.empty:
        return shown
    classes, codes = encode(y)
    rows = [
        [f"{name} = {value}", *(f"{share:.0%}" for share in _shares(column, value, codes))]
        for name, column in categories.iloc[:, :20].items()
        for value in column.value_counts().index[:3]
    ]
    note = html.paragraph("The commonest categories, as a share of each class's filled cells.")
    return shown + html.table(["Category", *classes], rows) + note


def _shares(column: Any, value: str, codes: Array) -> Array:
    filled = np.bincount(codes, column.notna().to_numpy())
    return np.asarray(np.bincount(codes, (column == value).to_numpy()) / np.maximum(filled, 1))


def _assumptions(study: Study) -> Any:
    X, y, *_ = study.sample()
    if (numbers := X.select_dtypes("number")).empty:
        return html.paragraph(
            "No chosen feature is a number. Naive Bayes takes the categories to be independent "
            "within each class."
        )
    header = ["Class", "Rows", "Largest skew", "Spread ÷ pooled", "Largest correlation"]
    return html.table(header, _diagnostics(numbers, y)) + html.paragraph(
        "The Gaussian models expect a skew near 0. LDA expects spread ratios near 1, and similar "
        "correlations. Naive Bayes expects correlations near 0. Small classes stray from these "
        "by chance."
    )


def _diagnostics(numbers: Any, y: Array) -> Iterator[list[str]]:
    classes, codes = encode(y)
    groups = [numbers[codes == k] for k in range(len(classes))]
    pooled = np.sqrt(sum((g.count() * g.var(ddof=0)).fillna(0) for g in groups) / numbers.count())
    for label, rows in zip(classes, groups, strict=True):
        if (flat := ~(rows.max() > rows.min())).any():
            yield [str(label), f"{len(rows):,}", f"{flat.idxmax()} does not vary"]
            continue
        z, ratio = (rows - rows.mean()) / rows.std(ddof=0), rows.std(ddof=0) / pooled
        skew, links = (z**3).mean(), _correlations(z.to_numpy())
        worst = skew.abs().idxmax()
        yield [
            str(label),
            f"{len(rows):,}",
            f"{skew[worst]:z.1f} ({worst})",
            f"{ratio.min():.2f} to {ratio.max():.2f}",
            f"{links.flat[np.abs(links).argmax()]:z.2f}" if len(pooled) > 1 else "",
        ]


def _correlations(z: Array) -> Array:
    """Of each pair of columns, in the rows that have both."""
    seen, z = ~np.isnan(z), np.nan_to_num(z)
    squares = (z**2).T @ seen
    links: Array = z.T @ z / np.sqrt(np.maximum(squares * squares.T, np.finfo(float).tiny))
    return np.triu(links, 1)


def _models(study: Study) -> Any:
    if study.unanswered():
        return html.models(study, [], LEVEL)
    X, ranking, rows = study.sample().X, study.ranking(), []
    for entry, result in zip(study.entries(), study.scores().values(), strict=True):
        if isinstance(result, str) or ranking is None:
            rows.append([entry.name, f"Not fitted. {result}"])
        else:
            used = X if entry.takes_categories else X.select_dtypes("number")
            gaps = f", gaps {entry.gaps}" if entry.gaps else ""
            rows.append([*_figures(result, ranking), f"{used.shape[1]:,}{gaps}"])
    if ranking is not None:
        rows.append([*_figures(ranking.baseline, ranking), "0"])
    return html.models(study, rows, LEVEL)


def _figures(result: Score, ranking: Ranking) -> list[str]:
    p = ranking.p.get(result.name)
    low, high = map(ranking.percent, ranking.intervals[result.name])
    return [
        result.name,
        f"{result.wrong:,}",
        f"{ranking.percent(result.error)} ({low}\u00a0to\u00a0{high})",
        "best model" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}",
    ]


def _boundaries(study: Study) -> Any:
    plane = study.sample().numbers(2)
    X, y, names = plane.X, plane.y, plane.feature_names
    if X.shape[1] < 2 or not len(X):
        return html.paragraph("Choose at least two features that are numbers to see the plane.")
    entries, codes = study.entries(), encode(y)[1]
    few = np.concatenate([np.flatnonzero(codes == k)[:MOST_POINTS] for k in range(codes.max() + 1)])
    across = len(entries) if len(entries) < 3 else 2 if len(entries) == 4 else 3
    down = math.ceil(len(entries) / across)

    def draw(figure: Figure) -> None:
        titles = literals([entry.name for entry in entries], 20)
        for i, (entry, title) in enumerate(zip(entries, titles, strict=True), 1):
            try:
                model = study.offered[entry.name](study.choices).fit(X, y)
            except ValueError:
                model, title = None, f"{title}: not fitted"
            ax = plots.scatter(
                X[few], y[few], ("", ""), model, figure.add_subplot(down, across, i), False
            )
            ax.set_title(title)
            ax.tick_params(labelleft=(i - 1) % across == 0, labelbottom=i + across > len(entries))
        x_name, y_name = literals(names)
        figure.supxlabel(x_name, fontsize=13)
        figure.supylabel(y_name, fontsize=13)
        marks, labels = ax.get_legend_handles_labels()
        across_key = min(len(labels), max(1, 80 // (max(map(len, labels)) + 6)))
        figure.legend(marks, labels, loc="outside upper center", ncols=across_key)

    caption = (
        f"Each model, refitted to the first two chosen numbers, in the {len(y):,} rows with both."
    )
    return image(draw, caption, max(4.8, 2.4 * down) + 0.06 * len(set(codes)))


def _confusion(study: Study) -> Any:
    if study.unanswered():
        return html.withheld(study)
    if (ranking := study.ranking()) is None:
        return html.paragraph("No model could be fitted. The Models page says why.")
    y, best = study.sample().y, ranking.best
    counts, classes = confusion_matrix(y, best.predicted)
    recalls = [
        [label, f"{row.sum():,}", f"{row[k] / row.sum():.1%}"]
        for k, (label, row) in enumerate(zip(classes, counts, strict=True))
    ]
    return scene_image(
        figures.Scene([figures.confusion(y, best.predicted)], ""),
        f"Cross-validated predictions of the model with the fewest errors: {best.name}.",
        max(3.2, 0.4 * len(classes)),
    ) + html.table(["Class", "Rows", "Recall"], recalls)


PAGES = {
    "Shapes": _shapes,
    "Assumptions": _assumptions,
    "Models": _models,
    "Boundaries": _boundaries,
    "Confusion": _confusion,
}
