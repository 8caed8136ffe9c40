"""Labelled rooms for the scene encoder: generated or the user's, with frozen features cached."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import PartialState
from scipy.spatial import cKDTree
from tqdm import tqdm

from ors3d_ros import sim
from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.lifting import Lifted, encode_views, lift, render_views
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.superpoints import Superpoints, find_superpoints
from ors3d_ros.records import read_records
from ors3d_ros.scene.fusion.integration import Fusion, FusionConfig
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.sim.home.generator import generate_home
from ors3d_ros.sim.home.survey import survey
from ors3d_ros.sim.recording import LabelledFrame
from ors3d_ros.sim.room import Room

_VIEWS = 22  # that are encoded; more are fused
_FIRST_HELD_OUT = 1_000_000  # seed
STUFF = ("wall", "floor", "ceiling")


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
        frames = [keyframe.frame() for keyframe in scene.keyframes]
        frames = frames or render_views(scene, _VIEWS, priors.image_size)
        lifted = lift(superpoints, list(encode_views(frames, priors)))
        instances = scan.instances[cKDTree(scan.points).query(superpoints.points)[1]]
        return cls(superpoints, lifted, not scene.keyframes, instances, scan.labels)

    @classmethod
    def load(cls, file: Path, device: torch.device) -> "TrainingRoom":
        with np.load(file) as saved:
            superpoints = Superpoints(*(saved[name] for name in Superpoints.__annotations__))
            lifted = Lifted(*(torch.tensor(saved[n]).to(device) for n in Lifted.__annotations__))
            names = saved["names"].tolist()
            return cls(superpoints, lifted, bool(saved["bare"]), saved["instances"], names)

    def shares(self) -> np.ndarray:
        """Return (objects + 1, S): each superpoint's voxels, counted by object and last by none."""
        shares = np.zeros((len(self.labels) + 1, self.superpoints.count), np.float32)
        np.add.at(shares, (self.instances, self.superpoints.labels), 1)
        return shares

    def save(self, file: Path) -> None:
        lifted = {name: values.cpu().numpy() for name, values in vars(self.lifted).items()}
        own: dict[str, Any] = {"bare": self.bare, "instances": self.instances, "names": self.labels}
        with file.with_suffix(".part").open("wb") as part:
            np.savez(part, **vars(self.superpoints), **lifted, **own)
        file.with_suffix(".part").replace(file)


def mask_ious(members: np.ndarray, shares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return (queries, objects) of mask IoU. `sizes` counts the voxels of each superpoint."""
    shared = members @ shares.T
    return shared / ((members @ sizes)[:, None] + shares.sum(axis=1) - shared)


def scan_makers(
    count: int, scans: Sequence[Path], *, homes: int = 0, held_out: bool = False
) -> dict[str, Callable[[], LabelledScan]]:
    """Return, by name, `count` generated rooms, so many `homes`, and the user's `scans`.

    Every other generated one is a bare cloud.
    """
    first = _FIRST_HELD_OUT if held_out else 0
    makers: dict[str, Callable[[], LabelledScan]] = {}
    for kind, make, number in (("", generated_scan, count), ("home-", home_scan, homes)):
        for seed in range(first, first + number):
            makers[f"generated-{kind}{seed}"] = partial(
                make, seed, bare=seed % 2 == 1, held_out=held_out
            )
    for folder in scans:
        stamps = [(str(f), f.stat().st_mtime_ns) for f in sorted(folder.resolve().glob("*"))]
        digest = hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]
        makers[f"scan-{digest}"] = partial(read_scan, folder)
    return makers


def cache_rooms(
    out: Path,
    priors: Priors,
    count: int,
    scans: Sequence[Path],
    *,
    homes: int = 0,
    held_out: bool = False,
) -> list[Path]:
    makers = scan_makers(count, scans, homes=homes, held_out=held_out)
    return list(cache_scans(out, priors, makers).values())


def cache_scans(
    out: Path,
    priors: Priors,
    makers: Mapping[str, Callable[[], LabelledScan]],
    *,
    skip_refused: bool = False,
) -> dict[str, Path]:
    """Return a cached room's file for each name. The processes of a run share the work."""
    (out / "rooms").mkdir(parents=True, exist_ok=True)
    files, team = {name: out / "rooms" / f"{name}.npz" for name in makers}, PartialState()
    for name in tqdm(list(makers)[team.process_index :: team.num_processes], "Encoding rooms"):
        try:
            if not files[name].exists():
                TrainingRoom.of(makers[name](), priors).save(files[name])
        except Refusal as refusal:
            if not skip_refused:
                raise
            logging.getLogger(__name__).warning("Skipping %s: %s", name, refusal)
    team.wait_for_everyone()
    return {name: file for name, file in files.items() if file.exists()}


def is_generated(file: Path) -> bool:
    return file.name.startswith("generated-")


def visible_objects(file: Path) -> set[int]:
    """Return the objects of a cached room that have a fair number of voxels."""
    with np.load(file) as saved:
        ids, voxels = np.unique(saved["instances"], return_counts=True)
    return set(ids[(ids >= 0) & (voxels >= 30)].tolist())


def read_scan(folder: Path) -> LabelledScan:
    """Read cloud.ply, instance.npy with an object's id or -1 for each point, and objects.jsonl.

    If the folder is a recording too, its frames are what is encoded.
    """
    objects = read_records(folder / "objects.jsonl", "id", "label")
    things = [thing for thing in objects if thing["label"] not in STUFF]
    cloud, id_file = load_scene(folder / "cloud.ply"), folder / "instance.npy"
    try:
        ids = np.load(id_file)
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {id_file}: {error}") from None
    if ids.shape != (len(cloud.points),):
        raise Refusal(f"{id_file} needs one id for each of {len(cloud.points)} points")
    instances = np.full(len(ids), -1)
    for index, thing in enumerate(things):
        instances[ids == thing["id"]] = index
    scene = load_scene(folder) if (folder / "color").is_dir() else cloud
    return LabelledScan(scene, cloud.points, instances, [thing["label"] for thing in things])


def generated_scan(seed: int, *, bare: bool, held_out: bool = False) -> LabelledScan:
    room, rng = sim.generate_room(seed, held_out=held_out), np.random.default_rng(seed)
    views = sim.record(room, seed, views=int(rng.integers(30, 44)))
    return _fused(room, views, rng, _VIEWS + 6, bare=bare)


def home_scan(seed: int, *, bare: bool, held_out: bool = False) -> LabelledScan:
    """Return two rooms and a hall as a robot maps them, with close views and true mirrors."""
    home, rng = generate_home(seed, rooms=2, held_out=held_out), np.random.default_rng(seed)
    return _fused(home.whole, survey(home, rng), rng, 3 * _VIEWS, bare=bare)


def _fused(
    room: Room,
    views: Iterable[LabelledFrame],
    rng: np.random.Generator,
    keyframes: int,
    *,
    bare: bool,
) -> LabelledScan:
    fusion = Fusion(FusionConfig())
    points, instances = [], []
    for view in views:
        fusion.add(view.frame)
        points.append(view.frame.points(stride=2))
        instances.append(view.instances[::2, ::2][view.frame.depth[::2, ::2] > 0])
    scene = fusion.scene()
    if bare:  # clouds that people pass around have often been thinned
        kept = rng.random(len(scene.points)) < rng.uniform(0.25, 1)
        scene = Scene(scene.points[kept], scene.colors[kept])
    else:
        scene = Scene(scene.points, scene.colors, scene.keyframes[:keyframes])
    labels = [thing.label for thing in room.objects]
    return LabelledScan(scene, np.vstack(points), np.concatenate(instances), labels)
