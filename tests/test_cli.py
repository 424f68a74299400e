import json
import os
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import urllib.error
import urllib.request
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path

import nbformat
import psutil
import pypdf
import pytest
from running import COMMAND, eventually, fetch, run, serving, write_notebook

from genmodels import course
from genmodels.cli.arguments import main
from genmodels.slides import browser

pytestmark = pytest.mark.slow


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    """Runs a command in this Python, which saves seconds, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def said(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return said


def test_slides_alone_lists_the_lectures(said):
    assert " 4  Linear discriminant analysis" in said("slides")


def test_short_messages(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GENMODELS_BROWSER", "no-such-browser")
    (tmp_path / "broken.ipynb").write_text("{")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for arguments, expected in (
            (["slides", 99], "no lecture or file '99'"),
            (["slides", "broken.ipynb"], "is not a notebook"),
            (["slides", 4, "--port", busy.getsockname()[1]], "is in use"),
            (["handout", 4], "set GENMODELS_BROWSER"),
            (["copy", "broken.ipynb"], "is a file"),
            (["copy", "unit", "--lectures", "4,99"], "no lecture 99"),
            (["copy", "unit", "--lectures", "4,4"], "listed twice"),
            (["update", "."], "holds no copy of a lecture"),
            (["progress", "."], "holds no notebook with exercises"),
            (["handout", 4, "-o", "nowhere/4.pdf"], "There is no folder nowhere"),
        ):
            assert main([*map(str, arguments)]) == 1
            assert expected in capsys.readouterr().err


def test_copy_leaves_changed_files_alone(tmp_path, said):
    said("copy", "genmodels-course")
    mine, lost = (tmp_path / "genmodels-course" / path.name for path in course.lectures()[1:3])
    mine.write_bytes(edited := mine.read_bytes().replace(b"A positive test", b"My notes"))
    lost.unlink()
    report = said("copy", "genmodels-course")
    assert mine.read_bytes() == edited and lost.exists()
    assert re.findall(r"Left alone.*: (.*)", report) == [mine.name]
    assert course.find("1") == mine.resolve()


@pytest.mark.parametrize("arguments", [["slides", "1"], ["lab"]], ids=lambda a: a[0])
def test_servers_are_private_and_end_with_their_kernels(arguments, tmp_path):
    with serving(*arguments, cwd=tmp_path) as (process, address):
        base, token = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/.*\?token=(\w+)", address).groups()
        assert fetch(address).status == 200
        assert "/login" in fetch(address.split("?")[0]).url
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{base}/api/kernels")
        assert json.load(fetch(f"{base}/api/kernels?token={token}", data=b"{}"))["id"]
        family = psutil.Process(process.pid).children(recursive=True)
        sockets = []
        for child in family:
            with suppress(psutil.NoSuchProcess):  # JupyterLab runs short-lived helpers
                sockets += [c for c in child.net_connections() if c.status == "LISTEN"]
        assert len(family) >= 2 and {c.laddr.ip for c in sockets} == {"127.0.0.1"}
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
        assert psutil.wait_procs(family, timeout=30)[1] == []


@pytest.mark.exhaustive
def test_a_failing_cell_stops_the_handout(chromium, tmp_path):
    write_notebook(tmp_path / "my talk.ipynb", "# Talk", "1 / 0")
    result = run("handout", "my talk.ipynb", cwd=tmp_path)
    assert result.returncode == 1 and "Cell 2 failed with ZeroDivisionError" in result.stderr
    assert not list(tmp_path.glob("*.pdf"))


@pytest.mark.exhaustive
def test_a_handout_prints_every_question_legibly_and_shrinks_a_long_slide(chromium, tmp_path):
    lines = [f"Line {i}" for i in range(25)]
    questions = [f"Question number {n}? " + "More words. " * 8 for n in range(4)]
    figure = f"""from genmodels.explorers import lda_boundary, step
