"""Settings of OpenMP and of glibc's allocator, for a computer that has other work to do."""

import ctypes
import os

_ARENA_MAX = -8  # mallopt's M_ARENA_MAX
_SPINS = "1000"


def wait_without_spinning() -> None:
    """Call this before torch is imported.

    By default a thread that waits for another spins for milliseconds. If other programs keep one
    core busy, it so starves the very thread that it waits for, and a model takes 15 times as long.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", _SPINS)


def share_one_heap() -> None:
    """Call this before threads start. Otherwise each keeps the most that it has ever needed."""
    ctypes.CDLL(None).mallopt(_ARENA_MAX, 1)


def give_back_memory() -> None:
    ctypes.CDLL(None).malloc_trim(0)
