"""Which cells cannot run in the browser, and why. It follows the names that their code uses."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .runtime.source import made, needed, parsed, statements

IN_THE_BROWSER = {"numpy", "contourpy", "lark", "genmodels", *sys.stdlib_module_names}
OURS_WITHOUT = {"plots", "slides", "course", "lab", "exams", "cli"}  # not downloaded
ONLY_IN_JUPYTER = {
    *(f"genmodels.{name}" for name in OURS_WITHOUT),
    "genmodels.explorers.data_lab",
    "genmodels.datasets.read_table",
}
FOR_A_TABLE = (
    "To make a figure of a table live, read the table in a cell with the tag jupyter-only, and end "
    'that cell with np.savez("table.npz", X=table.X, y=table.y). Start the figure\'s cell with '
    'X, y = np.load("table.npz").values(), and use those. Then run the notebook, and save it.'
)
IGNORED = "genmodels.plots.use_style"  # the browser skips it


def obstacles(notebook: Any, folder: Path) -> dict[int, str]:
    """A code cell's position → why it needs Jupyter."""
    paths: dict[str, str] = {}  # an imported name → what it stands for
    lacking = dict.fromkeys(["get_ipython", "display"], "IPython")  # a name → what it comes from
    found = {}
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        if "needs-kernel" in cell.metadata.get("tags", []):
            found[index] = "it has the tag needs-kernel"
        try:
            nodes = parsed(cell.source)
        except SyntaxError as error:
            found[index] = f"line {error.lineno} is not plain Python"
            continue
        for node in nodes:
            code = ast.unparse(node)
            paths = {name: path for name, path in paths.items() if name not in made(code)}
            paths |= dict(imports(node))
            visible = {n: paths[n] for n in needed(code) & paths.keys()} | dict(imports(node))
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            uses = [] if is_import else _used(node, visible)
            causes = [cause for path in uses if (cause := _lacking(path, folder))]
            causes += [lacking[name] for name in sorted(needed(code) & lacking.keys())]
            lacking = {name: cause for name, cause in lacking.items() if name not in made(code)}
            if causes:
                lacking |= dict.fromkeys(made(code), causes[0])
                found.setdefault(index, f"it depends on {causes[0]}")
    return found


def imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that is imported anywhere in it, and the dotted path that the name stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (top, top)


def _used(tree: ast.AST, paths: dict[str, str]) -> Iterator[str]:
    """The longest dotted path of each use of an imported name."""
    if isinstance(tree, ast.Name | ast.Attribute):
        first, *rest = ast.unparse(tree).split(".")
        if first in paths and all(part.isidentifier() for part in rest):
            yield ".".join([paths[first], *rest])
            return
    for child in ast.iter_child_nodes(tree):
        yield from _used(child, paths)


def _lacking(path: str, folder: Path, seen: tuple[str, ...] = ()) -> str | None:
    top = path.partition(".")[0]
    if (own := folder / f"{top}.py").is_file():  # a module needs what it imports at its top
        nodes = statements(own.read_text("utf-8"))
        heads = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        others = [p for node in heads for _, p in imports(node) if p.partition(".")[0] not in seen]
        return next(filter(None, (_lacking(p, folder, (*seen, top)) for p in others)), None)
    if top not in IN_THE_BROWSER and not (folder / top).is_dir():
        return top
    matches = (name for name in ONLY_IN_JUPYTER if f"{path}.".startswith(f"{name}."))
    return None if path == IGNORED else next(matches, None)
