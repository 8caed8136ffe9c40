"""The step in hand, and how far it has come. The journal holds these classes field by field."""

import math
from dataclasses import dataclass, field
from enum import Enum

from ors3d_ros.plan import Pose, Step, Target
from ors3d_ros.planning.surroundings import Approach


class Phase(str, Enum):
    READY = "ready"  # to set out
    LOOKING = "looking"  # for a target that has moved
    DRIVING = "driving"
    WAITING = "waiting"  # in place, and early
    INSPECTING = "inspecting"  # in place, and taking a close look
    WORKING = "working"  # the step has been handed to whoever does it


class Stage(str, Enum):
    """As in Goal.msg."""

    DO = "do"
    START = "start"
    RECHECK = "recheck"
    PICK = "pick"
    PLACE = "place"
    HAND_OVER = "hand_over"
    MOVE = "move"
    LOOK = "look"


HAND_STAGES = Stage.PICK, Stage.PLACE, Stage.HAND_OVER
PUTTING_BACK = 30.0  # seconds that it takes to free the hand


class Stop(str, Enum):
    """Why a goal is being broken off."""

    PAUSE = "pause"
    RECHECK = "recheck"
    WITHDRAWN = "withdrawn"
    TIMEOUT = "timeout"


@dataclass
class Goal:
    id: str
    step: Step
    length: float
    phase: Phase = Phase.READY
    begin: float = 0.0  # when the work itself began, or is expected to
    not_before: float = 0.0
    leave_by: float = math.inf  # to be on time for every recheck
    approach: Approach | None = None
    tried: list[Approach] = field(default_factory=list)
    trouble: str = ""  # why the last drive failed
    errand: str = ""  # the id of the drive or skill that is out
    timeout: float = math.inf  # of the errand, or of the request to stop
    stop: Stop | None = None
    stopped_at: float = 0.0
    unheeded: bool = False  # the alarm has been raised because it does not stop
    obsolete: bool = False  # its target has been corrected
    settled: bool = False  # its job has been dealt with, and only the errand has yet to end
    recovered: bool = False  # it is from before a restart
    stalled: bool = False  # Nav2 is not ready for its drive
    stage: Stage = Stage.DO
    role: str = "target"  # which of the job's objects it is for
    spot: Target | None = None  # where it goes if it is no step of the plan: a look or a put-back
    rest: float = 0.0  # seconds of its step that later stages take
    looked: bool = False
    place_pose: Pose | None = None

    @property
    def at_the_skill(self) -> bool:
        return self.phase is Phase.WORKING and bool(self.errand)

    @property
    def puts_back(self) -> bool:
        return self.stage is Stage.PLACE and self.spot is not None

    @property
    def end(self) -> float:
        return self.begin + self.length
