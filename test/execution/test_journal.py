import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE

import numpy as np
import pytest
from missions import thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.clock import Clocks, WorkClock
from ors3d_ros.execution.commands import Cancel, Perform
from ors3d_ros.execution.journal import Journal
from ors3d_ros.plan import Subtask

pytestmark = pytest.mark.oldest
SECOND = 10**9
FORMAT_1 = Path(__file__).parent / "data" / "format1.sqlite3"
LOCK = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA locking_mode = EXCLUSIVE")
database.execute("BEGIN EXCLUSIVE")
print(flush=True)
sys.stdin.read()
"""
MOP = Subtask(1, "mop", 300.0)


@pytest.fixture
def saved(make_desk):
    washer = thing('the "washer"; DROP TABLE état', 0, 0, 0, 0.3, 0.3, 0.3)
    wash = Subtask(1, "wash", 1000.0, parallel=True, max_late=np.inf, target=washer)
    desk = make_desk(wash, Subtask(2, "mop", 300.0))
    desk.report(110.0)
    desk.journal.close()
    return desk.file, desk.work


def test_the_work_comes_back_as_it_was(saved):
    file, work = saved
    with closing(Journal(file)) as journal:
        back = journal.entry.work
    assert not journal.damage
    assert replace(back, jobs={}) == replace(work, jobs={})
    assert [vars(job) for job in back.jobs.values()] == [vars(job) for job in work.jobs.values()]
    assert np.array_equal(back.jobs[1].subtask.target.mask, work.jobs[1].subtask.target.mask)


def test_masks_of_work_that_is_gone_are_dropped(saved):
    with closing(Journal(saved[0])) as journal:
        journal.entry.work = replace(journal.entry.work, jobs={}, plan=None, goal=None)
        journal.write()
    with closing(sqlite3.connect(saved[0])) as database:
        assert database.execute("SELECT count(*) FROM masks").fetchone() == (0,)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"not a database" * 100,
        lambda data: data.replace(b"1110.0", b"9110.0"),
        lambda data: data.replace(np.float32(0.025).tobytes(), bytes(4)),
        lambda data: data[:63] + b"\x04" + data[64:],  # a newer format
    ],
)
def test_a_damaged_journal_is_set_aside_and_reported(saved, damage):
    file, _ = saved
    file.write_bytes(broken := damage(file.read_bytes()))
    with closing(Journal(file)) as journal:
        [aside] = file.parent.glob("*.damaged-*")
        assert (aside.read_bytes(), journal.entry.work.jobs) == (broken, {})
        assert str(aside) in journal.damage
        journal.write()


def test_a_journal_that_is_in_use_or_cannot_be_made_is_refused(saved):
    with closing(Journal(saved[0])), pytest.raises(Refusal, match="another executor"):
        Journal(saved[0])
    with pytest.raises(Refusal, match="cannot keep"):
        Journal(saved[0] / "journal.sqlite3")


def test_a_journal_of_format_1_opens_whole_and_its_timer_runs_on(make_desk):
    desk = make_desk(step_mode="action")
    desk.journal.close()
    shutil.copy(FORMAT_1, desk.file)
    for now in (400, 410):  # the second time it has been written anew
        desk.restart(now)
        assert (desk.status.state, desk.status.alarms) == ("paused", ())
        assert desk.work.timers == {1: 1110}
        assert desk.work.jobs[1].subtask.target.mask.shape == (27, 3)
        assert desk.commands.count(Cancel(desk.work.errand, "perform_step"))
    desk.end(411, False)
    desk.tell(420, desk.mission.resume)
    assert (desk.doing, desk.sent(Perform)[-1].resumed) == ("do 2", True)
    desk.end(700, True)
    desk.at(1110)
    assert (desk.end(1120, True), desk.states) == (None, ["done", "done"])


def test_a_journal_of_format_2_opens_with_the_stage_of_its_goal(make_desk):
    desk = make_desk(step_mode="action")
    desk.journal.close()
    shutil.copy(FORMAT_1.with_name("format2.sqlite3"), desk.file)
    desk.restart(105)
    assert (desk.status.alarms, desk.work.goal.stage, list(desk.work.timers)) == ((), "start", [1])


@pytest.mark.parametrize("old", [True, False])
def test_a_journal_that_is_locked_still_has_its_goal_called_back_and_its_timer(make_desk, old):
    desk = make_desk(Subtask(1, "wash", 1000.0, True), replace(MOP, id=2), step_mode="action")
    desk.end(110, True)
    desk.journal.close()
    if old:
        shutil.copy(FORMAT_1, desk.file)
    with subprocess.Popen(
        [sys.executable, "-c", LOCK, desk.file], stdin=PIPE, stdout=PIPE
    ) as other:
        other.stdout.readline()
        desk.restart(200)
        assert (desk.work.timers, len(desk.sent(Cancel))) == ({1: 1110}, 1)
        assert "not saved" in desk.status.requests[-1]
    desk.at(201)
    assert (desk.mission.unsaved, desk.status.alarms) == ("", ())
    assert not list(desk.file.parent.glob("*damaged*"))


def test_a_reader_holds_nothing_up_and_a_copy_of_the_file_alone_is_whole(make_desk, tmp_path):
    desk = make_desk(step_mode="action")
    with closing(sqlite3.connect(desk.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM state").fetchall()
        desk.give(100, MOP)
        assert (len(desk.sent(Perform)), desk.status.alarms) == (1, ())
    desk.end(400, True)
    with closing(Journal(shutil.copy(desk.file, tmp_path / "copy.sqlite3"))) as copy:
        assert copy.entry.work.jobs[1].result == "done"


@pytest.mark.parametrize(("locked_for", "state", "sent"), [(5, "working", 1), (15, "paused", 0)])
def test_no_errand_goes_out_until_the_journal_has_it(make_desk, locked_for, state, sent):
    desk = make_desk(step_mode="action")
    with closing(sqlite3.connect(desk.file)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        desk.give(100, MOP)
        desk.at(100 + locked_for)
        assert not desk.sent(Perform)
        assert desk.status.state != "working"
    desk.at(120)
    assert (desk.status.state, len(desk.sent(Perform)), desk.sent(Cancel)) == (state, sent, [])


def test_time_without_power_is_doubted_and_made_up_for_once_the_clock_is_set(make_desk):
    desk = make_desk(Subtask(1, "bake", 3000.0, parallel=True))
    desk.report(110)
    desk.at(200)
    # The power is off from 200 to 1400, and the clock goes on from the time that it had saved.
    desk.boot, desk.booted_at, desk.wall_lag = "second", 1400, 1200
    desk.restart(1430)
    assert "cannot tell how long I was off" in desk.status.alarms[0]
    desk.wall_lag = 0
    desk.at(1440)
    assert desk.work.timers[1] - desk.mission.context.now == pytest.approx(3110 - 1440)


def reading(boot, uptime, wall, simulated=None, synchronised=False):
    return Clocks(
        boot, uptime * SECOND, wall * SECOND, simulated and simulated * SECOND, synchronised
    )


@pytest.mark.parametrize(
    ("later", "passed", "known"),
    [
        (reading("a", 510, 99_000), 10, True),  # the wall clock was stepped
        (reading("a", 510, 5), 10, True),
        (reading("b", 40, 9300, synchronised=True), 300, True),  # a power cut
        (reading("b", 40, 9300), 300, False),  # after which nothing vouches for the clock
        (reading("b", 400, 3), 400, False),  # and a board with no battery
        (reading("a", 510, 9010, 7000), 0, False),  # use_sim_time was turned on
    ],
)
def test_real_time_is_counted_through_steps_and_boots(later, passed, known):
    clock = WorkClock(last=reading("a", 500, 9000))
    assert (clock.advance(later), clock.now) == (known, passed)


def test_simulated_time_counts_only_when_it_goes_forward():
    clock, times = WorkClock(), []
    for uptime, simulated in enumerate([0, 0, 1_700_000_000, 1_700_000_005, 3, 3, 0, 10]):
        clock.advance(reading("a", uptime, uptime, simulated))
        times.append(clock.now)
    assert times == [0, 0, 0, 5, 5, 5, 5, 12]
