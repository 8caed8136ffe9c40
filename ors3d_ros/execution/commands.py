"""What the mission asks of the robot and of the other nodes, and what it hears back."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from ors3d_ros.execution.goal import Stage
from ors3d_ros.plan import Candidate, Move, Plan, Reference, Request, Step, Subtask, Target
from ors3d_ros.planning.surroundings import Approach
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.scheduling import StepKind

Answer = TypeVar("Answer")
Point = tuple[float, ...]  # x, y and z, in the scene's frame

NAV2, SKILLS = "navigate_to_pose", "perform_step"  # the robot's action servers


@dataclass(frozen=True)
class Drive:
    """An errand, which is a goal for one of the robot's action servers. So is `Perform`."""

    errand: str
    to: Approach
    for_recheck: bool
    server = NAV2


@dataclass(frozen=True)
class Perform:
    errand: str
    step: Step
    subtask: Subtask
    approach: Approach | None = None
    resumed: bool = False
    place_pose: tuple[float, ...] | None = None  # as Move.pose
    stage: Stage = Stage.DO
    held: Target | None = None
    server = SKILLS

    @property
    def for_recheck(self) -> bool:
        return self.step.kind is StepKind.RECHECK


@dataclass(frozen=True)
class Cancel:
    """The errand may be one that an earlier process sent, or never got to send."""

    errand: str
    server: str


@dataclass(frozen=True)
class Ending:
    """How an errand ended."""

    succeeded: bool
    message: str = ""
    let_go: bool = True
    not_ready: bool = False  # the server could not take it on, so it says nothing of the goal
    error_code: int = 0  # Nav2's
    out_of_reach: int = 0  # as in PerformStep


@dataclass(frozen=True)
class Announce:
    text: str
    urgent: bool = False


class Query(Generic[Answer]):
    """A command that a procedure awaits. Its answer, or a `Refusal`, goes to `Mission.answer`."""

    def __await__(self) -> Generator[Any, Answer, Answer]:
        return (yield self)


@dataclass(eq=False)
class Read(Query[Request]):
    """Read a task, or take ready subtasks, and find the targets."""

    task: str
    subtasks: Sequence[Subtask]
    now: datetime


@dataclass(eq=False)
class Ask(Query[str]):
    """Answer a question about the room, in a sentence."""

    question: str


@dataclass(eq=False)
class FindAt(Query[Target | None]):
    point: Point
    phrase: str


@dataclass(eq=False)
class Remember(Query[None]):
    name: Name


@dataclass(eq=False)
class Forget(Query[None]):
    name: str


@dataclass(eq=False)
class Look(Query[Keyframe]):
    """Aim the head at a point, if the robot has one, and return a view from after that."""

    point: Point


@dataclass(eq=False)
class Seek(Query[list[Candidate]]):
    """Each kind is a method of the agent's Finder."""

    reference: Reference


class Offer(Seek):
    """The scene's objects that the words may mean."""


class Places(Seek):
    """The places that are worth a look."""


@dataclass(eq=False)
class Examine(Seek):
    """The objects in a view that the words may mean. One without words is hidden in it."""

    view: Keyframe
    expected: Target | None


class MoveChoice(NamedTuple):
    move: Move | None  # None when the goal is met
    remaining: int
    summary: str


@dataclass(eq=False)
class ChooseMove(Query[MoveChoice]):
    goal: str
    out_of_reach: Sequence[tuple[Target | None, Target | None]]


@dataclass(eq=False)
class Solve(Query[Plan]):
    """Call `solve`, which is slow and shares nothing with the mission, in another thread."""

    solve: Callable[[], Plan]


Command = Drive | Perform | Cancel | Announce | Query
