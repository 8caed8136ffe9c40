"""A scene from whatever the user names: a recording, a bag, a coloured cloud or a saved scene."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.registration import CameraImage
from ors3d_ros.scene.camera.rig import RigConfig, Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import FusionConfig, fuse_at_once
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.cloud_files import CLOUD_SUFFIXES, read_cloud
from ors3d_ros.scene.sources.frame_folders import Recording, sample_of
from ors3d_ros.scene.sources.mending import find_mend
from ors3d_ros.scene.sources.saved import is_saved_scene, read_scene
from ors3d_ros.scene.space.levelling import MOST_LEAN
from ors3d_ros.scene.space.strays import without_strays

_log = logging.getLogger(__name__)
_BAG_FILES = ("metadata.yaml", "*.mcap", "*.db3", "*.zstd")
_HALL = 12.0  # metres of depth
_MOST_AT_ONCE = 32  # frames


def load_scene(source: Path | str, config: FusionConfig | None = None) -> Scene:
    """Return the scene that `source` holds or shows, to plan on."""
    return replace(read_source(Path(source), config or FusionConfig(), RigConfig()), voxels=None)


def load_scene_of_boxes(source: Path) -> Scene:
    """Return a hall's scene. A few frames count as one moment, and are fused at their finest."""
    if source.is_file() or _is_bag(source):
        return load_scene(source, FusionConfig(voxel_size=0.03, max_depth=_HALL))
    recording = Recording(source)
    frames = list(islice(recording, _MOST_AT_ONCE))
    pixels = [frame.depth[frame.depth > 0][::16] / frame.intrinsics[0, 0] for frame in frames]
    voxel = 1.5 * np.median(np.concatenate([[0.0], *pixels]))
    config = FusionConfig(voxel_size=float(voxel.clip(0.02, 0.04).round(2)), max_depth=_HALL)
    if len(recording) <= _MOST_AT_ONCE and voxel > 0:
        return fuse_at_once(frames, config)
    return replace(_fuse(source, map(Shot, recording), Tally(), config), voxels=None)


def read_source(source: Path, fusion: FusionConfig, rig: RigConfig) -> Scene:
    """Return the scene that `source` holds or shows, with the voxels that fusion goes on from."""
    if _is_bag(source):
        from ors3d_ros.scene.sources.bags import Bag  # slow to import

        bag = Bag(source, rig)
        scene = without_strays(_fuse(source, bag, bag.tally, fusion), str(source))
        _check_bag(scene, source, rig.map_frame)
        return scene
    if not source.is_file():
        return _fuse(source, map(Shot, Recording(source)), Tally(), fusion)
    if source.suffix.lower() in CLOUD_SUFFIXES:
        return read_cloud(source)
    if not is_saved_scene(source):
        raise Refusal(
            f"{source} is {'no' if source.stat().st_size else 'empty, and so no'} saved scene, "
            "folder of frames, rosbag2 recording, .ply or .pcd"
        )
    if not len((scene := read_scene(source)).points):
        raise Refusal(f"{source} is an empty scene")
    return without_strays(scene, str(source))


def read_frames(source: Path) -> Iterable[Frame]:
    """Return the frames of a folder of frames or of a bag."""
    if not _is_bag(source):
        return Recording(source)
    from ors3d_ros.scene.sources.bags import Bag

    return (shot.frame for shot in Bag(source, RigConfig()))


def _is_bag(source: Path) -> bool:
    if source.is_file():
        return source.suffix in (".mcap", ".db3")
    return not (source / "color").is_dir() and any(any(source.glob(name)) for name in _BAG_FILES)


def _check_bag(scene: Scene, source: Path, map_frame: str) -> None:
    """Name what is wrong with a bag's room. It is not mended, since its frame is the robot's."""
    frames = [keyframe.frame() for keyframe in sample_of(scene.keyframes)]
    views = [CameraImage(frame.depth, frame.intrinsics, frame.pose) for frame in frames]
    mend = find_mend(views, str(source))
    causes = "; ".join(mend.faults)
    fault = f"{source} is no true room, since {causes}: check camera_info and TF from '{map_frame}'"
    if len(mend.faults) == 1 and 0 < mend.lean <= MOST_LEAN:
        _log.warning("%s", fault)
    elif mend.faults:
        raise Refusal(fault)


def _fuse(source: Path, shots: Iterable[Shot], tally: Tally, config: FusionConfig) -> Scene:
    mapper = Mapper(config)
    for shot in tqdm(shots, "Fusing frames", leave=False, disable=None):
        mapper.take(shot, tally)
    if not len((scene := mapper.scene()).points):
        causes = "; ".join(reason for reason, _ in tally.dropped.most_common(3))
        raise Refusal(f"{source} has no frame that can be fused: {causes or 'none has a pose'}")
    for reason in tally.faults:
        count = tally.dropped[reason]
        _log.warning("%s", f"Left out {count} of the frames: {reason}" if count else reason)
    for limit in mapper.limits_reached():
        _log.warning("Note that %s", limit)
    return replace(scene, map_id="")  # so that the same source is the same map each time
