"""Run the genmodels command as a user would."""

import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

import nbformat
from nbclient import execute
from nbclient.exceptions import CellTimeoutError

from genmodels import course

COMMAND = [sys.executable, "-m", "genmodels"]
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def run(*arguments, cwd, command=COMMAND, **env):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | env,
        text=True,
        capture_output=True,
        stdin=subprocess.DEVNULL,
        timeout=300,
    )


@contextmanager
def serving(*arguments, cwd, command=COMMAND, **env):
    options = [] if "BROWSER" in env else ["--no-browser"]
    with subprocess.Popen(
        [*command, *arguments, *options],
        cwd=cwd,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process, next(line.strip() for line in process.stdout if "http://" in line)
        finally:
            process.terminate()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.2)
    return result


def kernels(server):
    return {kernel["id"] for kernel in json.load(fetch(server.address("api/kernels")))}


def end_kernels(server):
    for kernel in kernels(server):
        with suppress(urllib.error.HTTPError):  # a page that closes ends its own
            fetch(urllib.request.Request(server.address(f"api/kernels/{kernel}"), method="DELETE"))


def write_notebook(path, *sources):
    """A source that starts with # is Markdown, and any other is code."""
    new = nbformat.v4
    cells = [(new.new_markdown_cell if s[0] == "#" else new.new_code_cell)(s) for s in sources]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)"}
    nbformat.write(new.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def write_excerpt(path, slides):
    """Lecture 4's first slides. Of their code, only the questions and the first figure are left."""
    notebook = nbformat.read(course.folder() / "04-lda.ipynb", 4)
    kinds = [cell.metadata.slideshow.slide_type for cell in notebook.cells]
    end = [at for at, kind in enumerate(kinds) if kind == "slide"][slides]
    wanted = ("import ", "ask(", "explorers.lda_boundary(")
    notebook.cells = [
        cell
        for cell in notebook.cells[:end]
        if cell.cell_type == "markdown" or cell.source.startswith(wanted)
    ]
    nbformat.write(notebook, path)


def executed(notebook, **options):
    """Very rarely nbclient and an idle kernel wait for each other, so a time-out gets one retry."""
    try:
        return execute(notebook, timeout=90, **options)
    except CellTimeoutError:
        return execute(notebook, timeout=90, **options)
