"""Copying a unit, updating a copy, and reading progress from it."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from running import executed

from genmodels import course, exercises
from genmodels.cli.arguments import main
from genmodels.course import files, finding, progress, unit
from genmodels.course.calls import exercises_in
from genmodels.course.edition import stamp
from genmodels.course.merge import merge
from genmodels.course.update import update

LDA = "04-lda.ipynb"
RELEASED = Path(__file__).parents[1] / "released"


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def rewrite(path, old, new):
    def change(notebook):
        cell = cell_with(notebook, old)
        cell.source = cell.source.replace(old, new)

    edit(path, change)


def sources(path):
    return [cell.source for cell in files.read(path).cells]


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def dead_links(folder):
    text = "\n".join(source for path in folder.glob("*.ipynb") for source in sources(path))
    links = re.findall(r"\]\(([^):]+\.ipynb)", text)
    assert links
    return [link for link in links if not (folder / link.replace("%20", " ")).exists()]


@pytest.fixture
def correct(tmp_path, monkeypatch):
    """Publishes a correction to the installed lectures."""
    installed = shutil.copytree(course.folder(), tmp_path / "installed")
    monkeypatch.setattr(finding, "folder", lambda: installed)

    def publish(old, new, name=LDA):
        rewrite(installed / name, old, new)
        edit(installed / name, lambda notebook: stamp(notebook, name))

    return publish


@pytest.fixture
def mine(tmp_path):
    """What `course.copy` writes, as the first test shows, in much less time."""
    (tmp_path / "mine").mkdir()
    for path in course.folder().glob("*.ipynb"):
        shutil.copy(path, tmp_path / "mine")
    return tmp_path / "mine"


def do_some_work(path):
    def work(notebook):
        answer = cell_with(notebook, 'check("lda-threshold"')
        answer.source = 'check("lda-threshold", 3.1)'
        answer.outputs = [new_output("execute_result", {"text/plain": "✓ Correct. Yes."})]
        notebook.cells.insert(notebook.cells.index(answer) + 1, new_markdown_cell("Łukasz's note"))
        notebook.cells.insert(
            0, new_code_cell("first = 1", outputs=[new_output("stream", text="1")])
        )

    edit(path, work)


def assert_work_is_kept(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    at = sources(path).index('check("lda-threshold", 3.1)')
    assert sources(path)[at + 1] == "Łukasz's note"
    assert (notebook.cells[0].source, notebook.cells[0].outputs[0].text) == ("first = 1", "1")
    assert 'check("lda-threshold", ...)' not in sources(path)
    assert progress.verdicts(notebook)["lda-threshold"]


def test_a_whole_copy_is_the_course(tmp_path):
    course.copy(tmp_path)
    assert snapshot(tmp_path) == snapshot(course.folder())


def test_each_reading_is_the_callers_own_and_follows_the_file(mine):
    files.read(mine / LDA).cells[0].metadata.clear()
    assert files.read(mine / LDA) == nbformat.read(mine / LDA, 4)
    rewrite(mine / LDA, "with a pencil", "with a crayon")
    assert files.read(mine / LDA) == nbformat.read(mine / LDA, 4)


def test_a_unit_keeps_its_numbers_and_order_and_has_no_dead_link(tmp_path):
    course.copy(tmp_path, [6, 1, 4, 5])
    assert sorted(name[:2] for name in snapshot(tmp_path)) == [
        "01",
        "04",
        "05",
        "06",
        "gl",
        "in",
        "no",
        "sc",
    ]
    table = unit.contents_table(nbformat.read(tmp_path / "index.ipynb", 4))
    assert re.findall(r"\]\((\d\d)-", table.source) == ["06", "01", "04", "05"]
    assert "Next: [4. Linear" in sources(tmp_path / "01-bayes-rule.ipynb")[-1]
    assert "Next:" not in sources(tmp_path / "05-qda.ipynb")[-1]
    assert dead_links(tmp_path) == []


def test_missing_prerequisites_are_named():
    assert unit.unmet_prerequisites([1, 4, 5, 6]) == [
        "Lecture 4 builds on what is left out: 2. Sigmoid and softmax; 3. Gaussians."
    ]
    assert "comes later: 1." in unit.unmet_prerequisites([2, 1])[0]
    assert unit.unmet_prerequisites([1, 2, 3, 4]) == []


def test_update_brings_the_correction_and_keeps_the_work(mine, correct):
    do_some_work(mine / LDA)
    before = snapshot(mine)
    correct("worked with a pencil", "worked by hand")
    correct("In one dimension", "On a line")
    assert f"Updated {LDA}" in [*update(mine)]
    text = "\n".join(sources(mine / LDA))
    assert "worked by hand" in text and "On a line" in text and "worked with a pencil" not in text
    assert_work_is_kept(mine / LDA)
    (backup,) = mine.glob("backup/*")
    assert snapshot(backup) == {LDA: before[LDA]}
    after = snapshot(mine)
    assert [*update(mine)] == ["No file was replaced: the rest is up to date."]
    assert snapshot(mine) == after


def test_update_reports_what_it_could_not_carry(mine, correct):
    rewrite(mine / LDA, "worked with a pencil", "worked with my pen")
    rewrite(mine / LDA, "    return ...", "    return mine")
    correct("worked with a pencil", "worked by hand")
    correct("cov, prior1):", "cov, prior):")
    report, text = "\n".join(update(mine)), "\n".join(sources(mine / LDA))
    assert "Could not carry your edit" in report and "lda-weights: your answer is kept" in report
    assert all(kept in text for kept in ("my pen", "by hand", "return mine", "cov, prior):"))


def test_update_keeps_a_unit_a_unit_under_its_own_names(tmp_path, correct):
    course.copy(folder := tmp_path / "unit", [5, 4])
    (folder / LDA).rename(folder / "week 2.ipynb")
    (folder / "broken.ipynb").write_text("{")
    correct("worked with a pencil", "worked by hand")
    names = set(snapshot(folder))
    assert any(line.startswith("Left alone: broken.ipynb") for line in [*update(folder)])
    assert set(snapshot(folder)) == names
    (folder / "broken.ipynb").unlink()
    assert "by hand" in "".join(sources(folder / "week 2.ipynb")) and dead_links(folder) == []


def test_a_released_folder_is_brought_up_to_date(released_course, correct):
    do_some_work(released_course / LDA)
    correct("worked with a pencil", "worked by hand")
    assert "Could not" not in "".join(update(released_course))
    assert_work_is_kept(released_course / LDA)
    assert set(snapshot(released_course)) == set(snapshot(course.folder()))
    for name in set(snapshot(released_course)) - {LDA}:
        assert sources(released_course / name) == sources(course.folder() / name)


def test_every_released_answer_is_carried(release, released_course):
    def answer(notebook):
        for cell in filter(exercises_in, notebook.cells):
            cell.source = f"# my answer\n{cell.source}"

    for path in released_course.glob("*.ipynb"):
        edit(path, answer)
    assert "Could not" not in "".join(update(released_course))
    cells = [c for path in released_course.glob("*.ipynb") for c in files.read(path).cells]
    carried = sum(c.cell_type == "code" and "# my answer" in c.source for c in cells)
    assert carried == {"d65616c": 53, "c1109bd": 68, "0bf6608": 99}[release.name]


@pytest.mark.slow
@pytest.mark.parametrize("release", [RELEASED / "0bf6608"], ids=lambda path: path.name)
def test_an_updated_folder_runs_with_its_answers(released_course, correct):
    def answers(notebook):
        cells = (c for c in notebook.cells if exercises_in(c, ["check", "solution"]))
        return sorted(c.source for c in cells if c.source not in stubs)

    stubs = sources(course.folder() / LDA)
    before = files.read(released_course / LDA)
    assert len(answers(before)) >= 4
    correct("worked with a pencil", "worked by hand")
    assert main(["update", str(released_course)]) == 0
    after = files.read(released_course / LDA)
    assert cell_with(after, "worked by hand")
    for name in set(snapshot(released_course)) - {LDA}:  # which `make test` runs as they are
        assert sources(released_course / name) == sources(course.folder() / name)
    for notebook in (after, executed(files.read(released_course / LDA), cwd=released_course)):
        assert answers(notebook) == answers(before)
        solved = [name for name, passed in progress.verdicts(notebook).items() if passed]
        assert solved == ["lda-threshold", "lda-weights"]
        assert progress.solutions_opened(notebook) == {"lda-weights"}


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_update_loses_nothing(mine, correct, monkeypatch, writes):
    do_some_work(mine / LDA)
    correct("worked with a pencil", "worked by hand")
    correct("# 5. Quadratic", "# 5. The quadratic", "05-qda.ipynb")
    allowed = iter(range(writes))

    def fail_in_the_end(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files.os, "fsync", fail_in_the_end)
        [*update(mine)]
    assert_work_is_kept(mine / LDA)
    [*update(mine)]
    assert_work_is_kept(mine / LDA)
    assert "The quadratic" in sources(mine / "05-qda.ipynb")[0] and not [*mine.rglob("*.part")]


def test_a_later_format_is_left_alone(mine, correct):
    edit(mine / LDA, lambda notebook: notebook.metadata.genmodels.update(format=99))
    correct("worked with a pencil", "worked by hand")
    before = snapshot(mine)[LDA]
    assert "later genmodels" in "".join(update(mine)) and snapshot(mine)[LDA] == before


def test_progress_reads_saved_outputs_and_runs_nothing(mine):
    do_some_work(mine / LDA)
    edit(mine / LDA, lambda notebook: notebook.cells.append(new_code_cell("raise SystemExit")))
    before, lines = snapshot(mine), [*progress.report(mine)]
    at = next(i for i, line in enumerate(lines) if line.startswith(f"{LDA}: 1 of"))
    assert lines[at + 1].split() == ["solved:", "lda-threshold"]
    assert "unsolved:" in lines[at + 2] and "lda-weights" in lines[at + 2]
    assert lines[-1].startswith(f"In all, 1 of {len(exercises.names())}")
    assert snapshot(mine) == before and len([*mine.iterdir()]) == len(before)


@pytest.mark.parametrize("dropped", ["metadata", "metadata and ids"])
def test_update_without_the_record_duplicates_nothing(released_course, dropped, correct):
    def strip(notebook):
        notebook.metadata.pop("genmodels", None)
        if "ids" in dropped:
            notebook.nbformat_minor = 4
            for cell in notebook.cells:
                del cell["id"]

    do_some_work(released_course / LDA)
    shutil.copy(released_course / LDA, intact := released_course / "intact.ipynb")
    edit(released_course / LDA, strip)
    correct("worked with a pencil", "worked by hand")
    [*update(released_course)]
    assert sources(released_course / LDA) == sources(intact)
    assert_work_is_kept(released_course / LDA)


def test_an_unknown_edition_without_its_record_is_corrected(tmp_path, correct):
    correct("worked with a pencil", "worked with a pen")
    course.copy(tmp_path / "unit", [4, 6])
    edit(tmp_path / "unit" / LDA, lambda notebook: notebook.metadata.pop("genmodels"))
    correct("worked with a pen", "worked by hand")
    [*update(tmp_path / "unit")]
    course.copy(tmp_path / "fresh", [4, 6])
    assert sources(tmp_path / "unit" / LDA) == sources(tmp_path / "fresh" / LDA)


FIRST_TRY = 'def lda_weights(a, b, c, p):\n    return 0\ncheck("lda-weights", lda_weights)'
DEFINITION, CHECK = (
    "def lda_weights(a, b, c, p):\n    return w",
    'check("lda-weights", lda_weights)',
)


@pytest.mark.parametrize("keeps_id", [0, 1, None])
@pytest.mark.parametrize("pieces", [[FIRST_TRY, f"{DEFINITION}\n{CHECK}"], [DEFINITION, CHECK]])
def test_an_answer_in_pieces_stays_code_when_its_stub_changes(mine, correct, pieces, keeps_id):
    def answer(notebook):
        at = notebook.cells.index(stub := cell_with(notebook, CHECK))
        notebook.cells[at : at + 1] = map(new_code_cell, pieces)
        if keeps_id is not None:
            notebook.cells[at + keeps_id].id = stub.id

    edit(mine / LDA, answer)
    correct("cov, prior1):", "cov, prior):")
    report = "\n".join(update(mine))
    code = [cell.source for cell in files.read(mine / LDA).cells if cell.cell_type == "code"]
    assert [source for source in code if "def lda_w" in source or CHECK in source] == pieces
    assert "lda-weights: your answer is kept" in report and "Could not" not in report


def test_moved_cells_stay_moved(mine, correct):
    def move(notebook):
        for words in ("worked with a pencil", "## Summary"):
            notebook.cells.remove(cell := cell_with(notebook, words))
            notebook.cells.insert(1, cell)

    edit(mine / LDA, move)
    expected = [
        text.replace("with a pencil", "by hand", "worked with" in text)
        for text in sources(mine / LDA)
    ]
    correct("worked with a pencil", "worked by hand")
    assert "You had moved some cells" in "".join(update(mine))
    assert sources(mine / LDA) == expected


@pytest.mark.parametrize("name", [LDA, "week 4.ipynb", "index.ipynb"])
def test_an_unreadable_file_keeps_no_new_lecture_away(mine, correct, name):
    if not (mine / name).exists():
        (mine / LDA).rename(mine / name)
    content, new = (mine / name).read_bytes(), finding.folder() / "99-new.ipynb"
    shutil.copy(finding.folder() / "05-qda.ipynb", new)
    correct("(notation.ipynb)", "(notation.ipynb) and [99](99-new.ipynb)", "index.ipynb")
    (mine / name).write_text("{")
    assert f"Left alone: {name}" in "".join(update(mine))
    assert (mine / new.name).exists() or name == "index.ipynb"
    (mine / name).write_bytes(content)
    [*update(mine)]
    assert (mine / new.name).exists() and dead_links(mine) == []
    assert files.read(mine / "index.ipynb").metadata.genmodels.whole


def test_copy_adds_to_a_unit(tmp_path, capsys):
    course.copy(grown := tmp_path / "grown", [1, 4])
    do_some_work(grown / LDA)
    work = snapshot(grown)[LDA]
    assert main(["copy", str(grown), "--lectures", "2,3"]) == 0
    assert "left out" not in capsys.readouterr().out
    course.copy(tmp_path / "at once", [1, 2, 3, 4])
    assert snapshot(grown) == snapshot(tmp_path / "at once") | {LDA: work}
    rewrite(grown / "index.ipynb", "Generative classifiers", "My unit")
    contents = snapshot(grown)["index.ipynb"]
    assert (
        "index.ipynb" in course.copy(grown, [5])[1] and snapshot(grown)["index.ipynb"] == contents
    )


@pytest.mark.parametrize("spare", ["04-lda-Copy1", "04-lda (1)", "04-a", "Copy of 04-lda"])
def test_a_number_finds_the_lecture_and_not_its_spare(mine, monkeypatch, spare):
    shutil.copy(mine / LDA, mine / f"{spare}.ipynb")
    monkeypatch.chdir(mine)
    assert course.find("4").name == course.find("lda").name == LDA
    assert course.find(f"{spare}.ipynb").stem == spare


def test_a_save_during_an_update_is_not_overwritten(mine, correct, monkeypatch):
    correct("worked with a pencil", "worked by hand")

    def slow_merge(*arguments):
        do_some_work(mine / LDA)
        return merge(*arguments)

    monkeypatch.setattr("genmodels.course.update.merge", slow_merge)
    assert "saved just now" in "".join(update(mine))
    assert_work_is_kept(mine / LDA)


def test_an_update_refreshes_untouched_outputs_and_keeps_permissions(mine, correct):
    edit(mine / LDA, lambda notebook: cell_with(notebook, "LDA().fit").outputs.clear())
    (mine / LDA).chmod(0o600)
    correct("worked with a pencil", "worked by hand")
    [*update(mine)]
    assert cell_with(files.read(mine / LDA), "LDA().fit").outputs
    assert (mine / LDA).stat().st_mode & 0o777 == 0o600


def test_zero_is_a_lectures_number(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert {course.find(name).stem for name in ("0", "00", "what-you-need")} == {"00-what-you-need"}
    assert course.listing().startswith("   0  What you need")
    assert main(["copy", "unit", "--lectures", "0-1"]) == 0
    assert unit.lectures_in(tmp_path / "unit") == ["00-what-you-need.ipynb", "01-bayes-rule.ipynb"]
    assert "builds on" not in capsys.readouterr().out and dead_links(tmp_path / "unit") == []


def test_a_released_copy_gains_every_new_page_once(released_course):
    list(update(released_course))
    assert snapshot(released_course).keys() >= snapshot(course.folder()).keys()
    (released_course / "glossary.ipynb").unlink()
    list(update(released_course))
    assert not (released_course / "glossary.ipynb").exists()
