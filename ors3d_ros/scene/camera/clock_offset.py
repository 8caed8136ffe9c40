"""Finds the offset between a camera's clock and that of TF. Times are in nanoseconds.

An image may arrive with a stamp far from TF's newest, and that lag has one of two causes. Either
the image or TF is delivered late, and the stamp is right; or the clocks differ, and the stamp is
wrong by about the lag. The depth images decide, since they fit each other only when posed rightly.
"""

import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from ors3d_ros.scene.camera.transforms import LostPose, NoTransform
from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.fusion.visibility import DepthView, shift

PoseAt = Callable[[int], np.ndarray]  # the camera's pose at a time on TF's clock

_MILLISECOND = 10**6
_TOLERANCE = 500 * _MILLISECOND  # of lag that ordinary delays explain
_LONGEST_DELAY = 20_000 * _MILLISECOND  # past this, only the clocks can explain a lag
_SPACING = 240 * _MILLISECOND  # between the views that are kept
_VIEWS = 12
_STEADY = 10  # measurements
_COARSE = [step * _MILLISECOND for step in range(-600, 301, 100)]  # offsets tried around the lag
_FINE = [step * _MILLISECOND for step in range(-60, 61, 20)]  # and then around the best of those
_STILL = 0.02  # metres by which a view may differ between the two causes, and not matter
_LARGEST_ERROR = 0.1  # metres; a larger one is an occlusion or a mismatch, and counts as this
_FITS = 0.05  # metres of mean error, under which views fit each other
_CLEARLY = 1.3  # times the winner's error, that the loser's must be
_ALIKE = 1.1  # times the least error, within which offsets cannot be told apart


