import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.clock import Reading, WorkClock
from ors3d_ros.execution.journal import Journal
from ors3d_ros.plan import Subtask

pytestmark = pytest.mark.numpy1
SECOND = 10**9


@pytest.fixture
def saved(tmp_path, desk, thing):
    washer = thing('the "washer"; DROP TABLE état', 0, 0, 0, 0.3, 0.3, 0.3)
    wash = Subtask(1, "wash", 1000.0, parallel=True, max_late=np.inf, target=washer)
    it = desk(wash, Subtask(2, "mop", 300.0))
    it.report(110.0)
    journal = Journal(file := tmp_path / "new folder" / "journal.sqlite3")
    journal.entry.work = it.work
    assert (journal.write(), journal.write()) == (True, False)
    journal.close()
    return file, it.work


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
        lambda data: data[:63] + b"\x02" + data[64:],  # a newer format
    ],
)
def test_a_damaged_journal_is_set_aside_and_reported(saved, damage):
    file, _ = saved
    file.write_bytes(broken := damage(file.read_bytes()))
    with closing(Journal(file)) as journal:
        [aside] = file.parent.glob("*.damaged-*")
        assert (aside.read_bytes(), journal.entry.work.jobs) == (broken, {})
        assert str(aside) in journal.damage
        assert journal.write()


def test_a_journal_that_is_in_use_or_cannot_be_made_is_refused(saved):
    with closing(Journal(saved[0])), pytest.raises(Refusal, match="another executor"):
        Journal(saved[0])
    with pytest.raises(Refusal, match="cannot keep"):
        Journal(saved[0] / "journal.sqlite3")


def reading(boot, uptime, wall, simulated=None):
    return Reading(boot, uptime * SECOND, wall * SECOND, simulated and simulated * SECOND)


@pytest.mark.parametrize(
    ("later", "passed", "known"),
    [
        (reading("a", 510, 99_000), 10, True),  # the wall clock was stepped
        (reading("a", 510, 5), 10, True),
        (reading("b", 40, 9300), 300, True),  # a power cut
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
