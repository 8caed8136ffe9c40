"""The layouts of a folder of frames: ScanNet's export, 7-Scenes' and TUM RGB-D's."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from ors3d_ros.errors import Refusal

_log = logging.getLogger(__name__)
_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png")
_INTRINSICS_FILE = "camera-intrinsics.txt"  # as 3DMatch added it to 7-Scenes' layout
# Each is fx, fy, cx and cy.
_SEVEN_SCENES_DEPTH, _KINECT_COLOR = (585, 585, 320, 240), (525, 525, 319.5, 239.5)
_FREIBURG = {
    "1": (517.3, 516.5, 318.6, 255.3),
    "2": (520.9, 521.0, 325.1, 249.7),
    "3": (535.4, 539.2, 320.1, 247.6),
}
_PAIRED = 0.05  # seconds between a colour and a depth image of one frame
_POSED = 0.2  # seconds between two poses, past which tracking was lost


class FrameFiles(NamedTuple):
    color: Path
    depth: Path
    pose: np.ndarray  # (4, 4), as it is stored; not finite if it was lost


@dataclass(frozen=True, eq=False)
class FolderIndex:
    frames: list[FrameFiles]
    color_intrinsics: np.ndarray
    depth_intrinsics: np.ndarray
    steps_per_metre: float = 1000  # of the depth images
    raw_kinect: bool = False  # its depth may not have been registered to its colour


def read_index(folder: Path) -> FolderIndex:
    """Return what the folder holds, in whichever layout it has."""
    if not folder.is_dir():
        raise Refusal(f"{folder} {'is no folder' if folder.exists() else 'does not exist'}")
    if colors := _images(folder.glob("color/[!.]*")):
        return _scannet(folder, colors)
    if colors := _images([*folder.glob("frame-*.color.*"), *folder.glob("seq-*/frame-*.color.*")]):
        return _seven_scenes(colors)
    if (folder / "rgb.txt").is_file():
        return _tum(folder)
    raise Refusal(
        f"{folder} is no recording: it has no color/N.jpg, frame-N.color.png, rgb.txt or bag"
    )


def numbered(file: Path) -> list[str | int]:
    """Return a key that sorts paths by the numbers in them."""
    parts = re.split(r"(\d+)", str(file))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _images(files: Iterable[Path]) -> list[Path]:
    return sorted((file for file in files if file.suffix.lower() in _IMAGE_SUFFIXES), key=numbered)


def _scannet(folder: Path, colors: list[Path]) -> FolderIndex:
    frames = [
        FrameFiles(file, folder / f"depth/{file.stem}.png", _pose(folder / f"pose/{file.stem}.txt"))
        for file in colors
    ]
    if alone := set(folder.glob("depth/[!.]*.png")) - {files.depth for files in frames}:
        _log.warning("Left out %d of the depth images, which have no colour image", len(alone))
    color, depth = (folder / f"intrinsic/intrinsic_{side}.txt" for side in ("color", "depth"))
    return FolderIndex(frames, _intrinsics(color), _intrinsics(depth))


def _seven_scenes(colors: list[Path]) -> FolderIndex:
    stems = [file.with_suffix("") for file in colors]
    frames = [
        FrameFiles(color, stem.with_suffix(".depth.png"), _pose(stem.with_suffix(".pose.txt")))
        for color, stem in zip(colors, stems, strict=True)
    ]
    sequence = colors[0].absolute().parent
    for file in (sequence / _INTRINSICS_FILE, sequence.parent / _INTRINSICS_FILE):
        if file.is_file():
            return FolderIndex(frames, _intrinsics(file), _intrinsics(file))
    color, depth = _pinhole(*_KINECT_COLOR), _pinhole(*_SEVEN_SCENES_DEPTH)
    return FolderIndex(frames, color, depth, raw_kinect=True)


def _tum(folder: Path) -> FolderIndex:
    color_stamps, colors = _stamped_files(folder / "rgb.txt")
    depth_stamps, depths = _stamped_files(folder / "depth.txt")
    frames = []
    poses = _trajectory(folder / "groundtruth.txt", depth_stamps)
    for stamp, depth, pose in zip(depth_stamps, depths, poses, strict=True):
        offsets = abs(color_stamps - stamp)
        if offsets.min() <= _PAIRED:
            frames.append(FrameFiles(folder / colors[offsets.argmin()], folder / depth, pose))
    if not frames:
        raise Refusal(f"no stamp of {folder / 'rgb.txt'} is within {_PAIRED} s of one of depth.txt")
    # The list's comments name the sequence, even if its folder was renamed.
    names = f"{folder.resolve().name} {(folder / 'rgb.txt').read_bytes()[:200]!r}"
    if (folder / _INTRINSICS_FILE).is_file():
        intrinsics = _intrinsics(folder / _INTRINSICS_FILE)
    elif camera := re.search(r"(?:freiburg|\bfr)([123])", names):
        intrinsics = _pinhole(*_FREIBURG[camera[1]])
    else:
        _log.warning("%s has no %s, so a Kinect's are assumed", folder, _INTRINSICS_FILE)
        intrinsics = _pinhole(*_KINECT_COLOR)
    return FolderIndex(frames, intrinsics, intrinsics, steps_per_metre=5000)


def _stamped_files(file: Path) -> tuple[np.ndarray, list[str]]:
    rows = _table(file, np.dtype([("stamp", float), ("name", object)])).ravel()
    return rows["stamp"], rows["name"].tolist()


def _trajectory(file: Path, stamps: np.ndarray) -> np.ndarray:
    """Return the (N, 4, 4) poses at the stamps, which are not finite where the file has none."""
    rows = _table(file)
    if rows.shape[1] != 8:
        raise Refusal(f"the rows of {file} must be: timestamp tx ty tz qx qy qz qw")
    rows = rows[np.isfinite(rows).all(axis=1) & rows[:, 4:].any(axis=1)]
    times, first = np.unique(rows[:, 0], return_index=True)
    if not len(times):
        raise Refusal(f"{file} has no valid pose")
    rows = rows[first]
    before = (np.searchsorted(times, stamps, "right") - 1).clip(min=0)
    after = np.searchsorted(times, stamps).clip(max=len(times) - 1)
    closest = np.minimum(abs(stamps - times[before]), abs(stamps - times[after]))
    between = (before != after) & (times[after] - times[before] <= _POSED)
    # Slerp needs two poses, so the last is held for a while.
    turns = Slerp([*times, times[-1] + 1], Rotation.from_quat([*rows[:, 4:], rows[-1, 4:]]))
    poses = np.tile(np.eye(4), (len(stamps), 1, 1))
    poses[:, :3, :3] = turns(stamps.clip(times[0], times[-1])).as_matrix()
    poses[:, :3, 3] = np.transpose([np.interp(stamps, times, axis) for axis in rows[:, 1:4].T])
    poses[~between & (closest > _PAIRED)] = np.nan
    return poses


def _pose(file: Path) -> np.ndarray:
    pose = _table(file)
    if not np.isfinite(pose).all():  # how ScanNet marks lost tracking
        return np.full((4, 4), np.nan)
    if pose.shape == (3, 4):
        pose = np.vstack([pose, (0, 0, 0, 1)])
    if pose.shape != (4, 4) or not _is_rigid(pose):
        raise Refusal(f"{file} is no 4 x 4 camera-to-world pose")
    return pose


def _is_rigid(pose: np.ndarray) -> bool:
    rotation = pose[:3, :3]
    orthonormal = np.allclose(rotation @ rotation.T, np.eye(3), atol=0.02)
    return orthonormal and np.linalg.det(rotation) > 0 and np.allclose(pose[3], (0, 0, 0, 1))


def _intrinsics(file: Path) -> np.ndarray:
    matrix = _table(file)[:3, :3]
    if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or matrix.diagonal().min() <= 0:
        raise Refusal(f"{file} is no 3 x 3 or 4 x 4 camera matrix")
    if not np.allclose(matrix[2], (0, 0, 1)):
        raise Refusal(f"the third row of {file} must be 0 0 1: it may be transposed or scaled")
    return matrix


def _pinhole(fx: float, fy: float, cx: float, cy: float) -> np.ndarray:
    return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], float)


def _table(file: Path, kind: np.dtype | type = float) -> np.ndarray:
    """Return the rows of a text file whose columns are parted by spaces or commas."""
    try:
        lines = file.read_text("utf-8-sig").replace(",", " ").splitlines()
        if not any(line.partition("#")[0].strip() for line in lines):
            raise Refusal(f"{file} is empty")
        return np.loadtxt(lines, kind, ndmin=2)
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {file}: {error}") from error
