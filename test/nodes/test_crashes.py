"""Processes that are killed, and clocks that misbehave."""

import signal
import subprocess
import sys
import time

from diagnostic_msgs.msg import DiagnosticStatus

from ors3d_ros.resources import share

MOVING = {"navigate": True, "step_mode": "action"}


def test_a_killed_executor_comes_back_paused_with_its_timers_and_calls_back_its_goals(
    make_robot, chores
):
    robot = make_robot(**MOVING)
    robot.ask([chores.wash, chores.wipe])
    robot.do("start", 1)
    robot.nav2.goal()
    robot.kill()
    robot.start()
    robot.nav2.end("canceled")
    robot.wait_for(lambda: not robot.status.step)
    robot.graph.advance(100)
    assert (robot.status.state, robot.timers, robot.nav2.open) == ("paused", {1: 900}, [])

    robot.tell("resume")
    robot.arrive()
    robot.skills.goal()
    robot.kill()
    robot.start()
    robot.skills.end("canceled", let_go=True)
    robot.wait_for(lambda: not robot.status.step)
    robot.graph.advance(905)
    assert robot.timers == {1: -5}
    robot.wait_for(lambda: robot.health.level == DiagnosticStatus.ERROR)
    assert "overdue" in robot.health.message
    robot.tell("resume")
    robot.do("recheck", 1)

    robot.nav2.goal()
    robot.process.send_signal(signal.SIGINT)
    robot.nav2.end("canceled")
    robot.wait_for(lambda: robot.process.poll() == 0)
    assert "Traceback" not in robot.graph.log.read_text()


def test_real_time_passes_while_it_is_dead_and_a_damaged_journal_is_reported(make_robot, chores):
    robot = make_robot(use_sim_time=False)
    robot.ask([chores.wash])
    before = time.monotonic()
    robot.tell("finish_step")
    after = time.monotonic()
    robot.kill()
    killed = time.monotonic()
    robot.start()
    assert killed - after <= 1000 - robot.timers[1] <= time.monotonic() - before

    robot.kill()
    [file] = robot.home.rglob("*.sqlite3")
    file.write_bytes(cut := file.read_bytes()[:5000])
    robot.start()
    robot.wait_for(lambda: robot.health and robot.health.level == DiagnosticStatus.ERROR)
    [aside] = robot.home.rglob("*.damaged-*")
    assert aside.read_bytes() == cut
    assert str(aside) in robot.status.alarms[0]


def test_a_clock_that_goes_to_zero_or_jumps_back_neither_fires_a_timer_nor_loses_it(
    make_robot, chores
):
    robot = make_robot()
    graph = robot.graph
    robot.ask([chores.wash])
    robot.tell("finish_step")
    graph.advance(400)
    for jump in (-1400, 50, -30):
        graph.advance(jump)
        assert robot.timers == {1: 600}
    graph.advance(599)
    assert (robot.timers, robot.goal.pending) == ({1: 1}, True)
    graph.advance(1)
    assert "No step" in robot.tell("finish_step")


def test_two_agents_in_separate_namespaces_keep_separate_work(make_robot, chores):
    one = make_robot("one")
    two = make_robot("two", beside=one)
    for robot, chore in ((one, chores.wash), (two, chores.wipe)):
        assert robot.ask([chore]).plan.subtasks[0].id == 1
    one.tell("finish_step")
    one.kill()
    one.start()
    assert (one.status.state, list(one.timers)) == ("paused", [1])
    two.expect("do", 1)
    assert (two.status.state, two.timers) == ("working", {})
    twin = two.graph.start("nodes.executor", *two.arguments)
    assert twin.wait(60) != 0
    assert "another executor" in two.graph.log.read_text()


def test_the_example_server_does_a_step_and_its_death_raises_the_alarm(make_robot, chores):
    robot = make_robot(step_mode="action")
    robot.skills.server.destroy()
    robot.skills = None
    command = [sys.executable, share("examples", "skill_server.py")]
    robot.tell("pause")
    robot.ask([chores.wipe])
    robot.wait_for(lambda: "Start the server of perform_step." in robot.status.requests)
    robot.tell("resume")
    with subprocess.Popen(command) as server:
        try:
            robot.wait_for(lambda: robot.states == ["done"])
            server.send_signal(signal.SIGSTOP)  # so that it is certain to die in mid-step
            robot.ask([chores.empty])
            robot.wait_for(lambda: robot.goal.active and not robot.goal.pending)
        finally:
            server.kill()
    robot.wait_for(lambda: robot.status.alarms, 120)
    assert "has not let go" in robot.status.alarms[0]
    assert robot.states == ["pending"]
