"""Real servers on loopback, and Chromium."""

import os
import re
import shutil
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import Error, expect, sync_playwright

PATIENCE = 90  # Seconds. A first run compiles the kernels, perhaps on a busy machine.
expect.set_options(timeout=PATIENCE * 1000)


class Server:
    """`folklens serve` in a process of its own, with its `url`, `home`, `key` (if shared) and `log`."""

    def __init__(self, folder, *words, home=None, env=None):
        self.home = home or folder / "home"
        self.port = 0
        self._log = folder / "server.log"
        self._words = [str(word) for word in words]
        if "--share" in self._words:
            self._words += ["--listen", "127.0.0.1"]
        self._env = {**os.environ, "FOLKLENS_HOME": str(self.home), **(env or {})}
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        """Start it, on the port that it had before if it ran before."""
        command = [sys.executable, "-c", "from dashboard.cli import main; main()", "serve", "--no-browser"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self._words], env=self._env, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl+C" not in self.log:
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.02)
        self.port = int(re.search(r"is at \S+:(\d+)", self.log)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.key = found[1] if (found := re.search(r"key: (\S+)", self.log)) else None
        try:
            build_opener(ProxyHandler({})).open(f"{self.url}/_stcore/health", timeout=PATIENCE).close()
        except HTTPError as error:
            assert error.code == 401

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def server_class():
    """For a fixture that keeps a server of its own for a whole module."""
    return Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on the demo for all tests. Whatever a test stores in its home, later tests see."""
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture
def served_home(server, monkeypatch):
    """Make the library and the `folklens` fixture work in the home of `server`."""
    monkeypatch.setenv("FOLKLENS_HOME", str(server.home))
    return server.home


@pytest.fixture
def start_server(home, tmp_path_factory):
    """Start a server on this test's own home, with more words for `folklens serve`."""
    started = []

    def start(*words, **options):
        started.append(Server(tmp_path_factory.mktemp("server"), *words, **{"home": home, **options}))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            if "Executable doesn't exist" not in error.message:
                raise
            pytest.skip("There is no Chromium: run `playwright install chromium`")
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Open a page in a profile of its own. Options are Playwright's for a context, such as `viewport`."""
    contexts, asked = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 900}, **options}))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        contexts[-1].on("request", lambda request: asked.append(request.url))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    # In every browser test, no page may ask anyone but the server for anything.
    assert [url for url in asked if not url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:"))] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def settle():
    """Wait until Streamlit has drawn a page, and fail if it shows an exception."""

    def wait(page):
        page.wait_for_selector(
            '[data-test-script-state="notRunning"] [data-testid="stElementContainer"]', state="attached"
        )
        assert page.get_by_test_id("stException").count() == 0

    return wait
