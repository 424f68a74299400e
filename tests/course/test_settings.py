"""course.toml, as people type and save it."""

import base64
import re

import pytest
from PIL import Image

from genmodels.cli.arguments import main
from genmodels.course.settings import FILE, Settings, read

TYPED = 'name = "Größe – 101"\ninstructor = "The teaching team"\nlogo = "art/new.png"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"/>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "unit/art").mkdir(parents=True)
    for name in ("unit/art/new.png", "unit/photo.jpg", "unit/old.gif", "outside.png"):
        Image.effect_noise((40, 20), 50).save(tmp_path / name)
    return tmp_path / "unit"


def reading(folder, text):
    (folder / FILE).write_text(text, encoding="utf-8")
    return read(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_as_notepad_saves_it(folder, encoding):
    (folder / FILE).write_text(TYPED, encoding=encoding, newline="\r\n")
    logo = folder.resolve() / "art/new.png"
    address = f"data:image/png;base64,{base64.b64encode(logo.read_bytes()).decode()}"
    assert read(folder) == Settings("Größe – 101", "The teaching team", logo, address)


def test_everything_is_optional_and_a_logo_is_known_by_its_content(folder):
    assert read(folder) == reading(folder, "") == reading(folder, 'format = 1\nlogo = ""')
    (folder / "drawn.png").write_text(SVG)
    for name, kind in [("drawn.png", "svg+xml"), ("photo.jpg", "jpeg"), (r"art\new.png", "png")]:
        assert reading(folder, f"logo = '{name}'").logo_address.startswith(f"data:image/{kind};")


@pytest.mark.parametrize(
    "line, meant",
    [
        ("name = “Statistics 101”", "Statistics 101"),
        ("name = Statistics 101", "Statistics 101"),
        ("name: Statistics", "Statistics"),
        ("name = 101", "101"),
        ("name = 'Statistics", "Statistics"),
        ('name = "The "Bayes" course"', 'The "Bayes" course'),
        (r'name = "Finding \theta"', r"Finding \theta"),
        ('name = ["One", "Two"]', "One, Two"),
        (r'logo = "art\new.png"  # ours', "new.png"),
        (r'logo = ".\art\new.png"', "new.png"),
    ],
)
def test_a_mistyped_line_is_named_with_a_cure_that_works(folder, line, meant):
    with pytest.raises(ValueError, match=r"course\.toml, line 2: Write") as refusal:
        reading(folder, f'# Ours\n{line}\ninstructor = "Us"\n')
    cured = reading(folder, str(refusal.value).partition("quotes: ")[2])
    assert (cured.name or cured.logo.name) == meant


@pytest.mark.parametrize(
    "line, words",
    [
        ('Instuctor = "Us"', "Write instructor."),
        ("[course]", "remove the line"),
        ('name = "Again"', "set twice"),
        ("Statistics 101", "start a comment with #"),
        ("format = 2\ncolour = 1", "newer genmodels"),
        (f'instructor = "{"long" * 60}"', "too long"),
        ('logo = "absent.png"', "cannot be read"),
        ('logo = "art"', "cannot be read"),
        ('logo = "../outside.png"', 'Copy it there, and write logo = "outside.png"'),
        ('logo = "link.png"', "Copy it there"),
        (r"logo = 'C:\Pictures\new.png'", 'write logo = "new.png"'),
        ('logo = "huge.svg"', "over 1 MB"),
        ('logo = "old.gif"', "Export it as a PNG"),
        ('logo = "cut.png"', "Export it as a PNG"),
        ('logo = "page.svg"', "Export it as a PNG"),
    ],
)
def test_other_faults_name_their_line(folder, line, words):
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    (folder / "huge.svg").write_text(SVG + " " * 10**6)
    (folder / "cut.png").write_bytes((folder / "art/new.png").read_bytes()[:200])
    (folder / "page.svg").write_text("<html/>")
    with pytest.raises(ValueError, match=f"line 2: .*{re.escape(words)}"):
        reading(folder, f'name = "Ours"\n{line}\n')


def test_notepads_hidden_ending_is_noticed(folder):
    (folder / "course.toml.txt").write_text("")
    with pytest.raises(ValueError, match=r"plain text, named course\.toml"):
        read(folder)


def test_copy_and_update_leave_even_a_faulty_file_alone(folder):
    (folder / FILE).write_bytes(b"name = Ours\r\n")
    assert main(["copy", str(folder), "--lectures=1"]) == main(["update", str(folder)]) == 0
    assert (folder / FILE).read_bytes() == b"name = Ours\r\n"
