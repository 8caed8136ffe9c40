"""How long it takes to choose a move among 30 boxes, against fusing the eight views."""

import random
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.rearrange.planner import BoxPlanner
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.scene.fusion.integration import fuse_at_once
from ors3d_ros.sim.warehouse.cameras import FUSION, views
from ors3d_ros.sim.warehouse.generator import generate_warehouse, held_out_goals


def run(seed: int) -> Iterator[dict[str, Any]]:
    planner, rng, times = BoxPlanner(Grant(GrantConfig())), random.Random(seed), []
    planner.read("stack the boxes")
    for goal in {goal["kind"]: goal for goal in held_out_goals()}.values():
        world = generate_warehouse(rng, goal["order"], 30)
        frames, began = views(world, np.random.default_rng(seed)), time.perf_counter()
        scene, fused = fuse_at_once(frames, FUSION), time.perf_counter()
        survey, surveyed = Survey.of(scene), time.perf_counter()
        planner.next_move(goal["text"], survey)
        times.append(np.diff([began, fused, surveyed, time.perf_counter()]))
    fusing, perceiving, planning = np.array(times).T
    yield {
        "measure": "choosing a move",
        "scenes": len(times),
        "seconds": float(np.median(perceiving + planning)),
        "slowest": float(max(perceiving + planning)),
        "of_which_perceiving": float(np.median(perceiving)),
        "baseline_fusing": float(np.median(fusing)),
        "ratio": float(np.median((perceiving + planning) / fusing)),
    }
