"""An agent that loads in the background, and keeps up with a scene that changes."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ors3d_ros import runtime
from ors3d_ros.errors import ErrorCode, Refusal, is_out_of_memory
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.scene.scene import REGISTER, Scene

if TYPE_CHECKING:  # torch is slow to import, and callers need answers meanwhile
    from ors3d_ros.agent import Agent
    from ors3d_ros.grant.encoder.views import ViewCache

MOST_WAITING = 10  # requests
_SETTLED = 2.0  # seconds without a new keyframe, after which the first backlog is over
_STALE = 0.25  # with more than this share of the keyframes not encoded, it is half a room
_RETRY, _RELOAD = 10.0, 30.0  # seconds after which a failed encoding, and loading, is tried again


class SceneVersion(NamedTuple):
    """Which state of a scene it is. The fields are those of SceneStatus.msg."""

    epoch: str = ""
    keyframes: tuple[str, ...] = ()
    changes: int = 0
    bare: bool = False


class SceneSource(Protocol):
    def fetch(self, encoded: Collection[str]) -> tuple[Scene, SceneVersion]:
        """Return the scene, with the saved encodings of the views that are not `encoded` yet."""

    def store(self, names: list[str], fresh: list[str], encoding: Callable[[str], bytes]) -> None:
        """Keep the encodings of those views that are `fresh`, or that it lacks."""


class LiveAgent:
    """One thread calls `load` and `follow`, and others pass their requests to `in_turn`."""

    def __init__(self, config: GrantConfig, source: SceneSource, stop: threading.Event) -> None:
        self.fault: Refusal | None = None  # of loading, or of the last encoding
        self._config, self._source, self._stop = config, source, stop
        self._agent: Agent | None = None
        self._views: ViewCache | None = None
        self._latest = self._encoded = SceneVersion()
        self._progress, self._settled, self._keyframes_changed = (0, 0), False, 0.0
        self._has_worked = False  # since freed memory was last given back
        self._seen_at: dict[str, float] = {}  # by keyframe
        self._turn, self._places = threading.Lock(), threading.Semaphore(MOST_WAITING)

    def notice(self, version: SceneVersion) -> None:
        if version.keyframes != self._latest.keyframes:
            self._keyframes_changed = time.monotonic()
            # Those that come with a new epoch were loaded, and their age is unknown.
            new = set(version.keyframes) - set(self._latest.keyframes)
            times = self._seen_at | dict.fromkeys(
                new if version.epoch == self._latest.epoch else (), time.time()
            )
            self._seen_at = {key: times[key] for key in version.keyframes if key in times}
        self._latest = version

    def loaded(self) -> "Agent":
        if self._agent is None:
            raise self.fault or Refusal("the models are still loading", ErrorCode.MODELS_LOADING)
        return self._agent

    def check_for_a_scene(self) -> None:
        if self._latest == SceneVersion():  # it says nothing until it has loaded its scene
            message = "scene not ready: the perception node has not been heard from yet"
            raise Refusal(message, ErrorCode.SCENE_NOT_READY)
        if not (self._latest.keyframes or self._latest.bare):
            message = "no scene yet: no camera frame has been fused, and /diagnostics says why"
            raise Refusal(message, ErrorCode.NO_SCENE)

    def ready(self) -> "Agent":
        """Return the agent if it has encoded enough of the scene, and refuse otherwise."""
        agent, wanted, encoded = self.loaded(), set(self._latest.keyframes), self._encoded
        self.check_for_a_scene()
        allowed = _STALE * len(wanted) if self._settled else 0
        same_scene = encoded != SceneVersion() and encoded.epoch == self._latest.epoch
        if same_scene and len(wanted - set(encoded.keyframes)) <= allowed:
            return agent
        done, total = self._progress[0], len(wanted) or self._progress[1]
        progress = f"{min(done, total)} of {total} {'keyframes' if wanted else 'views'} encoded"
        if 0 < total <= done:
            progress += ", and the objects are being found"
        raise self.fault or Refusal(f"scene not ready: {progress}", ErrorCode.SCENE_NOT_READY)

    def in_turn(self, request: Callable[[], None]) -> Refusal | None:
        """Run `request` when those before it are done, and return why it failed if it did."""
        if not self._places.acquire(blocking=False):
            return Refusal(f"busy with {MOST_WAITING} other requests", ErrorCode.BUSY)
        with self._turn:
            refusal = _attempt(request)
            self._has_worked = True
        self._places.release()
        return refusal

    def load(self, report: Callable[[str], object], patience: float = _RELOAD) -> bool:
        """Load the models, again and again if that fails, and return False if stopped first."""
        while fault := _attempt(self._load):
            if str(fault) != str(self.fault):
                report(str(fault))
            self.fault = fault
            if self._stop.wait(patience):
                return False
        self.fault = None
        return True

    def follow(self, encoded: Callable[[], object] = lambda: None) -> None:
        """Encode each new state of the scene and then call `encoded`, until stopped."""
        tried, rested = SceneVersion(), 0.0
        while not self._stop.wait(0.1):
            if self._has_worked and not self._turn.locked():
                self._has_worked = False
                runtime.give_back_memory()
            latest, began = self._latest, time.monotonic()
            urgent = (latest.epoch, latest.keyframes) != (tried.epoch, tried.keyframes)
            if latest == self._encoded:
                self._settled |= began > self._keyframes_changed + _SETTLED
            elif (latest.keyframes or latest.bare) and (urgent or began > rested):
                tried, self.fault = latest, _attempt(self._catch_up)
                _attempt(encoded)
                self._has_worked = True
                # A room that never stops changing must not take all of the robot's processor.
                ended = time.monotonic()
                rested = ended + (_RETRY if self.fault else ended - began)

    def _load(self) -> None:
        from ors3d_ros.agent import Agent

        agent = Agent(self._config)
        self._views = agent.load()
        self._agent = agent

    def _catch_up(self) -> None:
        agent, views = self.loaded(), self._views
        with suppress(InterruptedError):  # this is stopping, or the source is away just now
            scene, version = self._source.fetch(views.names if views else ())
            if not (version.keyframes or version.bare):
                return
            if set(version.keyframes).isdisjoint(self._encoded.keyframes):
                self._settled = False  # it is a new room
            if views and version.keyframes:
                views.look(scene, self._note_progress)
                self._source.store(views.names, views.fresh, views.saved)
            # While keyframes pour in, queries would be out of date before they were done.
            if not views or self._settled or version.keyframes == self._latest.keyframes:
                if version.epoch != self._encoded.epoch:
                    with self._turn:
                        agent.talker.forget()
                agent.encode(scene, self._note_progress, self._seen_at)
                if views and version.bare:  # its views were rendered just now
                    self._source.store(views.names, views.fresh, views.saved)
                self._source.store([REGISTER], [REGISTER], lambda _: agent.talker.register.saved())
                self._encoded = version

    def _note_progress(self, done: int, total: int) -> None:
        self._progress = done, total
        if self._stop.is_set():
            raise InterruptedError


def _attempt(work: Callable[[], object]) -> Refusal | None:
    """Run `work`, and return why it failed if it did. No error takes the agent down."""
    try:
        work()
    except Refusal as refusal:
        return refusal
    except Exception as error:
        if not is_out_of_memory(error):
            logging.exception("The grant node met an error of its own")
            return Refusal(repr(error), ErrorCode.INTERNAL)
        error.__traceback__ = None  # its frames hold the tensors
        if torch := sys.modules.get("torch"):
            torch.cuda.empty_cache()
        cure = "free some, lower max_keyframes, or choose another device"
        return Refusal(f"the grant node ran out of memory: {cure}", ErrorCode.MODELS_UNAVAILABLE)
    return None
