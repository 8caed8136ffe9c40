"""The objects of a scene over time: their ids, when each was last seen, and what came or went."""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.instances.album import Album, second_opinion
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.photographs import seen_in
from ors3d_ros.scene.scene import REGISTER, Scene

FORMAT = 1
_SAME, _SAME_KIND = 0.5, 0.2  # the IoU at which two boxes are of one object, and if named alike
_PAD = np.repeat([-0.02, 0.02], 3)  # metres
_TRACKED, _SURE = 0.15, 0.5  # scores: from which an object gets an id, and its moves are told of
_SAMPLES = 24  # of an object's points
_MOST = 2000  # entries of things that are no longer made out, and events

_Kind = Literal["came", "went", "moved"]
_Timed = Sequence[tuple[float, Frame]]
_Box = tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


class Entry(BaseModel):
    id: int = Field(gt=0)
    label: str
    score: float
    box: _Box
    points: list[tuple[FiniteFloat, FiniteFloat, FiniteFloat]] = Field(min_length=1)
    last_seen: float | None = None  # seconds since 1970. None: only in views of unknown age
    gone: bool = False  # a later view has shown its place empty


class Event(BaseModel):
    at: float  # seconds since 1970, when it was noticed
    kind: _Kind
    id: int
    label: str


class _Stored(BaseModel):
    format: int = Field(FORMAT, le=FORMAT)
    map_motion: list[FiniteFloat] = Field(min_length=16, max_length=16)
    since: float | None
    entries: list[Entry]
    events: list[Event]


