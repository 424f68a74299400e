"""Building the site, and the Python that its pages run. The other files here open them."""

import json
import mimetypes
import threading
from pathlib import Path

import nbformat
import pytest
from running import fetch, run, write_notebook

from genmodels import course
from genmodels.site import book, build, cells, preview, publish
from genmodels.site.runtime.session import Session


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def built(folder, **files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def test_a_folder_that_is_not_ours_is_left_alone(tmp_path):
    theirs = built(tmp_path / "www", index="mine")
    for target in (theirs, theirs / "index"):
        result = run("site", target, cwd=tmp_path)
        assert result.returncode == 1 and "not a site that genmodels built" in result.stderr
    assert contents(theirs) == {"index": b"mine"}


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    site = tmp_path / "www"
    publish.publish(built(tmp_path / "first", kept="1", dropped="1"), site)
    (site / "CNAME").write_text("mine")
    publish.publish(built(tmp_path / "second", kept="2"), site)
    with pytest.raises(ValueError, match="CNAME is not ours"):
        publish.publish(built(tmp_path / "third", kept="3", CNAME="ours"), site)
    (site / publish.RECORD).unlink()
    assert contents(site) == {"kept": b"2", "CNAME": b"mine"}


@pytest.mark.slow
def test_a_failed_build_leaves_the_last_one_whole(npm, tmp_path, monkeypatch):
    publish.publish(built(tmp_path / "first", page="1"), site := tmp_path / "www")
    before = contents(site)
    write_notebook(tmp_path / "a.ipynb", "# A")
    monkeypatch.setitem(book.SETTINGS, "html_theme", "none such")
    with pytest.raises(ValueError, match="Sphinx could not"):
        build.build(tmp_path, site)
    (tmp_path / "b.ipynb").write_text("{")
    with pytest.raises(ValueError, match=r"b\.ipynb is not a notebook"):
        build.build(tmp_path, site)
    assert contents(site) == before


def test_the_preview_does_not_ask_the_system_for_types(tmp_path, monkeypatch):
    for name in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, name, lambda *_: ("text/plain", None), raising=False)
    types = {"a.js": "text/javascript", "a.css": "text/css", "a.wasm": "application/wasm"}
    types |= {"a.html": "text/html", "a.svg": "image/svg+xml"}
    with preview.server(tmp_path) as server:
        for name, expected in types.items():
            (tmp_path / name).touch()
            threading.Thread(target=server.handle_request).start()
            with fetch(f"http://127.0.0.1:{server.server_port}/{name}") as reply:
                assert reply.headers["Content-Type"] == expected


def test_a_released_site_is_replaced_whole(tmp_path):
    manifest = Path(__file__).parents[1] / "released/0bf6608/site-manifest.json"
    for name in json.loads(manifest.read_bytes())["files"]:
        (path := tmp_path / "www" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    (tmp_path / "www" / publish.RECORD).write_bytes(manifest.read_bytes())
    publish.publish(built(tmp_path / "new", page="1"), tmp_path / "www")
    left = {path.name for path in (tmp_path / "www").rglob("*") if path.is_file()}
    assert left == {"page", publish.RECORD}


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    result = run("site", "www", cwd=tmp_path, PATH=str(tmp_path))
    assert result.returncode == 1 and "needs npm" in result.stderr and not contents(tmp_path)
    monkeypatch.setattr(build, "EXTRA", ("sphinx", "no_such_theme"))
    with pytest.raises(ValueError, match=r"needs no_such_theme.*\[site\]"):
        build.build(tmp_path, tmp_path / "www")


@pytest.fixture
def run_below():
    session = Session()

    def run_below(above, source):
        session.handle(json.dumps(["prepare", source, [[s, "plt" in s] for s in above]]))
        return json.loads(session.handle(json.dumps(["run", source])))

    return run_below


def test_a_cell_sees_the_cells_above_it_and_no_others(run_below):
    above = ["import numpy as np\nrng, n = np.random.default_rng(0), 1", "n += 1\nrng.random()"]
    first = run_below(above, "n += 1\nn, rng.integers(99)")
    assert (
        first["printed"].startswith("(3, ")
        and run_below(above, "n += 1\nn, rng.integers(99)") == first
    )
    assert run_below(above[:1], "n")["printed"] == "1\n"
    assert run_below([above[0], "n = 7"], "n")["printed"] == "7\n"
    assert "'n' is not defined" in run_below([], "n")["error"]


def test_what_the_browser_lacks_stops_only_the_lines_that_use_it(run_below):
    above = ["import math, absent as plt", "size = 2\nplt.plot()\nshape = 3", "x = 1 / 0"]
    assert run_below(above, "math.floor(size * shape)")["printed"] == "6\n"
    assert run_below(above, "\nplt.plot()")["error"].startswith("Line 2. absent needs Jupyter")
    assert "above failed here too. ZeroDivisionError" in run_below(above, "x")["error"]


def test_output_is_bounded_and_exit_is_harmless(run_below):
    outcome = run_below([], "for _ in range(999): print('x' * 999)\nraise SystemExit")
    assert len(outcome["printed"]) < 21_000 and "SystemExit" in outcome["error"]


def test_a_rebuild_deletes_nothing_outside_its_folder(tmp_path):
    site = built(tmp_path / "www", **{publish.RECORD: '{"format": 1, "files": ["../thesis"]}'})
    (tmp_path / "thesis").write_text("mine")
    publish.publish(built(tmp_path / "new", page="1"), site)
    assert (tmp_path / "thesis").exists()


def test_a_cells_text_cannot_end_the_pages_data():
    assert "</script><b>" not in book.page_data({"source": "</script><b>"})


def test_only_the_lab_and_its_reader_need_jupyter():
    needy = [
        (path.name[:2], cell["reason"].split(".")[-1])
        for path in course.lectures()
        for cell in cells.described(nbformat.read(path, 4))
        if cell["kind"] == "kernel"
    ]
    assert needy == [("12", "read_table"), ("12", "read_table"), ("12", "data_lab")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(1)  # not plt.plot()", "runnable"),
        ("def interaction(plt): return plt.x\ninteraction('Figure(')", "runnable"),
        ("%xmode Minimal\nplots.use_style()", "runnable"),
        ("print('check(\"recall\", 1)', 7\n% 2)", "runnable"),
        ("Figure(draw, {}).guide()", "figure"),
        ("ax = 1\nprint(ax)", "runnable"),
        ("plt.plot()", "matplotlib"),
        ("ax.set()", "matplotlib"),
        ("def f():\n    import scipy\n    return scipy.pi", "scipy"),
        ("plots.scatter()", "genmodels.plots"),
        ("helper.f()", "pandas"),
        ("%time 1", "line 1"),
    ],
)
def test_a_cell_is_judged_by_its_parsed_code(tmp_path, source, expected):
    (tmp_path / "helper.py").write_text("import pandas")
    set_up = "import helper, matplotlib.pyplot as plt\nfrom genmodels import plots"
    write_notebook(tmp_path / "a.ipynb", set_up, "ax = plt.gca()", source)
    first, _, cell = cells.described(nbformat.read(tmp_path / "a.ipynb", 4), tmp_path)
    assert first["kind"] == "runnable" and expected in cell.get("reason", cell["kind"])
