"""sensor_msgs images to arrays. It reads fields only, so rclpy's messages and a bag's both fit."""

import io
from typing import Any

import numpy as np
from PIL import Image

from ors3d_ros.errors import Refusal

# Encoding: (channels, where red, green and blue are among them)
_COLOR = {
    "rgb8": (3, [0, 1, 2]),
    "bgr8": (3, [2, 1, 0]),
    "rgba8": (4, [0, 1, 2]),
    "bgra8": (4, [2, 1, 0]),
    "mono8": (1, [0, 0, 0]),
}
# Encoding: (type, metres a unit), by REP 118
_DEPTH = {"16UC1": ("u2", 0.001), "mono16": ("u2", 0.001), "32FC1": ("f4", 1.0)}


def decode_color(image: Any) -> np.ndarray:
    """(H, W, 3) uint8 RGB."""
    channels, order = _look_up(_COLOR, image.encoding, "colour")
    return np.ascontiguousarray(_pixels(image, "u1", channels)[..., order])


def decode_depth(image: Any) -> np.ndarray:
    """(H, W) float32 metres, with 0 for no reading."""
    kind, unit = _look_up(_DEPTH, image.encoding, "depth")
    metres = _pixels(image, kind, 1)[..., 0].astype(np.float32) * np.float32(unit)
    return np.where(np.isfinite(metres) & (metres > 0), metres, np.float32(0))


def compress(pixels: np.ndarray, kind: str, **options: int) -> bytes:
    Image.fromarray(pixels).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def _look_up(table: dict[str, Any], encoding: str, what: str) -> Any:
    if encoding not in table:
        raise Refusal(f"the {what} encoding '{encoding}' is not one of {', '.join(table)}")
    return table[encoding]


def _pixels(image: Any, kind: str, channels: int) -> np.ndarray:
    dtype = np.dtype(kind).newbyteorder(">" if image.is_bigendian else "<")
    pixel = dtype.itemsize * channels
    if (
        not image.height
        or not 0 < image.width * pixel <= image.step <= len(image.data) / image.height
    ):
        raise Refusal(f"a {image.encoding} image's buffer is too short for its size and step")
    shape, strides = (image.height, image.width, channels), (image.step, pixel, dtype.itemsize)
    return np.ndarray(shape, dtype, image.data, strides=strides)
