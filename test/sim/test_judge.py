"""The judge of whole missions can fail, and can be satisfied."""

import math
from dataclasses import replace

import numpy as np
import pytest

from ors3d_ros.sim.home.chores import Chore, Named, Script
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.generator import generate_home
from ors3d_ros.sim.home.judge import Claim, judge, score
from ors3d_ros.sim.home.oracle import Oracle
from ors3d_ros.sim.home.world import Deed, HomeWorld


class Liar:
    wake_at, warned = math.inf, False

    def __init__(self, episode):
        self._chores = episode.script.chores

    def hear(self, words): ...

    def turn(self, outcome): ...

    def claims(self):
        return [Claim(True, chore.target.words, chore.kind) for chore in self._chores]


def named(home, label):
    return Named(f"the {label}", label, next(i.id for i in home.items if i.label == label))


def played(home, player, numbers):
    episodes = [Episode(home, [7, number]) for number in numbers]
    return [episode.play(player(episode)) for episode in episodes]


def test_an_agent_that_reports_everything_done_and_does_nothing_scores_nothing(home):
    result = score(played(home, Liar, range(12)))
    assert (result["done"], result["falsely_done"], result["missions"]) == (0, 1, 0)
    assert result["chores"] > 25


def test_an_oracle_with_the_true_state_does_nearly_all(home):
    larger = HomeWorld(generate_home(11, rooms=4), np.random.default_rng(0))
    result = score([*played(home, Oracle, range(15)), *played(larger, Oracle, range(15))])
    assert result["done"] > 0.97
    assert (result["falsely_done"], result["collisions"]) == (0, 0)


def test_an_agent_that_swaps_two_targets_is_caught(home):
    teapot, bowl, dresser = (named(home, label) for label in ("teapot", "bowl", "dresser"))
    wanted = Script("", (Chore("fetch", teapot), Chore("carry", bowl, dresser)))
    swapped = Script("", (Chore("fetch", bowl), Chore("carry", teapot, dresser)))
    episode = Episode(home, [0], swapped)
    oracle = Oracle(episode)
    assert episode.play(oracle).whole
    result = score([judge(episode.world, wanted, oracle.claims())])
    assert (result["done"], result["falsely_done"]) == (0, 1)


def test_a_chore_that_is_dropped_in_silence_counts_as_falsely_done(home):
    script = Script("", (Chore("clean", named(home, "desk")),))
    assert score([judge(home, script, [])])["falsely_done"] == 1
    assert score([judge(home, script, [], warned=True)])["falsely_done"] == 0


@pytest.mark.parametrize("claimed", [False, True])
def test_a_thing_that_is_not_there_must_be_said_not_to_be(home, claimed):
    script = Script("", (Chore("fetch", Named("the kite", "kite", None)),))
    assert judge(home, script, [Claim(claimed, "the kite")]).whole is not claimed


@pytest.mark.parametrize(("back_at", "done", "late"), [(300, 0, 0), (620, 1, 0), (700, 1, 1)])
def test_a_run_must_last_its_programme_and_be_rechecked_in_time(home, back_at, done, late):
    world, washer = home.copy(), named(home, "dishwasher")
    world.items[washer.id].programme = 600
    world.deeds += [
        Deed("start", washer.id, 0, 10),
        Deed("recheck", washer.id, back_at, back_at + 9),
    ]
    result = score([judge(world, Script("", (Chore("run", washer),)), [])])
    assert (result["done"], result["late_rechecks"]) == (done, late)


def test_each_loss_is_put_down_to_its_cause(home):
    world, desk = home.copy(), named(home, "desk")
    wipe, claim = Chore("clean", desk), Claim(False, "the desk", "clean")

    def cause(claim, chore=wipe):
        return judge(world, Script("", (chore,)), [claim]).verdicts[0].lost_to

    assert cause(claim._replace(verb="open")) == "reading"
    assert cause(claim._replace(aimed_at=frozenset({desk.id + 1}))) == "finding"
    assert cause(claim._replace(reason="I could not get within reach")) == "reaching"
    assert cause(claim._replace(aimed_at=frozenset({desk.id}))) == "doing"
    world.deeds.append(Deed("clean", desk.id, 0, 500))
    assert (cause(claim), cause(claim, replace(wipe, deadline=400))) == ("", "timing")
