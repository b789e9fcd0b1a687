"""Take the screenshots of the docs, on the demo: `python docs/screenshots.py`."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).with_name("images")
WIDTH = 1280
SHOTS = {
    # The file's name: the address, the height, and an element that is drawn last.
    "communities": ("", 880, ".card"),
    "community": ("?community=2", 720, ".pager"),
    "map": ("?view=map", 900, ".node"),
    "tag": ("tags?tag=toread", 760, ".role-mark path"),
    "structure": ("structure", 720, ".role-mark path"),
}


def shoot(page: Page, url: str, height: int, last: str, path: Path) -> None:
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.goto(url)
    page.wait_for_selector(f'[data-test-script-state="notRunning"] {last}', timeout=180_000)
    page.wait_for_timeout(1500)  # Charts and icons fade in.
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    image.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    serve = [sys.executable, "-uc", "from dashboard.cli import main; main()", "serve", "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        environment = os.environ | {"FOLKLENS_HOME": home}
        with subprocess.Popen(
            serve, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as server:
            try:
                assert server.stdout
                url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                for name, (address, height, last) in SHOTS.items():
                    shoot(page, f"{url}/{address}", height, last, IMAGES / f"{name}.png")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
