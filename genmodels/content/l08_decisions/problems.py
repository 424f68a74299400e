"""Lecture 8's problems."""

import numpy as np

from ..._support.arrays import Array
from ...exercises import parts, problem
from ...figures import GREY, Axis, Panel, Scene
from ...special import logit, sigmoid
from ..problem_parts import (
    Parts,
    Rng,
    Setting,
    listed,
    pick,
    rule,
    whole,
)


@problem
def when_to_inspect(rng: Rng) -> Parts:
    miss, alarm, found = (
        pick(rng, 200, 300, 400, 500, 800),
        pick(rng, 20, 30, 50, 60),
        pick(rng, 70, 80, 100, 120),
    )
    answer = alarm / (alarm + miss - found)
    return (
        f"Shipping a faulty pump costs €{miss}, and shipping a sound one costs nothing. Holding a pump back costs €{alarm} if it is sound, and €{found} if it is faulty. "
        "Above what posterior probability of a fault should a pump be held back?",
        answer,
        f"With posterior $p$, shipping has the expected loss ${miss} p$, and holding back has ${found} p + {alarm} (1 - p)$. "
        f"They are equal at $p = {alarm} / ({alarm} + {miss} - {found}) = {answer}$.",
        {
            "You took holding back a faulty pump to be free.": alarm / (alarm + miss),
            "Those are the odds at the threshold. Turn them into a probability.": alarm
            / (miss - found),
            "That is the threshold for the posterior of a sound pump.": 1 - answer,
        },
    )


@problem
def another_clinic(rng: Rng) -> Parts:
    old, new, p = (
        pick(rng, 0.25, 0.3, 0.4, 0.6),
        pick(rng, 0.02, 0.05, 0.08, 0.1),
        pick(rng, 0.7, 0.8, 0.85, 0.9, 0.95),
    )
    ill, well = p * new / old, (1 - p) * (1 - new) / (1 - old)
    answer = ill / (ill + well)
    return (
        f"A classifier was fitted in a hospital where {100 * old:g}% of patients are ill. It is now used in a clinic where {100 * new:g}% are, and where the class-conditionals are the same. "
        f"It reports a posterior of {p} that a patient is ill. What should that be in the clinic?",
        answer,
        rf"Multiply each posterior by its new prior over its old: ${p} \times {new} / {old} = {ill}$ and ${1 - p} \times {1 - new} / {1 - old} = {well}$. "
        f"Then normalise: ${ill} / {ill + well} = {answer}$.",
        {
            "You did not normalise. The healthy class's posterior changes too.": ill,
            "You multiplied by the new priors, and did not divide by the old.": sigmoid(
                logit(p) + logit(new)
            ),
        },
    )


@problem
def area_by_pairs(rng: Rng) -> Parts | None:
    m, n = pick(rng, 3, 4, 5), pick(rng, 4, 5, 6, 7)
    scores = rng.choice(np.arange(1, 20), m + n, replace=False) / 20
    frauds, honest = np.sort(scores[:m]), np.sort(scores[m:])
    beaten = (frauds[:, None] > honest).sum(axis=1)
    answer = beaten.sum() / (m * n)
    if not 0.5 < answer < 1:
        return None
    return (
        f"A detector gives the scores {listed(frauds)} to frauds, and the scores {listed(honest)} to honest payments. A higher score is more suspicious. What is the area under its ROC curve?",
        answer,
        f"The area is the share of pairs, of a fraud and an honest payment, in which the fraud scores higher. The frauds beat {listed(beaten)} of the honest payments. So it is ${beaten.sum()} / {m * n} = {answer}$.",
        {
            "That is the share of pairs that are in the wrong order.": 1 - answer,
            "That is the accuracy at a threshold of 0.5. The area covers every threshold.": (
                (frauds > 0.5).sum() + (honest <= 0.5).sum()
            )
            / (m + n),
        },
    )


@problem
def worth_referring(rng: Rng) -> Parts:
    miss, alarm, fee = (
        pick(rng, 300, 400, 500, 600, 900),
        pick(rng, 90, 110, 120, 140, 150, 200),
        pick(rng, 15, 20, 25, 30, 40),
    )
    low, high = fee / miss, 1 - fee / alarm
    return (
        f"Paying a false insurance claim costs €{miss}, and refusing an honest one costs €{alarm}. A right decision costs nothing. An expert always decides rightly, for a fee of €{fee}. "
        "Above what posterior of a false claim is it better to refuse than to ask the expert?",
        high,
        f"With posterior $p$, refusing has the expected loss ${alarm} (1 - p)$, which is below the fee when $p > 1 - {fee} / {alarm} = {high}$. Likewise, pay when $p < {fee} / {miss} = {low}$, and ask in between.",
        {
            "That is where paying gives way to asking.": low,
            "That is the threshold when there is no expert.": alarm / (alarm + miss),
            "Refusing risks the cost of an honest claim, and not of a false one.": 1 - low,
        },
    )


