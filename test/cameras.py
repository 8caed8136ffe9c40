"""One generated room, in each of the forms in which drivers and bags deliver it."""

import resource
import struct
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby

import cv2
import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from ors3d_ros.evaluation.box_rooms import (
    TYPES,
    BoxRoom,
    drive,
    header,
    image_message,
    info_message,
    message,
    pixel_rays,
    transform_message,
)
from ors3d_ros.scene.fusion.integration import Fusion, FusionConfig
from ors3d_ros.sim.camera import pinhole

ROOM = BoxRoom.furnished(0)
POSES = tuple(drive(4, 1))
SIZE = (240, 180)


def motion(x=0.0, y=0.0, z=0.0, yaw=0.0):
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_euler("z", yaw, degrees=True).as_matrix(), (x, y, z)
    return pose


@cache
def truth():
    fusion = Fusion(FusionConfig())
    for pose in POSES:
        fusion.add(ROOM.frame(pose, SIZE))
    return fusion.scene()


def assert_same_room(points, colors=None, *, cover=0.99):
    """Nothing lies off the true scene, and `cover` of it is there, in its colours."""
    true = truth()
    off, nearest = cKDTree(true.points).query(points)
    assert np.median(off) < 0.004
    assert (off < 0.025).mean() > cover
    assert (cKDTree(points).query(true.points)[0] < 0.025).mean() > cover
    if colors is not None:
        assert (abs(colors - true.colors[nearest].astype(int)).max(axis=1) < 12).mean() > 0.85


def raw(encoding, convert, padding=0):
    def make(head, pixels):
        image = image_message(head, convert(pixels), encoding)
        rows = np.pad(image.data.reshape(image.height, -1), ((0, 0), (0, padding)), "edge")
        return replace(image, step=rows.shape[1], data=rows.ravel())

    return make


def packed(form, pack):
    def make(head, pixels):
        data = np.frombuffer(pack(pixels), np.uint8)
        return message("sensor_msgs/CompressedImage", head, form, data)

    return make


def encoded(kind, pixels):
    return cv2.imencode(kind, np.ascontiguousarray(pixels))[1].tobytes()


def millimetres(metres):
    return np.rint(metres * 1000).astype("<u2")


def holed(metres):
    metres = metres.copy()
    metres[::17, ::13], metres[5::17, ::13], metres[9::17, ::13] = np.nan, np.inf, -np.inf
    metres[13::17, ::13] = 0
    return metres


def inverse_depth(metres):
    """As compressed_depth_image_transport quantises, at its defaults."""
    a = 100 * 101.0
    b = 1 - a / 10
    return struct.pack("<iff", 0, a, b) + encoded(".png", np.rint(a / metres + b).astype("u2"))


def rvl(metres):
    values, numbers, last = millimetres(metres), [], 0
    values[::17, ::13] = 0
    for is_reading, run in groupby(values.ravel().tolist(), bool):
        numbers.append(len(run := list(run)))
        for value in run if is_reading else ():
            numbers.append((value - last) * 2 if value >= last else (last - value) * 2 - 1)
            last = value
    digits = ""
    for number in numbers:
        *low, high = reversed(f"{number:o}")
        digits += "".join(f"{int(digit) + 8:x}" for digit in low) + high
    words = np.frombuffer(bytes.fromhex(digits + "0" * (-len(digits) % 8)), ">u4")
    return bytes(12) + struct.pack("<II", *values.shape[::-1]) + words.astype("<u4").tobytes()


def with_alpha(pixels):
    return np.dstack([pixels, np.full_like(pixels[..., 0], 255)])


@dataclass(frozen=True)
class Sensor:
    topic: str
    make: object
    size: tuple = SIZE
    degrees: float = 69
    frame: str = "optical"
    mount: np.ndarray = field(default_factory=motion)
    delay: float = 0.0
    lens: tuple = ()
    model: str = "plumb_bob"
    info_scale: int = 1

    def messages(self, name, pose, seconds):
        intrinsics, head = (
            pinhole(self.size, self.degrees),
            header(seconds + self.delay, f"{name}_{self.frame}"),
        )
        rays, lens = pixel_rays(intrinsics, self.size), np.array(self.lens or [0] * 5, float)
        if self.lens and "rect" not in self.topic:
            undistort = (cv2.fisheye if self.model == "equidistant" else cv2).undistortPoints
            seen = rays[..., :2].copy()
            rays[..., :2] = undistort(seen.reshape(-1, 1, 2), np.eye(3), lens).reshape(seen.shape)
        pixels = ROOM.cast(pose @ self.mount, rays)["depth" in self.topic]
        full = tuple(self.info_scale * side for side in self.size)
        info = info_message(head, pinhole(full, self.degrees), full)
        folder = self.topic.partition("/")[0]
        yield f"/{name}/{folder}/camera_info", replace(info, d=lens, distortion_model=self.model)
        yield f"/{name}/{self.topic}", self.make(head, pixels)


COLOR = Sensor("color/image_raw", raw("rgb8", np.asarray))
DEPTH = Sensor("depth/image_raw", raw("16UC1", millimetres))


def camera(color=None, depth=None, *, name="camera", poses=POSES, start=100.0, tf_lag=0.0, turn=0):
    """(time, topic, message), in order. `color` and `depth` say how each differs from the usual."""
    sensors = replace(COLOR, **color or {}), replace(DEPTH, **depth or {})
    mounts = {f"{name}_{sensor.frame}": motion(yaw=turn) @ sensor.mount for sensor in sensors}
    links = [transform_message(header(0, f"{name}_mount"), *mount) for mount in mounts.items()]
    sent = [(start - 1, "/tf_static", message("tf2_msgs/TFMessage", links))]
    for seconds, pose in enumerate(poses, int(start)):
        link = transform_message(header(seconds, "map"), f"{name}_mount", pose)
        sent.append((seconds + tf_lag, "/tf", message("tf2_msgs/TFMessage", [link])))
        for sensor in sensors:
            sent += [
                (seconds, *own) for own in sensor.messages(name, pose @ motion(yaw=turn), seconds)
            ]
    return sorted(sent, key=lambda timed: timed[0])


