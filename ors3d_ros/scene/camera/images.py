"""Decodes sensor_msgs images. It reads only fields, so rclpy's messages and a bag's both fit."""

import io
import struct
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
_PNG = b"\x89PNG"
_DEPTH_HEADER = struct.Struct("<iff")  # compressedDepth's: a format, and A and B of z = A / (v - B)
_MOST_PIXELS = 40_000_000
_NEAREST, _FARTHEST = 0.03, 100.0  # metres; depth that is mostly beyond these has the wrong unit


def encoding_of(image: Any) -> str:
    """Return the encoding of an Image, or of what a CompressedImage was made from."""
    return image.encoding if hasattr(image, "encoding") else image.format.partition(";")[0].strip()


def is_depth(image: Any) -> bool:
    if hasattr(image, "format") and bytes(image.data[:4]) == _PNG:
        return bytes(image.data[24:26]) == b"\x10\x00"  # the header says 16 bits of grey
    return encoding_of(image) in _DEPTH or "compressedDepth" in getattr(image, "format", "")


def decode_color(image: Any) -> np.ndarray:
    """Return the (H, W, 3) uint8 RGB pixels of an Image or a CompressedImage."""
    if hasattr(image, "format"):
        pixels = np.array(decompress(bytes(image.data), "colour").convert("RGB"))
        # image_transport hands its pixels to OpenCV, which takes them for blue, green and red.
        return pixels[..., ::-1].copy() if "compressed rgb" in image.format else pixels
    channels, order = _look_up(_COLOR, image.encoding, "colour")
    return _pixels(image, "u1", channels).take(order, axis=2)


def decode_depth(image: Any) -> np.ndarray:
    """Return (H, W) float32 metres, with 0 for no reading."""
    if hasattr(image, "format"):
        metres = _compressed_depth(image)
    else:
        kind, unit = _look_up(_DEPTH, image.encoding, "depth")
        metres = _pixels(image, kind, 1)[..., 0].astype(np.float32) * np.float32(unit)
    metres = np.where((metres > 0) & (metres < np.inf), metres, np.float32(0))
    readings = metres[::8, ::8][metres[::8, ::8] > 0]
    if encoding_of(image) == "32FC1" and len(readings) and np.median(readings) > _FARTHEST:
        raise Refusal("the float depth seems to be in millimetres: 32FC1 must be in metres")
    if encoding_of(image) != "32FC1" and len(readings) and readings.max() < _NEAREST:
        raise Refusal("the 16-bit depth seems to be in metres: it must be in millimetres")
    return metres


def compress(pixels: np.ndarray, kind: str, **options: int) -> bytes:
    Image.fromarray(pixels).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def decompress(data: bytes, what: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
        _check_size(*image.size, what)
        image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Refusal(f"a compressed {what} image is cut short, or is no JPEG or PNG") from None
    return image


def _compressed_depth(image: Any) -> np.ndarray:
    data = bytes(image.data)
    plain = "compressedDepth" not in image.format and not data.startswith(_PNG, _DEPTH_HEADER.size)
    body = data if plain or data.startswith(_PNG) else data[_DEPTH_HEADER.size :]
    values = _rvl(body) if image.format.endswith("rvl") else np.array(decompress(body, "depth"))
    if values.ndim != 2 or values.itemsize == 1 or (body is data and encoding_of(image) == "32FC1"):
        raise Refusal("the depth was compressed as a picture: use the compressedDepth transport")
    if encoding_of(image) != "32FC1":
        return values.astype(np.float32) * np.float32(0.001)
    _, a, b = _DEPTH_HEADER.unpack_from(data)
    with np.errstate(all="ignore"):
        return np.where(values > 0, a / (values - b), 0).astype(np.float32)


def _rvl(data: bytes) -> np.ndarray:
    """Decode Wilson's RVL: a count of zeros, a count of readings, their differences, and so on."""
    try:
        width, height = struct.unpack_from("<II", data)
        _check_size(width, height, "depth")
        octets = np.frombuffer(data, "<u4", offset=8).astype(">u4").view(np.uint8)
        nibbles = np.column_stack([octets >> 4, octets & 15]).ravel().astype(np.int64)
        # A number takes three bits from each nibble, lowest first. The fourth says that more come.
        starts = np.r_[0, np.flatnonzero(nibbles < 8)[:-1] + 1]
        places = np.arange(len(nibbles)) - np.repeat(starts, np.diff(starts, append=len(nibbles)))
        numbers = np.add.reduceat((nibbles & 7) << 3 * places, starts)
        read, is_step = np.zeros(width * height, bool), np.zeros(len(numbers), bool)
        pixel = at = 0
        while pixel < len(read):
            zeros, count = map(abs, numbers[at : at + 2].tolist())
            read[pixel + zeros : pixel + zeros + count] = is_step[at + 2 : at + 2 + count] = True
            pixel, at = pixel + zeros + count, at + 2 + count
        values, steps = np.zeros(len(read), np.uint16), numbers[is_step]
        values[read] = np.cumsum((steps >> 1) ^ -(steps & 1))
    except (struct.error, ValueError, IndexError):
        raise Refusal("a compressed depth image is cut short, or is no RVL") from None
    return values.reshape(height, width)


def _check_size(width: int, height: int, what: str) -> None:
    if not 0 < width * height <= _MOST_PIXELS:
        raise Refusal(f"a {what} image has no pixels, or over {_MOST_PIXELS // 10**6} million")


def _look_up(table: dict[str, Any], encoding: str, what: str) -> Any:
    if encoding not in table:
        raise Refusal(f"the {what} encoding '{encoding}' is not one of {', '.join(table)}")
    return table[encoding]


def _pixels(image: Any, kind: str, channels: int) -> np.ndarray:
    dtype = np.dtype(kind).newbyteorder(">" if image.is_bigendian else "<")
    pixel = dtype.itemsize * channels
    longest_step = len(image.data) / image.height if image.height else 0
    if not 0 < image.width * pixel <= image.step <= longest_step:
        raise Refusal(f"a {image.encoding} image's buffer is too short for its size and step")
    shape, strides = (image.height, image.width, channels), (image.step, pixel, dtype.itemsize)
    return np.ndarray(shape, dtype, image.data, strides=strides)
