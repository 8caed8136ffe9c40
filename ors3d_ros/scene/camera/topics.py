"""The names of a camera's topics: the drivers' own, and what a name tells of its images."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from ors3d_ros.errors import Refusal

# A driver's colour and depth topics. Where it has several, the best comes first.
PRESETS = {
    "": (["camera/color/image_raw"], ["camera/depth/image_raw"]),
    "realsense": (
        ["/camera/camera/color/image_raw"],
        ["/camera/camera/aligned_depth_to_color/image_raw", "/camera/camera/depth/image_rect_raw"],
    ),
    "zed": (
        ["/zed/zed_node/rgb/color/rect/image", "/zed/zed_node/rgb/image_rect_color"],
        ["/zed/zed_node/depth/depth_registered"],
    ),
    "orbbec": (["/camera/color/image_raw"], ["/camera/depth/image_raw"]),
    "oak": (["/oak/rgb/image_raw"], ["/oak/stereo/image_raw"]),
    "stretch": (["/camera/color/image_raw"], ["/camera/aligned_depth_to_color/image_raw"]),
}
_TRANSPORT = re.compile("/compressed(Depth)?$")
_NAME = re.compile(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


@dataclass(frozen=True)
class Source:
    """Where one of a camera's two images may be, best first."""

    images: tuple[str, ...]
    info: str = ""  # if it is not beside the image

    @classmethod
    def of(cls, topics: list[str], transport: str, info: str) -> "Source":
        """Return the topics, followed by their compressed forms."""
        compressed = (f"{topic}/{transport}" for topic in topics if not is_compressed(topic))
        return cls((*topics, *compressed), info)

    def infos(self, image: str) -> list[str]:
        return [self.info] if self.info else infos_beside(image)


def is_compressed(topic: str) -> bool:
    return bool(_TRANSPORT.search(topic))


def is_rectified(topic: str) -> bool:
    """Judge by image_pipeline's names. The camera_info still has the raw image's distortion."""
    return bool(re.search(r"[/_]rect(ified)?([/_]|$)", topic))


def infos_beside(image: str) -> list[str]:
    raw = PurePosixPath(_TRANSPORT.sub("", image))
    return [str(raw.with_name("camera_info")), str(raw / "camera_info")]


def checked_name(topic: str) -> str:
    if topic and not _NAME.fullmatch(topic):
        raise Refusal(f"'{topic}' is no valid name for a topic")
    return topic


def names_in(listed: str) -> list[str]:
    return [checked_name(name.strip()) for name in listed.split(",")]
