"""rosbag2 recordings, read without ROS and fed to the same rig as the live node's."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from os.path import commonpath
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_typestore

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.images import encoding_of, is_depth
from ors3d_ros.scene.camera.rig import Rig, RigConfig, Shot
from ors3d_ros.scene.camera.stream import SIDES
from ors3d_ros.scene.camera.topics import Source, infos_beside, is_compressed, is_rectified
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.scene.sources.layouts import numbered

_IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
_INFO, _TF, _TEXT = "sensor_msgs/msg/CameraInfo", "tf2_msgs/msg/TFMessage", "std_msgs/msg/String"
_SIDE_PRODUCT = re.compile(r"confidence|disparity|infra|[/_]ir([/_\d]|$)")  # typed as depth is
_ZSTD = b"\x28\xb5\x2f\xfd"
_TYPES = get_typestore(Stores.ROS2_HUMBLE)  # those that are read are the same in later releases


class _Feed(NamedTuple):
    image: str
    info: str


class Bag:
    """A bag yields, once, the shots worth fusing. `tally` then says what became of the rest."""

    def __init__(self, path: Path, config: RigConfig) -> None:
        self._path, self._config = path, config
        self._parts = _parts_of(path)
        with self._opened() as readers:
            links = [link for reader in readers for link in reader.connections if link.msgcount]
            self._types = {link.topic: link.msgtype for link in links}
            self._first = {
                topic: next(_messages(readers, topic))[1] for topic in self._topics(*_IMAGES, _INFO)
            }
        self.cameras = self._named_cameras() if config.names_topics else self._found_cameras()
        self._tf = TransformTree()
        self._rig = Rig(config, self._tf, len(self.cameras))
        self.tally = self._rig.tally

    def __iter__(self) -> Iterator[Shot]:
        tf, rig = self._tf, self._rig
        feeds = [
            (stream, side, feed)
            for stream, camera in zip(rig.streams, self.cameras, strict=True)
            for side, feed in zip(SIDES, camera, strict=True)
        ]
        # What is published once may have been recorded at any time.
        for stream, side, feed in feeds:
            stream.add_info(side, self._first[feed.info], is_rectified(feed.image))
        described = [topic for topic in self._topics(_TEXT) if topic.endswith("/robot_description")]
        for _, urdf in self._read(*described):
            rig.describe_body(urdf.data)
        static = [topic for topic in self._topics(_TF) if topic.endswith("tf_static")]
        wanted = [*self._topics(_TF), *(topic for *_, feed in feeds for topic in feed)]
        for _, message in reversed(list(self._read(*static))):
            tf.add(message.transforms, static=True)
        for topic, message in self._read(*wanted):
            if self._types[topic] == _TF:
                tf.add(message.transforms, static=topic in static)
            for stream, side, feed in feeds:
                if topic == feed.info:
                    stream.add_info(side, message, is_rectified(feed.image))
                elif topic == feed.image:
                    stream.add_image(side, message)
            yield from rig.shots()
        for stream in rig.streams:
            stream.give_up()

    def _read(self, *topics: str) -> Iterator[tuple[str, Any]]:
        with self._opened() as readers:
            yield from _messages(readers, *topics)

    @contextmanager
    def _opened(self) -> Iterator[list[Reader]]:
        try:
            with ExitStack() as stack:
                yield [stack.enter_context(Reader(part)) for part in self._parts]
        except Refusal:
            raise
        except Exception as error:  # each storage and compression library has errors of its own
            mcap = self._path.suffix == ".mcap" or any(self._path.glob("*.mcap"))
            cure = "; if the recorder was killed, `mcap recover` mends it" if mcap else ""
            raise Refusal(f"the bag {self._path} is cut off or damaged: {error}{cure}") from None

    def _topics(self, *types: str) -> list[str]:
        return sorted(topic for topic, kind in self._types.items() if kind in types)

    def _named_cameras(self) -> list[tuple[_Feed, _Feed]]:
        def feed(source: Source) -> _Feed:
            images = self._topics(*_IMAGES)
            for name in (f"/{name.lstrip('/')}" for name in source.images):
                if name in images:
                    return self._feed(name, source.info and f"/{source.info.lstrip('/')}")
            raise Refusal(f"{self._path} has no {source.images[0]}; it has {', '.join(images)}")

        return [(feed(color), feed(depth)) for color, depth in self._config.sources()]

    def _found_cameras(self) -> list[tuple[_Feed, _Feed]]:
        """Return, for each camera, the best colour and depth topics that its driver offers."""
        images = self._topics(*_IMAGES)
        depths = [topic for topic in images if is_depth(self._first[topic])]
        colors = [topic for topic in images if topic not in depths]
        depths = [topic for topic in depths if not _SIDE_PRODUCT.search(topic)] or depths
        if not (colors and depths):
            held = ", ".join(f"{topic} ({encoding_of(self._first[topic])})" for topic in images)
            lacking = "depth" if colors else "colour"
            raise Refusal(f"{self._path} has no {lacking} images; it has {held or 'no images'}")
        chosen: list[tuple[str, str]] = []
        for color, depth in sorted(product(colors, depths), key=self._demerits):
            if all(self._is_another((color, depth), other) for other in chosen):
                chosen.append((color, depth))
        return [(self._feed(color), self._feed(depth)) for color, depth in chosen]

    def _demerits(self, pair: tuple[str, str]) -> tuple[int, ...]:
        return (
            [*map(self._info_of, pair)].count(None),
            self._is_grey(pair[0]),
            -commonpath(pair).rstrip("/").count("/"),
            self._frame(pair[0]) != self._frame(pair[1]),
            [*map(is_compressed, pair)].count(True),
        )

    def _is_another(self, pair: tuple[str, str], chosen: tuple[str, str]) -> bool:
        """Return whether `pair` is a camera of its own, and not more topics of the chosen one."""
        frames, taken = {*map(self._frame, pair)}, {*map(self._frame, chosen)}
        if {*pair} & {*chosen} or frames & taken or not all(map(self._info_of, pair)):
            return False
        apart = commonpath([*pair, *chosen]) not in (commonpath(pair), commonpath(chosen))
        return apart or (len(frames) == 1 and not self._is_grey(pair[0]))

    def _is_grey(self, topic: str) -> bool:
        return encoding_of(self._first[topic]) in ("mono8", "8UC1")

    def _frame(self, topic: str) -> str:
        return self._first[topic].header.frame_id

    def _info_of(self, image: str) -> str | None:
        infos = self._topics(_INFO)
        alike = [info for info in infos if self._frame(info) == self._frame(image)]
        return next((info for info in (*infos_beside(image), *alike) if info in infos), None)

    def _feed(self, image: str, named: str = "") -> _Feed:
        if not (info := named or self._info_of(image)) or info not in self._topics(_INFO):
            raise Refusal(f"{self._path} has no {named or 'camera_info'} for {image}")
        return _Feed(image, info)


def _parts_of(path: Path) -> list[Path]:
    """Return the bag itself, or its storage files if it has no metadata that describes them."""
    if path.is_file():
        return [path]
    files = sorted([*path.glob("[!.]*.mcap"), *path.glob("[!.]*.db3")], key=numbered)
    try:
        metadata = yaml.safe_load((path / "metadata.yaml").read_bytes())
        described = metadata["rosbag2_bagfile_information"]
        listed = {Path(name).name for name in described["relative_file_paths"]}
        renamed = len(files) == len(listed) and listed != {file.name for file in files}
        if described["storage_identifier"] and not renamed:
            return [path]
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        pass  # the storage files say all that is needed
    if any(path.glob("*.zstd")):
        raise Refusal(f"the bag {path} has no usable metadata.yaml: unpack its files with `unzstd`")
    if not files:
        raise Refusal(f"the bag {path} has no .mcap or .db3 file")
    if len({re.sub(r"_\d+$", "", file.stem) for file in files}) > 1:
        raise Refusal(f"{path} holds several bags: name one of them, such as {files[0]}")
    return files


def _messages(readers: list[Reader], *topics: str) -> Iterator[tuple[str, Any]]:
    for reader in readers:
        if links := [link for link in reader.connections if link.topic in topics]:
            for link, _, data in reader.messages(links):
                if data[:4] == _ZSTD:
                    raise Refusal(
                        f"the messages of {reader.path} are compressed one by one, and can be read "
                        "only in a folder whose metadata.yaml says so and has a storage_identifier"
                    )
                yield link.topic, _TYPES.deserialize_cdr(data, link.msgtype)
