"""`genmodels quiz`, read back as Moodle and Canvas would."""

import base64
import re
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from genmodels.cli.arguments import main
from genmodels.exams import choosing
from genmodels.exams.canvas import qti
from genmodels.exams.moodle import moodle
from genmodels.exams.quiz import pooled
from genmodels.exercises.engine import marked
from genmodels.exercises.parts import number
from genmodels.exercises.variants import Problem

AWKWARD = Problem(
    "odd", 0, "", (number("Is <b> *dear* at $5?\n\n1. Find $a_1 < b_2$.", 0.0123, "So.", {}),)
)


def part_named(title):
    name, letter, seed = re.fullmatch(r"(\S+)(?: \((\w)\))? (\d+)", title).groups()
    return choosing.question(name, int(seed)).lettered()[letter or "a"]


def test_moodle_marks_as_we_do():
    for name in ("a.xml", "b.xml"):
        assert main(["quiz", name, "--lectures=2,4", "--variants=3", "--seed=3"]) == 0
    assert Path("a.xml").read_bytes() == Path("b.xml").read_bytes()
    root = ElementTree.parse("a.xml").getroot()
    assert {question.get("type") for question in root} == {"category", "numerical", "multichoice"}
    for question in root.findall("question[@type='multichoice']"):
        part, answers = part_named(question.findtext("name/text")), question.findall("answer")
        assert [a.get("fraction") == "100" for a in answers] == [
            letter == part.answer for letter in part.options
        ]
    for question in root.findall("question[@type='numerical']"):
        part = part_named(question.findtext("name/text"))
        assert "$" not in question.findtext("questiontext/text")
        assert question.findtext("defaultgrade") == str(part.marks)
        right = part.answer
        for typed in [right, float(f"{right:.3g}"), 1.01 * right, *part.mistakes.values()]:
            matches = (
                a
                for a in question.iter("answer")
                if abs(float(a.findtext("text")) - typed) <= float(a.findtext("tolerance")) + 1e-12
            )
            theirs, result = next(matches, None), marked(part.exercise, typed)
            assert result.passed == (theirs is not None and theirs.get("fraction") == "100")
            words = re.match(r"[\w ]*", result.mistake)[0].strip()
            assert not result.mistake or theirs.findtext("feedback/text").startswith(words)


def test_a_part_stands_alone_with_its_figure_and_the_rest_is_named(capsys):
    assert main(["quiz", "q.xml", "--from=mine.py", "--variants=2", "--seed=1"]) == 0
    left_out = re.findall(r"Left out: (.*) is", capsys.readouterr().out)
    assert left_out == ["my-line (d)", "my-line (e)", "my-square"]
    questions = {q.findtext("name/text"): q for q in ElementTree.parse("q.xml").getroot()}
    for one in choosing.variants("my-line", 2, 1):
        text = questions[f"my-line (b) {one.seed}"].findtext("questiontext/text")
        assert one.setting[:20] in text and rf"(a) Find \(w\). Answer: {one.answer[0]}." in text
        assert str(one.answer[1]) not in text and "<img" not in text  # the axes are for a sketch
    for one in choosing.variants("my-graph", 2, 1):
        asked = questions[f"my-graph {one.seed}"].find("questiontext")
        file = asked.find("file")
        assert f'"@@PLUGINFILE@@/{file.get("name")}"' in asked.findtext("text")
        assert base64.b64decode(file.text).startswith(b"\x89PNG")


def test_text_stays_text_in_moodle():
    root = ElementTree.fromstring(moodle(pooled([[AWKWARD]]), "A/B"))
    assert root.findtext("question/category/text") == "$course$/top/A//B/odd"
    expected = r"Is &lt;b&gt; *dear* at $5?<br><br>1. Find \(a_1 &lt; b_2\)."
    assert root.findtext("question/questiontext/text").startswith(expected)


def assessment(path):
    with zipfile.ZipFile(path) as archive:
        (name,) = (n for n in archive.namelist() if re.fullmatch(r"(\w+)/\1\.xml", n))
        return ElementTree.fromstring(archive.read(name))


def test_qti_has_a_named_group_for_each_part_and_leaves_home_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    lectures = ",".join(map(str, choosing.by_lecture()))
    command = ["quiz", "q.zip", f"--lectures={lectures}", "--from=mine.py", "--variants=2"]
    assert main([*command, "--seed=1"]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.py", "q.zip"]
    groups = {g.get("title"): g for g in assessment("q.zip").findall(".//{*}section/{*}section")}
    sizes = {name: len(group.findall("{*}item")) for name, group in groups.items()}
    assert sizes["prior-effect"] == 1 and sizes["intercept"] == sizes["my-line (b)"] == 2
    assert len(groups) >= 90
    for name, group in groups.items():
        assert group.findtext(".//{*}selection_number") == "1"
        for item in group.findall("{*}item"):
            part = part_named(item.get("title"))
            assert item.get("title").startswith(name)
            assert group.findtext(".//{*}points_per_item") == str(part.marks)
            if part.options:
                idents = [label.get("ident") for label in item.findall(".//{*}response_label")]
                right = item.findtext(".//{*}setvar/..//{*}varequal")
                assert dict(zip(idents, part.options, strict=True))[right] == part.answer
                continue
            low, high = (float(item.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte"))
            margin = 0 if isinstance(part.answer, int) else 0.004999 * abs(part.answer)
            assert low <= part.answer - margin and part.answer + margin <= high
            assert high - low <= 0.01 * abs(part.answer) + 0.0002
    html = groups["my-graph"].findtext(".//{*}mattext")
    with zipfile.ZipFile("q.zip") as archive:
        assert archive.read(re.search(r'FILEBASE%24/(.*?)"', html)[1]).startswith(b"\x89PNG")
        (about,) = (archive.read(name) for name in archive.namelist() if name.endswith("meta.xml"))
    total = sum(int(group.findtext(".//{*}points_per_item")) for group in groups.values())
    assert float(ElementTree.fromstring(about).findtext("{*}points_possible")) == total


def test_qti_keeps_text_and_names_what_it_cannot_hold(monkeypatch, capsys):
    small = [Problem("tiny", i, "", (number(f"q{i}", 5e-5 * i, "s", {}),)) for i in (0, 1)]
    Path("q.zip").write_bytes(qti(pooled([[AWKWARD], small]), "Quiz"))
    assert re.search(r"tiny 1 has the answer 5e-05.*\.xml", capsys.readouterr().out)
    root = assessment("q.zip")
    assert [item.get("title") for item in root.findall(".//{*}item")] == ["odd 0", "tiny 0"]
    html = root.findtext(".//{*}mattext")
    page = ElementTree.fromstring("<div>" + html.replace('" >', '"/>') + "</div>")
    assert [p.text for p in page][:2] == ["Is <b> *dear* at $5?", "1. Find "]
    assert page.find(".//img").get("data-equation-content") == "a_1 < b_2"
    monkeypatch.setitem(sys.modules, "text2qti.config", None)
    with pytest.raises(ValueError, match=r"\.\[quiz\]"):
        qti({}, "Quiz")
