"""Tensors that are slow to make, kept in the user's cache and mapped from there."""

import fcntl
import logging
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

Tensors = dict[str, Tensor]

_mapped: dict[Path, tuple[str, Tensors]] = {}  # with their keys. Two models share a mapping


def cached_tensors(slot: str, key: str, make: Callable[[], Tensors]) -> Tensors:
    """Return the slot's tensors, which are made anew if it is damaged or has another key."""
    file = user_cache_path("ors3d") / f"{slot}.safetensors"
    if file not in _mapped or _mapped[file][0] != key:
        _mapped[file] = key, _read(file, key) or _written(file, key, make())
    return _mapped[file][1]


def _read(file: Path, key: str) -> Tensors | None:
    with suppress(OSError, SafetensorError), safe_open(file, "pt") as opened:
        if (metadata := opened.metadata() or {}).get("key") == key:
            tensors = {name: opened.get_tensor(name) for name in opened.keys()}  # noqa: SIM118
            return tensors if metadata.get("crc") == _checksum(tensors) else None
    return None


def _checksum(tensors: Tensors) -> str:
    """A model with a damaged stretch would still answer, and wrongly."""
    crc = 0
    for name in sorted(tensors):
        crc = zlib.crc32(tensors[name].numpy().data, crc)
    return f"{crc:08x}"


def _written(file: Path, key: str, tensors: Tensors) -> Tensors:
    """Return the tensors, mapped from the file if it could be written."""
    part = file.parent / "partial" / file.name
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with (file.parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            shutil.rmtree(part.parent, ignore_errors=True)  # what a killed process left
            part.parent.mkdir()
            save_file(tensors, part, {"key": key, "crc": _checksum(tensors)})
            part.chmod(0o644)  # an image is built by one user, and run by another
            tensors = load_file(part)
            part.replace(file)
            part.parent.rmdir()
    except (OSError, SafetensorError) as error:
        logging.warning(f"Cannot keep {file}, so each start will be slower: {error}")
    return tensors