class Register:
    """An id stays with its object through new encodings, loop closures, saving and a move."""

    def __init__(self) -> None:
        self._lock, self._last_id = threading.RLock(), 0
        self.forget()

    def forget(self) -> None:
        """Drop everything, for another scene. No id is given to a second object."""
        with self._lock:
            self._entries: dict[int, Entry] = {}
            self.events: list[Event] = []
            self.since: float | None = None  # the time of the first view whose age is known
            self._queries: SceneQueries | None = None

    @property
    def entries(self) -> list[Entry]:
        with self._lock:
            return list(self._entries.values())

    def get(self, number: int) -> Entry | None:
        return self._entries.get(number)

    def id_of(self, queries: SceneQueries, query: int) -> int:
        """Return the id of an instance or of any other query, which gets one if it has none."""
        with self._lock:
            made = _entry(queries, query, self._last_id + 1)
            return (_match(made, self._entries.values()) or self._add(made)).id

    def update(self, queries: SceneQueries, seen_at: Mapping[str, float]) -> None:
        """Take a later state of the scene. `seen_at` has the times of the keyframes, if known."""
        with self._lock:
            earlier, self._queries = self._queries, queries
            if not earlier:
                self._restore(queries.scene)
            before = earlier.views if earlier else {}
            timed = [
                (seen_at[key], own.frame) for key, own in queries.views.items() if key in seen_at
            ]
            fresh = [
                (seen_at[key], queries.views[key].frame)
                for key in seen_at.keys() & queries.views.keys() - before.keys()
            ]
            self.since = self.since or min((at for at, _ in timed), default=None)
            missed, new = self._follow(queries)
            self._note_departures(missed, fresh, (earlier or queries).album)
            self._note_arrivals(new, [own.frame for own in before.values()], fresh, queries.album)
            for at, frame in timed:
                self.note_view(frame, at)
            for entry in missed[:-_MOST]:
                del self._entries[entry.id]
            del self.events[:-_MOST]

    def note_view(self, frame: Frame, at: float) -> None:
        with self._lock:
            present = [entry for entry in self._entries.values() if not entry.gone]
            for entry, shown in zip(present, _shares(present, frame)[0], strict=True):
                if shown > 0.3:
                    entry.last_seen = max(entry.last_seen or at, at)

    def saved(self) -> bytes:
        """Return it as JSON, for `Scene.encodings`."""
        with self._lock:
            motion = self._queries.scene.map_motion if self._queries else np.eye(4)
            contents = {"since": self.since, "entries": self.entries, "events": self.events}
            return (
                _Stored(map_motion=motion.ravel().tolist(), **contents).model_dump_json().encode()
            )

    def _restore(self, scene: Scene) -> None:
        if REGISTER not in scene.encodings:
            return
        try:
            stored = _Stored.model_validate_json(scene.encodings[REGISTER])
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            logging.getLogger(__name__).warning("The objects' history begins anew: %s", cause)
            return
        motion = scene.map_motion @ np.linalg.pinv(np.reshape(stored.map_motion, (4, 4)))
        for entry in stored.entries:
            points = np.array(entry.points)
            moved = transform(motion, points)
            entry.box = tuple((entry.box + np.tile((moved - points).mean(axis=0), 2)).tolist())
            entry.points = [tuple(point) for point in moved.tolist()]
            self._add(entry)
        self.since, self.events = stored.since, stored.events

    def _follow(self, queries: SceneQueries) -> tuple[list[Entry], list[Entry]]:
        """Update the entries that an instance matches. Return the others, and the new instances."""
        instances, left, new = queries.instances, dict(self._entries), []
        for query in (own for own in instances.objects if instances.scores[own] >= _TRACKED):
            made = _entry(queries, query, 1)
            if old := _match(made, left.values()):
                del left[old.id]
                self._add(made.model_copy(update={"id": old.id, "last_seen": old.last_seen}))
            else:
                new.append(made)
        return list(left.values()), new

    def _note_departures(self, missed: list[Entry], fresh: _Timed, album: Album) -> None:
        """An object has gone only if a view sees through it. It may just be named otherwise."""
        for at, frame in sorted(fresh, key=lambda view: view[0]):
            for entry, passed in zip(missed, _shares(missed, frame)[1], strict=True):
                if passed > 0.5 and not entry.gone:
                    entry.gone = True
                    self._log(at, "went", entry, album)

    def _note_arrivals(
        self, new: list[Entry], before: Sequence[Frame], fresh: _Timed, album: Album
    ) -> None:
        """An object has come only if an earlier view saw through its place."""
        empty = np.max([_shares(new, frame)[1] for frame in before] or [np.zeros(len(new))], axis=0)
        now = max((at for at, _ in fresh), default=None)
        for entry, came in zip(new, empty > 0.5, strict=True):
            lost = [own for own in self._entries.values() if own.gone and own.label == entry.label]
            moved = came and len(lost) == 1
            entry.id = lost[0].id if moved else self._last_id + 1
            self._add(entry)
            if came and now:
                self._log(now, "moved" if moved else "came", entry, album)

    def _add(self, entry: Entry) -> Entry:
        self._entries[entry.id], self._last_id = entry, max(self._last_id, entry.id)
        return entry

    def _log(self, at: float, kind: _Kind, entry: Entry, album: Album) -> None:
        if entry.score < _SURE:  # only a photograph can vouch for a small thing
            photo = album.opinion(entry.label, np.array(entry.points, np.float32))
            entry.score = max(entry.score, float(second_opinion(entry.score, photo or 0)))
        if entry.score >= _SURE:
            self.events.append(Event(at=at, kind=kind, id=entry.id, label=entry.label))


def _entry(queries: SceneQueries, query: int, number: int) -> Entry:
    instances = queries.instances
    mask = instances.mask(query)
    return Entry(
        id=number,
        label=instances.label(query),
        score=instances.scores.get(query, 0.0),
        box=instances.box(query),
        points=mask[:: len(mask) // _SAMPLES + 1].round(3).tolist(),
    )


def _match(entry: Entry, among: Iterable[Entry]) -> Entry | None:
    present = [own for own in among if not own.gone]
    ious = box_iou(entry.box + _PAD, np.reshape([own.box for own in present], (-1, 6)) + _PAD)
    least = np.array([_SAME_KIND if own.label == entry.label else _SAME for own in present])
    return present[(ious * (ious > least)).argmax()] if (ious > least).any() else None


def _shares(entries: Sequence[Entry], frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each entry's points that the frame shows, and that it sees through."""
    counts = [len(entry.points) for entry in entries]
    points = np.reshape([point for entry in entries for point in entry.points], (-1, 3))
    owners = np.repeat(np.arange(len(entries)), counts)
    shown, passed = (
        np.bincount(owners, own, len(entries)) / counts for own in seen_in(frame, points)
    )
    return shown, passed
