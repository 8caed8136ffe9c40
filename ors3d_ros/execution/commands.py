"""What the state machine asks of the robot, and what it hears back."""

from dataclasses import dataclass
from typing import Protocol

from ors3d_ros.plan import Step, Subtask
from ors3d_ros.planning.surroundings import Approach, Surroundings


@dataclass(frozen=True)
class Drive:
    errand: str
    to: Approach


@dataclass(frozen=True)
class Perform:
    errand: str
    step: Step
    subtask: Subtask
    approach: Approach | None
    resumed: bool


@dataclass(frozen=True)
class Look:
    """Ground the subtask again."""

    errand: str
    subtask: Subtask


@dataclass(frozen=True)
class Cancel:
    """The errand may be one that an earlier process sent, or never got to send."""

    errand: str
    drive: bool


@dataclass(frozen=True)
class Announce:
    text: str
    urgent: bool = False


Command = Drive | Perform | Look | Cancel | Announce


@dataclass(frozen=True)
class Ending:
    """Of a drive or a skill."""

    succeeded: bool
    message: str = ""
    let_go: bool = True
    rejected: bool = False
    out_of_reach: int = 0  # as in PerformStep


class Site(Protocol):
    """What the machine may ask about the room. It asks between steps, and not on every tick."""

    def surroundings(self) -> Surroundings | None: ...

    def has_changed(self, subtask: Subtask) -> bool:
        """Whether one of its objects is no longer where it was found."""
