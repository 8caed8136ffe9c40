from ors3d_ros.evaluation.executor_bench import FAULTS, FixedOrder, measure
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.work import Job, Result


def test_no_rule_is_broken_in_households_where_things_go_wrong():
    ours, fixed = measure(Machine, range(200)), measure(FixedOrder, range(60))
    assert [fault for fault in FAULTS if ours[fault]] == []
    assert min(ours["crashes"], ours["skills cancelled"]) > 50
    assert ours["within 60 s"] > 0.95 > 0.9 > fixed["within 60 s"]


class Impatient(Machine):
    def _stop(self, goal, why, now):
        self._break_off(goal, now)


def test_the_household_notices_a_machine_that_does_not_wait_for_the_robot():
    assert measure(Impatient, range(15))["two steps at once"]


def test_the_household_notices_a_machine_that_trusts_a_failed_start(monkeypatch):
    monkeypatch.setattr(Job, "assume_on", lambda job, *_: job.close(Result.FAILED))
    assert measure(Machine, range(25))["lost recheck"]
