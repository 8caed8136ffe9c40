"""Joins the TF in a robot's namespace with the global TF."""

from collections.abc import Iterable
from typing import Any

from ors3d_ros.scene.camera.transforms import TransformTree


class TfMerger:
    """Nav2's bringup moves TF into the namespace, while other robots and drivers keep it global.

    So both feed the tree, and the namespace wins for a frame that both have. If the global TF
    moves such a frame, it is another robot's with the same frame names, and none of it is used.
    """

    def __init__(self, tree: TransformTree) -> None:
        self._tree = tree
        self._own: set[str] = set()  # child frames, as are the next two
        self._global: set[str] = set()
        self._global_moving: set[str] = set()

    def add(self, transforms: Iterable[Any], *, static: bool, own: bool) -> None:
        """Take geometry_msgs/TransformStamped. `own` is true for those from the namespace."""
        links = [(link.child_frame_id.lstrip("/"), link) for link in transforms]
        children = {child for child, _ in links}
        if own:
            self._tree.forget(children & self._global)
            self._own |= children
            self._global -= children
        else:
            links = [(child, link) for child, link in links if child not in self._own]
            self._global |= children - self._own
            if not static:
                self._global_moving |= children
        self._tree.add([link for _, link in links], static=static)
        if self._own & self._global_moving:
            self._tree.forget(self._global)
