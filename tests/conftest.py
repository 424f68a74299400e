import os
import re
import shutil
import threading
import zipfile
from pathlib import Path

import matplotlib as mpl
import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from threadpoolctl import threadpool_limits

from genmodels import course
from genmodels.site import preview
from genmodels.site.build import build
from genmodels.slides.browser import OFFLINE, find_browser

mpl.use("agg")
threadpool_limits(1)  # as `plots.use_style()` does for a lecture
expect.set_options(timeout=30_000)

UNWANTED_FEATURES = [
    # These draw the address bar's menu, which costs a second of processor time in every window.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # Playwright turns these off too, but Chromium reads only the last such list.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]


@pytest.fixture(scope="session")
def chromium():
    try:
        return find_browser()
    except ValueError as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm"):
        pytest.skip("Building the site needs npm. Install Node.js.")


@pytest.fixture(params=["d65616c", "c1109bd", "0bf6608"])
def release(request):
    return Path(__file__).parent / "released" / request.param


@pytest.fixture
def released_course(release, tmp_path):
    with zipfile.ZipFile(release / "course.zip") as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GENMODELS_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip here: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the course, and Jupyter settings that touch nobody's own."""
    root = tmp_path_factory.mktemp("course")
    course.copy(root)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp("settings")))
        yield root


@pytest.fixture(scope="module")
def browser(chromium, pytestconfig):
    switch = f"--disable-features={','.join(UNWANTED_FEATURES)}"
    # A test is too short to repay the three seconds that V8 spends optimising a page's Python.
    # Some exhaustive tests do compute for long enough.
    is_long = pytestconfig.getoption("markexpr") == "exhaustive"
    thrift = [] if is_long else ["--js-flags=--wasm-tiering-budget=2000000000"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, switch, *thrift])


@pytest.fixture
def page(browser, request):
    """A page that fails its test if our scripts throw, or it asks for anything off this machine."""
    device = getattr(request, "param", {})
    # A service worker would hide requests from `route`. test_offline.py allows it.
    usual = {"viewport": {"width": 1280, "height": 720}, "service_workers": "block"}
    context = browser.new_context(**usual | device)
    requests, errors = [], []
    context.set_default_timeout(90_000)
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda event: errors.append(event.error.stack or ""))
    yield context.new_page()
    context.close()
    assert [
        u for u in requests if not u.startswith(("http://127.0.0.1:", "blob:", "data:", "file:"))
    ] == []
    assert [stack for stack in errors if re.search("blob:|genmodels/", stack)] == []


@pytest.fixture
def screenshot(page):
    """Saves pictures for a person to look at, if GENMODELS_SCREENSHOTS names a folder."""

    def save(name, window=page):
        if folder := os.environ.get("GENMODELS_SCREENSHOTS"):
            window.screenshot(path=Path(folder, f"{name}.png"))

    return save


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    """The course's site under a sub-path. The test workers share one build."""
    shared = tmp_path_factory.getbasetemp()
    root = (shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared) / "www"
    with FileLock(root.with_suffix(".lock")):
        if not root.exists():
            assert build(course.folder(), root / "my class/course") == ""
    with preview.server(root) as server:
        server.fetched, server.root = [], root

        class Recording(server.RequestHandlerClass.func):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=root)

            def log_request(self, status="", size=""):
                server.fetched.append((self.translate_path(self.path), status))

        server.RequestHandlerClass = Recording
        server.url = f"http://127.0.0.1:{server.server_port}/my%20class/course/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def pytest_itemcollected(item):
    if "browser" in item.fixturenames or "site" in item.fixturenames:
        item.add_marker(pytest.mark.slow)
