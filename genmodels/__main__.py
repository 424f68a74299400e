import os
import sys

if __name__ == "__main__":
    # python -m puts the working folder first, where a student's random.py would hide Python's.
    sys.path = [folder for folder in sys.path if folder != os.getcwd()]

# Importing this takes two seconds. If it is missing, nbformat's jsonschema only does without the
# format "iri", which no schema of Jupyter's has.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from .cli.arguments import main  # noqa: E402

if __name__ == "__main__":
    raise SystemExit(main())
