"""Read notebooks, and write files so that an interruption leaves no half of one."""

import json
import os
import secrets
import shutil
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

import nbformat


def folder() -> Path:
    """The lectures inside the installed package, or those of the checkout."""
    package = Path(__file__).parents[1]
    return package / "lectures" if (package / "lectures").is_dir() else package.parent / "notebooks"


def parse(content: bytes, name: str) -> Any:
    try:
        return json.loads(_checked(content), object_hook=nbformat.NotebookNode)
    except Exception as error:  # nbformat has many ways to refuse a file
        reason = str(error).partition("\n")[0][:80]
        raise ValueError(f"{name} is not a notebook ({reason}).") from None


@lru_cache(maxsize=64)  # a command reads each notebook several times
def _checked(content: bytes) -> str:
    """As JSON, which is the quickest way to give each caller a copy that it may change."""
    with warnings.catch_warnings(action="ignore"):  # about cell ids, which it supplies
        return json.dumps(nbformat.reads(content.decode("utf-8-sig"), as_version=4))


def read(path: Path) -> Any:
    return parse(path.read_bytes(), path.name)


def skimmed(path: Path) -> Any:
    """For counting many notebooks. Checking one against the schema takes most of `read`'s time."""
    try:
        notebook = nbformat.v4.reads(path.read_text(encoding="utf-8-sig"))
        is_plain = all(isinstance(cell.source + cell.id, str) for cell in notebook.cells)
    except Exception:  # `read` supplies what an old one lacks, or else names the fault
        is_plain = False
    return notebook if is_plain else read(path)


def serialised(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())


def sheets() -> list[str]:
    """The pages that every copy has: the contents and the unnumbered sheets."""
    return [path.name for path in notebooks_in(folder()) if not path.name[0].isdigit()]


def write_new(path: Path, content: bytes) -> bool:
    """Write the file, unless something of that name exists."""
    if path.is_symlink() or path.exists():
        return False
    replace(path, content)
    return True


def replace(path: Path, content: bytes) -> None:
    """At every moment the path holds what it did before, or all of `content`."""
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
