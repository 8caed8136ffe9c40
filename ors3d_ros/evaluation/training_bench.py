"""The peak memory of training the scene encoder, as the rooms grow tenfold."""

import resource
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.training.encoder import train_encoder
from ors3d_ros.training.rooms import cache_rooms
from ors3d_ros.training.run import join_team

_STEPS = 10
_ON_THE_CPU = GrantConfig(device="cpu")


def run(rooms: int) -> Iterator[dict[str, Any]]:
    """Every room is read from one generated room's file, so the runs differ only in their count."""
    with TemporaryDirectory() as folder:
        file = _in_a_new_process(_cached_room, Path(folder))
        peaks = []
        for count in (rooms, 10 * rooms):
            peaks.append(_in_a_new_process(_peak_mb, [file] * count, Path(folder, str(count))))
            yield {
                "rooms": count,
                "rooms_mb": count * file.stat().st_size / 1e6,
                "peak_mb": peaks[-1],
                "over_fewest_rooms": peaks[-1] / peaks[0],
            }


def _in_a_new_process(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _cached_room(out: Path) -> Path:
    """It also trains once, so that no measured run has to embed the labels for the first time."""
    files = cache_rooms(out, Grant(_ON_THE_CPU).priors, 1, [])
    _peak_mb(files, out)
    return files[0]


def _peak_mb(files: list[Path], out: Path) -> float:
    train_encoder(files, out, Grant(_ON_THE_CPU).priors, join_team("cpu"), steps=_STEPS, seed=0)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
