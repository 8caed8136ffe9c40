"""Seeded rooms."""

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.placement import furnish
from ors3d_ros.sim.room import Room
from ors3d_ros.sim.stock import Stock
from ors3d_ros.sim.surfaces import clutter
from ors3d_ros.sim.tables import table


def generate_room(seed: int, kind: str | None = None, *, held_out: bool = False) -> Room:
    """Return a kitchen, living room, bedroom, bathroom or office, by `kind` or else by the seed.

    Held-out furniture appears only with `held_out`, and then in every class that has some.
    """
    recipes = table("rooms")["kinds"]
    kind = kind or list(recipes)[seed % len(recipes)]
    if kind not in recipes:
        raise Refusal(f"no room of kind {kind!r}: choose from {', '.join(recipes)}")
    rng = np.random.default_rng(seed)
    layout = Layout(rng.uniform(*recipes[kind]["size"]), Stock(rng, held_out=held_out), rng)
    fill(layout, kind)
    # A floor exactly on the voxel lattice would give no points when fused.
    shift = np.array([*rng.uniform(-3, 3, 2), rng.uniform(0.002, 0.008)])
    return layout.finish(kind, rng.uniform(0, 2 * np.pi), shift)


def fill(layout: Layout, kind: str) -> None:
    """Furnish an empty room as one of this kind, and put things on its surfaces."""
    recipe = table("rooms")["kinds"][kind]
    if recipe.get("tiled"):
        heights = (0.09, layout.rng.uniform(1.1, layout.size[2]))
        for wall in range(4):
            layout.clad(wall, (0, layout.wall_length(wall)), heights, "splashback")
    furnish(layout, recipe["steps"])
    clutter(layout)