lda_boundary().guide(*(step(words, "An answer. " * 12, prior=0.95) for words in {questions}))"""
    talk = "\n\n".join(["# Talk", *lines])
    show_of_hands = 'from genmodels.exercises import ask\nask("prior-effect")'
    write_notebook(tmp_path / "talk.ipynb", talk, "## Figure", figure, "## Hands", show_of_hands)
    notebook = nbformat.read(tmp_path / "talk.ipynb", 4)
    notebook.cells[2].metadata.tags = ["hide-input"]
    nbformat.write(notebook, tmp_path / "talk.ipynb")
    result = run("handout", "talk.ipynb", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    long, opening, answers, hands = pypdf.PdfReader(tmp_path / "talk.pdf").pages
    assert all(line in long.extract_text() for line in lines)
    for page in (opening, answers):
        text, sizes = text_and_sizes([page])
        assert all(f"number {n}?" in text for n in range(4)) and min(sizes) >= 10
    assert "Only w" in hands.extract_text() and "Bending" not in hands.extract_text()


def text_and_sizes(pages):
    """Each letter's size, in points."""
    sizes = []

    def measure(text, matrix, text_matrix, font, size):
        sizes.extend(abs(size * matrix[0] * text_matrix[0]) for _ in text.strip())

    return "".join(page.extract_text(visitor_text=measure) for page in pages), sizes