def _unit_square(across: str, up: str) -> Panel:
    """Squared in tenths, with the diagonal. The margin keeps a point on the edge whole."""
    ticks = {n / 5: f"{n / 5:g}" for n in range(6)}
    panel = Panel(Axis(-0.04, 1.04, across, ticks), Axis(-0.04, 1.04, up, ticks), equal=True)
    rule(panel, np.arange(11) / 10, np.arange(11) / 10)
    panel.line([0, 1], [0, 1], color=GREY, width=1.2, dashes="--")
    return panel


@problem
def read_a_roc_curve(rng: Rng) -> Setting | None:
    false = np.array([0, 1, pick(rng, 2, 3, 4), pick(rng, 6, 7, 8), 10]) / 10
    true = np.array([0, pick(rng, 4, 5, 6), pick(rng, 7, 8), 9, 10]) / 10
    prior, miss, alarm = (
        pick(rng, 0.1, 0.2, 0.3, 0.4),
        pick(rng, 20, 30, 40, 50, 60, 80, 100),
        pick(rng, 5, 10, 15, 20),
    )
    found, alarms = prior * true[2], (1 - prior) * false[2]
    losses = prior * (1 - true) * miss + (1 - prior) * false * alarm
    least, second = np.sort(losses)[:2]
    if second < 1.05 * least or least not in losses[1:4]:
        return None
    strips = np.diff(false) * (true[1:] + true[:-1]) / 2

    panel = _unit_square("false-positive rate", "true-positive rate")
    panel.line(false, true)
    panel.points(false[1:4], true[1:4], 8)
    for i, name in enumerate("PQR", 1):
        panel.text(false[i] - 0.045, true[i] + 0.045, name)
    return parts.setting(
        "The figure shows the ROC curve of a detector, which flags a valve as faulty when its score is above a threshold. Three thresholds give the points P, Q and R, which lie on the grid. "
        f"A valve is faulty with prior probability {prior}. A missed fault costs €{miss}, a false alarm costs €{alarm}, and a right decision costs nothing.",
        parts.number(
            "At Q, what share of the valves that are flagged are faulty?",
            found / (found + alarms),
            {
                f"At Q the true-positive rate is ${true[2]}$, and the false-positive rate is ${false[2]}$.": 1,
                f"Weight them by the priors: ${found}$ of all valves are flagged rightly, and ${alarms}$ wrongly. The share is ${found} / {found + alarms} = {found / (found + alarms)}$.": 1,
            },
            {
                "That is the share of faulty valves that are flagged. The question asks the reverse.": true[
                    2
                ],
                "You left out the priors.": true[2] / (true[2] + false[2]),
            },
        ),
        parts.number(
            "At Q, what is the expected loss for one valve, in euros?",
            losses[2],
            {
                rf"A fault is missed with probability ${prior} \times {1 - true[2]} = {prior - found}$, and a false alarm has the probability ${alarms}$.": 1,
                rf"The expected loss is ${prior - found} \times {miss} + {alarms} \times {alarm} = {losses[2]}$.": 1,
            },
            {
                "You left out the priors.": (1 - true[2]) * miss + false[2] * alarm,
                "A miss has one minus the true-positive rate.": found * miss + alarms * alarm,
            },
        ),
        parts.choice(
            "Which of the three points has the least expected loss?",
            {
                name: f"The expected losses at P, Q and R are {listed(losses[1:4])} euros."
                if losses[i] == least
                else f"The expected loss at {name} is {listed([losses[i]], ' ')} euros, and another point has less."
                for i, name in enumerate("PQR", 1)
            },
            right="abc"[losses[1:4].argmin()],
            marks=2,
        ),
        parts.number(
            "Find the area under the curve.",
            strips.sum(),
            {
                "Cut the area into four strips at P, Q and R. Each strip's area is its width times its mean height.": 1,
                f"They sum to ${listed(strips, ' + ')} = {strips.sum()}$.": 1,
            },
            {
                "That is the area above the curve.": 1 - strips.sum(),
                "You took each strip's height at its right edge. Use its mean height.": np.diff(
                    false
                )
                @ true[1:],
            },
        ),
        parts.written(
            "Faults become twice as common, and the class-conditionals stay the same. What happens to the curve, and to the best threshold on the detector's score?",
            {
                "The curve does not change, because each rate is measured within one class.": 1,
                "Misses now weigh more, so the best threshold falls or stays. The best point can only move along the curve toward the top right.": 1,
            },
        ),
        scene=Scene(
            [panel],
            f"An ROC curve from (0, 0) to (1, 1), through P, Q and R at {_places(false[1:4], true[1:4])}.",
            size=(400, 400),
        ),
    )


