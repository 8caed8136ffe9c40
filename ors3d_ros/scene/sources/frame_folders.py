"""Folders of frames, in the layout of ScanNet's export."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.registration import CameraImage, register
from ors3d_ros.scene.frame import Frame

_log = logging.getLogger(__name__)
_SUFFIXES = (".jpg", ".jpeg", ".png")


class Recording:
    """A recording yields frames in the order of their numbers, but none whose pose was lost."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise Refusal(f"{folder} {'is no folder' if folder.exists() else 'does not exist'}")
        self._folder = folder
        images = [file for file in folder.glob("color/[!.]*") if file.suffix.lower() in _SUFFIXES]
        self._colors = sorted(images, key=lambda file: (len(file.stem), file.stem))
        if not self._colors:
            raise Refusal(f"{folder} is no recording: it has no color/N.jpg")
        self._color_intrinsics = _read_intrinsics(folder / "intrinsic" / "intrinsic_color.txt")
        self._depth_intrinsics = _read_intrinsics(folder / "intrinsic" / "intrinsic_depth.txt")

    def __len__(self) -> int:
        return len(self._colors)

    def __iter__(self) -> Iterator[Frame]:
        lost = 0
        for file in self._colors:
            pose = _read_matrix(pose_file := self._folder / "pose" / f"{file.stem}.txt")
            if not np.isfinite(pose).all():  # how ScanNet marks lost tracking
                lost += 1
                continue
            if pose.shape != (4, 4) or not _is_rigid(pose):
                raise Refusal(f"{pose_file} is no 4 x 4 camera-to-world pose")
            depth = _read_image(depth_file := self._folder / "depth" / f"{file.stem}.png")
            if not depth.mode.startswith("I"):
                raise Refusal(f"{depth_file} is no 16-bit depth image in millimetres")
            rgb = np.array(_read_image(file).convert("RGB"))
            metres = np.array(depth).astype(np.float32) / 1000
            yield register(
                CameraImage(rgb, self._color_intrinsics, pose),
                CameraImage(metres, self._depth_intrinsics, pose),
            )
        if lost:
            _log.warning("Left out %d of %d frames, whose poses were lost", lost, len(self))


def _is_rigid(pose: np.ndarray) -> bool:
    rotation = pose[:3, :3]
    orthonormal = np.allclose(rotation @ rotation.T, np.eye(3), atol=0.02)
    return orthonormal and np.linalg.det(rotation) > 0 and np.allclose(pose[3], (0, 0, 0, 1))


def _read_intrinsics(file: Path) -> np.ndarray:
    matrix = _read_matrix(file)[:3, :3]
    if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or matrix.diagonal().min() <= 0:
        raise Refusal(f"{file} is no 3 x 3 or 4 x 4 camera matrix")
    return matrix


def _read_matrix(file: Path) -> np.ndarray:
    try:
        return np.loadtxt(file, ndmin=2, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {file}: {error}") from error


def _read_image(file: Path) -> Image.Image:
    try:
        with Image.open(file) as image:
            return image.copy()
    except (OSError, Image.DecompressionBombError) as error:
        raise Refusal(f"cannot read {file}: {error}") from error
