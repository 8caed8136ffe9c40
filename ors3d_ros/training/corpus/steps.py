"""Recipe steps of several verbs, each of which is one subtask."""

import random

from ors3d_ros.grant.reader.tags import Kind
from ors3d_ros.training.corpus.markup import expand
from ors3d_ros.training.corpus.work import Chore


def recipe_step(rng: random.Random) -> Chore:
    """Some handling, and in a parallel step a wait for heat, cold or time."""
    wait = rng.choices(("", "$wait_safe", "$wait_flame"), (55, 28, 17))[0]
    if wait:
        parts = ["$hand"] * rng.choice((0, 0, 1, 1, 2)) + [wait] + ["$hand"] * (rng.random() < 0.2)
    else:
        parts = ["$hand"] * rng.choices((1, 2, 3, 4), (5, 8, 5, 1))[0]
    parts = [part + " $step_aside" * (rng.random() < 0.1) for part in parts]
    opener = "$step_opener " if parts[0].startswith("$hand") and rng.random() < 0.25 else ""
    template = "=" + expand(rng, opener + "{$also}".join(parts))
    if wait:
        return Chore(template, Kind.PARALLEL, wait == "$wait_flame", 10, "cooking")
    return Chore(template, Kind.HANDS_ON, False, 1 + len(parts), "cooking")
