"""No route answers without a login, or against the server's Authorizer."""

import http.client
import json
import os
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from running import write_notebook

from genmodels.slides.server import serve

pytestmark = [pytest.mark.slow, pytest.mark.floors]

# Jupyter's own way in, and its own program files.
PUBLIC = r"/\(?(login|logout|api/?$|static/|custom/|favicon|robots|lab/extensions/|lab/api/themes/)"
LIST_ROUTES = """
import json, sys
from jupyter_server.serverapp import ServerApp

def patterns(router):
    for rule in router.rules:
        if hasattr(rule.target, "rules"):
            yield from patterns(rule.target)
        else:
            yield rule.matcher.regex.pattern

app = ServerApp.instance()
app.initialize([])
print(json.dumps([*patterns(app.web_app.default_router)]))
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "settings"))
    (tmp_path / "settings").mkdir()
    (tmp_path / "scan.png").write_bytes(b"private")
    write_notebook(tmp_path / "talk.ipynb", "# Talk", "open('ran', 'w').close()")
    return tmp_path


def ask(server, method, path, token=None):
    """The status and the redirect's target. An attacker can supply both halves of the XSRF pair."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    login = {"Authorization": f"token {token}"} if token else {}
    connection.request(method, path, headers={"Cookie": "_xsrf=a", "X-XSRFToken": "a", **login})
    response = connection.getresponse()
    return response.status, response.getheader("Location", "")


def examples(pattern):
    """Paths that a route's regular expression matches."""
    group = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)[?*+]?"
    fillers = ["scan.png", "/scan.png", "talk.ipynb", "a-b-c-d-e", "1", "", "/"]
    fillers += re.findall(r"(\w+)\|", pattern)
    parts = re.split(group, re.sub(r"/\?(?=\$)|\$|\^|\\(?=[/.-])", "", pattern))
    paths = {
        parts[0] + "".join((b if i else a) + part for i, part in enumerate(parts[1:]))
        for a in fillers
        for b in fillers
    }
    return sorted(path for path in paths if re.match(pattern, path))


def test_every_route_needs_a_login(root, monkeypatch):
    monkeypatch.delenv("JUPYTER_CONFIG_PATH")  # with every extension that is installed
    listing = subprocess.check_output([sys.executable, "-c", LIST_ROUTES], cwd=root)
    routes = [route for route in json.loads(listing) if not re.match(PUBLIC, route.rstrip("$"))]
    assert any("voila/files" in route for route in routes)
    assert any("genmodels/slides" in route for route in routes)
    with serve(root, lab=True) as server:
        assert ask(server, "GET", "/voila/files/scan.png", server.token)[0] == 200
        answered = []
        for route in routes:
            assert examples(route), f"no example of {route}"
            for path in examples(route)[:6]:
                for method in ("GET", "POST"):
                    status, target = ask(server, method, path)
                    is_ours = path.startswith(("/voila", "/genmodels"))
                    is_refused = status in (403, 405) or urlsplit(target).path == "/login"
                    if not is_refused and (is_ours or status < 300):
                        answered.append((method, path, status))
    assert answered == [] and not (root / "ran").exists()


@pytest.mark.parametrize(
    "denied, paths",
    [
        ("kernels", ["/genmodels/slides/talk.ipynb", "/voila/render/talk.ipynb"]),
        ("contents", ["/genmodels/slides/talk.ipynb", "/voila/files/scan.png", "/voila/tree"]),
    ],
)
def test_the_authorizer_is_obeyed(root, monkeypatch, denied, paths):
    (root / "settings/rules.py").write_text(
        "from jupyter_server.auth import Authorizer\n"
        "class Rules(Authorizer):\n"
        f"    def is_authorized(self, handler, user, action, resource):\n"
        f"        return resource != {denied!r}"
    )
    settings = {"ServerApp": {"authorizer_class": "rules.Rules"}}
    (root / "settings/jupyter_config.json").write_text(json.dumps(settings))
    monkeypatch.setenv("PYTHONPATH", str(root / "settings"), prepend=os.pathsep)
    with serve(root) as server:
        assert ask(server, "GET", "/api/status", server.token)[0] == 200
        assert [ask(server, "GET", path, server.token)[0] for path in paths] == [403] * len(paths)
    assert not (root / "ran").exists()


def test_a_deck_and_jupyterlab_each_get_their_theme(root):
    theme = "api/themes/@jupyterlab/theme-light-extension/index.css"
    with serve(root, lab=True) as server:
        statuses = [
            ask(server, "GET", f"/{app}/{theme}", server.token)[0] for app in ("voila", "lab")
        ]
    assert statuses == [200, 200]
