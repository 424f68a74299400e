"""A folder's course.toml: the course's name, its instructor and its logo."""

import base64
import difflib
import io
import json
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from charset_normalizer import from_bytes
from PIL import Image

FILE = "course.toml"
FORMAT = 1
KEYS = ("name", "instructor", "logo")
MOST_BYTES = 10**6  # of a logo, which every deck carries
MOST_CHARACTERS = 200
QUOTES = "\"'“”„‘’«»"


@dataclass(frozen=True)
class Settings:
    name: str = ""
    instructor: str = ""
    logo: Path | None = None
    logo_address: str = field(default="", repr=False)  # a data: URI

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [self.name, self.instructor]))


def read(folder: Path) -> Settings:
    """With no file, the settings are empty. A faulty file raises a ValueError with the cure."""
    path = folder / FILE
    if not path.is_file():
        for other in folder.glob("[Cc][Oo]*"):  # Notepad adds .txt, and Windows then hides it
            if other.is_file() and other.name.lower() in (FILE, f"{FILE}.txt", f"{FILE}.rtf"):
                raise ValueError(f"{other} is not read. Save it as plain text, named {FILE}.")
        return Settings()
    lines = _text(path).splitlines()
    try:
        values = tomllib.loads("\n".join([*lines, ""]))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        number = int(place[1]) if place else _first_unreadable(lines)
        raise ValueError(f"{path}, line {number}: {_cure(lines[number - 1])}") from None
    found: dict[str, Any] = {}
    for key in sorted(values, key=lambda key: key != "format"):  # a later format has other keys
        start = re.compile(rf"""[\s\["']*{re.escape(key)}(?![\w-])""")
        number = next((n for n, line in enumerate(lines, 1) if start.match(line)), 1)
        try:
            found |= _setting(key, values[key], lines[number - 1], folder)
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    return Settings(**found)


def _text(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the first that fits is taken
    text = str(from_bytes(content, cp_isolation=encodings, steps=1, chunk_size=0).best())
    if "\0" in text or text.startswith(r"{\rtf"):
        raise ValueError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    return text


def _first_unreadable(lines: list[str]) -> int:
    """For a quote that never closes, tomllib names only the end of the file."""
    for number, line in enumerate(lines, 1):
        try:
            tomllib.loads(line)
        except tomllib.TOMLDecodeError:
            return number
    return len(lines)


def _cure(line: str) -> str:
    """The line as its writer probably meant it."""
    typed = re.fullmatch(r"\s*(\w+)\s*[=:]\s*(.*)", line)
    if not typed:
        return 'Write a setting such as name = "Statistics 101", or start a comment with #.'
    key, value = typed[1], re.sub(rf"(?<=[{QUOTES}])\s*(#[^{QUOTES}]*|[,;])$", "", typed[2].strip())
    value = re.sub(rf"^[{QUOTES}]+(.*?)[{QUOTES}]?$", r"\1", value)
    value = PureWindowsPath(value).as_posix() if key == "logo" and value else value
    meant = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if meant == line.strip():
        return f"{key} is set twice. Keep one of the lines."
    return f"Write it as one piece of text, in straight quotes: {meant}"


def _setting(key: str, value: Any, line: str, folder: Path) -> dict[str, Any]:
    if key == "format":
        if value != FORMAT:
            raise ValueError(f"Only format = {FORMAT} is known. Install a newer genmodels.")
        return {}
    if key not in KEYS:
        close = difflib.get_close_matches(key.lower(), KEYS, 1)
        cure = f"Write {close[0]}." if close else "Rename it, or remove the line."
        raise ValueError(f"{key!r} is not a setting: those are name, instructor and logo. {cure}")
    if not isinstance(value, str):
        items = value if isinstance(value, list) else [value]
        raise ValueError(_cure(f"{key}: {', '.join(map(str, items))}"))
    if re.search(r"[\x00-\x1f]", value):  # TOML reads the \n of "art\new.png" as a new line
        raise ValueError(_cure(" ".join(line.split())))
    value = value.strip()
    if key == "logo":
        return _logo(folder, value) if value else {}
    if len(value) > MOST_CHARACTERS:
        raise ValueError(
            f"The {key} is too long for a slide. Keep it to {MOST_CHARACTERS} letters."
        )
    return {key: value}


def _logo(folder: Path, typed: str) -> dict[str, Any]:
    written = PureWindowsPath(typed)  # which takes either slash
    path = (folder / written.as_posix()).resolve()
    if written.anchor or "://" in typed or not path.is_relative_to(folder.resolve()):
        raise ValueError(
            f"The logo must be in the folder of {FILE}. "
            f'Copy it there, and write logo = "{written.name}"'
        )
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(
            f"The logo {typed} cannot be read: {error.strerror}. "
            f"Put it beside {FILE}, and check its name, with its capitals and its ending."
        ) from None
    if len(content) > MOST_BYTES:
        raise ValueError(f"The logo {typed} is over 1 MB. Save a copy about 600 pixels wide.")
    if not (kind := _media_type(content)):
        raise ValueError(f"The logo {typed} is not a whole PNG, JPEG or SVG. Export it as a PNG.")
    return {
        "logo": path,
        "logo_address": f"data:{kind};base64,{base64.b64encode(content).decode()}",
    }


def _media_type(content: bytes) -> str:
    with suppress(OSError, SyntaxError, Image.DecompressionBombError):
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG"])
        picture.load()
        return "image/png" if picture.format == "PNG" else "image/jpeg"
    with suppress(ElementTree.ParseError, LookupError, ValueError):
        if ElementTree.fromstring(content).tag == "{http://www.w3.org/2000/svg}svg":
            return "image/svg+xml"
    return ""
