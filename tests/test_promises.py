"""What was written against a release, or stored by one, still works."""

import importlib
import pickle
import re
import zipfile
from functools import reduce
from pathlib import Path

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose
from running import executed

import genmodels

RELEASED = Path(__file__).parent / "released"
MODELS = {
    f"{path.parent.name} {name}": then
    for path in sorted(RELEASED.glob("*/models.pickle"))
    for name, then in pickle.loads(path.read_bytes())["models"].items()
}


def assert_same(got, expected):
    if isinstance(expected, list):
        assert len(got) == len(expected)
        for pair in zip(got, expected, strict=True):
            assert_same(*pair)
    elif np.asarray(expected).dtype.kind == "f":
        assert_allclose(got, expected, rtol=1e-9, atol=1e-12)
    else:
        assert np.array_equal(got, expected)


@pytest.mark.parametrize("name", MODELS)
def test_a_released_pickle_opens_whole(name):
    then = MODELS[name]
    model = pickle.loads(pickle.dumps(pickle.loads(then["model"])))
    assert repr(model) == then["repr"]
    for method, answer in then["calls"].items():
        assert_same(getattr(model, method)(then["X"]), answer)
    for attribute, value in then["attributes"].items():
        assert type(getattr(model, attribute)) is type(value)
        assert_same(getattr(model, attribute), value)
    if then["sample"]:
        assert_same(model.sample(5, 0)[0], then["sample"])


def test_released_boundaries_and_unfitted_models_open(release):
    stored = pickle.loads((release / "models.pickle").read_bytes())
    ellipse, thresholds, line = pickle.loads(stored["boundaries"])
    assert (ellipse.kind, len(thresholds.roots()), line.kind) == ("ellipse", 2, "line")
    for model in pickle.loads(stored["unfitted"]):
        assert model.fit([0, 0, 5, 5], list("aabb")).predict([5]) == ["b"]


@pytest.mark.slow
def test_a_released_lecture_and_the_released_examples_run(tmp_path):
    """The examples run at the end of the lecture, where an instructor would put them."""
    with zipfile.ZipFile(RELEASED / "0bf6608/course.zip") as archive:
        notebook = nbformat.reads(archive.read("04-lda.ipynb").decode(), 4)
    page = (RELEASED / "0bf6608/examples.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.S)
    notebook.cells += [nbformat.v4.new_code_cell(example) for example in examples]

    executed(notebook, cwd=tmp_path, allow_errors=True, store_widget_state=False)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    errors = [output.evalue for output in outputs if output.output_type == "error"]
    assert len(errors) == 1 and "cannot import name 'Explorer'" in errors[0], errors
    assert "`Explorer`" in (Path(__file__).parents[1] / "CHANGELOG.md").read_text("utf-8")


def test_a_later_pickle_is_refused():
    with pytest.raises(ValueError, match="later genmodels"):
        genmodels.LDA().__setstate__({"_format": 99})


def test_the_library_manual_is_true(capsys):
    page = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), {})
    assert float(capsys.readouterr().out.split()[-1]) > 0.9
    table = page[page.index("| Formula |") : page.index("## Adding a model")]
    for home, *path in (name.split(".") for name in re.findall(r"`([\w.]+)`", table)):
        assert callable(reduce(getattr, path, importlib.import_module(f"genmodels.{home}")))


def test_a_released_denoiser_opens():
    then = pickle.loads((RELEASED / "0bf6608/models.pickle").read_bytes())["denoiser"]
    assert_same(pickle.loads(then["model"])(then["Z"], 0.7), then["guess"])