@pytest.mark.exhaustive
def test_the_formula_sheet_prints_on_a4_from_anywhere(chromium, tmp_path):
    run("handout", "notation", "-o", "out/", cwd=tmp_path)
    pages = pypdf.PdfReader(tmp_path / "out/notation.pdf").pages
    text, sizes = text_and_sizes(pages)
    assert "Notation and formulas" in text and "EM" in text and len(pages) <= 2
    assert [*map(float, pages[0].mediabox[2:])] == pytest.approx([595, 842], abs=1)
    assert sorted(sizes)[len(sizes) // 2] >= 9  # points
    fonts = [font.get_object() for font in pages[0]["/Resources"]["/Font"].values()]
    assert any(font["/Subtype"] == "/Type3" for font in fonts)  # MathJax's, and not a stand-in


def test_the_installed_command_keeps_the_users_import_path(tmp_path):
    (script,) = entry_points(group="console_scripts", name="genmodels")
    code = f"import os, sys, {script.module}; print(os.getcwd() in sys.path)"
    python = [sys.executable, "-P"]
    result = run("-c", code, cwd=tmp_path, command=python, PYTHONPATH=str(tmp_path))
    assert result.stdout == "True\n"


def test_help_imports_nothing_of_jupyter(tmp_path):
    (tmp_path / "nbformat.py").write_text("raise SystemExit('imported')")
    env, command = {"PYTHONPATH": str(tmp_path)}, [Path(sys.executable).with_name("genmodels")]
    assert "imported" in run("progress", cwd=None, command=command, **env).stderr
    assert "usage" in run("-h", cwd=None, command=command, **env).stdout


def test_a_command_does_not_wait_for_a_slow_package_that_it_never_uses(tmp_path):
    (tmp_path / "rfc3987_syntax.py").write_text("raise SystemExit('imported')")
    command = [Path(sys.executable).with_name("genmodels")]
    result = run("progress", ".", cwd=tmp_path, command=command, PYTHONPATH=str(tmp_path))
    assert "holds no notebook" in result.stderr


def test_the_browser_is_given_a_private_file_and_no_token(tmp_path):
    spy, seen = tmp_path / "browser", tmp_path / "seen"
    spy.write_text(f'#!/bin/sh\necho "$@" > {seen}.part; mv {seen}.part {seen}')
    spy.chmod(0o700)
    write_notebook(tmp_path / "week 1.ipynb", "# Talk")
    with serving("slides", "week 1.ipynb", cwd=tmp_path, BROWSER=str(spy)) as (process, address):
        assert "slides/week%201.ipynb" in address
        eventually(seen.exists)
        page, token = Path(seen.read_text().strip().removeprefix("file://")), address[-48:]
        assert address in page.read_text() and page.parent.stat().st_mode & 0o077 == 0
        family = psutil.Process(process.pid).children(recursive=True)
        assert token not in seen.read_text() + str([child.cmdline() for child in family])
    assert not page.exists()


@pytest.mark.parametrize(
    "encoding", ["cp1252", pytest.param("cp437", marks=pytest.mark.exhaustive)]
)
def test_redirected_output_survives_any_name(encoding, tmp_path):
    copy = ["copy", "Łukasz…", "--lectures", "1"]
    for arguments in (copy, ["update", "Łukasz…"], ["progress", "Łukasz…"], ["-h"]):
        result = subprocess.run(
            [*COMMAND, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": encoding},
            capture_output=True,
        )
        assert (result.returncode, result.stderr) == (0, b"") and result.stdout


@pytest.mark.parametrize(
    "program",
    [
        "bin/microsoft-edge",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "x86/Microsoft/Edge/Application/msedge.exe",
    ],
)
def test_browsers_are_found(program, tmp_path, monkeypatch):
    (tmp_path / program).parent.mkdir(parents=True)
    (tmp_path / program).touch(0o700)
    monkeypatch.delenv("GENMODELS_BROWSER", raising=False)
    for name, place in {"PATH": "bin", "HOME": "", "ProgramFiles(x86)": "x86"}.items():
        monkeypatch.setenv(name, str(tmp_path / place))
    monkeypatch.setattr(browser, "BROWSERS", [b for b in browser.BROWSERS if b[0] != "/"])
    assert Path(browser.find_browser()) == tmp_path / program


def test_lab_leaves_a_cut_down_folder_as_it_is(tmp_path, said):
    said("copy", ".", "--lectures", "4,5")
    (tmp_path / "random.py").write_text("raise SystemExit('not the standard library')")
    (tmp_path / "04-lda.ipynb").rename(tmp_path / "week 1.ipynb")
    write_notebook(tmp_path / "20-mine.ipynb", "# My own lecture")
    before = sorted(tmp_path.iterdir())
    with serving("lab", ".", cwd=tmp_path) as (_, address):
        assert "lab/tree/index.ipynb" in address and fetch(address).status == 200
    assert sorted(tmp_path.iterdir()) == before
    listed = said("slides")
    assert "week 1  Linear" in listed and "20  My own" in listed and "Bayes" not in listed
    assert course.find("4").name == "week 1.ipynb"


@pytest.mark.exhaustive
def test_everything_works_from_a_wheel(chromium, npm, tmp_path):
    """The wheel goes into a new environment, which borrows only this one's dependencies."""

    def call(*arguments):
        return subprocess.check_output([*map(str, arguments)], cwd=tmp_path, text=True)

    call(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, Path(__file__).parents[1])
    call(sys.executable, "-m", "venv", tmp_path / "env")
    python, command = tmp_path / "env/bin/python", [tmp_path / "env/bin/genmodels"]
    call(python, "-m", "pip", "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    packages = next(tmp_path.glob("env/lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (tmp_path / "env/share").symlink_to(Path(sys.prefix, "share"))
    assert str(packages) in call(
        python, "-c", "from genmodels import course; print(course.folder())"
    )
    assert (tmp_path / "env/etc/jupyter/jupyter_server_config.d/genmodels.json").exists()

    with serving("lab", "mine", cwd=tmp_path, command=command) as (_, address):
        assert fetch(address).status == 200
    assert len(list(tmp_path.glob("mine/*.ipynb"))) == len(course.lectures()) + 4

    (tmp_path / "04-lda.pdf").write_text("my annotated copy")
    result = run("handout", 4, cwd=tmp_path, command=command)
    assert "Wrote 04-lda-2.pdf" in result.stdout, result.stderr
    assert (tmp_path / "04-lda.pdf").read_text() == "my annotated copy"
    pages = pypdf.PdfReader(tmp_path / "04-lda-2.pdf").pages
    has_picture = []
    for cell in nbformat.read(course.find("4"), 4).cells:
        if (kind := cell.metadata.slideshow.slide_type) == "slide":
            has_picture.append(False)
        if kind not in ("skip", "notes") and "image/png" in str(cell.get("outputs")):
            has_picture[-1] = True
    assert [bool(page.images) for page in pages] == has_picture and any(has_picture)
    assert not re.search(r"\$|\\Sigma", "".join(page.extract_text() for page in pages))

    run("copy", "unit", "--lectures", 4, cwd=tmp_path, command=command)
    result = run("site", "www", "--from", "unit", cwd=tmp_path, command=command)
    assert "lda-threshold" in (tmp_path / "www/04-lda.html").read_text("utf-8"), result.stderr
    assert list(tmp_path.glob("www/live/python-*/numpy*.whl"))
