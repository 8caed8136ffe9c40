"""The official packages where ROS has them, and just what we use of them where it has not."""

import ctypes
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import ors3d_ros
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import stand_ins

# Settled before any stand-in is used, since that puts them all on the path.
_MISSING = {name for name in ("map_msgs", "nav2_msgs", "tf2_msgs") if not find_spec(name)}


def _interfaces(module: str) -> ModuleType:
    """Import an interface module, or else the stand-in that the pip build generated for it."""
    package = module.partition(".")[0]
    if package in _MISSING:
        for folder in (Path(root, "_compat", package) for root in ors3d_ros.__path__):
            if folder.is_dir():
                for library in sorted(folder.glob("lib*.so")):
                    ctypes.CDLL(str(library))  # rosidl opens these by their bare names
                sys.path.append(str(folder.parent))
                break
    return import_module(module)


def _functions(module: str) -> Any:
    return import_module(module) if find_spec(module.partition(".")[0]) else stand_ins


def navigate_to_pose() -> Any:
    """Return Nav2's action type, which a robot that is not driven by Nav2 need not have."""
    try:
        return _interfaces("nav2_msgs.action").NavigateToPose
    except ModuleNotFoundError:
        raise Refusal("navigate needs the package nav2_msgs, which comes with Nav2") from None


OccupancyGridUpdate = _interfaces("map_msgs.msg").OccupancyGridUpdate
TFMessage = _interfaces("tf2_msgs.msg").TFMessage
point_cloud2 = _functions("sensor_msgs_py.point_cloud2")
tf_transformations = _functions("tf_transformations")
