from functools import partial

from ors3d_ros.evaluation.executor_bench import BASELINE, FAULTS, measure
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.mission import Mission


def test_no_rule_is_broken_in_households_where_things_go_wrong():
    ours, fixed = measure(Mission, range(120)), measure(BASELINE, range(40))
    assert [fault for fault in FAULTS if ours[fault]] == []
    happened = ("crashes", "skills cancelled", "looked again", "names taught", "boxes moved")
    assert min(ours[event] for event in happened) > 10
    assert ours["within 60 s"] > 0.95 > 0.9 > fixed["within 60 s"]


class Impatient(GoalKeeper):
    def stop(self, goal, why):
        self._break_off(goal, self._context.now)


def test_the_household_notices_a_mission_that_does_not_wait_for_the_robot():
    assert measure(partial(Mission, goal_keeper=Impatient), range(15))["two goals at once"]


def test_the_household_notices_a_mission_that_trusts_a_failed_start(monkeypatch):
    monkeypatch.setattr(Job, "assume_on", lambda job, *_: job.close(Result.FAILED))
    assert measure(Mission, range(25))["lost recheck"]


class Forgetful(Mission):
    """It writes its journal a turn late."""

    def observe(self, clocks, site):
        super().observe(clocks, site)
        super()._write()

    def _write(self):
        return True


def test_the_household_notices_a_mission_that_acts_before_it_writes(monkeypatch):
    monkeypatch.setattr("ors3d_ros.evaluation.household._CRASH", 0.05)
    monkeypatch.setattr("ors3d_ros.evaluation.household._LONGEST", 4 * 3600)
    faults = measure(Forgetful, range(15))
    assert faults["lost recheck"] or faults["two goals at once"]
