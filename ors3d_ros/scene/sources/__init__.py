"""Files in, scenes out: saved scenes, bags, folders of frames and coloured clouds."""

from ors3d_ros.scene.sources.loading import load_scene

__all__ = ["load_scene"]
