"""Run once by assets.py, under Pyodide: save the bytecode of the modules that every page imports.

Compiling them would otherwise be two fifths of each page's start. The rest stay as source,
which is smaller to download.
"""

import importlib
import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

PACKAGES = ("numpy.ma", "numpy.random", "numpy.typing", "contourpy", "lark")
STANDARD = ("_ast_unparse", "csv", "difflib", "fractions", "html", "pkgutil", "symtable")
UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: it has no source

if __name__ == "__main__":
    for name in (*PACKAGES, *STANDARD):
        importlib.import_module(name)
    for module in list(sys.modules.values()):
        spec: Any = getattr(module, "__spec__", None)
        if spec and (inside := re.search(r"(?:\.zip|site-packages)/(.*\.py)$", spec.origin or "")):
            target = Path("/tools/bytecode", f"{inside[1]}c")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)))
