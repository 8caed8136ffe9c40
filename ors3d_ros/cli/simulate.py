"""`ors3d sim`: a robot in a generated home, or in the user's own scan, on ROS 2."""

import math
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from ors3d_ros.cli import answers, options
from ors3d_ros.errors import Refusal
from ors3d_ros.sentences import clock_face

if TYPE_CHECKING:
    from ors3d_ros.sim.home.world import Deed, World


@click.command()
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Chooses the home.")
@click.option("--scene", "source", type=Path, metavar="SOURCE", help="Your own scan, as the home.")
@click.option("--rooms", type=click.IntRange(2, 5), help="How many.  [default: by the seed]")
@click.option("--speed", type=click.FloatRange(1, 100), default=10.0, help="Times real time.")
@click.option("--tour", is_flag=True, help="First show the agent's camera the whole home.")
@click.option("--person", is_flag=True, help="Someone moves things, and blocks doorways.")
@click.option("--flawless", is_flag=True, help="No drive or skill fails at random.")
@options.namespace
@options.as_json
def sim(
    seed: int,
    source: Path | None,
    rooms: int | None,
    speed: float,
    tour: bool,
    person: bool,
    flawless: bool,
    namespace: str,
    as_json: bool,
) -> None:
    """Be a robot for the agent until Ctrl-C, and say what it really does.

    Start the agent with use_sim_time:=true navigate:=true step_mode:=action.
    """
    if math.isnan(speed):
        raise Refusal("--speed is a number from 1 to 100")
    if source and (person or rooms):
        raise Refusal("--person and --rooms are for a generated home, and not for a scan")

    import numpy as np

    from ors3d_ros.apps.simulator import SimulatedRobot
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.scene.sources import load_scene
    from ors3d_ros.sim.home.chores import Script
    from ors3d_ros.sim.home.generator import generate_home
    from ors3d_ros.sim.home.person import Person
    from ors3d_ros.sim.home.restless import restless
    from ors3d_ros.sim.home.robot import Flaws, Robot
    from ors3d_ros.sim.home.scan import ScanWorld
    from ors3d_ros.sim.home.tour import starting_pose
    from ors3d_ros.sim.home.world import HomeWorld

    rng = np.random.default_rng(seed)
    world = ScanWorld(load_scene(source)) if source else HomeWorld(generate_home(seed, rooms), rng)
    robot = Robot(world, starting_pose(world, rng), rng, Flaws(0, 0, 0) if flawless else None)
    someone = Person(Script("", (), restless(world, rng)), robot, rng, print) if person else None
    world.person, told = None, 0

    def tell() -> bool:
        nonlocal told
        if someone:
            someone.act()
        for deed in world.deeds[told:]:
            answers.show(_deed(deed, world), as_json)
        told = len(world.deeds)
        return False

    with (
        suppress(KeyboardInterrupt),
        connect(namespace) as client,
        closing(SimulatedRobot(client, robot, speed)) as simulated,
    ):
        answers.show(_contents(world), as_json)
        if tour:
            with tqdm(desc="Touring, once the agent is up", unit="view", leave=False) as bar:
                simulated.tour(bar.update)
        simulated.run(tell)


def _contents(world: "World") -> answers.Output:
    rooms = {
        room.kind: dict(Counter(i.label for i in world.items if room.holds(i.foot[None])[0]))
        for room in world.rooms
    }
    lines = [
        f"{kind}: {', '.join(f'{name} ({n})' if n > 1 else name for name, n in things.items())}"
        for kind, things in rooms.items()
        if things
    ]
    return {"rooms": rooms}, "\n".join([*lines, "The robot is up."])


def _deed(deed: "Deed", world: "World") -> answers.Output:
    from ors3d_ros.sim.home.world import CONTAINERS

    fields = {"time": round(deed.end, 1), "did": deed.what, "to": deed.to, "on": None}
    if isinstance(deed.to, int):
        item = world.items[deed.to]
        fields |= {"to": item.label, "at": item.foot.round(2).tolist()}
        if deed.what == "place" and item.support is not None:
            fields["on"] = world.items[item.support].label
    where = (
        f", {'in' if fields['on'] in CONTAINERS else 'on'} the {fields['on']}"
        if fields["on"]
        else ""
    )
    return fields, f"{clock_face(deed.end)}  {deed.what}: the {fields['to']}{where}"
