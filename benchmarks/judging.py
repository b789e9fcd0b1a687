"""From a key press to the next item on the screen: the judging page beside a Streamlit button in a fragment.

    python benchmarks/judging.py [--presses N]

All three pages are open in one Chromium and are pressed in shuffled turns, so that a busy machine slows them alike.
The clock runs in the page, from the key's own time stamp until the frame that shows the next item has been drawn.
"""

import argparse
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from annotations.design.creating import create_study
from annotations.invites import invite
from annotations.judgments import study_judgments
from folkcore.synthetic import generate

# The peer at its best: a key for each item, no collection after each run, and one insert on a connection kept open.
PEER = """
import sqlite3
import streamlit as st

@st.cache_resource
def database():
    db = sqlite3.connect("peer.db", check_same_thread=False, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE judgments (item, judgment)")
    return db

def judge(item, judgment):
    database().execute("INSERT INTO judgments VALUES (?, ?)", (item, judgment))
    st.session_state.item = item + 1

@st.fragment
def desk():
    item = st.session_state.setdefault("item", 0)
    st.text(f"Item {item}")
    for label, key in (("Topical", "t"), ("Not topical", "n")):
        st.button(label, shortcut=key, key=f"{key}{item}", on_click=judge, args=(item, label))

desk()
"""

STOPWATCH = """selector => {
  const read = () => document.querySelector(selector).textContent;
  const before = read();
  let start;
  addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
  window.lap = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (read() === before) return;
      watcher.disconnect();
      // A message posted during a frame is handled once that frame is drawn.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now() - start);
      requestAnimationFrame(() => channel.port2.postMessage(0));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    setTimeout(() => resolve(null), 10000);
  });
}"""


@contextmanager
def running(words: list[str], port_option: str, folder: str) -> Iterator[str]:
    """Start a server on a free port of loopback, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *words, port_option, str(port)], cwd=folder, stdout=quiet, stderr=quiet)
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


def lap(page: Page, selector: str) -> float | None:
    """Milliseconds for one press, or None if the page ignored it."""
    page.evaluate(STOPWATCH, selector)
    page.keyboard.press("t")
    return page.evaluate("window.lap")


def measure(folder: str, presses: int) -> None:
    """Print the table."""
    data = generate(20_000).data
    Path(folder, "peer.py").write_text(PEER)
    settings = ["headless=true", "address=127.0.0.1", "fileWatcherType=none"]
    peer = ["-m", "streamlit", "run", "peer.py", "--runner.postScriptGC=false", "--browser.gatherUsageStats=false"]
    with ExitStack() as stack:
        serve = ["-c", "from dashboard.cli import main; main()", "serve", "--no-browser"]
        ours = stack.enter_context(running(serve, "--port", folder))
        theirs = stack.enter_context(running([*peer, *(f"--server.{s}" for s in settings)], "--server.port", folder))
        targets = {"Streamlit button in a fragment": (theirs, '[data-testid="stText"]')}
        # With few tags, the browser would draw the same words again and again, which is quicker.
        for tags, documents in ((60, 1), (200, 50)):
            name = f"Folklens, {len(create_study('s' + str(tags), data, tags=tags, documents=documents).items):,} items"
            targets[name] = (f"{ours}/judge/{invite(f's{tags}', ['c1'])['c1']}", "#item")
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        pages, opening = {name: browser.new_page() for name in targets}, {}
        for name, (url, selector) in targets.items():
            for _ in range(2):  # The first visit also waits for the server to load its modules.
                start = time.perf_counter()
                pages[name].goto(url)
                pages[name].wait_for_selector(selector)
                opening[name] = (time.perf_counter() - start) * 1000
        laps: dict[str, list[float | None]] = {name: [] for name in targets}
        for _ in range(presses):
            for name in random.sample(list(targets), len(targets)):
                time.sleep(random.uniform(0.3, 0.35))  # Let the last page settle, and fall anywhere between frames.
                laps[name].append(lap(pages[name], targets[name][1]))
        time.sleep(0.5)
        browser.close()
    assert [len(study_judgments(name).votes) for name in ("s60", "s200")] == [presses] * 2
    times = {name: [time for time in found if time is not None] for name, found in laps.items()}
    slowest = statistics.median(next(iter(times.values())))
    print(
        "| Page | Median, ms | 95th percentile, ms | Times faster | Presses ignored | Opening, ms |\n"
        + "|---" * 6
        + "|"
    )
    for name, found in times.items():
        median, high = statistics.median(found), statistics.quantiles(found, n=20)[-1]
        cells = [
            name,
            f"{median:.1f}",
            f"{high:.0f}",
            f"{slowest / median:.1f}",
            presses - len(found),
            round(opening[name]),
        ]
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, choices=range(2, 60), default=55, metavar="2..59")
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOLKLENS_HOME"] = home
        measure(home, parser.parse_args().presses)
