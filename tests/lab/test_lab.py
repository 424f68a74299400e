import base64
import re
from xml.etree import ElementTree

import clinic
import numpy as np
import openpyxl
import pandas as pd
import pytest
from lab_ui import FIGURES, TABLES, all_pages, errors, lab_on, notes, page, question, upload, words
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from genmodels import LDA, QDA, GaussianNB, GenerativeClassifier, datasets, explorers, families
from genmodels.figures.painter import paint
from genmodels.lab import rendering, usable_rows
from genmodels.lab.comparison import Ranking, Score
from genmodels.validation import cross_predict


def test_the_lab_starts_on_the_penguins():
    lab = explorers.data_lab()
    assert (lab.controls["label"].value, lab.data.X.shape) == ("species", (342, 4))
    assert "Rows used: 344 of 344" in words(all_pages(lab)[2])
    lab.controls["complete"].value = True
    lab.controls["features"].value = lab.data.feature_names
    assert "Left out 2 rows" in lab.notes.value
    assert "LDA|5|1.5% (0.6% to 3.4%)" in words(page(lab, "Models"))
    lab.controls["features"].value = ["year"]
    assert "at least two features" in all_pages(lab)[3]


def test_a_clinics_table_goes_from_upload_to_a_report():
    lab = explorers.data_lab()
    upload(lab, "clinic.csv", clinic.table().to_csv(index=False).encode())
    assert lab.controls["label"].value == "Outcome"
    assert lab.controls["features"].value == ("Age", "Glucose", "Weight", "Smoker", "Ward")
    shown = errors(lab)
    assert len(shown) == 6 and 20 < min(shown.values())[0] < 35
    report = lab.report()
    for part in ("File: clinic.csv", "Label: Outcome", "Rows used: 300 of 300", "5 folds"):
        assert part in words(report)
    assert not re.search(r"<script|<link|(src|href)=\"(?!data:)", report)
    lab.controls["features"].value = ("Patient ID", *lab.controls["features"].value)
    assert min(errors(lab).values())[0] < 5
    assert "looks like an identifier. If the file is sorted" in words(lab.report())


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"complete": True, "folds": 3, "shrinkage": 0.3},
        {"groups": "Ward", "folds": 2, "categories": ("Ward", "Smoker")},
    ],
)
def test_the_python_gives_the_same_numbers(settings, tmp_path, capsys):
    own = {
        "kernels": GenerativeClassifier(families.KernelDensity(bandwidth=5)),
        "a family's class": GenerativeClassifier(families.Gaussian),
        "pipeline": make_pipeline(StandardScaler(), LDA(priors=np.array([0.3, 0.7]))),
    }
    lab = lab_on(clinic.table(), tmp_path, models=own)
    for name, value in settings.items():
        lab.controls[name].value = value
    lab.controls["code"].value = True
    exec(ElementTree.fromstring(lab.code.value).text, {})
    printed = re.findall(rf"(?m)^(.+): {FIGURES}, p = (.+)", capsys.readouterr().out)
    assert len(printed) == 9
    for (_, *figures, p), (*shown, shown_p) in zip(printed, errors(lab).values(), strict=True):
        assert list(map(float, figures)) == shown
        assert shown_p == p or shown_p == {"1.000": "best model"}.get(p, "<0.001")


def test_noise_with_an_identifier_beats_nothing():
    lab = explorers.data_lab(TABLES / "id-and-noise.csv")
    assert lab.controls["features"].value == ("a", "b") and min(errors(lab).values())[0] > 55
    assert "No model is shown to make fewer errors" in page(lab, "Models")


def test_the_verdict(tmp_path):
    assert "cannot tell it from" in page(explorers.data_lab(), "Models")
    rng, y = np.random.default_rng(0), np.arange(600) % 2
    a = rng.normal(size=600)
    crossed = pd.DataFrame({"a": a, "b": a * (2 * y - 1) + rng.normal(0, 0.3, 600), "kind": y})
    verdict = "by QDA. It beats the baseline and every other fitted model"
    assert verdict in page(lab_on(crossed, tmp_path), "Models")


