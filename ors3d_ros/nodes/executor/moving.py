"""The `rearrange` action: ask for a move, show it, have it done, see that it was, and ask again."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from geometry_msgs.msg import PoseStamped
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from sensor_msgs.msg import PointCloud2
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg
from ors3d_ros.action import PerformStep, Rearrange
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.commands import Ending
from ors3d_ros.execution.moves import shows_made
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import cloud_message
from ors3d_ros.nodes.conversions.markers import move_markers
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.errands import Errands
from ors3d_ros.nodes.executor.intake import Intake
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.plan import Move
from ors3d_ros.srv import ChooseMove

_SETTLING = 2.0  # seconds that the scene is given to catch up
_MOST_SETBACKS = 5  # moves after which no fewer boxes were left
_MOST_OUT_OF_REACH = 100


class _Cancelled(Exception):
    pass


@dataclass
class _Job:
    handle: ServerGoalHandle
    moves: int = 0
    begun: bool = False  # a move has been shown, in earnest
    dropped: bool = False  # by one of the executor's services
    confirmed: bool = False
    awaits_a_person: bool = False
    out_of_reach: list[msg.Move] = field(default_factory=list)

    @property
    def cancelled(self) -> bool:
        return self.dropped or self.handle.is_cancel_requested


class Moving:
    def __init__(
        self, node: AgentNode, calls: Calls, runner: Runner, intake: Intake, world: World
    ) -> None:
        self._calls, self._runner, self._intake, self._world = calls, runner, intake, world
        self._config, self._job = runner.machine.config, list[_Job]()
        self._chooser = node.create_client(ChooseMove, "grant/choose_move")
        self._skill, self._errand = Errands(node, PerformStep, "perform_step"), ""
        kinds = {"move": msg.Move, "place_pose": PoseStamped, "move_markers": MarkerArray}
        kinds |= {"pick_cloud": PointCloud2, "place_cloud": PointCloud2}
        self._topics = {it: node.create_publisher(kinds[it], it, qos.LATCHED) for it in kinds}
        self._server = ActionServer(
            node,
            Rearrange,
            "rearrange",
            self._rearrange,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=calls.group,
        )

    def cancel(self) -> None:
        for job in self._job:
            job.dropped = True

    def finish(self) -> bool:
        """A person has made the move. False if none was waiting for them."""
        waiting = [job for job in self._job if job.awaits_a_person]
        for job in waiting:
            job.awaits_a_person = False
        return bool(waiting)

    def close(self) -> None:
        if self._errand:
            self._skill.cancel(self._errand)
            self._skill.poll()

    async def _rearrange(self, handle: ServerGoalHandle) -> Rearrange.Result:
        job, result = _Job(handle), Rearrange.Result()
        try:
            result.message = await self._run(job)
            handle.succeed()
        except _Cancelled:
            result.message = "cancelled"
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        except Exception as error:
            refusal = self._calls.refusal(error)
            result.error_code, result.message = int(refusal.code), str(refusal)
            handle.abort()
        if job in self._job:
            self._job.clear()
            self._intake.lent = self._intake.question = None
        if job.begun:
            self._show(msg.Move(header=self._runner.display.header()))
            self._runner.display.announce(f"Boxes: {result.message}.", bool(result.error_code))
        result.moves = job.moves
        return result

    async def _run(self, job: _Job) -> str:
        dry_run = job.handle.request.dry_run
        if self._job or not (dry_run or (self._runner.work.finished and not self._intake.proposed)):
            raise Refusal("busy with other work: wait for it, or cancel it", ErrorCode.BUSY)
        if dry_run:
            return (await self._next(job)).message
        self._job.append(job)
        self._intake.lent = "busy with boxes: wait for the rearrange action, or cancel it"
        left, setbacks, failures = np.inf, 0, 0
        while not (choice := await self._next(job)).done:
            job.begun = True
            if not job.confirmed and self._config.asks_first:
                await self._ask_first(job, choice.message)
            if self._runner.work.halted:
                await self._wait(job, lambda: not self._runner.work.halted)
                continue  # much may have changed meanwhile
            if (setbacks := setbacks + (choice.remaining >= left)) > _MOST_SETBACKS:
                raise Refusal("the moves do not bring the goal any nearer", ErrorCode.INFEASIBLE)
            ending, left = await self._perform(job, choice.move), np.inf
            if ending.succeeded:
                job.moves, failures, left = job.moves + 1, 0, choice.remaining
                await self._see(job, choice.move)
            elif ending.out_of_reach and len(job.out_of_reach) < _MOST_OUT_OF_REACH:
                job.out_of_reach.append(_barred(choice.move, ending.out_of_reach))
                continue
            elif (failures := failures + (not self._runner.work.halted)) > self._config.retries:
                raise Refusal(
                    f"could not {choice.move.text}: {ending.message}", ErrorCode.INFEASIBLE
                )
            await self._wait(job, lambda: False, _SETTLING)
        return choice.message

    async def _next(self, job: _Job) -> ChooseMove.Response:
        asked = ChooseMove.Request(goal=job.handle.request.goal, out_of_reach=job.out_of_reach)
        choice = await self._calls.ask(self._chooser, asked, "grant")
        if job.cancelled:
            raise _Cancelled
        self._show(choice.move)
        if not choice.done:
            progress = {"moves": job.moves, "remaining": choice.remaining}
            job.handle.publish_feedback(Rearrange.Feedback(move=choice.move, **progress))
        return choice

    async def _ask_first(self, job: _Job, plan: str) -> None:
        def answer(confirmed: bool) -> str:
            job.confirmed, job.dropped, self._intake.question = confirmed, not confirmed, None
            return "I will move the boxes." if confirmed else "I will leave the boxes."

        self._intake.question = answer
        self._runner.display.announce(f"Boxes: {plan}. I wait for confirm or discard.", False)
        await self._wait(job, lambda: job.confirmed)

    async def _perform(self, job: _Job, move: msg.Move) -> Ending:
        sentence = f"I will {move.text}."
        self._runner.display.announce(sentence, False)
        if self._config.step_mode != "action":
            job.awaits_a_person = True
            await self._wait(job, lambda: not job.awaits_a_person)
            return Ending(True)
        if not await self._wait(job, lambda: self._skill.ready, self._config.look_time):
            return Ending(False, "nothing serves perform_step")
        self._errand = str(uuid.uuid4())
        self._skill.send(
            self._errand,
            header=move.header,
            step=msg.Step(kind="do", text=sentence, target=move.pick),
            action=move.text,
            destination=move.place,
            has_place_pose=True,
            place_pose=move.place_pose,
        )
        ending, self._errand = await self._follow(job), ""
        if not (ending.succeeded or ending.let_go or ending.out_of_reach):
            self._runner.work.stuck = True
            self._runner.machine.alarm(f"The arm may still hold a box: {ending.message}.")
            self._runner.settle()
            raise Refusal(f"the arm has not let go: {ending.message}", ErrorCode.INFEASIBLE)
        return ending

    async def _follow(self, job: _Job) -> Ending:
        endings: list[Ending] = []

        def ended() -> bool:
            endings.extend(it[1] for it in filter(None, [self._skill.poll()]))
            return bool(endings)

        patience, work = 120 + 60 * self._config.patience, self._runner.work
        await self._calls.until(lambda: ended() or job.cancelled or work.halted, patience)
        if not endings:
            self._skill.cancel(self._errand)
            await self._calls.until(ended, 3 * self._config.let_go_time)
        return endings[0] if endings else Ending(False, "it ignores a cancel", let_go=False)

    async def _see(self, job: _Job, message: msg.Move) -> None:
        """Until then, the scene may show the place as free, and it would be offered again."""
        move, looked_at = messages.from_message(Move, message), None

        def seen() -> bool:
            nonlocal looked_at
            last, looked_at = looked_at, self._world.snapshot().room
            return last is not looked_at and shows_made(move, looked_at.points)

        if not await self._wait(job, seen, self._config.look_time):
            raise Refusal(
                f"{self._config.look_time:g} s after the move, the scene does not show the box "
                "gone from where it was and standing on its place: a camera must see both",
                ErrorCode.INFEASIBLE,
            )

    async def _wait(self, job: _Job, met: Callable[[], object], seconds: float = np.inf) -> bool:
        deadline = time.monotonic() + seconds
        await self._calls.until(lambda: job.cancelled or met(), seconds)
        if job.cancelled:
            raise _Cancelled
        return time.monotonic() < deadline

    def _show(self, move: msg.Move) -> None:
        empty, topics = cloud_message(move.header, np.empty((0, 3))), self._topics
        for name, target in (("pick_cloud", move.pick), ("place_cloud", move.place)):
            topics[name].publish(target.mask if target.phrase else empty)
        if move.text:
            topics["place_pose"].publish(PoseStamped(header=move.header, pose=move.place_pose))
        topics["move_markers"].publish(move_markers(move))
        topics["move"].publish(move)


def _barred(move: msg.Move, what: int) -> msg.Move:
    """Without its masks, since the list is sent again and again."""
    pick, place = (msg.Target(phrase=it.phrase, box=it.box) for it in (move.pick, move.place))
    return msg.Move(
        pick=msg.Target() if what == PerformStep.Result.DESTINATION else pick,
        place=msg.Target() if what == PerformStep.Result.TARGET else place,
    )
