"""What people and scripts can say to the executor."""

import threading
import time

import pytest
from geometry_msgs.msg import Point, PointStamped
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg, srv
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.commander import Commander

PARAMETERS = {}
ON_THE_BIN = Point(x=1.1, y=3.5, z=0.4)


def in_script(robot, script):
    """Runs a blocking script, while this thread keeps the robot's side going."""
    outcome = []

    def run():
        try:
            with Commander() as commander:
                outcome.append(script(commander))
        except BaseException as error:
            outcome.append(error)

    threading.Thread(target=run, daemon=True).start()
    robot.wait_for(lambda: outcome, 120)
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


@pytest.fixture(scope="module")
def names(shared_robot):
    """As the perception node keeps them."""
    node, kept = shared_robot.graph.client.node, {}
    publisher = node.create_publisher(msg.Names, "names", qos.LATCHED)

    def keep(request, reply):
        kept[request.name.name] = request.name
        if request.forget:
            del kept[request.name.name]
        publisher.publish(msg.Names(names=list(kept.values())))
        reply.success = True
        return reply

    node.create_service(srv.KeepName, "scene/keep_name", keep)

    def discovered():
        request = srv.ForgetName.Request(name="nothing")
        return shared_robot.graph.client.call(srv.ForgetName, "forget_name", request).success

    shared_robot.wait_for(discovered)
    return kept


def test_a_plan_that_is_confirmed_runs_as_it_was_shown(robot, chores):
    follow = robot.graph.client.follow
    proposed, in_force = follow(msg.Plan, "proposed_plan"), follow(msg.Plan, "plan")
    reply = robot.ask([chores.wipe, chores.wash, chores.empty], confirm=True, with_masks=True)
    assert reply.awaits_confirmation
    assert robot.ask([]).error_code == ErrorCode.INVALID_TASK
    robot.wait_for(lambda: reply.plan in proposed and robot.status.awaits_confirmation)
    robot.graph.advance(600)
    assert not robot.goal.active
    robot.tell("confirm")

    def steps(plan):
        return [
            (step.subtask, step.begin, step.end, step.text, step.target.mask.data)
            for step in plan.steps
        ]

    robot.wait_for(lambda: in_force and steps(in_force[0]) == steps(reply.plan))
    robot.wait_for(lambda: not proposed[0].steps)
    robot.expect("start", 2)
    assert in_force[0].optimal


def test_a_discarded_plan_is_gone_and_a_guessed_hazard_needs_a_yes(robot, chores):
    robot.ask([chores.wipe], confirm=True)
    robot.tell("discard")
    with pytest.raises(Refusal, match="nothing waits"):
        robot.tell("confirm")
    chores.wash.hazard = chores.wash.estimated = True
    robot.ask([chores.wash])
    robot.wait_for(lambda: robot.status.state == "waiting")
    assert "my guess" in robot.status.requests[0]
    robot.tell("confirm")
    robot.expect("start", 1)


def test_a_missing_target_waits_for_a_click_and_its_name_is_kept(robot, chores, names):
    markers = robot.graph.client.follow(MarkerArray, "markers")
    clicks = robot.graph.client.node.create_publisher(PointStamped, "clicked_point", qos.EVENTS)
    basket = msg.Subtask(text="empty the basket", duration=60.0)
    robot.ask([basket, chores.wipe])
    robot.expect("do", 2)
    robot.tell("finish_step")
    robot.wait_for(lambda: robot.states == ["waiting", "done"] and clicks.get_subscription_count())
    robot.wait_for(lambda: markers and "waiting" in {marker.ns for marker in markers[0].markers})
    clicks.publish(PointStamped(header=Header(frame_id="map"), point=ON_THE_BIN))
    assert tuple(robot.expect("do", 1).step.target.box) == robot.things["the bin"]
    robot.wait_for(lambda: "basket" in names)

    def found():
        return robot.ask([basket], dry_run=True).plan.subtasks[-1].target.found

    robot.wait_for(found)
    assert in_script(robot, lambda client: (client.names(), client.forget_name("The Basket")))[
        0
    ] == ["basket"]
    robot.wait_for(lambda: not found())


def test_a_taught_place_to_stand_wins_even_in_a_plan_that_waits(robot, chores, names):
    robot.ask([chores.wipe], confirm=True)
    request = srv.TeachName.Request(name="the table", point=PointStamped(point=ON_THE_BIN))
    request.has_stand, request.stand.position = True, Point(x=2.0, y=3.0)
    assert robot.graph.client.call(srv.TeachName, "teach_name", request).success
    robot.tell("confirm")
    goal = robot.expect("do", 1)
    assert (goal.approach.position.x, goal.step.target.box[0]) == (2.0, 1.0)
    robot.graph.client.order(srv.ForgetName, "forget_name", name="table")
    robot.wait_for(
        lambda: robot.ask([chores.wipe], dry_run=True).plan.subtasks[1].target.box[0] == 3
    )


def test_the_current_target_can_be_corrected_and_a_bad_point_changes_nothing(robot, chores):
    def correct(point, frame=""):
        stamped = PointStamped(header=Header(frame_id=frame), point=point)
        robot.graph.client.order(
            srv.SetTarget, "set_target", subtask=1, point=stamped, remember=False
        )

    robot.ask([chores.wash])
    first = robot.expect("start", 1)
    for point, frame, cause in [
        (Point(x=float("nan")), "", "not valid"),
        (ON_THE_BIN, "moon", "no TF path"),
        (Point(x=9.0), "", "no object"),
    ]:
        with pytest.raises(Refusal, match=cause):
            correct(point, frame)
    correct(ON_THE_BIN)
    robot.wait_for(lambda: robot.goal.id != first.id)
    assert (robot.goal.step.kind, robot.goal.step.target.box[0]) == ("start", 1.0)
    assert robot.goal.approach != first.approach


