"""The robot's own body, which its cameras see and which is no part of the room."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.transforms import NoTransform, TransformTree
from ors3d_ros.scene.frame import Frame, back_project, transform

_PADDING = 0.04  # metres around a described part: the errors of depth and of calibration
_LONGEST_LIMB = 1.0  # metres; frames further apart are not joined by a part of the robot
_STRIDE = 4  # pixels


class _Solid(NamedTuple):
    """A box, grown by a radius in X and Y and then in all directions: any of URDF's shapes."""

    pose: np.ndarray  # (4, 4), of its middle
    half: np.ndarray  # (3,)
    radius: float = 0.0  # a cylinder's
    rounding: float = _PADDING

    def holds(self, points: np.ndarray) -> np.ndarray:
        x, y, z = np.maximum(abs(transform(np.linalg.inv(self.pose), points)) - self.half, 0).T
        return np.hypot(np.maximum(np.hypot(x, y) - self.radius, 0), z) < self.rounding


class _Urdf(NamedTuple):
    name: str
    links: dict[str, list[_Solid] | None]  # None for a link with a mesh that cannot be read
    unread: list[str]  # the addresses of such meshes

    @classmethod
    def of(cls, urdf: str) -> "_Urdf":
        robot = ElementTree.fromstring(urdf.strip())
        description = cls(robot.get("name", ""), {}, [])
        for link in robot.findall("link"):
            try:
                description.links[link.get("name", "")] = _parts(link)
            except _UnreadMesh as error:
                description.links[link.get("name", "")] = None
                description.unread.append(str(error))
        return description

    @property
    def shaped(self) -> set[str]:
        return {name for name, parts in self.links.items() if parts is None or len(parts)}

    def updates(self, old: "_Urdf") -> bool:
        """Return whether this is a new version of `old`, as after a change of tool."""
        shared = self.links.keys() & old.links.keys()
        return self.name == old.name and len(shared) > len(old.links) / 2


class _UnreadMesh(Exception):
    """Its text is the mesh's address."""


class Body:
    """A link has the shapes that the URDF gives it, or else is a rod to each of its children."""

    def __init__(self, tf: TransformTree, base_frame: str, limb_radius: float) -> None:
        self._tf, self._base_frame, self._limb_radius = tf, base_frame.lstrip("/"), limb_radius
        self._descriptions: list[_Urdf] = []
        self._links: dict[str, list[_Solid]] = {}  # in each link's frame
        self._held, self._hand_frame = 0.0, ""

    def hold(self, size: float, hand_frame: str) -> None:
        """A thing that is `size` metres across may stick out of the hand by all of that."""
        self._held, self._hand_frame = min(size, _LONGEST_LIMB), hand_frame

    def describe(self, urdf: str) -> None:
        """Add a description, or update it. A mesh that cannot be read is refused after the rest.

        A camera's driver often publishes one of its own on the robot's topic. Where two describe
        the same link, the robot's wins: it has `base_frame` with a shape, or else more shapes.
        """
        try:
            new = _Urdf.of(urdf)
        except (ElementTree.ParseError, ValueError, KeyError, IndexError) as error:
            raise Refusal(f"robot_description is no URDF that can be read: {error}") from None
        self._descriptions = [*(old for old in self._descriptions if not new.updates(old)), new]
        links: dict[str, list[_Solid] | None] = {}
        for description in sorted(self._descriptions, key=self._rank):
            links |= description.links
        self._links = {name: parts for name, parts in links.items() if parts is not None}
        if new.unread:
            raise Refusal(
                f"the mesh {new.unread[0]} of robot_description cannot be read on this machine, so "
                "links with such meshes are taken as rods: install the robot's description package"
            )

    def _rank(self, description: _Urdf) -> tuple[bool, int]:
        has_base = self._base_frame in description.shaped
        return has_base, len(description.shaped)

    def cut_from(self, frame: Frame, stamp: int, camera: str, cameras: Collection[str]) -> Frame:
        """Return the frame, taken from the optical frame `camera`, without the robot in it."""
        parts = [part for part in self._posed(stamp, camera, cameras) if _may_show(frame, part)]
        if not parts:
            return frame
        points = back_project(frame.depth, frame.intrinsics, _STRIDE)
        own = np.zeros(len(points), bool)
        for part in parts:
            near = np.flatnonzero(abs(points[:, 2] - part.pose[2, 3]) < _reach(part))
            own[near] |= part.holds(points[near])
        if not own.any():
            return frame
        mask = np.zeros(frame.depth.shape, np.uint8)
        mask[::_STRIDE, ::_STRIDE][frame.depth[::_STRIDE, ::_STRIDE] > 0] = own
        return frame.without(cv2.dilate(mask, np.ones((2 * _STRIDE + 1,) * 2, np.uint8)) > 0)

    def _posed(self, stamp: int, camera: str, cameras: Collection[str]) -> Iterator[_Solid]:
        """Yield the robot's parts in the camera's frame. Joint states may trail the images."""
        seen = {*cameras}  # what hangs from an optical frame is something that it has detected
        links = [*self._links, self._base_frame]
        while links:
            if (link := links.pop()) in seen:
                continue
            seen.add(link)
            children = [child for child in self._tf.children(link) if child not in cameras]
            with suppress(NoTransform):
                parts = self._links.get(link)
                if parts is None:
                    parts = [*self._rods(link, children, stamp)]
                is_an_end = not self._tf.children(link) and link != self._base_frame
                if self._held and (link == self._hand_frame if self._hand_frame else is_an_end):
                    parts = [*parts, _Solid(np.eye(4), np.zeros(3), rounding=self._held + _PADDING)]
                if parts:
                    pose = self._tf.lookup(camera, link, stamp, nearest=True)
                    yield from (part._replace(pose=pose @ part.pose) for part in parts)
            links += children

    def _rods(self, link: str, children: list[str], stamp: int) -> Iterator[_Solid]:
        for child in children:
            end = self._tf.lookup(link, child, stamp, nearest=True)[:3, 3]
            if 0 < (length := np.linalg.norm(end)) < _LONGEST_LIMB:
                pose = np.eye(4)
                pose[:3, :3], pose[:3, 3] = np.linalg.svd(end[None])[2].T, end / 2  # X along it
                yield _Solid(pose, np.array([length / 2, 0, 0]), rounding=self._limb_radius)


