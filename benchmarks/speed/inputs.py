"""The synthetic files that the benchmark reads. These functions run in a child process."""

from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from folkcore.folksonomy import Folksonomy
from folkcore.home import replacing
from folkcore.synthetic import generate

_POSTS_AT_ONCE = 500_000


def write(resources: str, folder: str) -> None:
    """Write the same data as `tags.csv` and as the crawl's `tags.xml`, and then its `truth.csv`."""
    made = generate(int(resources), titles=False)
    with replacing(Path(folder, "tags.csv")) as path:
        rows = pa.Table.from_pandas(made.data.to_frame(), preserve_index=False)
        csv.write_csv(rows, path, csv.WriteOptions(quoting_style="none", quoting_header="none"))
    with replacing(Path(folder, "tags.xml")) as path:
        _write_crawl(made.data, path)
    with replacing(Path(folder, "truth.csv")) as path:
        made.resource_truth().to_csv(path, index=False)


def _write_crawl(data: Folksonomy, path: Path) -> None:
    """A `<tags>` element for each post, in order of time as a crawl would meet them, and no root element."""
    assert data.user is not None and data.time is not None
    elements = pa.array([f"<t>{escape(tag)}</t>" for tag in data.tags])
    posts, firsts = pa.ListArray.from_arrays(data.post_starts, data.tag), data.post_starts[:-1]
    order = np.argsort(data.time[firsts], kind="stable")
    with path.open("w", encoding="utf-8") as file:
        for block in np.split(order, range(_POSTS_AT_ONCE, len(order), _POSTS_AT_ONCE)):
            codes, at = posts.take(block), firsts[block]
            tags = pc.binary_join(pa.ListArray.from_arrays(codes.offsets, elements.take(codes.values)), "")
            seconds = pd.Index(data.time[at].astype(np.int64)).astype("str")
            opening = '<tags t="' + seconds + '" u="' + data.users[data.user[at]]
            lines = opening + '" href="' + data.resources[data.resource[at]] + '">' + pd.Index(tags, dtype="str")
            file.write((lines + "</tags>\n").str.cat())
