"""The dashboard in Chromium: the time until a page has stopped changing, and the memory of the server's processes."""

import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.features import NAME
from benchmarks.speed.process import Measurement, command, environment

_WATCH = """
window.changed = 0;
new MutationObserver(() => (window.changed = Date.now()))
  .observe(document, { subtree: true, childList: true, attributes: true });
"""
_SETTLED = """since =>
  window.changed > since && Date.now() - window.changed > 400
  && document.querySelector('[data-test-script-state="notRunning"] [data-testid="stElementContainer"]')
  && !document.querySelector('[data-testid="stProgress"], [data-testid="stSkeleton"]')
  && window.changed
"""
_FOLLOW = "address => { history.pushState({}, '', address); dispatchEvent(new PopStateEvent('popstate')); }"
_FAILURES = '[data-testid="stException"], [data-testid="stAlertContentError"]'


class Visit:
    """A browser tab on a server of its own."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url = page, url
        self.peak = self.received = 0
        page.set_default_timeout(15 * 60_000)
        page.add_init_script(_WATCH)
        page.on("websocket", lambda socket: socket.on("framereceived", self._count))

    def _count(self, frame: bytes | str) -> None:
        self.received += len(frame)

    def load(self, address: str) -> Measurement:
        """Type the address into the browser."""
        start = self._start()
        self.page.goto(f"{self.url}/{address}", wait_until="commit")
        return self._settled(start)

    def follow(self, address: str) -> Measurement:
        """Do what a click on one of the dashboard's links does."""
        start = self._start()
        self.page.evaluate(_FOLLOW, f"/{address}")
        return self._settled(start)

    def upload(self, path: Path) -> Measurement:
        """Choose a file on the Data page, wait for its preview, and store it. The analysis after it is not timed."""
        self.load("data?view=add")
        start = self._start()
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.page.get_by_role("button", name="Store and open").click()
        self.page.wait_for_url(re.compile("data=tags"))
        return Measurement(time.time() - start, self.peak)

    def _start(self) -> float:
        self.received = 0
        return time.time()

    def _settled(self, start: float) -> Measurement:
        end = self.page.wait_for_function(_SETTLED, arg=start * 1000, polling=100).json_value() / 1000
        if failures := self.page.locator(_FAILURES).all_inner_texts():
            raise click.ClickException(f"{self.page.url} failed: {failures[0]}")
        return Measurement(end - start, self.peak, {"received": self.received})


@contextmanager
def visiting(home: Path, data: str = NAME) -> Iterator[Visit]:
    """Serve the data from this home, and open a blank tab."""
    words = command("serve", data, "--port", 0, "--no-browser")
    server = psutil.Popen(words, env=environment(home), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    try:
        url = next((found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+", line))), None)
        if url is None:
            raise click.ClickException(f"{' '.join(words)} did not start.")
        threading.Thread(target=server.stdout.read, daemon=True).start()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            visit = Visit(browser.new_page(viewport={"width": 1366, "height": 900}), url)
            threading.Thread(target=_sample_memory, args=(server, visit), daemon=True).start()
            yield visit
    finally:
        server.kill()  # Its workers end when their input closes.
        server.wait()


def _sample_memory(server: psutil.Process, visit: Visit) -> None:
    """The server and its workers together. A memory-mapped data set counts once for each that has read it."""
    while server.is_running():
        with suppress(psutil.NoSuchProcess):
            visit.peak = max(visit.peak, sum(each.memory_info().rss for each in (server, *server.children())))
        time.sleep(0.05)
