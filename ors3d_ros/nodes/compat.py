"""The official packages where ROS has them, and just what we use of them where it has not."""

import ctypes
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import ors3d_ros
from ors3d_ros.errors import Refusal

# Settled before either stand-in is used, since that puts both on the path.
_MISSING = {name for name in ("tf2_msgs", "nav2_msgs") if importlib.util.find_spec(name) is None}


def _interfaces(module: str) -> ModuleType:
    """Imports an interface module, or else the stand-in that the pip build generated for it."""
    package = module.partition(".")[0]
    if package in _MISSING:
        for folder in (Path(root, "_compat", package) for root in ors3d_ros.__path__):
            if folder.is_dir():
                for library in sorted(folder.glob("lib*.so")):
                    ctypes.CDLL(str(library))  # rosidl opens these by their bare names
                sys.path.append(str(folder.parent))
                break
    return importlib.import_module(module)


def navigate_to_pose() -> Any:
    """Nav2's action type, which a robot that is not driven by Nav2 need not have."""
    try:
        return _interfaces("nav2_msgs.action").NavigateToPose
    except ModuleNotFoundError:
        raise Refusal("navigate needs the package nav2_msgs, which comes with Nav2") from None


TFMessage = _interfaces("tf2_msgs.msg").TFMessage
