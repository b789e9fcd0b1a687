"""Stored data sets, under FOLKLENS_HOME. `demo` is always among them."""

from folkcore.datasets.changes import check_name, cleaning, delete, listing, rename, set_cleaning, store
from folkcore.datasets.download import download_goodbooks
from folkcore.datasets.loading import DEMO, entry, load, names, original

__all__ = [
    "DEMO",
    "check_name",
    "cleaning",
    "delete",
    "download_goodbooks",
    "entry",
    "listing",
    "load",
    "names",
    "original",
    "rename",
    "set_cleaning",
    "store",
]