class ClockOffset:
    """Says what to add to one camera's stamps, or that this cannot be told yet."""

    def __init__(self) -> None:
        self.offset = 0
        self._explained = -_TOLERANCE, _TOLERANCE  # the lags that `offset` is known to go with
        self._lags: deque[int] = deque(maxlen=30)  # the latest, while nothing explains them
        self._last_image: tuple[int, int | None] | None = None  # stamp and lag, until TF moves on
        self._tf_time: int | None = None
        self._unplaced = range(0)  # stamps whose lag went away before its cause was known
        self._views: deque[tuple[int, DepthView]] = deque(maxlen=_VIEWS)
        self._fresh_views = 0  # that have not been weighed

    def note_image(self, stamp: int) -> None:
        lag = None if self._tf_time is None else self._tf_time - stamp
        self._last_image = stamp, lag
        if lag is not None and lag >= self._explained[0]:
            self._note_lags(stamp, lag, lag)

    def note_tf(self, newest: int | None) -> None:
        """TF may be sparse, so an image's lag lies between those to the TF before and after it."""
        if newest is not None and newest != self._tf_time and self._last_image:
            (stamp, lag), self._last_image = self._last_image, None
            self._note_lags(stamp, lag, newest - stamp)
        self._tf_time = newest

    def wants_view(self, stamp: int) -> bool:
        if not (self._lags or self.offset) or self._tf_time is None:
            return False
        if self._lags and self._tf_time < stamp < self._tf_time + _LONGEST_DELAY:
            return False  # TF may yet come for the stamp as it is
        return not self._views or stamp - self._views[-1][0] >= _SPACING

    def add_view(self, stamp: int, frame: Frame) -> None:
        """Keep a frame as evidence. Its pose need only say roughly which way is up."""
        self._views.append((stamp, DepthView(frame)))
        self._fresh_views += 1

    def forget_views(self) -> None:
        self._views.clear()
        self._fresh_views = 0

    def tf_stamp(self, stamp: int, pose_at: PoseAt) -> int:
        """Return an image's time on TF's clock, or raise NoTransform while that is in doubt."""
        if stamp in self._unplaced:
            raise LostPose("the camera's stamps were off those of TF for a while, and are no more")
        self._unplaced = range(0)
        if self._lags:
            lag = statistics.median_low(self._lags)
            if self._is_moot(stamp, lag, pose_at):
                return stamp + self.offset
            self._decide(lag, pose_at)
        elif self._fresh_views >= _VIEWS:  # the robot's next moves tell more, and clocks drift
            self._fresh_views = 0
            offsets = (self.offset + step for step in _COARSE)
            self.offset = self._best_offset(offsets, self.offset, pose_at)[0]
        if self._lags:
            raise NoTransform(
                f"the camera's stamps are {in_words(lag)} those of TF, and its views do not show "
                "whether the clocks differ or messages come late: synchronise the clocks, or "
                "start and stop the robot once"
            )
        return stamp + self.offset

    def _note_lags(self, stamp: int, least: int | None, most: int) -> None:
        def within(low: int, high: int) -> bool:
            return most >= low and (least is None or least <= high)

        if within(*self._explained):
            # A backlog shrinks step by step. A lag that was steady may have been the clock's.
            if len(self._lags) >= _STEADY and max(self._lags) - min(self._lags) < _TOLERANCE:
                self._unplaced = range(stamp - 2 * _LONGEST_DELAY, stamp + 1)
            if self._lags:
                self._settle(self.offset, *self._explained)
        elif within(-_TOLERANCE, _TOLERANCE) and abs(self.offset) > 2 * _TOLERANCE:
            self._settle(0, -_TOLERANCE, _TOLERANCE)  # the clocks have been put right
        else:
            self._lags.extend({most, most if least is None else least})

    def _settle(self, offset: int, least_lag: int, most_lag: int) -> None:
        self.offset, self._explained = offset, (least_lag, most_lag)
        self._lags.clear()
        self.forget_views()

    def _is_moot(self, stamp: int, lag: int, pose_at: PoseAt) -> bool:
        """Return whether an image need not wait for the cause, as both give it the same pose.

        One from before TF began is given up, unless the lag would make it a view of its own.
        """
        try:
            pose = pose_at(stamp + self.offset)
        except LostPose:
            return abs(lag) < _LONGEST_DELAY and not _adds_a_view(stamp + lag, pose_at)
        except NoTransform:
            return False
        with suppress(NoTransform):
            others = map(pose_at, (stamp + lag, stamp + lag - _TOLERANCE // 2))
            return all(shift(pose, other) < _STILL for other in others)
        return False

    def _decide(self, lag: int, pose_at: PoseAt) -> None:
        """Settle on the stamps as they are, or on an offset near the lag, if one fits clearly."""
        if len(self._views) < 3 or self._fresh_views <= len(self._views) // 6:
            return
        self._fresh_views = 0
        measured = sorted(self._lags)[:: len(self._lags) // 6 + 1]
        offsets = {*measured, *(lag + step for step in _COARSE)}
        offset, shifted = self._best_offset(offsets, lag, pose_at)
        as_stamped = math.inf
        if abs(lag) < _LONGEST_DELAY:
            as_stamped = _error(self._covered(pose_at, 0, lag), 0, pose_at)
        if as_stamped < _FITS and shifted > _CLEARLY * as_stamped:
            self._settle(0, min(0, *self._lags) - _TOLERANCE, max(0, *self._lags) + _TOLERANCE)
        elif shifted < _FITS and as_stamped > _CLEARLY * shifted:
            self._settle(offset, min(lag, offset) - _TOLERANCE, max(lag, offset) + _TOLERANCE)

    def _best_offset(self, tried: Iterable[int], guess: int, pose_at: PoseAt) -> tuple[int, float]:
        """Return the offset near any of these that fits best, and its error. A tie goes to `guess`.

        All are judged on the same views, since some views fit each other better than others.
        """
        views = self._covered(pose_at, guess)
        errors = {guess: _error(views, guess, pose_at)}
        if math.isnan(errors[guess]):
            return guess, math.nan

        def best_of(offsets: Iterable[int]) -> int:
            for offset in offsets:
                if abs(offset) > _TOLERANCE // 2 and offset not in errors:
                    with suppress(NoTransform):
                        errors[offset] = _error(views, offset, pose_at)
            return min(errors, key=errors.__getitem__)

        coarse = best_of(tried)
        fine = best_of(coarse + step for step in _FINE)
        best = best_of(fine + step // 5 for step in _FINE)
        return guess if errors[guess] <= _ALIKE * errors[best] else best, errors[best]

    def _covered(self, pose_at: PoseAt, *offsets: int) -> list[tuple[int, DepthView]]:
        """Return the views for which TF has a pose under each of these offsets."""
        views = []
        for stamp, view in self._views:
            with suppress(NoTransform):
                for offset in offsets:
                    pose_at(stamp + offset)
                views.append((stamp, view))
        return views


def _error(views: list[tuple[int, DepthView]], offset: int, pose_at: PoseAt) -> float:
    """Return the mean metres by which the views miss each other, or NaN if they are too few."""
    if len(views) < 2:
        return math.nan
    posed = [(view, pose_at(stamp + offset) @ np.linalg.inv(view.pose)) for stamp, view in views]
    errors = np.concatenate(
        [
            later.errors(transform(np.linalg.solve(later_motion, motion), view.landmarks))
            for gap in (1, 2, 4)
            for (view, motion), (later, later_motion) in zip(posed, posed[gap:], strict=False)
        ]
    )
    return float(errors.clip(max=_LARGEST_ERROR).mean()) if len(errors) > 30 else _LARGEST_ERROR


def _adds_a_view(time: int, pose_at: PoseAt) -> bool:
    """Return whether TF has a pose at this time which the next moments may not repeat."""
    try:
        return shift(pose_at(time), pose_at(time + _TOLERANCE)) >= _STILL
    except NoTransform as cause:
        return not isinstance(cause, LostPose)


def in_words(lag: int) -> str:
    """Return a lag to the whole second, so that a fault that names it keeps its text."""
    return f"about {max(1, round(abs(lag) / 1e9))} s {'behind' if lag > 0 else 'ahead of'}"