def test_nothing_outlives_its_file():
    lab = explorers.data_lab()
    all_pages(lab)
    for name, content, size, refusal in [
        ("empty.csv", b"", None, "The file is empty"),
        ("large.csv", b"", 10**7, "up to 9 MB"),
        ("doubt.csv", b"x;kind\n" + b"1,234;a\n2,500;b\n1,111;a\n" * 9, None, "ambiguous"),
    ]:
        upload(lab, name, content, size)
        for tab in ("Assumptions", "Models"):
            lab.controls["page"].value = tab
            assert refusal in lab.status.value and words(lab.file.value) == name
        assert lab.data is None and lab._files.disabled and not lab.page.value
    lab.controls["decimal"].value = ","
    assert lab.data.X.max() == 2.5
    lab.path.value = str(datasets.path("wine"))
    assert (lab.status.value, lab.controls["decimal"].value, words(lab.file.value)) == (
        "",
        None,
        "wine.csv",
    )


def test_a_corrected_file_is_read_again(tmp_path):
    lab = lab_on(clinic.table(), tmp_path)
    clinic.table().tail(250).to_csv(tmp_path / "t.csv", index=False)
    lab.path._handle_custom_msg({"event": "submit"}, [])
    assert "Using 250 rows" in lab.notes.value
    clinic.table().tail(200).to_csv(tmp_path / "t.csv", index=False)
    lab._again.click()
    assert "Using 200 rows" in lab.notes.value


def test_another_label_keeps_the_choice_of_features(tmp_path):
    lab = lab_on(clinic.table(), tmp_path)
    lab.controls["features"].value = ("Age", "Glucose", "Smoker")
    lab.controls["label"].value = "Smoker"
    assert lab.controls["features"].value == ("Age", "Glucose", "Outcome")


def test_the_lab_reports_a_bad_choice_and_recovers():
    lab = explorers.data_lab()
    lab.controls["label"].value = "body_mass_g"
    assert "different values" in lab.status.value and lab.data is None
    lab.path.value = "no-such-file.csv"
    assert "Cannot open" in lab.status.value
    lab.path.value = str(datasets.path("wine"))
    assert (lab.status.value, lab.controls["label"].value) == ("", "cultivar")


def test_each_remedy_has_a_control(tmp_path):
    lab, rows = explorers.data_lab(), [f"{i},{i % 2 * i},{['NA', '犬'][i % 2]}" for i in range(20)]
    upload(lab, "t.csv", "\n".join(rows).encode("cp932"))
    lab.controls["encoding"].value, lab.controls["keep"].value = "cp932", "NA"
    assert set(lab.data.y) == {"NA", "犬"} and lab.controls["label"].value == "column 3"
    lab.controls["features"].value = ("column 1", "column 2")
    assert "QDA" not in errors(lab) and "shrinkage" in page(lab, "Models")
    lab.controls["shrinkage"].value = 0.1
    assert "QDA" in errors(lab)
    lab.controls["header"].value = 1
    assert (lab.controls["label"].value, len(lab.data.y)) == ("NA", 19)

    book = openpyxl.Workbook()
    for sheet, length in ((book.active, 30), (book.create_sheet("more"), 12)):
        for row in [["x", "kind"], *([i % 5, "ab"[i % 2]] for i in range(length))]:
            sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    lab.path.value = str(tmp_path / "t.xlsx")
    assert (lab.controls["sheet"].value, len(lab.data.y)) == ("Sheet", 30)
    lab.controls["sheet"].value = "more"
    assert "sheet more" in page(lab, "Models") and len(lab.data.y) == 12


