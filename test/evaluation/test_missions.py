"""The real perception, models and mission, in a simulated home that knows what got done."""

import numpy as np
import pytest
from scipy.spatial import cKDTree

from ors3d_ros.agent import Agent
from ors3d_ros.evaluation.missions.drawing import draw_episode
from ors3d_ros.evaluation.missions.homes import explored
from ors3d_ros.evaluation.missions.wiring import WiredAgent
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.plan import Reference, Relation
from ors3d_ros.scene.names import Name
from ors3d_ros.sim.home.chores import Chore, Mishap, Named, Script
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.robot import Flaws

CONFIG = ExecutorConfig(navigate=True, step_mode="action", confirm=False)


@pytest.fixture(scope="module")
def mapped(home):
    scene, episode = explored(agent := Agent(), home, CONFIG)
    agent.observe(scene)
    return agent, scene, episode


@pytest.fixture
def play(home, mapped, tmp_path_factory):
    def played(request, *chores, mishaps=(), slip=0):
        episode = Episode(home, [1], Script(request, chores, mishaps), Flaws(0, 0, slip))
        player = WiredAgent(episode, *mapped[:2], CONFIG, tmp_path_factory.mktemp("journal"))
        judgement = episode.play(player)
        player.on_board.close()
        return judgement, episode

    return played


def named(home, label):
    return Named(f"the {label}", label, next(i.id for i in home.items if i.label == label))


def test_one_request_maps_an_unknown_home(home, mapped):
    _, scene, episode = mapped
    floor = scene.points[scene.points[:, 2] < 0.06, :2]
    assert np.mean(cKDTree(floor).query(home.terrain.places)[0] < 0.2) > 0.9
    assert ("I have mapped" in episode.log[-1][1], episode.world.collisions) == (True, 0)


def test_rooms_are_named_by_what_is_in_them_and_one_that_is_not_there_is_not_found(home, mapped):
    plan = mapped[0].plan("Vacuum the bedroom, mop the kitchen floor and sweep the den.")
    bedroom, kitchen, den = (subtask.target for subtask in plan.subtasks)
    assert [home.room_at(room.mask).kind for room in (bedroom, kitchen)] == ["bedroom", "kitchen"]
    assert (den.found, plan.subtasks[2].obstacle) == (False, '"the den" was not found')


def test_a_room_that_a_person_has_named_holds_its_objects(home, mapped):
    agent, bedroom = mapped[0], home.rooms[1]
    den = agent.point_at(
        [*home.terrain.places[bedroom.holds(home.terrain.places)][0], 0], "the den"
    )
    agent.learn([Name("den", den.box, den.mask)])
    there, absent = (agent.ground(f"the {thing} in the den")[0] for thing in ("bed", "fridge"))
    agent.learn([])
    assert (there.found, absent.found) == (True, False)


def test_the_search_begins_where_the_words_say(mapped):
    for room in ("kitchen", "bedroom"):
        sought = Reference("the torch", (Relation("inside", (f"the {room}",)),))
        best = max(mapped[0].finder.places(sought), key=lambda place: place.target.score)
        assert best.words.endswith(f"in the {room}")


def test_a_moved_thing_is_found_and_carried_and_a_seed_gives_the_same_run_twice(home, mapped, play):
    teapot, dresser, sink = (named(home, label) for label in ("teapot", "dresser", "sink"))
    foot = Naming(home, np.random.default_rng(0)).free_spot(
        *(home.items[n.id] for n in (dresser, teapot))
    )
    moved = (Mishap(1, moves=(teapot.id, foot)),)
    (first, episode), (_, again) = (
        play("Put the teapot in the sink.", Chore("carry", teapot, sink), mishaps=moved)
        for _ in range(2)
    )
    assert (first.whole, first.collisions, episode.log) == (True, 0, again.log)
    assert len(draw_episode(episode, first, mapped[1]).axes[0].patches) == 2


def test_a_pick_that_closes_on_nothing_is_noticed_and_never_reported_done(home, play):
    fetch = Chore("fetch", named(home, "teapot"))
    judgement, episode = play("Bring me the teapot.", fetch, slip=1)
    assert not judgement.verdicts[0].claimed
    assert "is still where it was" in episode.log[-1][1]
    assert not any("hand_over" in text for _, text in episode.log)


def test_all_of_a_kind_are_gathered_each_after_a_close_look(home, play):
    island = named(home, "kitchen island")
    cups = [Named("all the cups", "cup", item.id) for item in home.items if item.label == "cup"]
    chores = (Chore("carry", cup, island) for cup in cups)
    judgement, episode = play("Put all the cups on the kitchen island.", *chores)
    assert (len(cups) > 1, judgement.collisions) == (True, 0)
    assert any(verdict.done for verdict in judgement.verdicts)
    assert not any(text.startswith("Refused") for _, text in episode.log)
