"""`ors3d demo home`: the agent over ROS 2, with the simulated robot in a generated home."""

import socket
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from ors3d_ros.apps.console.config import ConsoleConfig
from ors3d_ros.apps.home_client import HomeClient
from ors3d_ros.apps.simulator import SimulatedRobot
from ors3d_ros.cli import answers
from ors3d_ros.cli.animation import Still, animate
from ors3d_ros.cli.demo_agent import mapped_scene, running_agent
from ors3d_ros.cli.picture import draw_plan
from ors3d_ros.nodes.client import Client
from ors3d_ros.sentences import clock_face
from ors3d_ros.sim.home.generator import generate_home
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.robot import Flaws, Robot
from ors3d_ros.sim.home.tour import starting_pose
from ors3d_ros.sim.home.world import HomeWorld

TASK = (
    "Run the dishwasher for 20 minutes, heat the soup in the microwave for 15 minutes, wipe the "
    "desk (3 minutes), and bring me the teapot."
)
_SEED, _ROOMS = 4, 2
_SPEED, _WATCHING_SPEED = 60.0, 10.0  # times real time
_MOVED = "teapot", "dresser"  # what a person moves after the tour, and onto what


def run(task: str, arguments: Mapping[str, str], picture: Path) -> answers.Output:
    rng, stills = np.random.default_rng(_SEED), list[Still]()
    world = HomeWorld(generate_home(_SEED, _ROOMS), rng)
    robot = Robot(world, starting_pose(world, rng), rng, Flaws(0, 0, 0))

    def fits(phrase: str, mask: np.ndarray) -> bool:
        return bool((item := world.item_at(mask)) and item.label in phrase)

    with _toured(robot, {**arguments, "confirm": "false"}, _SPEED) as (client, simulated):
        asker = HomeClient(client, simulated, answers.note, fits)
        with answers.waiting() as tell:
            asker.wait_until_ready(task, tell)
        _move_a_thing(world, rng)
        answers.note(f"Task: {task}")
        began = world.now

        def record() -> None:
            if simulated.view is not None and asker.said:
                view = cv2.resize(simulated.view.color, (376, 282), interpolation=cv2.INTER_AREA)
                timers = (f"{t.text}: {clock_face(t.remaining)}" for t in asker.timers)
                trail = np.array(robot.trail[trail_from:])
                stills.append(Still(world.now - began, trail, view, asker.said[-1], (*timers,)))

        robot.trail.append(robot.pose[:2])
        trail_from = len(robot.trail) - 1
        plan, results = asker.have_done(task, record)
        scene = mapped_scene(client)
    draw_plan(plan, scene, picture)
    animate(stills, scene, task, film := picture.with_suffix(".gif"))
    deeds = [
        f"{deed.what} {world.items[deed.to].label if isinstance(deed.to, int) else deed.to}"
        for deed in world.deeds
    ]
    fields = {"subtasks": results, "deeds": deeds, "picture": str(picture), "animation": str(film)}
    truly = f"What the robot really did: {', '.join(deeds) or 'nothing'}."
    return fields, f"{truly}\nThe plan is drawn in {picture}, and the run in {film}"


def stay_up(arguments: Mapping[str, str]) -> None:
    """Leave the robot to a person at the console, until Ctrl-C."""
    rng = np.random.default_rng(_SEED)
    world = HomeWorld(generate_home(_SEED, _ROOMS), rng)
    robot = Robot(world, starting_pose(world, rng), rng, Flaws(0, 0, 0))
    with suppress(KeyboardInterrupt), _toured(robot, arguments, _WATCHING_SPEED) as (_, simulated):
        answers.note(
            f"The home is mapped, and Ctrl-C ends the demo. Try this at the console: {TASK}"
        )
        simulated.run()


@contextmanager
def _toured(
    robot: Robot, arguments: Mapping[str, str], speed: float
) -> Iterator[tuple[Client, SimulatedRobot]]:
    """Start the agent with its console, and yield once the robot has shown it the home."""
    port = _free_port()
    own = {"use_sim_time": "true", "navigate": "true", "step_mode": "action", "console": "true"}
    with (
        running_agent({**arguments, **own, "console_port": str(port)}) as client,
        closing(SimulatedRobot(client, robot, speed)) as simulated,
    ):
        with tqdm(desc="Mapping the home", unit="view") as bar:
            simulated.tour(bar.update)
        answers.note(f"Watch at http://127.0.0.1:{port}/")
        yield client, simulated


def _free_port() -> int:
    """Return the console's usual port, unless something else has that."""
    config = ConsoleConfig()
    try:
        probe = socket.create_server((config.console_host, config.console_port))
    except OSError:
        probe = socket.create_server((config.console_host, 0))
    with probe:
        return probe.getsockname()[1]


def _move_a_thing(world: HomeWorld, rng: np.random.Generator) -> None:
    naming = Naming(world, rng)
    thing, place = (naming.in_reach([label])[0] for label in _MOVED)
    foot = naming.free_spot(place, thing)
    assert foot is not None
    world.put(thing, foot)
    answers.note(f"Unseen by the robot, someone moves the {thing.label} to the {place.label}.")
