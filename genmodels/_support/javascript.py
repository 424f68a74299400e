"""Join JavaScript modules into one text, for a widget or a page that can load no other file."""

import re
from collections import Counter
from pathlib import Path

IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
DEFINITION = re.compile(r"^(?:const|let|class|function|async function) (\w+)", re.MULTILINE)


def bundle(entry: Path) -> str:
    """`entry` after all that it imports. They share one scope, so their names must differ."""
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for name in IMPORT.findall(text):
            add((path.parent / name).resolve())
        texts.setdefault(path, re.sub(r"(?m)^export (?!default)", "", IMPORT.sub("", text)))

    add(entry)
    whole = "\n".join(texts.values())
    for name, count in Counter(DEFINITION.findall(whole)).items():
        if count > 1:
            raise ValueError(f"Two of the modules that {entry.name} imports define {name}.")
    return whole
