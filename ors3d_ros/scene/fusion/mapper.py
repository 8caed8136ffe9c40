"""The scene as it is kept while the robot works: fused or ready-made, with its names."""

from dataclasses import replace
from uuid import uuid4

import numpy as np

from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.integration import Fusion, FusionConfig, FusionResult
from ors3d_ros.scene.fusion.loop_closure import MapFollower
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import REGISTER, Scene
from ors3d_ros.scene.space.grid import cell_codes

_CELL = 0.1  # metres
_NOTICEABLE = 10  # cells in which a ready-made cloud must differ from the last, to be a change


class Mapper:
    def __init__(self, config: FusionConfig, start: Scene | None = None, epoch: str = "") -> None:
        self.fusion = Fusion(config, start)
        self.epoch = epoch or uuid4().hex  # changes when positions in the scene become void
        self.map_id = start.identity if start else uuid4().hex
        self.motion = start.map_motion if start else np.eye(4)  # all loop closures, as one
        self.revision = 0  # goes up whenever the cloud may have changed
        self.names = {name.name: name for name in start.names} if start else {}
        self.encodings = dict(start.encodings) if start else {}
        self._config, self._follower = config, MapFollower(self.fusion, config.max_map_jump)
        self._ready_made = start if start and not start.voxels else None
        # Voxels are saved rounded, so their surface is not quite the saved cloud, and the model
        # can make much of the difference. That cloud stands until the volume changes.
        self._saved_cloud = (start.points, start.colors) if start and start.voxels else None
        self._camera = self.fusion.camera
        self._clouds_taken = 0

    @property
    def bare(self) -> bool:
        return self._ready_made is not None

    @property
    def keyframes(self) -> list[Keyframe]:
        return self.fusion.picker.keyframes

    @property
    def changes(self) -> int:
        return self.fusion.changes + self._clouds_taken

    @property
    def viewpoints(self) -> list[np.ndarray]:
        last = self._camera if self._ready_made else self.fusion.camera
        places = [*(keyframe.pose[:3, 3] for keyframe in self.keyframes), last]
        return [place for place in places if place is not None]

    def set_names(self, names: dict[str, Name]) -> None:
        self.names = names

    def take(self, shot: Shot, tally: Tally) -> None:
        if self._ready_made:
            self._camera = shot.frame.pose[:3, 3]
            tally.drop("the scene is a ready-made cloud: clear it to fuse frames", fault=False)
            return
        if (motion := self._follower.follow(shot)) is not None:
            self.names = {key: name.moved(motion) for key, name in self.names.items()}
            self._saved_cloud = None
            self.epoch, self.motion = uuid4().hex, motion @ self.motion
        self.revision += 1
        result = self.fusion.add(shot.frame, shot.camera, self._follower.corrections)
        if result is FusionResult.FUSED:
            self._saved_cloud = None
            tally.count("fused")
        else:  # one odd view is no fault: someone may have stepped in front of the camera
            tally.drop(result.value, fault=result is not FusionResult.DISAGREES or self.fusion.lost)
        for name in self.encodings.keys() - {
            REGISTER,
            *(keyframe.id for keyframe in self.keyframes),
        }:
            del self.encodings[name]

    def take_cloud(self, points: np.ndarray, colors: np.ndarray) -> None:
        """Put a whole map from elsewhere in place of what was there."""
        if not self._ready_made:
            self.fusion, self.epoch = Fusion(self._config), uuid4().hex
        elif len(np.setxor1d(_cells(points), _cells(self._ready_made.points))) < _NOTICEABLE:
            return
        self._ready_made = Scene(points, colors)
        self.encodings = {name: own for name, own in self.encodings.items() if name == REGISTER}
        self.revision += 1
        self._clouds_taken += 1

    def keep_encoding(self, name: str, encoding: bytes) -> None:
        if self.bare or name in (REGISTER, *(keyframe.id for keyframe in self.keyframes)):
            self.encodings[name] = encoding

    def cloud(self) -> tuple[np.ndarray, np.ndarray]:
        if self._ready_made:
            return self._ready_made.points, self._ready_made.colors
        return self._saved_cloud or self.fusion.volume.surface()

    def scene(self) -> Scene:
        """Return a copy of everything, which later frames leave as it is."""
        scene = self._ready_made or replace(self.fusion.scene(), voxels=self.fusion.volume.voxels())
        if self._saved_cloud and not self._ready_made:
            scene = replace(scene, points=self._saved_cloud[0], colors=self._saved_cloud[1])
        return replace(
            scene,
            names=tuple(self.names.values()),
            encodings=dict(self.encodings),
            map_id=self.map_id,
            map_motion=self.motion,
        )

    def limits_reached(self) -> list[str]:
        volume, picker, config = self.fusion.volume, self.fusion.picker, self._config
        reached = {
            f"the map is at max_map_size, {config.max_map_size:g} MB: "
            "mapped places are kept up, and new ones left out": volume.full,
            f"the scene is at max_keyframes, {config.max_keyframes}: "
            "new places are mapped but not recognised": picker.full,
        }
        return [text for text, full in reached.items() if full]


def _cells(points: np.ndarray) -> np.ndarray:
    return np.unique(cell_codes(points // _CELL))
