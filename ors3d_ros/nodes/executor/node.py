"""The executor node: each request becomes an event for the mission."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from geometry_msgs.msg import PointStamped
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from ors3d_ros import srv
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import NAV2
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.task_servers import TaskServers
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.dialogue import Dialogue

_OUTCOMES = {
    srv.ReportStep.Request.SUCCEEDED: True,
    srv.ReportStep.Request.FAILED: False,
    srv.ReportStep.Request.INTERRUPTED: None,
}


class ExecutorNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("executor")
        runner = self._runner = Runner(self)
        mission = self._mission = runner.mission
        self._dialogue = Dialogue(self.configure(DialogueConfig), mission)
        self._held: bool | None = None
        TaskServers(self, runner)

        self._serve(Trigger, "pause", lambda _: runner.brake(mission.pause))
        self._serve(Trigger, "cancel", lambda _: runner.brake(mission.cancel, spare_rechecks=True))
        self._serve(Trigger, "cancel_all", lambda _: runner.brake(mission.cancel_all))
        self._serve(Trigger, "resume", lambda _: runner.post(mission.resume))
        self._serve(Trigger, "acknowledge", lambda _: runner.post(mission.acknowledge))
        self._serve(Trigger, "confirm", lambda _: runner.post(mission.tasks.confirm))
        self._serve(Trigger, "discard", lambda _: runner.post(mission.tasks.discard))
        self._serve(srv.Decide, "decide", self._decide)
        self._serve(srv.MoreTime, "more_time", self._more_time)
        self._serve(Trigger, "finish_step", lambda _: runner.post(mission.report))
        self._serve(srv.ReportStep, "report_step", self._report_step)
        for event in (mission.skip, mission.retry, mission.mark_done, mission.finished_early):
            self._serve(srv.SelectSubtask, event.__name__, partial(self._select, event))
        self._serve(srv.SetTarget, "set_target", self._set_target)
        self._serve(srv.TeachName, "teach_name", self._teach_name)
        self._serve(srv.ForgetName, "forget_name", self._forget_name)
        self.create_subscription(PointStamped, "clicked_point", self._on_click, qos.EVENTS)
        self.create_subscription(String, "task_text", self._on_text, qos.EVENTS)
        self.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        if mission.context.config.navigate:
            topic = f"{self.resolve_topic_name(NAV2)}/_action/status"
            self.create_subscription(GoalStatusArray, topic, self._on_nav2_goals, qos.LATCHED)
        # No one profile hears both a latched publisher's last word and a best-effort publisher.
        for profile in (qos.LATCHED, qos.SWITCH):
            self.create_subscription(Bool, "hold", self._on_hold, profile)

    def health(self) -> base.Health:
        if not (status := self._runner.publishers.status):
            return base.OK, "starting", {}
        level = base.ERROR if status.errors else base.WARN if status.warnings else base.OK
        message = " ".join(status.errors + status.warnings) or status.step or status.state
        return level, message, {"state": status.state, "running": status.running}

    def close(self) -> None:
        self._runner.close()

    def _serve(self, kind: type, name: str, post: Callable[[Any], Future]) -> None:
        """Serve a request whose reply is `success` and `message`."""

        async def answer(request: Any, reply: Any) -> Any:
            try:
                message = await self._runner.result(post(request))
                reply.message, reply.success = f"{message} {self._mission.unsaved}".strip(), True
            except Exception as error:
                reply.message = str(self._runner.refusal(error))
            return reply

        self.create_service(kind, name, answer, callback_group=self._runner.waiter.group)

    def _select(self, event: Callable[[int], str], request: srv.SelectSubtask.Request) -> Future:
        return self._runner.post(lambda: event(request.subtask))

    def _decide(self, request: srv.Decide.Request) -> Future:
        decide = self._mission.tasks.decide
        return self._runner.post(lambda: decide(request.confirmation_id, confirm=request.confirm))

    def _more_time(self, request: srv.MoreTime.Request) -> Future:
        extend = self._mission.instructions.more_time
        return self._runner.post(lambda: extend(request.subtask, request.seconds))

    def _report_step(self, request: srv.ReportStep.Request) -> Future:
        if (outcome := request.outcome) not in _OUTCOMES:
            raise Refusal(f"outcome {outcome} is none of SUCCEEDED, FAILED and INTERRUPTED")
        return self._runner.post(lambda: self._mission.report(request.goal_id, _OUTCOMES[outcome]))

    def _set_target(self, request: srv.SetTarget.Request) -> Future:
        mission, key, remember = self._mission, request.subtask, request.remember
        if bool(request.choice) + request.none_of_them + request.click > 1:
            raise Refusal("give one of choice, none_of_them and click")
        if request.none_of_them:
            return self._runner.post(lambda: mission.asking.none_of_them(key))
        if choice := request.choice:
            return self._runner.post(
                lambda: mission.teaching.choose(key, choice, remember=remember)
            )
        point = None if request.click else self._runner.world.point_in_scene(request.point)
        event = partial(self._mission.teaching.set_target, request.subtask, point)
        options = {"destination": request.destination, "remember": request.remember}
        return self._runner.post(lambda: event(**options))

    def _teach_name(self, request: srv.TeachName.Request) -> Future:
        world, teaching, stand = self._runner.world, self._mission.teaching, None
        if request.replaces:
            return self._runner.post(lambda: teaching.rename(request.replaces, request.name))
        point = None if request.click else world.point_in_scene(request.point)
        if request.stand_here and not (stand := world.robot_pose()):
            raise Refusal("TF does not say where the robot is")
        if request.has_stand and not stand:
            stand = world.in_scene(request.stand, request.point.header.frame_id)
        return self._runner.post(lambda: teaching.teach_name(request.name, point, stand))

    def _forget_name(self, request: srv.ForgetName.Request) -> Future:
        return self._runner.post(lambda: self._mission.teaching.forget_name(request.name))

    def _on_click(self, click: PointStamped) -> None:
        try:
            point = self._runner.world.point_in_scene(click)
            self._runner.post(lambda: self._mission.teaching.click(point))
        except Refusal as refusal:
            failed = f"That click failed: {refusal}."
            self._runner.post(lambda: self._mission.context.announce(failed, urgent=True))

    def _on_text(self, text: String) -> None:
        post = self._runner.brake if self._dialogue.is_stop(text.data) else self._runner.post
        post(lambda: self._dialogue.hear(text.data))

    def _on_announcement(self, text: String) -> None:
        self._runner.post(lambda: self._dialogue.announced(text.data))

    def _on_nav2_goals(self, array: GoalStatusArray) -> None:
        goals = {
            bytes(goal.goal_info.goal_id.uuid).hex(): goal.status < GoalStatus.STATUS_SUCCEEDED
            for goal in array.status_list
        }
        self._runner.post(lambda: self._mission.goals.driving.saw_goals(goals))

    def _on_hold(self, hold: Bool) -> None:
        if hold.data != self._held:
            self._held, post = hold.data, self._runner.brake if hold.data else self._runner.post
            post(lambda: self._mission.hold(hold.data))


def main() -> None:
    base.run(ExecutorNode)
