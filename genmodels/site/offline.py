"""Add to a finished site what a browser needs to open it with no network."""

import hashlib
import html
import json
import re
from pathlib import Path

from . import assets

LIST, WORKER, FORMAT = "offline.json", "service-worker.js", 1


def write(tools: Path, site: Path) -> None:
    """The list gives every file's hash, by which web/builds.js tells one build from another."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    # Many hosts refuse to send a hidden file.
    files = {name: _described(site / name) for name in names if "/." not in f"/{name}"}
    build = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]
    (site / LIST).write_bytes(json.dumps({"format": FORMAT, "id": build, "files": files}).encode())
    (site / WORKER).write_bytes(assets.bundle(tools, ["service-worker"], {}, format="iife")[WORKER])


def _described(path: Path) -> dict[str, object]:
    content = path.read_bytes()
    about = assets.fingerprint(content)
    if path.suffix == ".html" and (title := re.search(rb"<title>([^<]+)", content)):
        about["title"] = html.unescape(title[1].decode(errors="replace")).strip()
    return about
