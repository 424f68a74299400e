"""`genmodels exam`: the PDFs, and the Markdown as pandoc reads it."""

import html
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader
from running import run, write_notebook

from genmodels.course.settings import Settings
from genmodels.exams import choosing
from genmodels.exams.editable import editable
from genmodels.exams.paper import paper as described
from genmodels.exams.remarks import typeset
from genmodels.exams.text import markdown
from genmodels.exercises.tidying import figures

NAME = r"1. <i> *ML* & $x$ \input{a}"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0H2V1H0"/></svg>'
OWN = r"""
@exercises.problem
def price(rng):
    n = int(rng.integers(2, 500))
    question = rf"Is <b> *dear* at $5? Find $\begin{{pmatrix}} {n} \\ 1 \end{{pmatrix}}$'s sum."
    return question, n + 1, f"It is {n + 1}.", {"You multiplied.": n}
"""


@pytest.mark.slow
@pytest.mark.exhaustive
def test_papers_and_keys(tmp_path, chromium):
    write_notebook(
        tmp_path / "own.ipynb", "%pip list\nfrom genmodels import exercises", OWN, "1 / 0"
    )
    command = ["exam", "out", "--lectures=4", "--from=own.ipynb", "--versions=2", "--seed=1"]
    command.append("--from=mine.py")
    Path("course.toml").write_text(f"name = '{NAME}'\ninstructor = 'The team'\nlogo = 'a.svg'")
    Path("a.svg").write_text(LOGO)
    assert str(tmp_path.resolve() / "course.toml") in run(*command, cwd=tmp_path).stdout
    texts = {}
    for path in (tmp_path / "out").glob("*.pdf"):
        pages = PdfReader(path).pages
        assert [round(side) for side in pages[0].mediabox[2:]] == [595, 842]
        fonts = [font.get_object() for font in pages[0]["/Resources"]["/Font"].values()]
        assert any(
            "MathJax" in str(font["/FontDescriptor"]) for font in fonts if "/FontDescriptor" in font
        )
        for page in pages:
            assert f"Version {path.stem[-1]}" in page.extract_text()
            assert ("Name" in page.extract_text()) == path.stem.startswith("paper")
        texts[path.stem] = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert sorted(texts) == ["key-1", "key-2", "paper-1", "paper-2"]
    for version, fish in enumerate(choosing.variants("sorting-fish", 2, 1), 1):
        paper, key = texts[f"paper-{version}"], texts[f"key-{version}"]
        assert fish.question[:50] in paper and "Is <b> *dear* at $5?" in paper
        assert f"Answer: {figures(fish.answer)}" in key and figures(fish.answer) not in paper
        assert "That is the midpoint" in key and "\\" not in (key + paper).replace(NAME, "")
        assert "Follow through from (a)" in key and "Solve that. 2" in key
        assert all(text.count(NAME) == text.count("The team") == 1 for text in (paper, key))
        assert "[3 marks]" in paper and "Solve that." not in paper and "Goal" not in paper
        marks = [int(n) for n in re.findall(r"Question \d+ (\d+) mark", paper)]
        assert f"Total: {sum(marks)} marks" in paper
    assert "(paper-logo.png)" in Path("out/key-2.md").read_text(encoding="utf-8")
    with Image.open("out/paper-logo.png") as logo:
        assert logo.width / logo.height == pytest.approx(2, abs=0.05)
        assert logo.getpixel((20, 20))[:3] == (0, 0, 0)
    typo = f"from genmodels import exercises\n{OWN}".replace("begin", "begn")
    (tmp_path / "typo.py").write_text(typo.replace("end{", "hat{"))
    assert r"typeset in price: \begn" in run("exam", "no", "--from=typo.py", cwd=tmp_path).stderr
    before = (tmp_path / "out/key-2.pdf").read_bytes()
    (tmp_path / "out/paper-1.pdf").unlink()
    assert "exists, so nothing was written" in run(*command, cwd=tmp_path).stderr
    assert (tmp_path / "out/key-2.pdf").read_bytes() == before


def pandoc(*arguments, text=None):
    if not shutil.which("pandoc"):
        pytest.skip("Install pandoc.")
    command = ["pandoc", "--fail-if-warnings", *arguments]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def write_markdown(questions):
    for name, content in editable(
        [described(questions, "A *test*", 1, 90, 0, Settings(NAME, "- Us"))]
    ).items():
        Path(name).write_bytes(content)


def test_pandoc_makes_word_and_latex_with_equations_and_pictures(own):
    write_markdown(choosing.offered([], [], [own], ())[1])
    for stem, pictures in (("paper-1", 2), ("key-1", 2)):
        pandoc(f"{stem}.md", f"--reference-doc={stem}-header.docx", "-o", f"{stem}.docx")
        with zipfile.ZipFile(f"{stem}.docx") as word:
            assert sum(name.endswith(".png") for name in word.namelist()) == pictures
            body = word.read("word/document.xml").decode()
            header = word.read("word/header1.xml").decode()
        assert "<w:headerReference" in body and "Version 1" in header
        assert ("Name:" in header) == (stem == "paper-1")
        assert "<m:oMathPara>" in body and "<m:sSub>" in body and body.count("$") == 3
        assert html.escape(NAME) in re.sub("<.*?>", "", body) and "- Us" in body
        latex = pandoc(f"{stem}.md", "-s", "-t", "latex")
        assert latex.count(".png}") == pictures and r"\begin{figure}" not in latex
        assert r"\(w_0\)" in latex and r"\fancyhead[R]{Version 1}" in latex
        assert ("A rising line." in body) == (stem == "key-1") and "Total: 16 marks" in body
    text = Path("paper-1.md").read_text(encoding="utf-8")
    assert text.index("Sketch it.") < text.index("paper-1-q1.png") < text.index("**1(e)**")
    key = Path("key-1.md").read_text(encoding="utf-8")
    assert r"the first term is $x^{2}$: $$\text{ }=" in key


def test_only_the_algebra_in_a_remark_is_typeset():
    assert typeset("for a symmetric A, it is 2 A v; use mu1") == (
        r"for a symmetric $A$, it is $2\,A\,v$; use $\mu_{1}$"
    )
    assert typeset("so (A v)' = v' A'.") == r"so ${(A\,v)}^\top = v^\top\,A^\top$."
    for prose in ("the ln of a product", r"it costs \$5", "Bayes' rule (as before)", "so x ≈ 1"):
        assert typeset(prose) == prose


def test_every_formula_of_the_course_becomes_an_equation_in_word():
    lectures = list(choosing.by_lecture())
    questions = choosing.all_of(*choosing.offered(lectures, [], [], ["choice"]))
    steps = [step for one in questions for step in (one.question, one.solution)]
    pandoc("-o", "all.docx", text="\n\n".join(map(markdown, steps)))


def test_text_stays_text_in_markdown():
    texts = [
        *("1. a", "(a) b", "iv) c", "- d", "+ e", ": f", "% g", "# h", "> i", "---", "| j |"),
        *("<b>*k*</b> _l_ `m` [n](o) ![p](q)", r'\input{r} @s ~t~ ^u^ &amp; "v" w--x, $5 or $6'),
    ]
    blocks = json.loads(pandoc("-t", "json", text=markdown("\n\n".join(texts))))["blocks"]
    assert {block["t"] for block in blocks} == {"Para"}
    assert ["".join(word.get("c", " ") for word in block["c"]) for block in blocks] == texts
