"""Whether real boxes that touch come out as separate pick masks."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from ors3d_ros.errors import Refusal
from ors3d_ros.rearrange.planner import seen_boxes
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.scene.sources.loading import load_scene_of_boxes

_SEPARATE = 0.5  # IoU


def measure_touching(folder: Path) -> dict[str, Any]:
    """Score a folder that has one frame, and in masks/ an image of each box's top."""
    files = sorted(folder.glob("masks/*.png"))
    truths = [np.array(Image.open(file).convert("L")) > 0 for file in files]
    if not truths:
        raise Refusal(f"{folder} has no masks/*.png: set --data or ORS3D_DATA")
    frame, outlines = next(iter(Recording(folder))), []
    for box in seen_boxes(Survey.of(load_scene_of_boxes(folder))):
        hull = cv2.convexHull(frame.project(box.mask)[0].round().astype(np.int32))
        outlines.append(cv2.fillConvexPoly(np.zeros(frame.depth.shape, np.uint8), hull, (1,)) > 0)
    ious = np.array([[(a & b).sum() / (a | b).sum() for b in outlines] for a in truths])
    matched = ious[linear_sum_assignment(ious, maximize=True)]
    return {
        "boxes": len(truths),
        "separate": int((matched > _SEPARATE).sum()),
        "mean_iou": float(matched.sum() / len(truths)),
        "masks": len(outlines),
    }
