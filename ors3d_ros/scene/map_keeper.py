"""Decides which map a robot works in, and sets the one before it aside so that nothing is lost."""

import hashlib
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.rig import RigConfig, Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.autosave import Autosave, EarlierMaps, SetAsideFor
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.fusion.place_recognition import PlaceCheck
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import read_source
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.scene.sources.saving import is_cloud_name, overwritten_with_names, save_scene

_HELD_SHOTS = 16  # the latest, with which a new map begins
_RIVALS = 2  # maps of other places that the robot may turn out to be in
_RIVAL_VIEWS = 2400  # for which they are tried: ten minutes of a still camera
_UNDOABLE = SetAsideFor.CLEAR, SetAsideFor.LOAD, SetAsideFor.OTHER_SOURCE, SetAsideFor.OTHER_PLACE


class MapKeeper:
    """Owns the current map. A request that fails raises a Refusal, and changes nothing.

    A launch goes on with the last map, and doubts it until views agree with it. If they show
    another place, it is set aside. A robot that was only mislocalised looks just the same, so the
    maps set aside stay as rivals of the new one, and one that views agree with comes back.
    """

    def __init__(
        self, folder: Path, period: float, fusion: FusionConfig, rig: RigConfig, log: Any
    ) -> None:
        """`log` is a logger of ROS or of Python. Call `start` next."""
        self.mapper = Mapper(fusion)
        self.notice = ""  # the last change of map that no person asked for
        self._fusion, self._rig, self._log = fusion, rig, log
        self._autosave = Autosave(folder / "autosave.scene", period)
        self._earlier = EarlierMaps(folder / "earlier")
        self._source: Path | None = None
        self._doubted: tuple[Scene, PlaceCheck] | None = None
        self._rivals: dict[Path, PlaceCheck] = {}
        self._rival_views = 0
        self._held: deque[Shot] = deque(maxlen=_HELD_SHOTS)

    @property
    def fault(self) -> str:
        return self._autosave.fault

    def start(self, source: str) -> None:
        """Go on with the last map, unless `source` names another scene than the last launch did."""
        file, given = self._autosave.file, _path(source) if source else None
        last, last_source, epoch = None, "", ""
        if given and file.is_file() and given.resolve() == file.resolve():
            (last, last_source, epoch), given = self._autosave.read(), None
        elif file.is_file():
            try:
                last, last_source, epoch = self._autosave.read()
            except Refusal as refusal:
                kept = self._earlier.move_in(file, SetAsideFor.UNREADABLE)
                self._tell(f"the last map is not used, and is kept as {kept}: {refusal}")
        self._source = given
        self._autosave.set_source(fingerprint := _fingerprint(given) if given else last_source)
        if given and (not last or last.is_empty or fingerprint != last_source):
            self._start_from(given, last)
        elif last:
            self._resume(last, epoch)

    def take(self, shot: Shot, tally: Tally) -> None:
        self.mapper.take(shot, tally)
        if self._doubted and not np.array_equal(self.mapper.motion, self._doubted[0].map_motion):
            self._doubted = None  # it followed a loop closure, so the view fits
        if self._doubted:
            self._held.append(shot)
            self._doubted[1].add_view(shot.frame, shot.camera)
            if self._leave_if_elsewhere():
                for held in self._held:
                    self.mapper.take(held, Tally())
                    self._try_rivals(held)
                self._held.clear()
        else:
            self._try_rivals(shot)

    def take_cloud(self, cloud: Scene) -> None:
        """Take a whole map from SLAM in place of the cloud that was there."""
        if self._doubted:
            self._doubted[1].add_cloud(cloud)
            self._leave_if_elsewhere()
        for check in self._rivals.values():
            check.add_cloud(cloud)
        self._return_to_rival()
        if self.mapper.keyframes:
            kept = self._earlier.add(self.mapper.scene(), SetAsideFor.OTHER_SOURCE)
            self._tell(f"cloud_topic replaces the map that cameras made, which is kept as {kept}")
        self.mapper.take_cloud(cloud.points, cloud.colors)

    def keep_name(self, name: Name) -> None:
        self._store_names(self.mapper.names | {name.name: name})

    def forget_name(self, key: str) -> None:
        names = dict(self.mapper.names)
        if not names.pop(key, None):
            raise Refusal(f'nothing is named "{key}"')
        self._store_names(names)

    def save(self, path: str) -> str:
        file, scene = _path(path), self.mapper.scene()
        if not len(scene.points):
            raise Refusal("there is no scene to save yet")
        said = f"Saved {len(scene.points)} points to {file}"
        if old := overwritten_with_names(file, scene):
            kept = self._earlier.add(old, SetAsideFor.SAVE)
            said += f". The file had names that this map lacks, and is kept as {kept}"
        save_scene(scene, file)
        if self._source and file.resolve() == self._source.resolve() and not is_cloud_name(file):
            self._autosave.set_source(_fingerprint(file))
        return said

    def load(self, source: str) -> str:
        scene, old = self._read(_path(source)), self.mapper.scene()
        mapper = Mapper(self._fusion, scene)
        try:
            self._earlier.add(old, SetAsideFor.LOAD)
        except Refusal:
            if not old.is_empty:
                raise
        self._switch_to(mapper)
        said = f"Loaded {len(scene.points)} points from {source}"
        if any(name.name not in mapper.names for name in old.names):
            said += ". It lacks names that the last map had: `ors3d scene undo` brings them back"
        return said

    def clear(self) -> str:
        if not (old := self.mapper.scene()).is_empty:
            self._earlier.add(old, SetAsideFor.CLEAR)
        self._switch_to(Mapper(self._fusion))
        if old.is_empty:
            return "The scene was empty already"
        return "Cleared the scene and its names. `ors3d scene undo` brings them back"

    def undo(self) -> str:
        """Bring back the map that was set aside last. Each further call goes one further back."""
        if not (files := self._earlier.files(*_UNDOABLE)):
            raise Refusal("there is no earlier map to go back to")
        kept = self._bring_back(files[0])
        said = f"Went back to the earlier map, with {_contents(self.mapper.scene())}"
        return f"{said}. The one it replaces is kept as {kept}" if kept else said

    def keep_up(self) -> None:
        self._autosave.keep_up(self.mapper)

    def close(self) -> None:
        self._autosave.close(self.mapper)
        if self.fault:
            self._log.error(self.fault)

    def _start_from(self, source: Path, last: Scene | None) -> None:
        scene = self._read(source)
        if last and not last.is_empty:
            kept = self._earlier.move_in(self._autosave.file, SetAsideFor.OTHER_SOURCE)
            self._log.warning(
                f"Starting from {source}. The last map, with {_contents(last)}, is set aside as "
                f"{kept}, and `ors3d scene undo` brings it back"
            )
        self.mapper = Mapper(self._fusion, scene)
        if file := self._earlier.latest_of(self.mapper.map_id):
            with suppress(Refusal):
                self._inherit_names(read_scene(file), file.stat().st_mtime > source.stat().st_mtime)
        self._autosave.save(self.mapper)

    def _inherit_names(self, other: Scene, is_newer: bool) -> None:
        """Add the names that were taught in another state of this same map."""
        motion = self.mapper.motion @ np.linalg.inv(other.map_motion)
        moves = not np.allclose(motion, np.eye(4))
        own = self.mapper.names
        theirs = {name.name: name.moved(motion) if moves else name for name in other.names}
        self.mapper.set_names(own | theirs if is_newer else theirs | own)

    def _resume(self, scene: Scene, epoch: str) -> None:
        self.mapper = Mapper(self._fusion, scene, epoch)
        if len(scene.points):
            self._doubted = scene, PlaceCheck(scene, self._fusion.max_depth)
            said = f"Going on with the last map, with {_contents(scene)}"
            if self.mapper.bare:
                said += ", to which cameras add nothing"
            self._log.info(f"{said}. `ors3d scene clear` starts a new one")

    def _leave_if_elsewhere(self) -> bool:
        """Begin a new map if the doubted one is of another place, and return whether it is."""
        assert self._doubted
        stored, check = self._doubted
        if check.same_place:
            self._doubted = None
            self._held.clear()
        if not check.other_place:
            return False
        # If it cannot be written, it takes new proof to try again.
        self._doubted = stored, PlaceCheck(stored, self._fusion.max_depth)
        stored = replace(stored, names=tuple(self.mapper.names.values()))
        kept = self._earlier.add(stored, SetAsideFor.OTHER_PLACE)
        self._switch_to(Mapper(self._fusion))
        self._tell(
            f"this is another place than the last map's, so a new map begins. The old one, with "
            f"{_contents(stored)}, is set aside as {kept}, and `ors3d scene undo` brings it back"
        )
        self._rival_views = 0
        for file in self._earlier.files(SetAsideFor.OTHER_PLACE)[:_RIVALS]:
            with suppress(Refusal):
                rival = stored if file == kept else read_scene(file)
                self._rivals[file] = PlaceCheck(rival, self._fusion.max_depth, forgiving=True)
        return True

    def _try_rivals(self, shot: Shot) -> None:
        self._rival_views += 1
        if self._rival_views > _RIVAL_VIEWS:
            self._rivals.clear()
        for check in self._rivals.values():
            check.add_view(shot.frame, shot.camera)
        self._return_to_rival()

    def _return_to_rival(self) -> None:
        file = next((file for file, check in self._rivals.items() if check.same_place), None)
        if file:
            self._rivals.clear()
            kept = self._bring_back(file)
            said = f"this is the place of an earlier map, with {_contents(self.mapper.scene())}"
            said += ", so that map is back"
            self._tell(f"{said}. The one it replaces is kept as {kept}" if kept else said)

    def _bring_back(self, file: Path) -> Path | None:
        """Make an earlier map the current one. Return where the one that it replaces is kept."""
        mapper, old = Mapper(self._fusion, read_scene(file)), self.mapper.scene()
        kept = None if old.is_empty else self._earlier.add(old, SetAsideFor.UNDO)
        self._switch_to(mapper)
        if not self.fault:  # or else this is its only copy on disk
            file.unlink(missing_ok=True)
        return kept

    def _switch_to(self, mapper: Mapper) -> None:
        self.mapper, self.notice, self._doubted, self._rivals = mapper, "", None, {}
        if not self._source:  # the map no longer descends from an earlier launch's source
            self._autosave.set_source("")
        self._autosave.save(mapper)

    def _store_names(self, names: dict[str, Name]) -> None:
        before = self.mapper.names
        self.mapper.set_names(names)
        self._autosave.save(self.mapper)
        if self.fault:
            self.mapper.set_names(before)
            raise Refusal(self.fault)

    def _read(self, source: Path) -> Scene:
        try:
            return read_source(source, self._fusion, self._rig)
        except OSError as error:
            raise Refusal(f"cannot read {source}: {error.strerror}") from None

    def _tell(self, notice: str) -> None:
        self.notice = notice
        self._log.warning(notice)


def _contents(scene: Scene) -> str:
    names = "1 name" if len(scene.names) == 1 else f"{len(scene.names)} names"
    return f"{len(scene.points)} points and {names}"


def _fingerprint(source: Path) -> str:
    """Return a digest that changes when the source is another, or one of its files was written."""
    digest = hashlib.blake2b(bytes(source.resolve()), digest_size=8)
    for file in (source, *sorted(source.rglob("*"))):
        with suppress(OSError):
            if file.is_file():
                digest.update(f"{file.stat().st_size} {file.stat().st_mtime_ns}".encode())
    return digest.hexdigest()


def _path(text: str) -> Path:
    if not text.strip():
        raise Refusal("the path is empty")
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise Refusal(f"{text} is in the home of no known user") from None
