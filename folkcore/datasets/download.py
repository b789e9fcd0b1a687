"""Downloading goodbooks-10k from its pinned commit."""

import os
from collections.abc import Mapping
from pathlib import Path

from folkcore.datasets.changes import check_name, store
from folkcore.errors import FolklensError
from folkcore.progress import Progress, portion, silent
from folkcore.scratch import temporary_folder

ADDRESS = "https://raw.githubusercontent.com/zygmuntz/goodbooks-10k/6dd165b555a7b47b2dd36743a425776e641ff50c/"
CHECKSUMS = {
    "tags.csv": "87f316957564fa21c316a4f50afc87f07906f478f990eec027aaca00c536c449",
    "books.csv": "4d21d0e0433128657c752e3a3d0405ac0ec11675d6c70c64cb0abf4ab1acb76a",
    "book_tags.csv": "8ff2f0659be9ddbe10bf47ba33b5b69024f893f017ac665236f15bc97d862950",
}
"""SHA-256."""
CREDIT = (
    "goodbooks-10k by Zygmunt Zając, from Goodreads readers' shelves; github.com/zygmuntz/goodbooks-10k; CC BY-SA 4.0"
)


def download_goodbooks(
    name: str = "goodbooks",
    *,
    mirror: str | None = None,
    checksums: Mapping[str, str] = CHECKSUMS,
    progress: Progress = silent,
) -> str:
    """Fetch the three files (21 MB), check them, store the data set and return its name.

    `mirror`, or else FOLKLENS_MIRROR, names another address that has the same files under it.
    """
    import pooch

    from folkcore.reading import read

    check_name(name)
    address = mirror or os.environ.get("FOLKLENS_MIRROR") or ADDRESS
    pooch.get_logger().setLevel("WARNING")
    with temporary_folder() as folder:
        for done, (file, checksum) in enumerate(checksums.items()):
            progress(f"Downloading {file}", 0.8 * done / len(checksums))
            url = f"{address.rstrip('/')}/{file}"
            try:
                pooch.retrieve(url, f"sha256:{checksum}", file, folder, downloader=pooch.HTTPDownloader(timeout=30))
            except OSError as error:
                raise FolklensError(
                    f"Could not download {url}. Check the connection, or fetch {', '.join(checksums)} into a folder "
                    "yourself and import that."
                ) from error
            except ValueError as error:
                raise FolklensError(
                    f"{url} is not the published file: its checksum differs. Nothing was stored. Try again later."
                ) from error
        data = read(Path(folder), progress=portion(progress, 0.8, 0.9))
    return store(data, name, source=CREDIT, progress=portion(progress, 0.9, 1.0))
