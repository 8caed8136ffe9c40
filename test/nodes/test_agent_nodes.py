"""The three nodes in a namespace, on the demo kitchen."""

import array
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PointStamped, PoseStamped
from nav_msgs.msg import OccupancyGrid
from sensor_msgs.msg import PointCloud2
from visualization_msgs.msg import MarkerArray

from ors3d_ros.apps.player import play
from ors3d_ros.errors import ErrorCode
from ors3d_ros.msg import Goal, Plan, Subtask
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions.clouds import cloud_colors, cloud_points
from ors3d_ros.nodes.conversions.messages import point
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.srv import AskScene, ReportStep, ScheduleTask, SetTarget

ARGUMENTS = ("--ros-args", "-r", "__ns:=/robot", "-p", "use_sim_time:=true", "-p", "margin:=30")
TASK = "Run the washing machine (20 minutes) and wipe the dining table (5 minutes)."


def ask(graph, task=TASK, **fields):
    return graph.client.call(
        ScheduleTask, "schedule_task", ScheduleTask.Request(task=task, **fields)
    )


def codes_until(graph, last):
    """The error codes that a caller gets, in order, until `last`."""
    codes = {}

    def reached():
        graph.client.spin_until(lambda: False, 0.2)
        return codes.setdefault(code := ask(graph, dry_run=True).error_code, code) == last

    graph.wait_for(reached, 600)
    return list(codes)


@pytest.fixture(scope="module")
def agent(make_graph, part_of_kitchen):
    graph, frames = make_graph("robot"), part_of_kitchen(range(0, 40, 3))
    perception = graph.start("nodes.perception", *ARGUMENTS)
    graph.start("nodes.executor", *ARGUMENTS)
    graph.advance(500)
    grant = graph.start("nodes.grant", *ARGUMENTS)
    codes = codes_until(graph, ErrorCode.NO_SCENE)
    grant.kill()
    play(graph.client, Recording(frames))
    others = [perception, graph.start("nodes.grant", *ARGUMENTS)]
    after = codes_until(graph, ErrorCode.NONE)
    return SimpleNamespace(graph=graph, frames=frames, before=codes, after=after, others=others)


@pytest.fixture
def graph(agent):
    return agent.graph


def test_each_stage_of_starting_up_has_its_code_and_a_restarted_grant_catches_up(agent):
    assert agent.before == [ErrorCode.MODELS_LOADING, ErrorCode.NO_SCENE]
    assert agent.after[-2:] == [ErrorCode.SCENE_NOT_READY, ErrorCode.NONE]


def test_the_live_node_fuses_the_same_cloud_as_the_files_give(agent, graph):
    cloud, kitchen = graph.client.latched(PointCloud2, "scene/cloud"), load_scene(agent.frames)
    assert cloud.header.frame_id == "map"
    assert len(cloud_points(cloud)) == pytest.approx(len(kitchen.points), rel=0.01)
    assert np.allclose(cloud_points(cloud).mean(axis=0), kitchen.points.mean(axis=0), atol=0.01)
    assert np.allclose(cloud_colors(cloud).mean(axis=0), kitchen.colors.mean(axis=0), atol=1)


def test_the_reply_has_masks_only_when_asked(graph):
    plain, full = (ask(graph, dry_run=True, with_masks=masks) for masks in (False, True))
    assert [step.target.mask.width for step in plain.plan.steps] == [0, 0, 0]
    target = full.plan.steps[0].target
    assert np.allclose(cloud_points(target.mask).min(axis=0), target.box[:3])


def test_ready_subtasks_are_planned_as_given(graph, overlap):
    subtasks = [
        Subtask(text="run the washing machine", duration=600.0, parallel=True, max_late=np.inf),
        Subtask(text="wipe the dining table", duration=900.5),
        Subtask(text="empty the trash can", duration=60.0, after=[1, 2]),
    ]
    plan = ask(graph, "", subtasks=subtasks, dry_run=True).plan
    assert [(step.kind, step.subtask) for step in plan.steps] == [
        ("start", 1), ("do", 2), ("recheck", 1), ("do", 3),
    ]  # fmt: skip
    assert overlap(plan.subtasks[0].target.box, "washing machine") > 0.25
    subtasks[1].duration = float("nan")
    assert "subtask 2: duration" in ask(graph, "", subtasks=subtasks).message