def _places(x: Array, y: Array) -> str:
    """For a reader who cannot see the figure."""
    return listed(f"({across:g}, {up:g})" for across, up in zip(x, y, strict=True))


@problem
def read_a_reliability_diagram(rng: Rng) -> Setting:
    faults = {
        "It is overconfident.": [pick(rng, 2, 3), 4, 6, pick(rng, 7, 8)],
        "It is underconfident.": [0, pick(rng, 1, 2), pick(rng, 8, 9), 10],
        "Its probabilities are all too high.": [0, pick(rng, 1, 2), 6, pick(rng, 7, 8)],
        "Its probabilities are all too low.": [pick(rng, 2, 3), 4, pick(rng, 8, 9), 10],
    }
    signs = [
        "It rains more often than stated in the low bins, and less often in the high bins",
        "It rains less often than stated in the low bins, and more often in the high bins",
        "It rains less often than stated in every bin",
        "It rains more often than stated in every bin",
    ]
    which = pick(rng, 0, 1, 2, 3)
    stated, true = np.array([1, 3, 7, 9]) / 10, np.array(list(faults.values())[which]) / 10
    days = 10 * np.array(whole(rng, 2, 9, 4))
    wrong = days * np.where(stated > 0.5, 1 - true, true)
    expected = days * np.minimum(stated, 1 - stated)
    total, rainy = days.sum(), days @ true

    panel = _unit_square("stated probability of rain", "share of days with rain")
    panel.line(stated, true)
    panel.points(stated, true, 8)
    return parts.setting(
        f"A model states the probability of rain as {listed(stated)}. On held-out data it stated these on {listed(days)} days, in that order. "
        "The figure is its reliability diagram, whose points lie on the grid. We forecast rain when the stated probability is above one half.",
        parts.number(
            "On how many of all these days did it rain?",
            round(rainy),
            f"Multiply each bin's days by its height in the figure, and add: ${listed(days * true, ' + ')} = {round(rainy)}$.",
            {
                "You used the stated probabilities. The heights show what happened.": round(
                    days @ stated
                ),
                "That is the number of dry days.": total - round(rainy),
            },
        ),
        parts.number(
            "What error rate would our forecasts have if the stated probabilities were right?",
            expected.sum() / total,
            {
                "A forecast would be wrong with the smaller of $p$ and $1 - p$.": 1,
                f"That gives $({listed(expected, ' + ')}) / {total} = {expected.sum() / total}$.": 1,
            },
            {
                "That is the accuracy.": 1 - expected.sum() / total,
                "You averaged the four bins. Weight each by its number of days.": np.minimum(
                    stated, 1 - stated
                ).mean(),
            },
        ),
        parts.number(
            "What error rate did our forecasts really have?",
            wrong.sum() / total,
            {
                "The errors are the rainy days in the two low bins, and the dry days in the two high bins.": 1,
                f"That gives $({listed(wrong, ' + ')}) / {total} = {wrong.sum() / total}$.": 1,
            },
            {
                "That is the accuracy.": 1 - wrong.sum() / total,
                "That is the share of rainy days. In the high bins, the dry days are the errors.": rainy
                / total,
            },
        ),
        parts.choice(
            "Which describes the model best?",
            {
                fault: f"{sign}."
                if i == which
                else f"The diagram would then show this: {sign.lower()}."
                for i, (fault, sign) in enumerate(zip(faults, signs, strict=True))
            },
            right="abcd"[which],
        ),
        parts.written(
            "We replace each stated probability by its bin's height in the figure. What happens to the ROC curve on these days, and why should we test the repair on other days?",
            {
                "The heights rise from left to right, so the days keep their order, and the ROC curve does not change.": 1,
                "The repair was fitted to these days, so it looks perfect on them. Only other days can show how well it works.": 1,
            },
        ),
        scene=Scene(
            [panel],
            f"A reliability diagram with the points {_places(stated, true)}.",
            size=(400, 400),
        ),
    )