def changed(sent, ending, change):
    """With `change` made to the messages of some topics. It may return None, to leave one out."""
    made = (
        (at, topic, change(message) if topic.endswith(ending) else message)
        for at, topic, message in sent
    )
    return [entry for entry in made if entry[2] is not None]


def looping():
    """The second time round has poses that the first had not, under the same stamps."""
    again = camera(poses=POSES[1:], tf_lag=0.1)
    return camera(poses=POSES[2::-1]) + [(at + 10, topic, message) for at, topic, message in again]


def with_lost_poses():
    """Between the sound frames come some from elsewhere, whose tracker says that it is lost."""
    lost = camera(poses=[pose @ motion(yaw=40) for pose in POSES])
    for _, topic, item in lost[1:]:
        stamped = item.transforms[0] if topic == "/tf" else item
        stamped.header = header(stamped.header.stamp.sec + 0.5, stamped.header.frame_id)
        if topic == "/tf":
            stamped.transform.translation.x = np.nan
    return sorted(
        camera() + [(at + 0.5, *timed) for at, *timed in lost[1:]], key=lambda timed: timed[0]
    )


def realsense_bag():
    """With every stream that the driver has turned on."""
    beside = {"frame": "depth_optical", "mount": motion(x=0.05)}
    grey = raw("mono8", lambda pixels: pixels[..., 0])
    aligned = camera(depth={"topic": "aligned_depth_to_color/image_raw"})
    return aligned + camera(
        {"topic": "infra1/image_rect_raw", "make": grey, **beside},
        {"topic": "depth/image_rect_raw", **beside},
    )


def _compressed(form, pack):
    return camera({"topic": "color/image_raw/compressed", "make": packed(form, pack)})


def _compressed_depth(form, pack):
    return camera(depth={"topic": "depth/image_raw/compressedDepth", "make": packed(form, pack)})


BARREL = {"lens": (-0.2, 0.05, 0.002, -0.001, 0), "info_scale": 2}
FISHEYE = {"lens": (0.05, -0.01, 0, 0), "model": "equidistant"}
FORMS = {
    "plain": camera,
    "bgr8, mono16, padded": lambda: camera(
        {"make": raw("bgr8", lambda image: image[..., ::-1], 5)},
        {"make": raw("mono16", millimetres, 6)},
    ),
    "rgba8, big-endian": lambda: camera(
        {"make": raw("rgba8", with_alpha)},
        {"make": raw("16UC1", lambda image: millimetres(image).astype(">u2"))},
    ),
    "bgra8, 32FC1 with holes": lambda: camera(
        {"make": raw("bgra8", lambda image: with_alpha(image[..., ::-1]))},
        {"make": raw("32FC1", holed)},
    ),
    "mono8, big-endian 32FC1": lambda: camera(
        {"make": raw("mono8", lambda image: image[..., 1])},
        {"make": raw("32FC1", lambda image: image.astype(">f4"), 4)},
    ),
    "jpeg": lambda: _compressed(
        "rgb8; jpeg compressed bgr8", lambda image: encoded(".jpg", image[..., ::-1])
    ),
    "png": lambda: _compressed("png", lambda image: encoded(".png", image[..., ::-1])),
    "compressedDepth 16UC1": lambda: _compressed_depth(
        "16UC1; compressedDepth png", lambda image: bytes(12) + encoded(".png", millimetres(image))
    ),
    "compressedDepth 32FC1": lambda: _compressed_depth("32FC1; compressedDepth", inverse_depth),
    "compressedDepth rvl": lambda: _compressed_depth("16UC1; compressedDepth rvl", rvl),
    "unaligned": lambda: camera(
        {"delay": 0.006},
        {"size": (256, 192), "degrees": 80, "frame": "depth_optical", "mount": motion(0.03, yaw=1)},
    ),
    "distorted": lambda: camera(BARREL, BARREL),
    "fisheye": lambda: camera(FISHEYE, FISHEYE),
    "rectified": lambda: camera(
        {**BARREL, "topic": "color/image_rect_color"}, {**BARREL, "topic": "depth/image_rect"}
    ),
    "sideways": lambda: camera(*[{"size": SIZE[::-1], "degrees": 54.54}] * 2, turn=90),
    "late TF": lambda: camera(tf_lag=2.5),
    "looping": looping,
    "lost poses": with_lost_poses,
    "two cameras": lambda: camera(poses=POSES[:2]) + camera(name="rear", poses=POSES[2:]),
    "every stream": realsense_bag,
}


@contextmanager
def disk_of(size):
    """No file can grow past `size` bytes, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def serialised(message):
    return bytes(TYPES.serialize_cdr(message, message.__msgtype__))


def write_bag(path, sent, storage="MCAP"):
    with Writer(path, version=8, storage_plugin=StoragePlugin[storage]) as writer:
        kinds = {topic: message.__msgtype__ for _, topic, message in sent}
        topics = {
            topic: writer.add_connection(topic, kinds[topic], typestore=TYPES) for topic in kinds
        }
        for seconds, topic, item in sorted(sent, key=lambda entry: entry[0]):
            writer.write(topics[topic], round(seconds * 1e9), serialised(item))
    return path
