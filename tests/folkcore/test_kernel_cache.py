import errno

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from folkcore.parallel import kernel


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "kernels"))
    return tmp_path / "kernels"


def from_cache():
    compiled = kernel(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_kernel_is_compiled_and_kept_again(folder, suffix):
    assert not from_cache() and from_cache()
    (path,) = folder.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:30])
    assert not from_cache() and from_cache()


def test_a_kernel_runs_on_a_full_disk(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert not from_cache() and not from_cache()
