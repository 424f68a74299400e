"""Start a private Jupyter server, and make sure that it ends."""

import html
import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

HOST = "127.0.0.1"
NEWS_PROMPT = "@jupyterlab/apputils-extension:announcements"
FAILURE_MARK = "genmodels slides: "  # marks the log lines that the presenter should see
LAUNCH = """import runpy, sys
sys.modules["rfc3987_syntax"] = None  # genmodels/__main__.py says why
runpy.run_module({!r}, run_name="__main__", alter_sys=True)"""


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int
    token: str
    private: Path  # a folder that only this user can read

    def address(self, path: str) -> str:
        return f"http://{HOST}:{self.port}/{quote(path)}?token={self.token}"

    def redirect_file(self, path: str) -> str:
        """A file that leads to address(path). Other users can read a browser's command line."""
        page, target = self.private / "open.html", html.escape(self.address(path))
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={target}">'
            f'<title>genmodels</title><a href="{target}">Open the course</a>'
        )
        return page.as_uri()

    def wait(self) -> int:
        while (status := self.process.poll()) is None:
            time.sleep(0.2)  # on Windows, Ctrl-C interrupts sleep but not Popen.wait
        return status

    def stop(self) -> None:
        """Ask over HTTP: on Windows, terminate() would leave the server no time to end kernels."""
        with suppress(OSError, http.client.HTTPException, subprocess.TimeoutExpired):
            try:
                if self.process.poll() is None:
                    connection = http.client.HTTPConnection(HOST, self.port, timeout=4)
                    login = {"Authorization": f"token {self.token}"}
                    connection.request("POST", "/api/shutdown", headers=login)
                    self.process.wait(6)
            finally:
                self.process.kill()  # a kernel ends by itself once its server has gone
                self.process.wait()


@contextmanager
def serve(
    root: Path, port: int | None = None, lab: bool = False, echo_failures: bool = True
) -> Iterator[Server]:
    """A server on loopback, behind a token, for the files under `root`."""
    port, token = _claim(port), secrets.token_hex(24)
    with tempfile.TemporaryDirectory() as private:
        config = Path(private, "config.json")  # not the command line, which other users can read
        config.write_text(json.dumps(_settings(root, port, token, lab)))
        program = "jupyterlab" if lab else "jupyter_server"
        process = subprocess.Popen(
            # -P keeps a student's own random.py from standing in for Python's.
            [sys.executable, "-P", "-c", LAUNCH.format(program), f"--config={config}"],
            env=_without_news_prompt(Path(private)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            # Ctrl-C must reach only us. Each system ignores the other's way of saying so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        server = Server(process, port, token, Path(private))
        log: deque[str] = deque(maxlen=8)
        reader = threading.Thread(target=_follow, args=(process, log, echo_failures), daemon=True)
        reader.start()
        try:
            deadline = time.monotonic() + 90
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    reader.join(1)
                    raise ValueError("The Jupyter server did not start. It said:\n" + "".join(log))
                time.sleep(0.05)
            yield server
        finally:
            server.stop()


def _settings(root: Path, port: int, token: str, lab: bool) -> dict[str, Any]:
    return {
        "ServerApp": {
            "ip": HOST,
            "port": port,
            "port_retries": 0,
            "base_url": "/",
            "root_dir": str(root.resolve()),
            "open_browser": False,
            "allow_root": hasattr(os, "geteuid") and os.geteuid() == 0,
            "terminals_enabled": lab,
            "jpserver_extensions": {"genmodels.slides": True, "voila.server_extension": True},
        },
        "IdentityProvider": {"token": token},
        "KernelManager": {"shutdown_wait_time": 2.0},
        "LabApp": {
            "open_browser": False,
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }


def _without_news_prompt(folder: Path) -> dict[str, str]:
    """An environment in which JupyterLab does not cover the lecture with an offer of news."""
    page = folder / "labconfig" / "page_config.json"
    page.parent.mkdir()
    page.write_text(json.dumps({"disabledExtensions": {NEWS_PROMPT: True}}))
    folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(folder)])
    return os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(folders)}


def _claim(port: int | None) -> int:
    if port is not None and not 0 <= port < 2**16:
        raise ValueError(f"There is no port {port}. Choose one from 1024 to 65535.")
    with socket.socket() as probe:
        if os.name == "posix":  # allow a port that was released a moment ago
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port or 0))
        except OSError:
            raise ValueError(
                f"Port {port} is in use or not allowed. Choose another, or leave out --port."
            ) from None
        return int(probe.getsockname()[1])


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _follow(process: "subprocess.Popen[str]", log: deque[str], echo_failures: bool) -> None:
    for line in process.stdout or ():
        log.append(line)
        if echo_failures and FAILURE_MARK in line:
            print(line.partition(FAILURE_MARK)[2], end="", file=sys.stderr, flush=True)
