"""Whether the objects in a goal's plan exist, in generated rooms with held-out furniture."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ors3d_ros.grant.model import Grant
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.talk.talker import Talker
from ors3d_ros.training.rooms import TrainingRoom, cache_rooms

# Each is asked in every room, so most are asked where they make little sense.
_GOALS = (
    "Get the kitchen ready for dinner",
    "We'd like breakfast in a bit",
    "Give this room a proper clean",
    "Make the place presentable, my aunt is visiting",
    "Could you neaten things up?",
    "Sort out the bathroom, it's disgusting",
    "I'm about to turn in for the night",
    "Set things up so that I can work",
    "Prepare for a night in with a film",
    "Get the washing done",
)


def measure_goal_plans(model: Grant, out: Path, rooms: int) -> Iterator[dict[str, Any]]:
    talker, words = Talker(model), model.vocabulary
    exists, located, plans = [], [], 0
    for file in tqdm(cache_rooms(out, model.priors, rooms, [], held_out=True) if rooms else []):
        room = TrainingRoom.load(file, model.device)
        queries = model.scene_encoder.queries(room.superpoints, [room.lifted], room.bare)
        talker.forget()
        for goal in _GOALS:
            subtasks = talker.ask(goal, queries)[1]
            plans += 1 if subtasks else 0
            for target in (subtask.target for subtask in subtasks):
                if not target or queries.floor(target.phrase):
                    continue
                named = words.class_of(target.phrase)
                kinds = [] if named is None else words.kinds_of(named)
                own = [i for i, label in enumerate(room.labels) if words.class_of(label) in kinds]
                masks = (room.superpoints.points[room.instances == index] for index in own)
                ious = (box_iou(box_around(mask), target.box) for mask in masks if len(mask))
                exists.append(bool(own))
                located.append(any(iou > 0.25 for iou in ious))
    if exists:
        yield {
            "measure": "plans for a goal",
            "goals": rooms * len(_GOALS),
            "plans": plans,
            "objects_named": len(exists),
            "that_exist": float(np.mean(exists)),
            "with_the_right_box": float(np.mean(located)),
        }
