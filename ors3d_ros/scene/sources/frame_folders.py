"""Folders of posed colour and depth images, read as frames in a level world, in metres."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from PIL import Image

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.registration import CameraImage, register
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.sources.layouts import FrameFiles, read_index
from ors3d_ros.scene.sources.mending import Mend, find_mend, is_resized
from ors3d_ros.scene.space.strays import stray_points

_log = logging.getLogger(__name__)
_NO_READING = 65535  # in 7-Scenes; elsewhere it would be 13 m away or more
_STRAY_GAP = 10.0  # metres between camera positions
# A Kinect's colour camera in its depth camera's frame, by LIRIS's calibration, rounded.
_KINECT_RIG = np.array(
    [[1, -0.0027, 0.0079, 0.0255], [0.0027, 1, 0.0082, 0], [-0.0079, -0.0082, 1, 0], [0, 0, 0, 1]]
)

T = TypeVar("T")


class Recording:
    """A recording yields its frames in order, but none whose pose was lost or is a stray.

    It is checked when it is opened, and whatever had to be mended is logged.
    """

    def __init__(self, folder: Path) -> None:
        self._index = index = read_index(folder)
        self._frames = [files for files in index.frames if np.isfinite(files.pose).all()]
        if not self._frames:
            raise Refusal(f"{folder} has no frame with a pose")
        if lost := len(index.frames) - len(self._frames):
            _log.warning("Left out %d of %d frames, whose poses were lost", lost, len(index.frames))
        views = [self._depth(files) for files in sample_of(self._frames)]
        self._mend = find_mend(views, str(folder))
        self._drop_strays()
        faults = self._mend.faults
        color = CameraImage(_read_color(self._frames[0].color), index.color_intrinsics, np.eye(4))
        same_size = color.pixels.shape[:2] == views[0].pixels.shape and not index.raw_kinect
        alike = same_size and np.allclose(color.intrinsics, views[0].intrinsics, rtol=0.05)
        color_mend = self._mend if alike else Mend(resized=is_resized(color))
        if color_mend.resized:
            faults.append("its intrinsics are for colour images of another size")
        self._color_intrinsics = color_mend.intrinsics(color)
        self._color_pose = np.eye(4)
        if index.raw_kinect:
            self._choose_registration()
        if faults:
            moved = " Its floor is now at z = 0." if self._mend.lean else ""
            _log.warning("Mended %s: %s.%s", folder, "; ".join(faults), moved)

    def __len__(self) -> int:
        return len(self._frames)

    def __iter__(self) -> Iterator[Frame]:
        return (
            self._frame(files, self._color_intrinsics, self._color_pose) for files in self._frames
        )

    def _frame(self, files: FrameFiles, intrinsics: np.ndarray, color_pose: np.ndarray) -> Frame:
        depth = self._mend.view(self._depth(files))
        color = CameraImage(_read_color(files.color), intrinsics, depth.pose @ color_pose)
        return register(color, depth)

    def _depth(self, files: FrameFiles) -> CameraImage:
        image = _read_image(files.depth)
        if not image.mode.startswith("I"):
            raise Refusal(f"{files.depth} is no 16-bit depth image")
        steps = np.array(image).astype(np.float32)
        steps[steps == _NO_READING] = 0
        return CameraImage(
            steps / self._index.steps_per_metre, self._index.depth_intrinsics, files.pose
        )

    def _drop_strays(self) -> None:
        places = np.array([self._mend.pose(files.pose)[:3, 3] for files in self._frames])
        strays = stray_points(places, _STRAY_GAP, percent=26)
        if strays.any():
            _log.warning("Left out %d frames, whose poses lie far from all others", strays.sum())
            self._frames = [self._frames[index] for index in np.flatnonzero(~strays)]

    def _choose_registration(self) -> None:
        """Take a Kinect's two cameras as they are, unless the images were registered already."""
        sample = self._frames[:: len(self._frames) // 5 + 1]
        aligned = self._mend.view(self._depth(sample[0])).intrinsics

        def fit(camera: tuple[np.ndarray, np.ndarray]) -> float:
            return sum(_shared_edges(self._frame(files, *camera)) for files in sample)

        cameras = (self._color_intrinsics, _KINECT_RIG), (aligned, np.eye(4))
        self._color_intrinsics, self._color_pose = max(cameras, key=fit)


def sample_of(frames: Sequence[T]) -> list[T]:
    """Return up to 32 frames from all over a recording, some of them close enough to overlap."""
    if len(frames) <= 32:
        return list(frames)
    stretch = len(frames) // 8
    offsets = np.rint(np.geomspace(1, min(stretch, 60), 4) + np.arange(4) / 3).astype(int) - 1
    chosen = np.add.outer(stretch * np.arange(8), offsets)
    return [frames[index] for index in np.unique(chosen.clip(max=len(frames) - 1))]


def _shared_edges(frame: Frame) -> float:
    """Return how sharply the colour changes where the depth jumps."""
    square = np.ones((3, 3), np.uint8)
    nearest, farthest = cv2.erode(frame.depth, square), cv2.dilate(frame.depth, square)
    jumps = (nearest > 0) & (farthest - nearest > 0.1)
    contrast = cv2.morphologyEx(frame.color, cv2.MORPH_GRADIENT, square)
    return float(contrast[jumps].mean()) if jumps.any() else 0.0


def _read_color(file: Path) -> np.ndarray:
    return np.array(_read_image(file).convert("RGB"))


def _read_image(file: Path) -> Image.Image:
    try:
        with Image.open(file) as image:
            return image.copy()
    except (OSError, Image.DecompressionBombError) as error:
        raise Refusal(f"cannot read {file}: {error}") from error
