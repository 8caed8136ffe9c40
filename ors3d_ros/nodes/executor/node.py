"""The executor node: tasks in; the plan, goals, timers and markers out."""

from collections.abc import Callable

from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from ors3d_ros.errors import Refusal
from ors3d_ros.execution import report
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.work import Job
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.executor.asking import Asking
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.conversation import Conversation
from ors3d_ros.nodes.executor.intake import Intake
from ors3d_ros.nodes.executor.moving import Moving
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.targets import Targets
from ors3d_ros.nodes.executor.teaching import Teaching
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.surroundings import RobotConfig
from ors3d_ros.srv import ReportStep, SelectSubtask

_OUTCOMES = {
    ReportStep.Request.SUCCEEDED: True,
    ReportStep.Request.FAILED: False,
    ReportStep.Request.INTERRUPTED: None,
}


class ExecutorNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("executor")
        config, schedule = self.configure(ExecutorConfig), self.configure(ScheduleConfig)
        world = World(self, self.configure(RobotConfig), config.base_frame)
        runner = self._runner = Runner(self, config, schedule, world)
        calls = self._calls = Calls(self, runner.settle)
        targets = Targets(self, calls, runner, world)
        self._intake = Intake(self, calls, runner, targets, world)
        Teaching(self, calls, runner, targets, self._intake, world)
        Asking(self, calls, targets, self._intake, world)
        self._moving = Moving(self, calls, runner, self._intake, world)
        Conversation(self, calls, runner, self._intake, self._pause, self._cancel)
        work = self._work = runner.work

        def trigger(name: str, handle: Callable[[], str]) -> None:
            calls.serve(Trigger, name, lambda _: handle())

        def select(name: str, said: str, handle: Callable[[int], Job]) -> None:
            calls.serve(SelectSubtask, name, lambda it: f"{said} {handle(it.subtask).name}.")

        trigger("finish_step", self._finish_step)
        calls.serve(ReportStep, "report_step", lambda it: self._report(it.goal_id, it.outcome))
        trigger("pause", lambda: self._pause(True))
        trigger("resume", lambda: self._pause(False))
        trigger("cancel", self._cancel)
        trigger("cancel_all", self._cancel_all)
        trigger("acknowledge", self._acknowledge)
        select("skip", "Skipping", work.skip)
        select("retry", "Trying again:", work.retry)
        select("mark_done", "Done by a person:", work.mark_done)
        select("finished_early", "Due now:", lambda key: work.finished_early(key, runner.now()))
        # No one profile hears both a latched publisher's last word and a best-effort publisher.
        for profile in (qos.LATCHED, qos.SWITCH):
            self.create_subscription(Bool, "hold", self._on_hold, profile)

    def health(self) -> base.Health:
        runner, work = self._runner, self._work
        status, now = runner.display.status(), runner.now()
        errors = [*status.alarms, *report.silence(work, now, runner.machine.config.recheck_grace)]
        notes = [*status.requests, *report.concerns(work, now)]
        level = base.ERROR if errors else base.WARN if notes else base.OK
        values = {"state": status.state, "running": len(work.timers)}
        return level, " ".join(errors + notes) or status.step or status.state, values

    def close(self) -> None:
        self._intake.cancel()
        self._moving.close()
        self._calls.close()
        self._runner.close()

    def _finish_step(self) -> str:
        if self._moving.finish():
            return "I will look at the boxes again."
        return self._report(None, ReportStep.Request.SUCCEEDED)

    def _report(self, goal_id: str | None, outcome: int) -> str:
        if outcome not in _OUTCOMES:
            raise Refusal(f"outcome {outcome} is none of SUCCEEDED, FAILED and INTERRUPTED")
        self._runner.machine.report(self._runner.now(), goal_id, _OUTCOMES[outcome])
        self._runner.settle()
        goal = self._work.goal
        if goal and not goal.settled:
            return goal.step.text
        return " ".join(["No step is current.", *report.requests(self._work)])

    def _pause(self, paused: bool) -> str:
        self._work.paused = paused
        if paused:
            return "Paused. The timers go on."
        still = " The hold topic still keeps me." * self._work.held
        return "Resumed." + still + " I wait for acknowledge." * self._work.stuck

    def _cancel(self) -> str:
        self._intake.cancel()
        self._moving.cancel()
        self._work.cancel()
        running = "; ".join(job.name for job in self._work.jobs.values() if job.on)
        return "Cancelled." + f" I will still recheck {running}." * bool(running)

    def _cancel_all(self) -> str:
        self._intake.cancel()
        self._moving.cancel()
        running = "; ".join(job.name for job in self._work.cancel_all())
        return "Cancelled." + f" Perhaps still on, with no recheck: {running}." * bool(running)

    def _acknowledge(self) -> str:
        self._runner.machine.acknowledge(self._runner.now())
        return "Acknowledged."

    def _on_hold(self, hold: Bool) -> None:
        if hold.data != self._work.held:
            self._work.held = hold.data
            self._runner.settle()


def main() -> None:
    base.run(ExecutorNode)
