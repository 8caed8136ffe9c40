"""Labelled rooms for the scene encoder: generated or the user's, with frozen features cached."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from scipy.spatial import cKDTree

from ors3d_ros import sim
from ors3d_ros.grant.lifting import Lifted, encode_views, lift, render_views
from ors3d_ros.grant.priors import Priors
from ors3d_ros.grant.superpoints import Superpoints, find_superpoints
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion import Fusion, FusionConfig
from ors3d_ros.scene.scene import Scene

_VIEWS = 22  # that are encoded; more are fused


@dataclass(frozen=True, eq=False)
class LabelledScan:
    scene: Scene
    points: np.ndarray  # (N, 3), anywhere on the scene's surfaces
    instances: np.ndarray  # (N,), an index into `labels`, or -1 for wall, floor and ceiling
    labels: list[str]


@dataclass(frozen=True, eq=False)
class TrainingRoom:
    superpoints: Superpoints
    lifted: Lifted
    bare: bool  # its views were rendered from the cloud
    instances: np.ndarray  # (V,), for each voxel
    labels: list[str]

    @classmethod
    def of(cls, scan: LabelledScan, priors: Priors) -> "TrainingRoom":
        scene = scan.scene
        superpoints = find_superpoints(scene.points, scene.colors)
        frames: list[Frame] = [keyframe.frame() for keyframe in scene.keyframes]
        frames = frames or render_views(scene, _VIEWS, priors.image_size)
        lifted = lift(superpoints, list(encode_views(frames, priors)))
        instances = scan.instances[cKDTree(scan.points).query(superpoints.points)[1]]
        return cls(superpoints, lifted, not scene.keyframes, instances, scan.labels)

    @classmethod
    def load(cls, file: Path) -> "TrainingRoom":
        with np.load(file) as saved:
            superpoints = Superpoints(*(saved[name] for name in Superpoints.__annotations__))
            lifted = Lifted(*(torch.from_numpy(saved[name]) for name in Lifted.__annotations__))
            names = saved["names"].tolist()
            return cls(superpoints, lifted, bool(saved["bare"]), saved["instances"], names)

    def save(self, file: Path) -> None:
        lifted = {name: values.cpu().numpy() for name, values in vars(self.lifted).items()}
        own = {"bare": self.bare, "instances": self.instances, "names": self.labels}
        with file.with_suffix(".part").open("wb") as part:
            np.savez(part, **vars(self.superpoints), **lifted, **own)
        file.with_suffix(".part").replace(file)


def generated_scan(seed: int, *, bare: bool, held_out: bool = False) -> LabelledScan:
    room, rng = sim.generate_room(seed, held_out=held_out), np.random.default_rng(seed)
    fusion = Fusion(FusionConfig())
    points, instances = [], []
    for view in sim.record(room, seed, views=int(rng.integers(30, 44))):
        fusion.add(view.frame)
        points.append(view.frame.points(stride=2))
        instances.append(view.instances[::2, ::2][view.frame.depth[::2, ::2] > 0])
    scene = fusion.scene()
    if bare:  # clouds that people pass around have often been thinned
        kept = rng.random(len(scene.points)) < rng.uniform(0.25, 1)
        scene = Scene(scene.points[kept], scene.colors[kept])
    else:
        scene = Scene(scene.points, scene.colors, scene.keyframes[: _VIEWS + 6])
    labels = [thing.label for thing in room.objects]
    return LabelledScan(scene, np.vstack(points), np.concatenate(instances), labels)
