"""Where the package's own files and a user's state are kept."""

import os
from pathlib import Path


def share(*parts: str) -> Path:
    """Return a path under config/, demo/, launch/ or models/, in a checkout or an install."""
    for parent in Path(__file__).parents:
        for root in (parent, parent / "share" / "ors3d_ros"):
            if (root / "launch" / "agent.launch.py").is_file():
                return root.joinpath(*parts)
    raise FileNotFoundError("share/ors3d_ros is missing: install the package again")


def state_folder() -> Path:
    """Return the folder for what must outlive a process, such as the journal."""
    return Path(os.environ.get("ROS_HOME") or "~/.ros").expanduser() / "ors3d"