def test_an_object_that_has_moved_is_found_again_and_one_that_has_gone_waits(robot, chores):
    chores.empty.after, before = [1], dict(robot.things)
    robot.ask(
        [chores.wipe, chores.empty, msg.Subtask(text="dust the washer", duration=9.0, after=[2])]
    )
    robot.expect("do", 1)
    travel = robot.ask([chores.wash], dry_run=True).plan.total
    robot.things["the bin"] = (4.4, 0.2, 0.0, 4.7, 0.5, 0.5)
    del robot.things["the washer"]
    robot.show_room()
    robot.wait_for(lambda: robot.ask([chores.wash], dry_run=True).plan.total != travel)
    robot.graph.advance(1)
    robot.tell("finish_step")
    assert robot.expect("do", 2).step.target.box[0] == 4.4
    robot.tell("finish_step")
    robot.wait_for(lambda: robot.states == ["done", "done", "waiting"])
    robot.things = before
    robot.show_room()


def test_a_task_as_an_action_gives_feedback_and_a_result_for_each_subtask(robot, chores):
    def script(commander):
        assert len(commander.plan([chores.wipe, chores.empty]).steps) == 2
        with pytest.raises(Refusal, match="empty"):
            commander.start("")
        commander.start([chores.wipe, chores.empty])
        assert not commander.is_complete()
        assert sorted(subtask.state for subtask in commander.feedback.subtasks) == [
            "active",
            "pending",
        ]
        commander.tell("skip", 2)
        commander.tell("finish_step")
        return commander.result()

    assert [subtask.state for subtask in in_script(robot, script)] == ["done", "skipped"]


def test_cancelling_the_action_drops_only_its_own_work_and_keeps_its_recheck(robot, chores):
    def script(commander):
        commander.start([chores.wash, chores.wipe])
        commander.tell("finish_step")
        with Commander() as other:
            other.start([chores.empty])
        commander.cancel()
        return commander.result()

    assert [subtask.state for subtask in in_script(robot, script)] == ["running", "cancelled"]
    robot.expect("do", 3)
    robot.wait_for(lambda: list(robot.timers) == [1])


def test_twenty_callers_at_once_each_get_a_plan_or_busy_and_no_id_twice(robot, chores):
    client = robot.graph.client.node.create_client(
        srv.ScheduleTask, "schedule_task", qos_profile=qos.BURSTS
    )
    robot.wait_for(client.service_is_ready)
    request = srv.ScheduleTask.Request(subtasks=[chores.empty])
    calls = [client.call_async(request) for _ in range(20)]
    robot.wait_for(lambda: all(call.done() for call in calls))
    replies = [call.result() for call in calls]
    assert {reply.error_code for reply in replies} <= {ErrorCode.NONE, ErrorCode.BUSY}
    ids = sorted(reply.plan.subtasks[-1].id for reply in replies if reply.success)
    assert ids == list(range(1, len(ids) + 1))
    assert len(ids) >= 8


def test_the_first_goal_is_published_no_later_than_the_reply(robot, chores):
    node, sent = robot.graph.client.node, {}

    def note(goal, info):
        sent.setdefault(goal.id, info["source_timestamp"])

    subscription = node.create_subscription(msg.Goal, "goal", note, qos.LATCHED)
    robot.wait_for(lambda: sent)
    for _ in range(5):
        sent.clear()
        assert robot.ask([chores.wipe], replace=True).success
        answered = time.time_ns()
        robot.wait_for(lambda: any(sent))
        assert min(at for goal, at in sent.items() if goal) <= answered
    node.destroy_subscription(subscription)


def test_the_command_line_shows_the_work_and_passes_words_on(robot, chores, ors3d):
    robot.ask([chores.wash])
    assert ors3d("tell", "finish_step")[0] == 0
    status, [refusal], _ = ors3d("tell", "skip", 1)
    assert (status, "never skipped" in refusal["message"]) == (1, True)
    _, [shown], _ = ors3d("status")
    assert (shown["step"]["kind"], shown["state"]) == ("recheck", "working")
    assert shown["timers"] == [{"subtask": 1, "remaining": 1000}]


def test_a_question_has_photographs_and_takes_its_answer_by_number(make_robot, ors3d):
    robot = make_robot(step_mode="action")
    node = robot.graph.client.node
    tables = [robot.target("the desk", name) for name in ("the table", "the bin")]

    def offer(request, reply):
        photo = CompressedImage(format="jpeg", data=b"\xff\xd8")
        reply.candidates = [
            msg.Candidate(target=own, words="a desk", photo=photo) for own in tables
        ]
        return reply

    node.create_service(srv.Seek, "grant/seek", offer)
    question = robot.graph.client.follow(msg.Question, "question")
    robot.graph.client.spin_until(lambda: False, 2)
    robot.ask([msg.Subtask(text="wipe the desk", duration=60.0)])
    robot.wait_for(lambda: question and question[0].subtask == 1)
    assert [bytes(own.photo.data) for own in question[0].choices] == [b"\xff\xd8"] * 2
    robot.wait_for(lambda: question[0].text in robot.said)
    assert ors3d("tell", "set_target", 1, "--choice", 3)[0] == 1
    assert ors3d("tell", "set_target", 1, "--choice", 2)[0] == 0
    assert list(robot.skills.goal().step.target.box) == list(tables[1].box)
    robot.wait_for(lambda: question[0].subtask == 0)
    robot.skills.end()
