"""The site with no network, behind a login, and across a rebuild."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler
from urllib.parse import quote, urlsplit

import nbformat
import pytest
from actions import assert_alive
from PIL import Image
from playwright.sync_api import expect
from running import eventually, write_notebook
from site_ui import cell_of, check, downloaded

from genmodels.site import preview
from genmodels.site.build import build

WEEK = [
    "# Week\n\n$\\sum_i x_i$",
    "from genmodels import datasets, explorers\nfrom genmodels.exercises import check",
    "explorers.lda_boundary()",
    'check("recall", ...)',
    "rows = len(datasets.strangers().y)",
    'print(rows)\ncheck("lda-threshold", ...)',
]
WIDTH = {"first": 10, "second": 20}  # of plot.png
NOTHING, EVERYTHING = "$^", ""  # as patterns of addresses
KEPT = """async () => {
  const found = {};
  for (const name of await caches.keys()) {
    found[name] = (await (await caches.open(name)).keys()).map(({ url }) => url);
  }
  return found;
}"""
PICTURE = """async () => {
  const picture = Object.assign(new Image(), { src: "plot.png?" + Math.random() });
  return picture.decode().then(() => picture.naturalWidth, () => null);
}"""


@pytest.fixture(scope="module")
def builds(npm, tmp_path_factory):
    """Two builds of one course, which differ in a page, a picture and a linked file."""
    root = tmp_path_factory.mktemp("builds")
    (folder := root / "course").mkdir()
    write_notebook(folder / "week.ipynb", *WEEK)
    write_notebook(folder / "other.ipynb", "# Other\n\nAbout penguins.")
    for name, width in WIDTH.items():
        (folder / "long reading.txt").write_text(f"Read me {name}.")
        Image.new("RGB", (width, 9), "red").save(folder / "plot.png")
        links = "![A plot](plot.png) [Reading](<long reading.txt>)"
        write_notebook(folder / "notes.ipynb", f"# Notes\n\nThe {name} edition. {links}")
        build(folder, root / name)
    return root


class Handler(SimpleHTTPRequestHandler):
    """A host that asks browsers to cache everything, and whose network can fail in many ways."""

    extensions_map = preview.TYPES

    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0]
        if re.search(host.held, path):
            host.release.wait()
        if re.search(host.cut, path):
            return
        login = re.search(host.guarded, path) and host.login
        if login == "page" or path == "/login":
            return self.reply(200, b"<title>Log in</title>")
        if login == "redirect":
            return self.reply(302, location="/login")
        if host.hides_html and path.endswith(".html"):
            return self.reply(308, location=path.removesuffix(".html").removesuffix("index"))
        if host.hides_html and "." not in path and not path.endswith("/"):
            self.path = f"{path}.html"
        del self.headers["If-Modified-Since"]  # the two builds' dates mean nothing here
        host.sent.append(path)
        super().do_GET()

    def reply(self, status, body=b"", location=""):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Location", location)
        SimpleHTTPRequestHandler.end_headers(self)
        self.wfile.write(body)

    def end_headers(self):
        self.send_header("Cache-Control", self.server.caching)
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(builds, tmp_path):
    with preview.server(tmp_path) as host:
        host.RequestHandlerClass = partial(Handler, directory=tmp_path)
        host.cut, host.held, host.guarded = NOTHING, NOTHING, EVERYTHING
        host.login, host.hides_html, host.caching, host.sent = None, False, "max-age=3600", []
        host.release = threading.Event()
        host.origin = f"http://127.0.0.1:{host.server_port}"
        host.url, host.folder = f"{host.origin}/my%20class/", tmp_path / "my class"
        host.publish = lambda name, to="": shutil.copytree(
            builds / name, host.folder / to, dirs_exist_ok=True
        )
        host.publish("first")
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.release.set()
        host.shutdown()


with_service_workers = pytest.mark.parametrize(
    "page", [{"service_workers": "allow"}], indirect=True, ids=[""]
)


def visit(page, address):
    page.goto(address)
    wait_until_kept(page)


def wait_until_kept(page):
    expect(page.locator("body")).to_have_attribute("data-kept", "true", timeout=90_000)


def cut_off(page, host):
    """Nothing may be left to answer but what the site itself has stored."""
    host.cut = EVERYTHING
    tools = page.context.new_cdp_session(page)
    for command in ("Network.clearBrowserCache", "ServiceWorker.enable"):
        tools.send(command)
    tools.send("ServiceWorker.stopAllWorkers")


def assert_edition(page, name):
    expect(page.locator("article")).to_contain_text(f"The {name} edition")
    expect(page.get_by_alt_text("A plot")).to_have_js_property("naturalWidth", WIDTH[name])


def kept_files(page):
    return [url for urls in page.evaluate(KEPT).values() for url in urls if "/file/" in url]


@with_service_workers
def test_one_visit_keeps_a_page_with_its_python_and_data(page, host):
    page.goto(f"{host.url}licences.txt")
    assert "Workbox" in page.content()
    released = f"genmodels {host.url}live/python-0123456789ab/"
    page.evaluate("name => caches.open(name)", released)
    page.goto(f"{host.url}week.html")
    opening = "print(len(datasets.definitions().y))"
    check(page, "recall", opening)
    printed = cell_of(page, "recall").locator(".gm-printed")
    expect(printed).to_have_text("3000", timeout=90_000)
    wait_until_kept(page)
    large = [path for path in host.sent if re.search("/(python|course|data)-", path)]
    assert len(large) == len(set(large)) > 5
    assert list(page.evaluate(KEPT)) == [f"genmodels offline 1 {host.url}"]

    cut_off(page, host)
    page.reload()
    check(page, "recall", f'{opening}\ncheck("recall", 0.123)')
    expect(printed).to_have_text("3000", timeout=90_000)
    assert_alive(page.locator(".gm-explorer"))
    assert page.evaluate("Promise.all([...document.fonts].map(f => f.load())).then(f => f.length)")

    # This file was never opened. A cell meets that itself, in a cell above, and while it is marked.
    words = (
        "The data file strangers.csv could not be fetched. Check your connection, and try again."
    )
    uses_rows = 'print(rows)\ncheck("lda-threshold", 3.1)'
    for exercise, source in [
        ("recall", "datasets.strangers()"),
        ("recall", 'check("lda-weights", lambda *_: datasets.strangers())'),
        ("lda-threshold", uses_rows),
    ]:
        expect(check(page, exercise, source)).to_have_text(words)
    host.cut, host.login = NOTHING, "page"
    expect(check(page, "lda-threshold", uses_rows)).to_have_text(words)
    host.cut, host.login = EVERYTHING, None
    expect(check(page, "recall", answer := 'check("prior-effect", "d")')).to_contain_text("Correct")
    host.cut = NOTHING
    expect(check(page, "lda-threshold", uses_rows)).to_contain_text("Correct")
    expect(cell_of(page, "lda-threshold").locator(".gm-printed")).to_have_text("400")
    assert_alive(page.locator(".gm-explorer"))

    page.add_init_script("Worker = class { postMessage() {} }")  # answers show without Python
    host.publish("second")
    for host.cut in (EVERYTHING, NOTHING):
        page.reload()
        expect(cell_of(page, "recall").locator(".gm-verdict")).to_contain_text("Correct")
    assert answer in [cell.source for cell in downloaded(page).cells]


@with_service_workers
def test_a_rebuild_is_seen_at_once_and_never_mixed(page, host):
    visit(page, f"{host.url}other.html")
    visit(old_tab := page.context.new_page(), f"{host.url}other.html")
    visit(page, f"{host.url}notes.html")
    assert_edition(page, "first")
    host.publish("second")
    page.goto(f"{host.url}notes.html")
    assert_edition(page, "second")
    wait_until_kept(page)
    assert page.evaluate(PICTURE) == WIDTH["second"]
    cut_off(page, host)
    host.cut = NOTHING
    assert old_tab.evaluate(PICTURE) == WIDTH["first"]
    reading = "fetch('long reading.txt').then(reply => reply.text(), () => null)"
    assert [tab.evaluate(reading) for tab in (page, old_tab)] == ["Read me second.", None]
    host.cut = EVERYTHING
    page.reload()
    assert_edition(page, "second")
    page.goto(f"{host.url}other.html")
    expect(page.locator("body")).to_have_attribute("data-started", "true")


@with_service_workers
def test_a_page_opens_in_the_last_build_that_arrived_whole(page, host):
    visit(page, f"{host.url}notes.html")
    host.publish("second")
    host.cut = "plot.png"
    page.reload()
    expect(page.locator("article")).to_contain_text("second edition")
    expect(page.locator(".gm-offline")).to_contain_text("MB")
    cut_off(page, host)
    page.reload()
    assert_edition(page, "first")


@with_service_workers
def test_a_login_a_silent_network_and_files_beside_the_site(page, host):
    host.hides_html = True
    visit(page, f"{host.url}notes.html")
    assert page.url == f"{host.url}notes"
    (host.folder / "extra.txt").write_text("Put here later")
    for name, words in [("extra.txt", "Put here later"), ("long%20reading.txt", "Read me")]:
        page.goto(host.url + name)
        expect(page.locator("body")).to_contain_text(words)
    for host.login in ("page", "redirect"):
        for name in ("notes", "other"):
            page.goto(f"{host.url}{name}.html")
            expect(page).to_have_title("Log in")
    host.login, host.guarded = "page", "other"  # the list of files gets through
    page.goto(f"{host.url}other.html")
    expect(page).to_have_title("Log in")
    host.login, host.held = None, EVERYTHING
    host.publish("second")
    page.goto(f"{host.url}notes.html")
    assert_edition(page, "first")
    host.release.set()
    expect(reload := page.get_by_role("alert").get_by_role("button", name="Reload")).to_be_visible()
    host.release.clear()  # the network is still slow
    threading.Timer(9, host.release.set).start()
    reload.click()
    assert_edition(page, "second")
    wait_until_kept(page)
    cut_off(page, host)
    page.goto(f"{host.url}other.html")
    expect(page.get_by_role("heading")).to_have_text("This page is not kept")
    page.get_by_role("link").click()
    assert_edition(page, "second")


@with_service_workers
def test_two_sites_on_one_host(page, host):
    host.publish("second", "next year")
    sites = {host.url: "first", f"{host.url}next%20year/": "second"}
    for address, edition in sites.items():
        visit(page, f"{address}notes.html")
        assert_edition(page, edition)
    cut_off(page, host)
    for address, edition in sites.items():
        visit(page, f"{address}notes.html")
        assert_edition(page, edition)
    page.get_by_role("button", name="Keep the whole course").click()
    page.get_by_role("button", name="Remove the copy").click()
    expect(page.locator(".gm-offline")).to_contain_text("removed")
    page.goto(f"{host.url}notes.html")
    assert_edition(page, "first")


@with_service_workers
def test_a_page_that_is_left_before_python_arrives_keeps_its_text(page, host):
    files = json.loads((host.folder / "offline.json").read_text())["files"]
    text = [file for name, file in files.items() if re.search(r"^week\.html|/page\.js|woff2", name)]
    hashes = {quote(file["sha256"], safe="") for file in text}
    host.held = "wasm"
    page.goto(f"{host.url}week.html")
    eventually(lambda: hashes <= {url.rpartition("/")[2] for url in kept_files(page)}, 30)
    cut_off(page, host)
    page.reload()
    expect(page.locator("article .katex")).to_be_visible()


@with_service_workers
def test_one_button_keeps_the_whole_course(page, host):
    host.caching = "no-store"
    files = json.loads((host.folder / "offline.json").read_text())["files"]
    sizes = {file["sha256"]: file["size"] for file in files.values()}
    size = f"{sum(sizes.values()) / 1e6:.0f} MB"
    box, keep = page.locator(".gm-offline"), page.get_by_role("button", name="Keep the whole")
    page.set_viewport_size({"width": 360, "height": 700})
    host.held = "service-worker.js"
    page.goto(host.url)
    height = box.bounding_box()["height"]
    host.held = NOTHING
    host.release.set()
    expect(box).to_contain_text(f"It takes {size}")

    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 8e6})
    keep.click()
    expect(box).to_contain_text("no room")
    assert box.bounding_box()["height"] == height
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    host.cut = "slides/"
    keep.dblclick()
    expect(box).to_contain_text(re.compile(f"of {size} is kept. The site cannot be reached"))
    host.cut, host.held = NOTHING, "slides/week"
    host.sent.clear()
    host.release.clear()
    page.reload()
    expect(box.get_by_role("progressbar")).to_be_visible()
    host.release.set()
    expect(box).to_contain_text("The whole course is kept")
    assert not [path for path in host.sent if "python-" in path]

    host.publish("second")
    host.cut = "plot.png"
    page.reload()
    expect(box).to_contain_text(re.compile("An earlier version.*cannot be reached"))
    cut_off(page, host)
    page.goto(f"{host.url}notes.html")
    assert_edition(page, "first")
    host.cut = NOTHING
    page.goto(host.url)
    expect(box).to_contain_text("The whole course is kept")
    cut_off(page, host)
    page.goto(f"{host.url}notes.html")
    expect(box).to_contain_text("The whole course is kept")
    assert_edition(page, "second")
    assert "second edition" in nbformat.writes(downloaded(page))
    part = "fetch('long reading.txt', { headers: { range: 'bytes=5-6' } }).then(r => r.text())"
    assert page.evaluate(part) == "me"
    page.goto(f"{host.url}search.html?q=penguins")
    expect(page.locator(".gm-hits li")).to_have_count(1)
    page.goto(f"{host.url}slides/other.html")
    expect(page.locator(".gm-current h1")).to_be_visible()
    visit(page, host.url)
    assert len(kept_files(page)) == len(sizes)  # none of the first build's is left

    page.get_by_role("button", name="Remove the copy").click()
    expect(box).to_contain_text("removed")
    assert kept_files(page) == []
    page.reload()
    expect(page).to_have_title("This page is not kept")


def test_plain_http_keeps_nothing_and_still_runs_python(browser, builds):
    def serve(route):
        route.fulfill(path=builds / "first" / urlsplit(route.request.url).path[1:])

    with browser.new_context() as context:
        context.route("http://course.test/**", serve)  # a browser trusts 127.0.0.1 as it does https
        (page := context.new_page()).goto("http://course.test/week.html")
        expect(page.locator("body")).to_have_attribute("data-python", "ready", timeout=90_000)
        expect(page.locator(".gm-offline")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["offline.json", "Offline.json"])  # one file on Windows
def test_the_sites_own_names_are_refused(npm, tmp_path, name):
    (tmp_path / name).write_text("{}")
    write_notebook(tmp_path / "notes.ipynb", f"# Notes\n\n[A list]({name})")
    with pytest.raises(ValueError, match=f"uses {name}.*Rename yours"):
        build(tmp_path, tmp_path / "site")