def _reach(part: _Solid) -> float:
    return float(np.linalg.norm(part.half)) + part.radius + part.rounding


def _may_show(frame: Frame, part: _Solid) -> bool:
    (fx, _, cx), (_, fy, cy), _ = frame.intrinsics
    height, width = frame.depth.shape
    inward = np.array([[fx, 0, cx], [-fx, 0, width - cx], [0, fy, cy], [0, -fy, height - cy]])
    return bool((inward @ part.pose[:3, 3] > -_reach(part) * np.linalg.norm(inward, axis=1)).all())


def _parts(link: ElementTree.Element) -> list[_Solid]:
    parts = []
    for element in link.findall("collision") or link.findall("visual"):
        pose, origin = np.eye(4), element.find("origin")
        if origin is not None:
            angles = _triple(origin.get("rpy", "0 0 0"))
            pose[:3, :3] = Rotation.from_euler("xyz", angles).as_matrix()
            pose[:3, 3] = _triple(origin.get("xyz", "0 0 0"))
        shape = element.findall("geometry/*")[0]
        radius, length = (float(shape.get(name, 0)) for name in ("radius", "length"))
        if shape.tag == "box":
            parts.append(_Solid(pose, _triple(shape.attrib["size"]) / 2))
        elif shape.tag == "cylinder":
            parts.append(_Solid(pose, np.array([0, 0, length / 2]), radius))
        elif shape.tag != "mesh":  # a sphere or a capsule
            parts.append(_Solid(pose, np.array([0, 0, length / 2]), rounding=radius + _PADDING))
        else:
            bounds = _mesh_bounds(shape.attrib["filename"])
            low, high = bounds * _triple(shape.get("scale", "1 1 1"))
            pose[:3, 3] += pose[:3, :3] @ (low + high) / 2
            parts.append(_Solid(pose, abs(high - low) / 2))
    return parts


def _triple(text: str) -> np.ndarray:
    return np.array(text.split(), float).reshape(3)


def _mesh_bounds(address: str) -> np.ndarray:
    """Return the (2, 3) corners of the box around a mesh."""
    files = [Path(address.removeprefix("file://"))]
    if address.startswith("package://"):
        prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
        files = [Path(prefix, "share", address.removeprefix("package://")) for prefix in prefixes]
    try:
        vertices = _vertices(next(filter(Path.is_file, files)))
        return np.array([vertices.min(axis=0), vertices.max(axis=0)])
    except Exception:  # it is missing or empty, or a parser raised an error of its own
        raise _UnreadMesh(address) from None


def _vertices(file: Path) -> np.ndarray:
    """Return a mesh's vertices. As in RViz, COLLADA's unit counts and its up axis does not."""
    if file.suffix.lower() != ".dae":
        import trimesh  # slow to import, and few robots need it

        mesh: Any = trimesh.load(file, force="mesh", process=False)
        return mesh.vertices
    import collada  # trimesh would leave the unit out

    document = collada.Collada(str(file), ignore=[collada.DaeError])
    shapes = (part for shape in document.scene.objects("geometry") for part in shape.primitives())
    vertices = [shape.vertex[shape.vertex_index.ravel()] for shape in shapes if len(shape)]
    return np.vstack(vertices) * (document.assetInfo.unitmeter or 1)
