"""Refuse work that cannot fit in memory before it starts."""

from pathlib import Path

import psutil

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy

BYTES_PER_ASSIGNMENT = 120
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def available_memory() -> int:
    """Bytes that this process could still use. psutil sees the host's memory, not a container's limit."""
    free = psutil.virtual_memory().available
    limit = _CONTAINER_LIMIT.read_text().strip() if _CONTAINER_LIMIT.exists() else ""
    return min(free, int(limit) - psutil.Process().memory_info().rss) if limit.isdigit() else free


def require_memory(data: Folksonomy, job: str, *, fixed: int) -> None:
    """Raise unless `fixed` bytes and the working copies of the data fit, saying how much data would."""
    needed, free = fixed + BYTES_PER_ASSIGNMENT * len(data.tag), available_memory()
    if needed <= free:
        return
    fitting = (free - fixed) // BYTES_PER_ASSIGNMENT
    remedy = (
        f"About {fitting:,} of its {len(data.tag):,} assignments would fit: filter it with `folklens clean`"
        if fitting > 0
        else "Close other programs, lower the settings"
    )
    raise FolklensError(
        f"{job} needs about {needed / 2**30:.1f} GiB of memory, and {free / 2**30:.1f} GiB is free. "
        f"{remedy}, or use a larger machine."
    )
