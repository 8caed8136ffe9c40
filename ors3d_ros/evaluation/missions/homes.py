"""A generated home and its first map, which several episodes share."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ors3d_ros.agent import Agent
from ors3d_ros.evaluation.missions.wiring import WiredAgent
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.scene.sources.saving import save_scene
from ors3d_ros.sim.home.chores import Script
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.generator import generate_home
from ors3d_ros.sim.home.robot import Robot
from ors3d_ros.sim.home.tour import starting_pose, tour
from ors3d_ros.sim.home.world import HomeWorld

_HOMES_A_SEED = 1000


def home_of(seed: int, number: int) -> HomeWorld:
    own = seed * _HOMES_A_SEED + number
    return HomeWorld(generate_home(own), np.random.default_rng(own))


def first_map(
    agent: Agent, home: HomeWorld, file: Path | None, explorer: ExecutorConfig | None
) -> Scene:
    """Return the map, from `file` if that has it. The agent has then encoded it."""
    if file and file.exists():
        agent.observe(scene := read_scene(file))
        return scene
    scene = explored(agent, home, explorer)[0] if explorer else _toured(home)
    agent.observe(scene)
    if views := agent.load():
        scene = replace(scene, encodings={name: views.saved(name) for name in views.names})
    if file:
        save_scene(scene, file)
    return scene


def explored(agent: Agent, home: HomeWorld, config: ExecutorConfig) -> tuple[Scene, Episode]:
    """Return the map that the agent makes by itself from one request, and how that went."""
    episode = Episode(home, [0], script=Script("Explore the home.", ()))
    with TemporaryDirectory() as folder:
        player = WiredAgent(episode, agent, None, config, Path(folder))
        episode.play(player)
        player.on_board.close()
    return player.on_board.mapper.scene(), episode


def _toured(home: HomeWorld) -> Scene:
    rng, mapper = np.random.default_rng(0), Mapper(FusionConfig())
    robot = Robot(home.copy(), starting_pose(home, rng), rng)
    for _ in tour(robot):
        mapper.take(Shot(robot.photograph()), Tally())
    return mapper.scene()
