"""From the instructor's source to the marks table, by the commands in docs/homework.md."""

import csv
import html
import os
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from running import run

pytestmark = pytest.mark.slow
NAMES = FIRST, SECOND, THIRD = [
    "bayes-and-gaussians",
    "gaussian-classifiers",
    "naive-bayes-and-decisions",
]
SOURCE = Path(__file__).parents[2] / "homework"
# nbgrader looks for alembic on the PATH.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?) *### END SOLUTION", re.DOTALL)

# Derived by other routes than the reference solutions.
RIGHT = {
    "prior": """
    w, w0 = (mean1 - mean2) / variance, (mean2**2 - mean1**2) / (2 * variance)
    odds = np.exp(-w * threshold - w0)
    return odds / (1 + odds)""",
    "distance": """
    P = np.linalg.inv(cov)
    w, w0 = P @ (mean1 - mean2), (mean2 @ P @ mean2 - mean1 @ P @ mean1) / 2
    return (w @ x + w0) / np.sqrt(w @ w)""",
    "radius": """
    square = np.log((v2 / v1) ** d * (prior1 / (1 - prior1)) ** 2) * v1 * v2 / (v2 - v1)
    return square**0.5 if square > 0 else 0""",
    "variance": """
    return sum((y == k).sum() * X[y == k].var(axis=0).sum() for k in set(y)) / X.size""",
    "merge": """
    mean = (n1 * mean1 + n2 * mean2) / (n1 + n2)
    second = n1 * (cov1 + np.outer(mean1, mean1)) + n2 * (cov2 + np.outer(mean2, mean2))
    return second / (n1 + n2) - np.outer(mean, mean)""",
    "wrong-mean": """
    = 1/2 sum_n (h - m)' Sigma^-1 (2 x_n - m - h)
    = N/2 (m - h)' Sigma^-1 (m - h)""",
    "survey": """
    ill, _ = np.linalg.solve([[if_ill, if_healthy], [1, 1]], [positive, 1])
    return 1 - if_healthy * (1 - ill) / positive""",
    "repeats": """
    n, odds = 0, prior / (1 - prior)
    while odds / (1 + odds) < target:
        n, odds = n + 1, odds * if_ill / if_healthy
    return n""",
    "group": """
    sides = scores[in_group], scores[~in_group]
    a, b = (s.max() + np.log(np.exp(s - s.max()).sum()) for s in sides)
    return a - b""",
    "reach": """
    return c @ mean + r * np.linalg.norm(c @ np.linalg.cholesky(cov))""",
    "alarm": """
    peak = np.exp(gaussian_logpdf([0, 0], [0, 0], cov))
    return level / peak if level < peak else 1""",
    "units": """
    = -ln(abs(det(A))) - 1/2 ln(det(Sigma)) - 1/2 (x - mu)' Sigma^-1 (x - mu)""",
    "unread": """
    a, b = (np.nanprod(x * t + (1 - x) * (1 - t)) for t in (theta1, theta2))
    return np.log(a * prior1 / b / (1 - prior1))""",
    "unseen": """
    return sum(counts) / (list(counts).count(0) / share - len(counts))""",
    "copies": """
    return softmax((np.log(posterior) + (copies - 1) * np.log(priors)) / copies)""",
    "refer": """
    low, high = referral / miss, (false_alarm - referral) / false_alarm
    return high - low if high > low else 0""",
    "roc": """
    gains = prior * miss * true_rates - (1 - prior) * false_alarm * false_rates
    return prior * miss - gains.max()""",
    "honest": """
    = q^2 - 2 q p + p^2 - p^2 + p
    = (p - q)^2 - p^2 + p""",
}
WRONG = {
    "prior": "\n    return 0.6792",  # passes the visible check alone
    "distance": RIGHT["distance"].replace(" / np.sqrt(w @ w)", ""),
    "radius": RIGHT["radius"].replace(" if square > 0 else 0", ""),
    "variance": RIGHT["variance"].replace("X.size", "len(X)"),
    "merge": "\n    return (n1 * cov1 + n2 * cov2) / (n1 + n2)",
    "wrong-mean": RIGHT["wrong-mean"].replace("N/2", "1/2"),
    "survey": "\n    return 0.6176",
    "repeats": RIGHT["repeats"].replace("return n", "return max(n, 1)"),
    "group": RIGHT["group"].replace("s.max()", "scores.max()"),
    "reach": "\n    return c @ mean + r * np.sqrt(c**2 @ np.diag(cov))",
    "alarm": RIGHT["alarm"].replace(" if level < peak else 1", ""),
    "units": RIGHT["units"].replace("= -ln", "= ln"),
    "unread": RIGHT["unread"].replace("a, b =", "x = np.nan_to_num(x)\n    a, b ="),
    "unseen": RIGHT["unseen"].replace(" - len(counts)", ""),
    "copies": "\n    return softmax(np.log(posterior) / copies)",
    "refer": RIGHT["refer"].replace(" if high > low else 0", ""),
    "roc": RIGHT["roc"].replace("gains.max()", "gains[2]"),
    "honest": "\n= q^2 - 2 q p + p",  # it follows, but stops short of the goal
}
# Each notebook costs a kernel, so only one student hands in all three.
SUBMISSIONS = {
    "right": ([SECOND, THIRD], RIGHT),
    "wrong": (NAMES, WRONG),
    "untouched": ([SECOND], {}),
    "duplicated": ([FIRST], RIGHT),
    "endless": ([THIRD], RIGHT | {"unseen": "\n    import time\n    while True: time.sleep(0.1)"}),
}
# With no kernel: prints the name of each test cell that passes.
RUN_CELLS = """
import json, sys
for path in sys.argv[1:]:
    names = {}
    for cell in json.load(open(path, encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            try:
                exec("".join(cell["source"]).removeprefix("%xmode Minimal"), names)
                print(cell["id"] if cell["metadata"]["nbgrader"]["grade"] else "")
            except AssertionError as error:
                assert str(error) == f"{cell['id']}: not attempted.", error
"""


