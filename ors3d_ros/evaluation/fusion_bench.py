"""Fusion's cost beside Open3D's on every frame, and its memory over long and wide drives."""

import math
import os
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import numpy as np
import open3d as o3d
from scipy.spatial import cKDTree
from tqdm import tqdm

from ors3d_ros.evaluation import box_rooms
from ors3d_ros.evaluation.box_rooms import BoxRoom, drive, with_noise
from ors3d_ros.scene.camera.rig import Rig, RigConfig, Shot
from ors3d_ros.scene.camera.stream import SIDES, Tally
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.fusion.visibility import Pace

_RATE = 30  # frames a second
_LAP = 15.0  # seconds
_CAMERA = "camera_optical_frame"


def run(minutes: float, rate: float, rooms: int) -> Iterator[dict[str, Any]]:
    jobs: list[tuple[Any, ...]] = [(_follow,)]
    jobs += [(_endure, minutes * 60, rate, 1)] if minutes else []
    jobs += [(_endure, _LAP, _RATE, count) for count in (1, rooms)] if rooms else []
    for job in jobs:  # a process each, for a peak of memory that is its own
        with ProcessPoolExecutor(1, get_context("spawn"), _keep_to_one_core) as process:
            yield process.submit(*job).result()


def _keep_to_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _follow() -> dict[str, Any]:
    """Measure the processor's time from messages to a cloud each second, as in the node."""
    config, tf, rng = FusionConfig(), TransformTree(), np.random.default_rng(0)
    room, rig, mapper = BoxRoom.furnished(0), Rig(RigConfig(), tf), Mapper(config)
    plain, [stream] = _EveryFrame(config), rig.streams
    ours, theirs, lags = [], [], [0.0]
    poses = tqdm([*drive(_LAP, _RATE)], "Driving", leave=False, disable=None)
    for number, pose in enumerate(poses):
        frame, seconds = with_noise(room.frame(pose), rng), 100 + number / _RATE
        head, millimetres = box_rooms.header(seconds, _CAMERA), frame.millimetres()
        link = box_rooms.transform_message(box_rooms.header(seconds, "map"), _CAMERA, pose)
        info = box_rooms.info_message(head, frame.intrinsics, frame.depth.shape[::-1])
        color = box_rooms.image_message(head, frame.color, "rgb8")
        depth = box_rooms.image_message(head, millimetres, "16UC1")

        began = time.process_time()
        tf.add([link])
        for side, image in zip(SIDES, (color, depth), strict=True):
            stream.add_info(side, info)
            stream.add_image(side, image)
        for shot in rig.shots():
            mapper.take(shot, rig.tally)
        if number % _RATE == 0:
            mapper.cloud()
        ours.append((between := time.process_time()) - began)
        plain.integrate(frame, millimetres)
        theirs.append(time.process_time() - between)
        lags.append(max(0, lags[-1] + ours[-1] - 1 / _RATE))

    points, reference = mapper.cloud()[0], plain.surface()
    apart = cKDTree(reference).query(points)[0]
    return {
        "frames": len(ours),
        "fused": rig.tally.frames["fused"],
        "ms_a_frame": 1000 * np.mean(ours),
        "open3d_ms_a_frame": 1000 * np.mean(theirs),
        "cost_ratio": sum(ours) / sum(theirs),
        "share_of_a_core": np.mean(ours) * _RATE,
        "longest_queue": int(np.ceil(max(lags) * _RATE)),
        "surface_mean_cm": 100 * apart.mean(),
        "surface_within_1cm": (apart < 0.01).mean(),
        "coverage": (cKDTree(points).query(reference)[0] < config.voxel_size).mean(),
    }


def _endure(seconds: float, rate: float, rooms: int) -> dict[str, Any]:
    """Measure memory over `seconds` in each room. Only frames that are fused are rendered."""
    world, mapper, pace = BoxRoom.furnished(0, rooms), Mapper(FusionConfig()), Pace()
    rng, tally, spent, peaks = np.random.default_rng(0), Tally(), 0.0, []
    poses = (pose for room in range(rooms) for pose in drive(seconds, rate, room))
    shown = tqdm(poses, "Driving", round(seconds * rooms * rate), leave=False, disable=None)
    for number, pose in enumerate(shown):
        taken = pace.takes(round(number * 1e9 / rate), pose)
        shot = Shot(with_noise(world.frame(pose), rng)) if taken else None
        began = time.process_time()
        if shot:
            mapper.take(shot, tally)
        spent += time.process_time() - began
        if number % math.ceil(rate) == 0:
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)  # of KiB
            points = len(mapper.cloud()[0])
    return {
        "minutes": seconds * rooms / 60,
        "square_metres": rooms * int(box_rooms.ROOM[:2].prod()),
        "fused": tally.frames["fused"],
        "fusion_seconds": round(spent, 1),
        "keyframes": len(mapper.keyframes),
        "points": points,
        "map_mb": round(mapper.fusion.volume.megabytes),
        **{f"peak_mb_at_{at}%": round(peaks[(len(peaks) - 1) * at // 100]) for at in (10, 50, 100)},
    }


class _EveryFrame:
    """The baseline, with the same voxels and truncation, on the images as they are sent."""

    def __init__(self, config: FusionConfig) -> None:
        self._max_depth = config.max_depth
        attributes = ("tsdf", "weight", "color"), (o3d.core.float32,) * 3, (1, 1, 3)
        self._grid = o3d.t.geometry.VoxelBlockGrid(*attributes, config.voxel_size, 8, 20000)
        self._to_grid = np.eye(4)
        self._to_grid[:3, 3] = 0.37 * config.voxel_size

    def integrate(self, frame: Frame, millimetres: np.ndarray) -> None:
        depth, color = o3d.t.geometry.Image(millimetres), o3d.t.geometry.Image(frame.color)
        extrinsics = o3d.core.Tensor(np.linalg.inv(self._to_grid @ frame.pose))
        view = o3d.core.Tensor(frame.intrinsics), extrinsics, 1000.0, self._max_depth, 3.0
        blocks = self._grid.compute_unique_block_coordinates(depth, *view)
        self._grid.integrate(blocks, depth, color, *view)

    def surface(self) -> np.ndarray:
        cloud = self._grid.extract_point_cloud(weight_threshold=0.5)
        return cloud.point.positions.numpy() - self._to_grid[:3, 3]
