"""Checks posed depth images against each other, and finds what would make them one level room."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.registration import CameraImage
from ors3d_ros.scene.frame import back_project, project, scale_intrinsics, transform
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.scene.space.levelling import MOST_LEAN, lean_of, levelling, normals_of, up_of_views

_UNITS = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres"}
_OPENGL_AXES = np.diag([1.0, -1.0, -1.0, 1.0])
_USUAL_SIZES = [(640, 480), (848, 480), (1280, 720), (1296, 968), (1920, 1080), (1920, 1440)]
_USUAL_FACTORS = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 2, 2, 3, 4, 8)
_OFF_CENTRE = 0.14  # of the image's half width or height; lenses are made better than that
_READINGS = 300  # that are taken from a view to hold against the others
_ENOUGH = 100  # readings in other views' sight, from which to judge
_LEVEL, _MANY_VIEWS = 5.0, 8  # degrees of lean that so many views can tell from none
_LONGEST_STEP = 15.0  # metres between views that still share something


@dataclass(frozen=True, eq=False)
class Mend:
    """A mend says how a recording's poses and intrinsics must be read."""

    unit: float = 1.0  # metres
    inverted: bool = False  # the poses lead from the world to the camera
    opengl: bool = False  # the camera's Y is up, and its Z points backwards
    resized: bool = False  # the intrinsics are those of images of another size
    cropped: bool = False  # they are those of images whose borders were cut off evenly
    world: np.ndarray = field(default_factory=lambda: np.eye(4))  # to a level world

    def pose(self, stored: np.ndarray) -> np.ndarray:
        pose = np.linalg.inv(stored) if self.inverted else stored.copy()
        pose[:3, 3] *= self.unit
        return self.world @ (pose @ _OPENGL_AXES if self.opengl else pose)

    def view(self, stored: CameraImage) -> CameraImage:
        return replace(stored, intrinsics=self.intrinsics(stored), pose=self.pose(stored.pose))

    def intrinsics(self, stored: CameraImage) -> np.ndarray:
        if self.cropped:
            intrinsics = stored.intrinsics.copy()
            intrinsics[:2, 2] -= (_original_size(stored) - stored.pixels.shape[1::-1]) / 2
            return intrinsics
        return fitted_intrinsics(stored) if self.resized else stored.intrinsics

    @property
    def lean(self) -> float:
        """Return the degrees by which the stored world is not level."""
        return lean_of(self.world[2, :3])

    @property
    def faults(self) -> list[str]:
        faults = {
            f"its poses are in {_UNITS[self.unit]}": self.unit != 1,
            "its poses lead from the world to the camera": self.inverted,
            "its poses have OpenGL's camera axes": self.opengl,
            "its intrinsics are for depth images of another size": self.resized,
            "its images were cropped, and its intrinsics were not": self.cropped,
            f"its world is {self.lean:.0f} degrees off level": self.lean > 0,
        }
        return [text for text, found in faults.items() if found]


class _Agreement(NamedTuple):
    confirmed: int  # readings that another view has too
    refuted: int  # readings that another view sees through

    @property
    def score(self) -> int:
        return self.confirmed - 3 * self.refuted

    @property
    def is_sound(self) -> bool:
        return self.confirmed >= max(_ENOUGH, 3 * self.refuted)