def answered(cell, body):
    if "derivation" in cell.metadata.get("tags", []):
        assert cell.source.endswith('\n...\n"""')
        return cell.source.replace("\n...", body)
    return cell.source.splitlines()[0] + body


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = tmp_path_factory.mktemp("homework")
    shutil.copytree(SOURCE / "source", course / "source")
    shutil.copy(SOURCE / "nbgrader_config.py", course)

    def nbgrader(*arguments, status=0):
        result = run(*arguments, cwd=course, command=[sys.executable, "-m", "nbgrader"], PATH=PATH)
        assert result.returncode == status, result.stderr
        return result.stderr

    nbgrader("generate_assignment", "*")
    for student, (names, answers) in SUBMISSIONS.items():
        for name in names:
            notebook = nbformat.read(course / "release" / name / "problems.ipynb", 4)
            for cell in notebook.cells:
                if cell.id.endswith("-answer") and answers:
                    cell.source = answered(cell, answers[cell.id.removesuffix("-answer")])
            if student == "duplicated":  # every cell, as JupyterLab's Duplicate does it
                twice = [(cell, cell | {"id": f"{cell.id}-2"}) for cell in notebook.cells]
                notebook.cells = [nbformat.from_dict(cell) for pair in twice for cell in pair]
            (course / "submitted" / student / name).mkdir(parents=True)
            nbformat.write(notebook, course / "submitted" / student / name / "problems.ipynb")
    (course / "submitted/broken" / SECOND).mkdir(parents=True)
    (course / "submitted/broken" / SECOND / "problems.ipynb").write_text("%PDF")
    failed = re.findall(
        r"error processing .* for student '(\w+)'", nbgrader("autograde", "*", status=1)
    )
    assert failed == ["broken"]
    nbgrader("generate_feedback", "*")
    nbgrader("export")
    return course


def feedback(course, student):
    pages = (course / "feedback" / student).glob("*/problems.html")
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def test_the_marks_table(marked):
    rows = csv.DictReader((marked / "grades.csv").read_text().splitlines())
    marks = {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}
    assert len(marks) == 6 * len(NAMES)
    assert {key: score for key, score in marks.items() if score} == {
        ("duplicated", FIRST): 12,
        ("right", SECOND): 12,
        ("right", THIRD): 12,
        ("endless", THIRD): 10,
    }


@pytest.mark.parametrize(("folder", "passing"), [("source", RIGHT), ("release", {})])
def test_every_solution_passes_and_every_blank_is_not_attempted(marked, folder, passing):
    paths = [marked / folder / name / "problems.ipynb" for name in NAMES]
    result = run("-c", RUN_CELLS, *map(str, paths), cwd=marked, command=[sys.executable])
    assert result.returncode == 0, result.stderr
    assert sorted(result.stdout.split()) == sorted(passing)


def test_feedback_gives_the_diagnosis(marked):
    text = feedback(marked, "wrong")
    assert "AssertionError: ✗ Not yet. That is the pooled covariance." in text
    assert "AssertionError: On another input, the classes do not tie" in text
    assert "AssertionError: ✗ Not yet. You counted the unknown word as absent." in text
    assert "AssertionError: With very large and very small scores" in text
    assert "AssertionError: ✗ Not yet. Line 2 does not follow. The term" in text
    assert "AssertionError: ✗ Not yet. Line 3 does not follow." in text
    assert (
        "AssertionError: ✗ Not yet. Each line follows, but the goal is that q appears once." in text
    )
    assert "AssertionError: merge: not attempted." in feedback(marked, "untouched")


def test_students_see_no_solution_and_no_hidden_test(marked):
    def code(folder):
        notebooks = [nbformat.read(marked / folder / name / "problems.ipynb", 4) for name in NAMES]
        return "\n".join(cell.source for notebook in notebooks for cell in notebook.cells)

    secrets = [s.strip() for body in SOLUTION.findall(code("source")) for s in body.splitlines()]
    secrets += ["default_rng", "from_params", "shrinkage=1"]
    assert len(secrets) > 30 and all(secret in code("source") for secret in secrets)
    for text in [code("release"), *(feedback(marked, student) for student in SUBMISSIONS)]:
        assert "expect_working" in text and [secret for secret in secrets if secret in text] == []