def test_another_sheet_keeps_the_label_and_groups_that_it_has(tmp_path):
    table = pd.DataFrame({"ward": ["x", "y", "y"] * 20, "room": np.arange(60) // 6})
    table = table.assign(dose=np.arange(60) % 7 + 0.5, outcome=["ill", "well"] * 30)
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        table.to_excel(book, sheet_name="May", index=False)
        table[:48].to_excel(book, sheet_name="June", index=False)
        table[["dose", "outcome"]].to_excel(book, sheet_name="July", index=False)
    lab = explorers.data_lab(tmp_path / "t.xlsx")
    assert lab.controls["label"].value == "outcome"
    lab.controls["label"].value, lab.controls["groups"].value = "ward", "room"
    lab.controls["sheet"].value = "June"
    assert (lab.controls["label"].value, lab.controls["groups"].value, len(lab.data.y)) == (
        "ward",
        "room",
        48,
    )
    lab.controls["sheet"].value = "July"
    assert (lab.controls["label"].value, lab.controls["groups"].value, lab.status.value) == (
        "outcome",
        None,
        "",
    )


def test_the_notes_give_no_advice_that_the_lab_has_taken(tmp_path):
    lab = lab_on(clinic.table(), tmp_path)
    from_the_reader, shown = " ".join(lab._study.table().notes), notes(lab)
    for finding, advice in (("has no value", "missing="), ("an identifier", ".drop(")):
        assert advice in from_the_reader and finding in shown and advice not in shown


def test_categories_alone():
    lab = explorers.data_lab(datasets.path("votes"))
    assert list(errors(lab)) == ["mixed naive Bayes", "always the largest class"]
    assert errors(lab)["mixed naive Bayes"][0] < 12 and all(all_pages(lab))


@pytest.mark.parametrize("count", [1, 4])
def test_any_number_of_models(count):
    lab = explorers.data_lab()
    lab.controls["models"].value = lab.controls["models"].options[:count]
    assert len(errors(lab)) == count + 1 and "<img" in page(lab, "Boundaries")


def test_repeated_subjects_are_pointed_out(tmp_path):
    lab = lab_on(pd.concat([clinic.table()] * 2), tmp_path)
    assert "same value of 'Patient ID'" in question(lab) and not errors(lab)
    lab.controls["groups"].value = "Patient ID"
    assert not question(lab) and len(errors(lab)) == 6
    lab.controls["groups"].value = "Smoker"
    assert "Set folds to at most" in lab.status.value


def test_a_copy_of_the_label_is_pointed_out(tmp_path):
    frame = clinic.table()
    assert "in one class alone" not in page(lab_on(frame, tmp_path), "Models")
    lab = lab_on(frame.assign(Billed=frame.Outcome.eq("well") * 1), tmp_path)
    assert "'Billed' occurs in one class alone" in words(page(lab, "Models"))


def test_a_columns_kind_can_be_overruled(tmp_path):
    crp = ["<5" if i % 3 == 0 else str(5 + i % 17) for i in range(300)]
    lab = lab_on(clinic.table().assign(CRP=crp), tmp_path)
    assert lab.controls["categories"].value == ("Smoker", "Ward", "CRP")
    assert "untick 'CRP' under categories" in words(lab.beside["categories"].value)
    lab.controls["categories"].value = ("Smoker", "Ward", "Age")
    assert lab.data.feature_names == ["Glucose", "Weight", "CRP"]


@pytest.mark.parametrize("rows", [170_000, 900_000])
def test_a_rare_class_survives_sampling(rows):
    y = np.where(np.arange(rows) % (rows // 20) == 0, "fraud", "fair")
    used = usable_rows(datasets.Dataset(np.ones((rows, 2)), y, ["a", "b"]))
    assert (y[used] == "fraud").sum() == 20 and len(used) < 200_100


@pytest.mark.exhaustive
def test_a_wide_table_gets_a_result_and_quick_refusals(tmp_path):
    X, y = np.random.default_rng(0).normal(size=(90, 2000)), np.arange(90) % 3
    lab = lab_on(pd.DataFrame(X + y[:, None]).round(2).add_prefix("g").assign(kind=y), tmp_path)
    said = []
    lab.status.observe(lambda change: said.append(change.new), "value")
    assert errors(lab)["naive Bayes"][0] == 0 and any("(3 of 5), fold 2" in line for line in said)
    assert "logistic|Not fitted. With 2,000 features it would take too long" in words(
        all_pages(lab)[2]
    )


def test_names_from_a_file_stay_text(tmp_path):
    rows = [f"{i % 7},{i % 5},{i % 2},<u>{i % 3},{['<b>a</b>', '_$x^$'][i % 2]}" for i in range(40)]
    (tmp_path / "<i>.csv").write_text("\n".join([r"<b>w</b>,$\bad$,<i>leak,<u>,kind", *rows]))
    lab = explorers.data_lab(tmp_path / "<i>.csv", label="KIND")
    shown = "".join([*all_pages(lab), lab.notes.value, lab.file.value, lab.report()])
    shown += "".join(view.value for view in lab.beside.values())
    assert "&lt;b&gt;a" in shown and "&lt;i&gt;leak&#39; is constant" in shown
    assert not re.search("<[biu]>", shown)
    explorer = explorers.model_boundaries(datasets.read_table(tmp_path / "<i>.csv", "kind"))
    assert {"<b>a</b>", "_$x^$"} < set(explorer.scene().legend())
    explorer.savefig(tmp_path / "t.svg")
    assert "_$x^$" in (tmp_path / "t.svg").read_text(encoding="utf-8")


def test_long_and_japanese_names_reach_the_pictures_as_text(tmp_path):
    names = ["Treatment group A", "Treatment group B", "対照群"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["身長", "体重"])
    lab = lab_on(frame.assign(kind=names * 10), tmp_path)
    for name in ("Shapes", "Boundaries", "Confusion"):
        svg = base64.b64decode(re.search('base64,([^"]*)', page(lab, name))[1]).decode()
        assert all(end in svg for end in ("up A</text>", "up B</text>", "対照群</text>"))


def test_the_level_is_shared_among_the_rivals():
    y = np.arange(100) % 2
    scores = [
        Score(name, np.where(np.arange(100) < n, 1 - y, y), n) for name, n in [("a", 0), ("b", 6)]
    ]
    ranking = Ranking(scores, y)  # six tosses give p = 0.031, and there are two rivals
    assert ranking.p["b"] < 0.05 and not ranking.beats(scores[1])


def test_the_labs_own_advice_does_no_harm_and_units_change_nothing(tmp_path):
    birds, results = pd.read_csv(datasets.path("penguins")).drop(columns="year"), []
    for unit in (1, 1e-6):
        lab = lab_on(birds.assign(body_mass_g=birds.body_mass_g * unit), tmp_path, label="species")
        lab.controls["shrinkage"].value = 0.1
        results.append(errors(lab))
    assert results[0] == results[1] and results[0]["LDA"][0] < 3
    assert "Settings: shrinkage 0.1, pooling 0, penalty 1." in words(lab.report())
    assert "not fitted" not in base64.b64decode(picture(lab, "Boundaries")).decode()


def picture(lab, name):
    return re.search('base64,([^"]*)', page(lab, name))[1]


def test_a_picture_is_painted_again_only_if_it_changes(tmp_path, monkeypatch):
    frame, painted = pd.DataFrame({"x": np.arange(30) % 7 + 0.25, "kind": list("ab") * 15}), []
    monkeypatch.setattr(rendering, "paint", lambda *given: painted.append(paint(*given)))
    first = picture(lab := lab_on(frame, tmp_path), "Shapes")
    lab.controls["folds"].value = 3
    assert picture(lab, "Shapes") == first and len(painted) == 1
    frame.loc[0, "x"] = 3.25
    assert picture(lab_on(frame, tmp_path), "Shapes") != first and len(painted) == 2


@pytest.mark.parametrize(
    "numbers", [np.r_[1000:1040, 2000:2040], np.r_[1:31, 30:80]], ids=["blocks", "one repeat"]
)
def test_a_number_that_gives_the_label_away(tmp_path, numbers):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"Student": numbers, "x": rng.normal(size=80)})
    frame["result"] = np.repeat(["Pass", "Fail"], 40)
    if numbers[0] == 1000:
        frame = frame.sample(frac=1, random_state=0)
    lab = lab_on(frame, tmp_path)
    assert "'Student' alone all but predicts" in words(lab.report())
    assert "'x' alone" not in words(lab.report()) and min(errors(lab).values())[2] > 4


def test_a_subject_number_is_pointed_out_and_then_noise_beats_nothing():
    lab = explorers.data_lab(TABLES / "repeated-subjects.csv", "diet")
    assert "same value of 'mouse'" in question(lab)
    lab.controls["groups"].value = "mouse"
    assert "No model is shown" in page(lab, "Models") and "gm-warning" not in page(lab, "Models")
    assert all(high - low > 25 for _, low, high, _ in errors(lab).values())  # as for 30 rows


@pytest.mark.parametrize("name", ["penguins", "iris", "wine", "breast_cancer"])
def test_honest_tables_draw_no_warning(name):
    assert explorers.data_lab(datasets.path(name))._study.warnings() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows_each", "shift", "least", "most"),
    [(30, 0, 0, 5), (1, 0, 0, 5), (30, 2.5, 90, 100), (1, 0.5, 90, 100)],
)
def test_of_a_hundred_verdicts_few_are_false_and_a_signal_is_found(rows_each, shift, least, most):
    rng, owner, claims = np.random.default_rng(0), np.arange(600) // rows_each, 0
    y, groups = owner % 2, owner if rows_each > 1 else None
    for _ in range(100):
        X = rng.normal(size=(600, 3))[owner] + rng.normal(size=(600, 3)) + shift * y[:, None]
        said = [cross_predict(m, X, y, groups=groups) for m in (LDA(), QDA(), GaussianNB())]
        scores = [Score(str(i), each, (each != y).sum()) for i, each in enumerate(said)]
        claims += "It beats" in Ranking(scores, y, groups).verdict()
    assert least <= claims <= most


def test_categories_outlast_a_change_of_label(tmp_path):
    lab = lab_on(clinic.table(), tmp_path)
    lab.controls["categories"].value = ("Age", "Smoker")
    assert "'Ward': it holds text and no numbers. To use it, tick 'Ward'" in words(lab.report())
    lab.controls["label"].value = "Smoker"
    assert lab.controls["categories"].value == ("Age", "Outcome")
    lab.controls["label"].value = "Outcome"
    assert lab.controls["categories"].value == ("Age", "Smoker")


def test_the_lab_names_its_controls_and_not_python():
    lab, said = explorers.data_lab(), []
    for path in sorted(TABLES.glob("*.*")):
        lab.path.value = str(path)
        said += [lab.status.value, notes(lab)]
    upload(lab, "t.csv", b"x;kind\n" + b"1,234;a\n2,500;b\n1,111;a\n" * 9)
    assert "Set decimal to point or comma" in lab.status.value
    upload(lab, "t.csv", b"x,y,kind\n" + b"1,2,\xe9\n2,4,b\n3,6,\xe9\n5,10,b\n" * 5)
    lab.question.no.click()  # these are four rows, five times over
    said += [notes(lab), page(lab, "Models")]
    assert "set shrinkage to 0.1" in said[-1] and "change encoding" in said[-2]
    assert re.findall(r".{0,30}[a-z]=.{0,20}", words(" ".join(said))) == []


def test_a_model_that_cannot_be_written_out_is_named_in_a_comment():
    own = {"mine": make_pipeline(FunctionTransformer(lambda x: x), LDA())}
    script = explorers.data_lab(datasets.path("iris"), models=own).script()
    assert "# Add 'mine' here yourself" in script and compile(script, "", "exec")


def test_a_control_character_in_a_name_leaves_the_pictures_whole(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["a\x01", "b\x1b"])
    lab = lab_on(frame.assign(kind=["x\x02", "y\x08"] * 15), tmp_path)
    for name in ("Shapes", "Boundaries", "Confusion"):
        assert "x�" in "".join(
            ElementTree.fromstring(base64.b64decode(picture(lab, name))).itertext()
        )
