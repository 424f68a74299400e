"""Which questions go on a paper, and where private ones come from."""

from collections import Counter
from pathlib import Path

import pytest
from running import write_notebook

from genmodels.cli.arguments import main
from genmodels.exams import balance, choosing
from genmodels.exams.choosing import FORMS
from genmodels.exams.overlaps import OVERLAPS, overlapping
from genmodels.exercises.engine import EXERCISES
from genmodels.exercises.variants import PROBLEMS

OWN_NAMES = [
    "my-line",
    "my-graph",
    "my-concept",
    "my-square",
]  # my-other-square is a part of my-line


def test_variants_differ_and_more_of_them_change_none():
    few, many = (choosing.variants("paired-models", count, 1) for count in (5, 60))
    assert few == many[:5] != choosing.variants("paired-models", 5, 2)
    assert len({one.answer for one in few}) == 5 and len({one.question for one in many}) == 60
    with pytest.raises(ValueError, match="extra-parameters are needed, and it has only 60"):
        choosing.variants("extra-parameters", 61, 1)


def test_a_paper_fills_its_time_with_every_kind_and_lecture():
    groups, _ = choosing.offered([4, 5, 6], [], [], FORMS)
    papers = [balance.balanced(groups, [], 90, seed) for seed in range(4)]
    assert len({tuple(one.name for one in paper) for paper in papers}) == 4
    for paper in papers:
        assert sum(one.marks for one in paper) == 60
        assert not balance.shortfalls(paper, groups, [], 90)
        names = {one.name for one in paper}
        assert not any(names & overlapping(name) for name in names)
        for group in groups.values():
            assert 14 <= sum(one.marks for one in paper if one in group) <= 26
        kinds = Counter(balance.kind(one) for one in paper for _ in range(one.marks))
        assert all(abs(kinds[kind] - 60 * share) <= 8 for kind, share in balance.SHARES.items())


def test_named_questions_come_first_and_a_short_paper_says_so():
    groups, named = choosing.offered([4], ["qda-log-odds", "prior-effect"], [], FORMS)
    assert {one.name for one in balance.balanced(groups, named, 8, 1)} == {
        "qda-log-odds",
        "prior-effect",
    }
    notes = balance.shortfalls(balance.balanced({}, named, 90, 1), {}, named, 90)
    assert "The paper has no figure." in notes and "only 8 of the 90 minutes" in notes[-1]
    notes = balance.shortfalls(balance.balanced({}, named, 2, 1), {}, named, 2)
    assert notes[0] == "There is no time for qda-log-odds."


def test_questions_that_overlap_are_set_together_only_if_both_are_named():
    assert set(OVERLAPS.split()) <= {*PROBLEMS, *EXERCISES}
    groups, named = choosing.offered([4], ["prior-effect", "slip-in-lda", "lda-scores"], [], FORMS)
    paper = balance.balanced(groups, named, 200, 1)
    assert "sketch-the-boundary" not in {one.name for one in paper}
    (note,) = balance.repeats(paper, named)
    assert note.startswith("slip-in-lda and lda-scores overlap")


def test_a_derivation_is_not_set_both_alone_and_as_a_part():
    for names in ([], ["lda-log-odds"], ["lda-scores"], ["lda-at-the-midpoint"], ["spherical-lda"]):
        offered = choosing.all_of(*choosing.offered([4], names, [], FORMS))
        asked = [p.exercise.name for one in offered for p in one.parts if p.kind == "derivation"]
        assert len(asked) == len(set(asked)) == 4 and {*names} <= {one.name for one in offered}


@pytest.mark.parametrize(
    "cells",
    [
        [],
        ["%pip list\nimport mine", "open('ran', 'w')"],
        ["1 / 0", "import genmodels.exercises as e\ne.problem", "open('ran', 'w')\nimport mine"],
    ],
)
def test_private_questions_come_from_a_file_or_a_notebook_that_imports_it(cells, own):
    write_notebook(Path("notes.ipynb"), *cells)
    _, named = choosing.offered([], [], [Path("notes.ipynb") if cells else own], ())
    assert [one.name for one in named] == OWN_NAMES and not Path("ran").exists()


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("quiz q.xml", " 4  first-weight, intercept, sorting-fish"),
        ("exam out --lectures=0", "Lecture 0 has no problems"),
        ("exam out --lectures=4 --minutes=1", "No question fits"),
        ("quiz q.xml --problems=intercpt", "Did you mean 'intercept'"),
        ("quiz q.xml --problems=lda-threshold", "neither a derivation nor a choice"),
        ("quiz q.xml --problems=lda-log-odds", "Nothing is left for a quiz"),
        ("quiz q.txt --lectures=4", "must end in .xml"),
        ("quiz empty.xml --lectures=4", "exists, so nothing was written"),
        ("quiz q.xml --from=absent.py", "There is no file"),
        ("quiz q.xml --from=empty.xml", "defines no problem"),
    ],
)
def test_bad_requests(arguments, words, own, capsys):
    own.unlink()
    Path("empty.xml").touch()
    assert main(arguments.split()) == 1 and words in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("empty.xml", "")]
