"""Add to a finished site what a browser needs to open it with no network."""

import base64
import hashlib
import html
import json
import re
from pathlib import Path

from . import assets

LIST, WORKER, FORMAT = "offline.json", "service-worker.js", 1


def write(tools: Path, site: Path) -> None:
    """The list gives every file's hash, by which web/builds.js tells one build from another."""
    for name in (LIST, WORKER):
        if (site / name).exists():
            raise ValueError(f"A lecture uses {name}, but the site has its own. Rename yours.")
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    # Many hosts refuse to send a hidden file.
    files = {name: _described(site / name) for name in names if "/." not in f"/{name}"}
    build = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]
    (site / LIST).write_bytes(json.dumps({"format": FORMAT, "id": build, "files": files}).encode())
    (site / WORKER).write_bytes(assets.bundle(tools, ["service-worker"], {}, format="iife")[WORKER])


def _described(path: Path) -> dict[str, object]:
    content = path.read_bytes()
    sha256 = base64.b64encode(hashlib.sha256(content).digest()).decode()
    about: dict[str, object] = {"size": len(content), "sha256": sha256}
    if path.suffix == ".html" and (title := re.search(rb"<title>([^<]+)", content)):
        about["title"] = html.unescape(title[1].decode(errors="replace")).strip()
    return about
