"""What the solver answers. Times are seconds on the clock of `Progress.now`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any


class StepKind(str, Enum):
    """A hands-on subtask is done; a parallel one is started and later rechecked."""

    DO = "do"
    START = "start"
    RECHECK = "recheck"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Step:
    """One stay of the robot at a subtask's place."""

    kind: StepKind
    subtask: int
    begin: float
    end: float
    text: str = ""  # a sentence for people, which the solver leaves empty and a plan fills in

    def to_json(self) -> dict[str, Any]:
        said = {"text": self.text} if self.text else {}
        times = {"begin": self.begin, "end": self.end}
        return {"kind": self.kind.value, "subtask": self.subtask, **times, **said}


@dataclass(frozen=True)
class Timeline:
    """Steps in the order they are done, each as early as that order allows."""

    steps: tuple[Step, ...]
    total: float  # when the last subtask is finished
    optimal: bool  # proven: no plan is less late, and none that is equally late ends sooner
    lower_bound: float  # no plan of the least lateness ends sooner; equals `total` when optimal
    missed: Mapping[int, float] = field(default_factory=dict)  # seconds that a recheck is late
    overdue: Mapping[int, float] = field(default_factory=dict)  # seconds past a soft deadline
