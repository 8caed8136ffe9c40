"""Keeps glibc's allocator from holding on to memory that the process has freed."""

import ctypes

_ARENA_MAX = -8  # mallopt's M_ARENA_MAX


def share_between_threads() -> None:
    """Call this before threads start. Otherwise each keeps the most that it has ever needed."""
    ctypes.CDLL(None).mallopt(_ARENA_MAX, 1)


def give_back() -> None:
    ctypes.CDLL(None).malloc_trim(0)