def test_goals_timers_and_markers_follow_a_task_and_bad_input_leaves_it_be(graph):
    follow = graph.client.follow
    goal, plan, markers = follow(Goal, "goal"), follow(Plan, "plan"), follow(MarkerArray, "markers")
    pose, mask = follow(PoseStamped, "approach_pose"), follow(PointCloud2, "target_cloud")
    reply = ask(graph, TASK + " Also dust the piano (3 minutes).")
    assert '"the piano" was not found' in reply.message
    graph.wait_for(lambda: goal and goal[0].active and pose and plan and mask and mask[0].width)
    first, in_force = goal[0], plan[0]
    assert (first.step.kind, first.in_reach, pose[0].pose) == ("start", True, first.approach)
    assert mask[0].data == first.step.target.mask.data == in_force.steps[0].target.mask.data

    def report(goal_id):
        return graph.client.call(
            ReportStep, "report_step", ReportStep.Request(goal_id=goal_id)
        ).success

    assert report(first.id)
    assert not report(first.id)
    graph.wait_for(lambda: plan[0].steps[0].kind == "do")
    in_force = plan[0]
    for task in ("", "What a lovely day!", "wipe the table (3 years)"):
        assert ask(graph, task, replace=True).error_code == ErrorCode.INVALID_TASK
    graph.advance(200)
    assert graph.timers[0].timers[0].remaining == 1000
    assert plan[0] is in_force
    graph.wait_for(lambda: "recheck in 0:16:40" in [marker.text for marker in markers[0].markers])
    assert {"masks", "boxes", "steps", "route", "current"} <= {
        marker.ns for marker in markers[0].markers
    }

    assert goal[0].step.subtask == 2
    assert report(goal[0].id)
    graph.advance(1000)
    assert goal[0].step.kind == "recheck"
    assert report(goal[0].id)
    graph.wait_for(lambda: not goal[0].active)
    assert "Recheck subtask 1" in graph.log.read_text()


def test_a_target_that_is_pointed_out_is_remembered_by_its_name(graph, overlap):
    stove = ask(graph, "Scrub the stove (1 minute).", dry_run=True, with_masks=True).plan.subtasks[
        -1
    ]
    mask = cloud_points(stove.target.mask)
    on_it = PointStamped(point=point(mask[np.linalg.norm(mask - mask.mean(0), axis=1).argmin()]))
    task, goal = "Dust the piano (3 minutes).", graph.client.follow(Goal, "goal")
    assert not ask(graph, task, replace=True).plan.subtasks[0].target.found
    assert "remember" in graph.client.order(SetTarget, "set_target", point=on_it)
    graph.wait_for(lambda: goal and goal[0].active)
    assert overlap(goal[0].step.target.box, "stove") > 0.25
    graph.client.tell("finish_step")
    graph.wait_for(lambda: ask(graph, task, dry_run=True).plan.subtasks[0].target.found)


def test_a_question_is_answered_and_drawn_and_a_goal_is_only_proposed(graph, overlap):
    def say(question, **fields):
        return graph.client.call(
            AskScene, "ask_scene", AskScene.Request(question=question, **fields)
        )

    [stove, *_] = say("Where is the stove?", with_masks=True).answer.mentions
    assert overlap(stove.target.box, "stove") > 0.25
    labels = [marker.text for marker in graph.client.latched(MarkerArray, "answer_markers").markers]
    assert f"#{stove.id} stove" in labels
    on_it = PointStamped(point=point(cloud_points(stove.target.mask)[stove.target.mask.width // 2]))
    for fields in ({"object_id": stove.id}, {"has_point": True, "point": on_it}):
        [this, *_] = say("What is this?", **fields).answer.mentions
        assert (this.id, this.target.mask.width) == (stove.id, 0)
    assert "no object 999" in say("What is this?", object_id=999).message
    assert say("").error_code == ErrorCode.INVALID_TASK

    proposal = say("Get the kitchen ready for dinner")
    assert (proposal.success, bool(proposal.plan.steps)) == (True, True)
    assert not graph.client.latched(Goal, "goal").active
    sent = ask(graph, proposal.answer.task, dry_run=True).plan
    assert sent.total == pytest.approx(proposal.plan.total, abs=1)


def test_the_first_releases_commander_program_runs(graph):
    program = (Path(__file__).parents[1] / "released" / "commander_program.py").read_text()
    command = [sys.executable, "-c", program.replace("Commander()", 'Commander("robot")')]
    goal = graph.client.follow(Goal, "goal")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for kind, seconds in (("start", 10), ("do", 360), ("recheck", 1140)):
            graph.wait_for(lambda kind=kind: goal and goal[0].step.kind == kind)
            graph.advance(seconds)
            graph.client.tell("finish_step")
        assert process.communicate(timeout=60)[0].count(" done ") == 2


def test_every_node_reports_its_health(graph):
    names = set()
    graph.client.node.create_subscription(
        DiagnosticArray, "/diagnostics", lambda array: names.add(array.status[0].name), qos.EVENTS
    )
    graph.wait_for(lambda: names == {"/robot/perception", "/robot/grant", "/robot/executor"})


def test_travel_is_over_nav2s_map_once_there_is_one(graph):
    grid = OccupancyGrid(data=array.array("b", bytes(80 * 80)))
    grid.header.frame_id, grid.info.resolution, grid.info.width, grid.info.height = (
        "map",
        0.1,
        80,
        80,
    )
    grid.info.origin.position.x = grid.info.origin.position.y = -4.0
    assert ask(graph, dry_run=True).plan.travel == "floor"
    graph.client.node.create_publisher(OccupancyGrid, "map", qos.LATCHED).publish(grid)
    graph.wait_for(lambda: ask(graph, dry_run=True).plan.travel == "map")


def test_the_work_goes_on_when_perception_and_grant_are_killed(agent, graph):
    assert ask(graph).success
    graph.client.tell("finish_step")
    for process in agent.others:
        process.kill()
    graph.advance(300)
    assert graph.timers[0].timers[0].remaining == 900
    graph.client.tell("finish_step")
    graph.advance(900)
    assert graph.client.tell("finish_step") == "No step is current."
