"""A pytest plugin that shortens the start of each Python and JupyterLab in the tests.

lean/ is put on two search paths. For Jupyter, it turns off the extensions that come only with
the extras in pyproject.toml, which leaves the JupyterLab that `make lab` installs.
"""

import os
import sys
from pathlib import Path

LEAN = str(Path(__file__).with_name("lean"))

sys.path.insert(0, LEAN)
for name in ("PYTHONPATH", "JUPYTER_CONFIG_PATH"):
    os.environ[name] = os.pathsep.join(filter(None, [LEAN, os.environ.get(name)]))
