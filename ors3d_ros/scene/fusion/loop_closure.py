"""Keeps the scene whole when the map jumps under it, as after a loop closure."""

import numpy as np
from scipy.spatial.transform import Rotation

from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.fusion.integration import Fusion
from ors3d_ros.scene.fusion.visibility import DepthView, separation, shift

_WIDEST_JUMP = np.radians(20)
_SHARES = np.linspace(0, 1, 11)  # of a jump, by which a place may have drifted
_OVERLAP = 0.3  # of a keyframe's samples that a look must show, to say where the keyframe belongs
_CLEARLY = 0.8  # of the best fit, under which another is worse
_DRIFT = 0.08  # metres; a smaller jump leaves errors that fusion averages away


class MapFollower:
    """A jump may move the whole room, or only put the robot right in a room that stays.

    The frame decides: does it fit the scene with the jump, or without? Either way, places that
    were mapped while the pose drifted are off by a share of the jump. Each keyframe is put right,
    with its part of the surface, when the camera next sees its place.
    """

    def __init__(self, fusion: Fusion, longest_jump: float) -> None:
        self._fusion, self._longest_jump = fusion, longest_jump
        self._odom: np.ndarray | None = None
        self.corrections: dict[str, list[np.ndarray]] = {}  # that each keyframe may yet need

    def follow(self, shot: Shot) -> np.ndarray | None:
        """Follow any jump before the shot is fused. Return the motion if the whole scene moved."""
        motion = None
        if shot.odom is not None:
            motion = self._follow_odom(shot.frame, shot.odom)
        elif shot.leap is not None:
            motion = self._follow_leap(shot.frame, shot.leap)
        if self.corrections:
            self._mend(DepthView(shot.frame))
        return motion

    def _follow_odom(self, frame: Frame, odom: np.ndarray) -> np.ndarray | None:
        self._odom = odom if self._odom is None else self._odom
        jump = odom @ np.linalg.inv(self._odom)
        if _size(frame, jump) < 2 * self._fusion.volume.voxel_size:
            return None
        after, before = self._fits(frame, jump)
        stayed, jumped = (after & ~before).mean(), (before & ~after).mean()
        if stayed > max(0.02, jumped):
            self._odom = odom
            if self._is_short(frame, jump):
                self._suspect(frame, jump)
        elif jumped > max(0.02, 3 * stayed):
            if self._is_short(frame, jump):
                self._odom = odom
                return self._move(frame, jump)
            self._fusion.stop()
        return None

    def _follow_leap(self, frame: Frame, leap: np.ndarray) -> np.ndarray | None:
        """Follow a leap of the pose. Without odometry it may be real, so proof must be strong."""
        after, before = self._fits(frame, leap)
        stayed, jumped = (after & ~before).mean(), (before & ~after).mean()
        if before.mean() > 0.85 and jumped > max(0.1, 5 * stayed) and self._is_short(frame, leap):
            return self._move(frame, leap)
        return None

    def _fits(self, frame: Frame, jump: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Mark the frame's readings that lie on the scene, with the jump and without it."""
        points = frame.points(stride=max(1, max(frame.depth.shape) // 80))
        points = np.vstack([points, frame.pose[:3, 3]])  # never none
        touches = self._fusion.volume.touches
        return touches(points), touches(transform(np.linalg.inv(jump), points))

    def _is_short(self, frame: Frame, jump: np.ndarray) -> bool:
        distance, angle = separation(frame.pose, np.linalg.solve(jump, frame.pose))
        return distance <= self._longest_jump and angle <= _WIDEST_JUMP

    def _move(self, frame: Frame, jump: np.ndarray) -> np.ndarray:
        self._fusion.move(jump)
        self._suspect(frame, np.linalg.inv(jump))
        return jump

    def _suspect(self, frame: Frame, whole: np.ndarray) -> None:
        if _size(frame, whole) > _DRIFT:
            options = [_share_of(whole, share, frame.pose[:3, 3]) for share in _SHARES]
            self.corrections = dict.fromkeys(self._fusion.picker.looks, options)

    def _mend(self, look: DepthView) -> None:
        looks, wrong = self._fusion.picker.looks, {}
        for name, options in list(self.corrections.items()):
            if name not in looks:  # it has been retired
                del self.corrections[name]
                continue
            points, halfway = looks[name].landmarks, options[len(options) // 2]
            if look.count_in_view(transform(halfway, points)) <= _OVERLAP * len(points):
                continue
            moved = np.concatenate([transform(option, points) for option in options])
            fits = look.closeness(moved).reshape(len(options), -1).mean(axis=1)
            # A bare wall fits wherever it is slid, so it tells only if it is nearly all there is.
            telling = fits.min() < _CLEARLY * fits.max() or fits.max() > _CLEARLY
            if fits.max() > _OVERLAP and telling:
                del self.corrections[name]
                if fits[0] < _CLEARLY * fits.max():
                    wrong[name] = options[fits.argmax()]
        if wrong:
            self._fusion.correct(wrong, self.corrections)


def _size(frame: Frame, jump: np.ndarray) -> float:
    return shift(frame.pose, np.linalg.solve(jump, frame.pose))


def _share_of(motion: np.ndarray, share: float, pivot: np.ndarray) -> np.ndarray:
    part = np.eye(4)
    turn = Rotation.from_matrix(motion[:3, :3]).as_rotvec()
    part[:3, :3] = Rotation.from_rotvec(share * turn).as_matrix()
    part[:3, 3] = pivot + share * (transform(motion, pivot) - pivot) - part[:3, :3] @ pivot
    return part
