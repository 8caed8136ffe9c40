"""The official packages where ROS has them, and just what we use of them where it has not."""

import ctypes
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

import ors3d_ros


def _interfaces(module: str) -> ModuleType:
    """Imports an interface module, or else the stand-in that the pip build generated for it."""
    package = module.partition(".")[0]
    if importlib.util.find_spec(package) is None:
        for folder in (Path(root, "_compat", package) for root in ors3d_ros.__path__):
            if folder.is_dir():
                for library in sorted(folder.glob("lib*.so")):
                    ctypes.CDLL(str(library))  # rosidl opens these by their bare names
                sys.path.append(str(folder.parent))
                break
    return importlib.import_module(module)


TFMessage = _interfaces("tf2_msgs.msg").TFMessage
