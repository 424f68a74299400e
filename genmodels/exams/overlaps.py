"""The course's questions that repeat each other, or of which one gives another away."""

from functools import cache

# A chosen paper takes at most one name from each line.
OVERLAPS = """
base-rate blue-taxi two-alarms really-a-stranger
posterior-as-sigmoid two-class-softmax
softmax-shift three-authors
sketch-a-gaussian unusual-part
sketch-a-gaussian spread-of-a-score
sketch-a-gaussian read-the-cloud
diagonal-is-independent spherical-density gps-error
spherical-density lower-peak
slip-in-the-log-odds slip-in-lda slip-in-qda slip-in-the-scatter
where-joints-cross sorting-fish derive-then-sort
prior-effect sketch-the-boundary
first-weight sketch-the-boundary six-points lda-at-the-midpoint
intercept sketch-the-boundary six-points lda-at-the-midpoint
first-weight same-mean-feature
lda-log-odds derive-then-sort lda-scores lda-at-the-midpoint spherical-lda
lda-log-odds derive-then-sort lda-scores slip-in-lda
lda-log-odds derive-then-sort lda-scores what-bends-it
qda-log-odds what-bends-it
worn-drill same-mean-threshold
worn-drill target-radius badly-worn-drill
target-radius qda-in-the-plane nested-spheres
qda-log-odds slip-in-qda nested-spheres
qda-in-the-plane slip-in-qda
two-thresholds far-away
six-leaves fit-then-predict six-points pool-two-classes
six-points four-birds
counting-flaws busy-hour
counted-twice two-thermometers
height-and-words conditional-independence
word-weight unseen-word
word-weight naive-bayes-log-odds
multinomial-log-odds poisson-log-odds
match-the-plots extra-parameters
when-to-inspect treating-always-costs
read-a-roc-curve same-rule-new-clinic
read-a-reliability-diagram roc-invariance
another-clinic biased-prompt
too-few-spectra thin-direction
too-few-spectra tuning-score
which-model-wins which-wins
guess-the-mass what-was-seen
next-seed next-two mean-as-an-average
map-or-mean mean-as-an-average
"""


@cache
def overlapping(name: str) -> frozenset[str]:
    groups = (line.split() for line in OVERLAPS.splitlines())
    return frozenset(other for group in groups if name in group for other in group) - {name}
