"""One camera's messages and TF in, posed frames out."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.clock_offset import ClockOffset, in_words
from ors3d_ros.scene.camera.images import decode_color, decode_depth
from ors3d_ros.scene.camera.registration import CameraImage, register
from ors3d_ros.scene.camera.transforms import (
    REWIND,
    LostPose,
    NoTransform,
    TransformTree,
    nanoseconds,
)
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.visibility import Pace

Side = Literal["color", "depth"]

SIDES: tuple[Side, ...] = ("color", "depth")
_UNPAIRED = 30  # images that may wait for their partner: a second of a fast camera
_HELD_BYTES = 100e6  # of pairs that wait for TF; past this they are thinned out
_PATIENCE = 20 * 10**9  # nanoseconds that a pair waits for TF
_REPEATS = 3  # frames in a row that fail to pair or to be posed, before that is a fault


class Tally:
    """What became of the frames, and which faults have occurred."""

    def __init__(self) -> None:
        self.frames: Counter[str] = Counter(received=0, fused=0, skipped=0)
        self.dropped: Counter[str] = Counter()  # by reason
        self.faults: Counter[str] = Counter()

    def count(self, fate: Literal["received", "fused", "skipped"]) -> None:
        self.frames[fate] += 1

    def report(self, fault: str) -> None:
        self.faults[fault] += 1

    def counts(self) -> dict[str, int]:
        counts = {f"frames {fate}": count for fate, count in self.frames.items()}
        reasons = {f"dropped: {reason}": count for reason, count in self.dropped.items()}
        return counts | {"frames dropped": self.dropped.total()} | reasons

    def drop(self, reason: str, *, fault: bool = True) -> None:
        self.dropped[reason] += 1
        if fault:
            self.faults[reason] += 1


@dataclass(frozen=True, eq=False)
class _Pair:
    stamp: int  # the depth's
    color: Any
    depth: Any


class CameraStream:
    """Pairs colour with depth, holds each pair until TF covers it, and decodes those worth it."""

    def __init__(
        self,
        tf: TransformTree,
        scene_frame: str,
        max_offset: float,
        tally: Tally,
        odom_frame: str = "odom",
    ) -> None:
        self.waiting_for = ""  # why the oldest pair is held, if one is
        self.taken = 0  # the stamp of the last pair that was posed
        self.posed_at = 0  # its time on TF's clock
        self.optical_frames: set[str] = set()
        self._tf, self._scene_frame, self._max_offset = tf, scene_frame, max_offset * 1e9
        self.pace, self._tally = Pace(), tally
        self._info: dict[Side, tuple[Any, bool]] = {}  # and whether its images are rectified
        self._described: dict[Side, object] = {}  # the form of the images since the info came
        self._forms: dict[Side, object] = {}  # of the last image: its frame, width and height
        self._unpaired: dict[Side, deque[Any]] = {side: deque() for side in SIDES}
        self._newest: dict[Side, int] = {}
        self._pairs: list[_Pair] = []
        self._clock, self._odom_frame = ClockOffset(), odom_frame
        self._depth_frame = ""
        self._unposed = 0  # pairs in a row
        self._seen_level: set[str] = set()  # frames that have not always looked up

    def add_info(self, side: Side, info: Any, rectified: bool = False) -> None:
        self._info[side] = info, rectified
        self._described.pop(side, None)
        # An info may follow its image, and then says nothing of a later image of another form.
        form, frame = self._forms.get(side), info.header.frame_id
        if form in ((frame, info.width, info.height), (frame, 0, 0)):
            self._described[side] = form

    def forget_info(self, side: Side) -> None:
        self._info.pop(side, None)

    def add_image(self, side: Side, image: Any) -> None:
        stamp = _stamp(image)
        if stamp < self._newest.get(side, stamp) - REWIND:  # as when a bag loops
            self._tf.rewind(self._newest[side] + self._clock.offset)
            self.give_up()
            self._newest.clear()
        self._newest[side] = stamp
        form = image.header.frame_id, getattr(image, "width", 0), getattr(image, "height", 0)
        self._forms[side] = form
        if self._described.setdefault(side, form) != form:  # the driver's new info is on its way
            self.forget_info(side)
        if side == "depth":
            self._tally.count("received")
        other: Side = "depth" if side == "color" else "color"
        offsets = [abs(_stamp(waiting) - stamp) for waiting in self._unpaired[other]]
        if not offsets or min(offsets) > self._max_offset:
            self._unpaired[side].append(image)
            surplus = len(self._unpaired[side]) - _UNPAIRED
            self._drop_unpaired(side, surplus, fault=other in self._newest)
            return
        self._drop_unpaired(other, offsets.index(min(offsets)), fault=False)
        self._drop_unpaired(side, len(self._unpaired[side]), fault=False)
        partner = self._unpaired[other].popleft()
        color, depth = (image, partner) if side == "color" else (partner, image)
        self._pairs.append(_Pair(_stamp(depth), color, depth))
        self._depth_frame = self._optical_frame("depth", depth)
        self._clock.note_tf(self._tf.newest(self._depth_frame, self._odom_frame))
        self._clock.note_image(_stamp(depth))

    def frames(self) -> Iterator[tuple[str, Frame]]:
        """Yield the pairs that can now be posed, each with its optical frame."""
        self.waiting_for = ""
        self._watch_clocks()
        while self._pairs:
            pair, frame = self._pairs.pop(0), None
            try:
                frame = self._frame(pair)
            except LostPose as cause:
                self._unposed += 1
                self._tally.drop(str(cause), fault=self._unposed >= _REPEATS)
            except NoTransform as cause:
                self.waiting_for = str(cause)
                self._pairs.insert(0, pair)
                self._thin_out()
                return
            except Refusal as refusal:
                self._tally.drop(str(refusal))
            if frame:
                yield self._optical_frame("color", pair.color), frame

    def give_up(self) -> None:
        """Drop whatever is waiting, since no more will come for it."""
        for _ in self._pairs:
            self._tally.drop(self.waiting_for, fault=len(self._pairs) >= _REPEATS)
        self._pairs.clear()
        self._clock.forget_views()
        for side in SIDES:
            count = len(self._unpaired[side])
            self._drop_unpaired(side, count, fault=side == "depth" and count >= _REPEATS)

    def _watch_clocks(self) -> None:
        self._clock.note_tf(self._tf.newest(self._depth_frame, self._odom_frame))
        for pair in self._pairs if "depth" in self._info else ():
            if self._clock.wants_view(pair.stamp):
                with suppress(NoTransform, Refusal):  # reported when the pair has its turn
                    pose = self._tf.lookup(self._scene_frame, self._depth_frame)
                    depth = CameraImage.of(decode_depth(pair.depth), pose, *self._info["depth"])
                    self._clock.add_view(pair.stamp, depth.as_depth_frame())

    def _drop_unpaired(self, side: Side, count: int, *, fault: bool) -> None:
        reason = "no colour image has a stamp within max_stamp_offset of the depth image's"
        for _ in range(count):
            self._unpaired[side].popleft()
            if side == "depth":  # a frame is counted by its depth
                self._tally.drop(reason, fault=fault)

    def _thin_out(self) -> None:
        """Bound the pairs that wait for TF, and keep them spread over the wait."""
        pairs = self._pairs
        most = max(3, _HELD_BYTES // (len(pairs[-1].color.data) + len(pairs[-1].depth.data) + 1e5))
        while (expired := pairs[-1].stamp - pairs[0].stamp > _PATIENCE) or len(pairs) > most:
            del pairs[0 if expired else 1 + np.diff([pair.stamp for pair in pairs[:-1]]).argmin()]
            self._tally.drop(self.waiting_for)

    def _frame(self, pair: _Pair) -> Frame | None:
        """Return the posed frame of a pair, or None if it would only repeat the last one."""
        if missing := set(SIDES) - self._info.keys():
            raise NoTransform(f"no camera_info for {' or '.join(sorted(missing))}")
        names = self._optical_frame("color", pair.color), self._optical_frame("depth", pair.depth)
        # Both at one stamp, so that aligned images stay aligned while the camera moves. Visual
        # SLAM gives the pose of the pair with the colour's stamp.
        stamp = self._clock.tf_stamp(
            pair.stamp, partial(self._tf.lookup, self._scene_frame, names[1])
        )
        color_stamp = stamp + _stamp(pair.color) - pair.stamp
        if self._tf.is_measured(names[0], color_stamp) and not self._tf.is_measured(
            names[1], stamp
        ):
            stamp = color_stamp
        poses = {name: self._tf.lookup(self._scene_frame, name, stamp) for name in {*names}}
        self._unposed, self.posed_at = 0, stamp
        if self._clock.offset:
            self._tally.report(
                f"the camera's clock is {in_words(self._clock.offset)} that of TF, so its stamps "
                "are corrected by an estimate: synchronise the clocks"
            )
        for name in names:
            self._check_optical(name, poses[name])
        self.optical_frames.update(names)
        if not self.pace.takes(pair.stamp, poses[names[1]]):
            self._tally.count("skipped")
            self.taken = pair.stamp
            return None
        try:
            images = decode_color(pair.color), decode_depth(pair.depth)
            color, depth = (
                CameraImage.of(pixels, poses[name], *self._info[side])
                for side, pixels, name in zip(SIDES, images, names, strict=True)
            )
        except Refusal:
            self.pace = Pace()  # the next frame may be sound
            raise
        self.taken = pair.stamp
        return register(color, depth)

    def _optical_frame(self, side: Side, image: Any) -> str:
        name = image.header.frame_id
        if not name and side in self._info:
            name = self._info[side][0].header.frame_id
        return name.lstrip("/")

    def _check_optical(self, name: str, pose: np.ndarray) -> None:
        """Refuse a body frame, whose Z is up and Y level (REP 103) like a camera on its back."""
        named = "optical" in name
        upward = pose[2, 2] > (0.8 if named else 0.45) and abs(pose[2, 1]) < 0.3
        if upward and name not in self._seen_level:
            raise Refusal(
                f"'{name}' seems to be a body frame, since its Z points up: images need the "
                "camera's optical frame, with Z ahead and Y down"
            )
        if named or pose[2, 2] < 0:
            self._seen_level.add(name)


def _stamp(image: Any) -> int:
    return nanoseconds(image.header.stamp)