def find_mend(views: Sequence[CameraImage], name: str) -> Mend:
    """Return the mend that some depth views of a recording need, or refuse the recording."""
    if not (views := [view for view in views if np.count_nonzero(view.pixels) > _READINGS]):
        return Mend()
    mend = _best_reading(views, name)
    views = [mend.view(view) for view in views]
    clouds = [_readings(view, 30_000 // len(views)) for view in views]
    normals = []
    for view, cloud in zip(views, clouds, strict=True):
        if len(cloud) >= 12:
            own = normals_of(cloud)
            facing = np.einsum("nx,nx->n", own, view.pose[:3, 3] - cloud)
            normals.append(own * np.copysign(1, facing)[:, None])
    if not normals:
        return mend
    up = up_of_views(np.vstack(normals), [view.pose for view in views])
    if lean_of(up) <= (_LEVEL if len(views) >= _MANY_VIEWS else MOST_LEAN):
        return mend
    world = levelling(up)
    world[2, 3] = -floor_height(transform(world, np.vstack(clouds)))
    return replace(mend, world=world)


def is_resized(image: CameraImage) -> bool:
    """Return whether the principal point lies as it does when only the image was resized."""
    ratios = _size_ratios(image)
    return bool((ratios > 1 + _OFF_CENTRE).all() or (ratios < 1 - _OFF_CENTRE).all())


def fitted_intrinsics(image: CameraImage) -> np.ndarray:
    """Return intrinsics that are scaled to the image."""
    factors = image.pixels.shape[1::-1] / _original_size(image)
    return scale_intrinsics(image.intrinsics, *factors)


def _original_size(image: CameraImage) -> np.ndarray:
    """Return the width and height that the principal point suggests."""
    size = np.array(image.pixels.shape[1::-1])
    suggested = size * _size_ratios(image)
    usual = np.vstack([np.outer(_USUAL_FACTORS, size), _USUAL_SIZES, np.fliplr(_USUAL_SIZES)])
    errors = np.linalg.norm(usual / suggested - 1, axis=1)
    return usual[errors.argmin()] if errors.min() < 0.08 else suggested


def _size_ratios(image: CameraImage) -> np.ndarray:
    return (2 * image.intrinsics[:2, 2] + 1) / image.pixels.shape[1::-1]


def _best_reading(views: Sequence[CameraImage], name: str) -> Mend:
    """Return the plain reading of the views, unless another makes them agree far better."""
    plain = Mend(resized=is_resized(views[0]))
    off_centre = (abs(_size_ratios(views[0]) - 1) > _OFF_CENTRE).any()
    places = np.array([view.pose[:3, 3] for view in views])
    # A unit cannot be told from a camera that only turned, and does no harm to it.
    units = [unit for unit in _UNITS if unit == 1 or unit * np.ptp(places, axis=0).max() > 0.05]
    either = (False, True)
    readings = product(units, either, either, either if off_centre else [False])
    as_stored = _agreement([plain.view(view) for view in views])
    agreements = {plain: as_stored}
    if off_centre or as_stored.confirmed < _ENOUGH or as_stored.refuted > as_stored.confirmed / 20:
        mends = [Mend(*reading) for reading in readings]
        if off_centre:
            mends += [replace(mend, cropped=True) for mend in mends if not mend.resized]
        agreements |= {mend: _agreement([mend.view(view) for view in views]) for mend in mends}
    best = max(agreements, key=lambda mend: agreements[mend].score)
    if agreements[best].is_sound and agreements[best].score > 2 * as_stored.score:
        return best
    if as_stored.refuted > max(_ENOUGH, 0.6 * as_stored.confirmed):
        raise Refusal(
            f"{name} shows no one room, since its depth images contradict each other: check the "
            "depth's unit, the intrinsics, and that each pose belongs to its image"
        )
    step = np.median(np.linalg.norm(np.diff(places, axis=0), axis=1)) if len(views) > 1 else 0
    if step > _LONGEST_STEP and not as_stored.is_sound:
        raise Refusal(f"the views of {name} are {step:.0f} units apart: poses must be in metres")
    return plain


def _agreement(views: Sequence[CameraImage]) -> _Agreement:
    """Count the readings of each view that the views from other poses confirm or refute."""
    clouds = [_readings(view, _READINGS) for view in views]
    owners = np.repeat(np.arange(len(views)), [len(cloud) for cloud in clouds])
    points, poses = np.vstack(clouds), np.array([view.pose for view in views])
    confirmed = refuted = 0
    for view in views:
        # Views from one pose agree however that pose is read.
        moved = abs(poses - view.pose).max(axis=(1, 2)) > 0.05
        seen = transform(np.linalg.inv(view.pose), points[moved[owners]])
        pixels, depths = project(seen, view.intrinsics)
        pixels = np.rint(pixels)
        inside = ((pixels >= 0) & (pixels < view.pixels.shape[1::-1])).all(axis=1)
        columns, rows = pixels[inside].astype(int).T
        measured, depths = view.pixels[rows, columns], depths[inside]
        slack = 0.02 + 0.02 * depths
        confirmed += int(np.count_nonzero((measured > 0) & (abs(measured - depths) < slack)))
        refuted += int(np.count_nonzero(measured > depths + 3 * slack))
    return _Agreement(confirmed, refuted)


def _readings(view: CameraImage, count: int) -> np.ndarray:
    """Return about `count` of a view's readings, as points in the world."""
    stride = int(np.sqrt(view.pixels.size / count)) + 1
    return transform(view.pose, back_project(view.pixels, view.intrinsics, stride).astype(float))
