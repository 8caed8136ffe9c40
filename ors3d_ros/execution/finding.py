"""How far the finding of an object has come. The journal holds these classes field by field."""

from dataclasses import dataclass, field

from ors3d_ros.plan import Candidate, Target
from ors3d_ros.scene.boxes import box_gap

_SAME = 0.02  # metres between the boxes of two sights of one thing


@dataclass(eq=False)
class Finding:
    """For a job's target or its destination. Exploring has one too."""

    weighed: bool = False  # the scene's candidates have had their second opinion
    doubts: list[Candidate] = field(default_factory=list)  # that a person could settle
    asking: bool = False  # about those, or it is about to
    ruled_out: list[tuple[float, ...]] = field(default_factory=list)  # boxes
    last_seen: Target | None = None  # which has not been looked at since
    looked: list[Target] = field(default_factory=list)  # places, each with its words as its phrase
    unreached: list[Target] = field(default_factory=list)
    spent: float = 0.0  # seconds of searching
    regrounded: int = 0  # how many places had been looked at when the scene was last asked
    exhausted: float | None = None  # since when it waits for a person, with nowhere to look

    def is_new(self, target: Target) -> bool:
        return all(box_gap(target.box, box) > _SAME for box in self.ruled_out)

    def doubt(self, seen: list[Candidate]) -> None:
        """Keep the best sight of each thing that may be the one."""
        kept: list[Candidate] = []
        for one in sorted([*self.doubts, *seen], key=lambda one: -one.target.score):
            again = any(box_gap(one.target.box, other.target.box) <= _SAME for other in kept)
            if self.is_new(one.target) and not again:
                kept.append(one)
        self.doubts = kept

    def rule_out_doubts(self) -> None:
        self.ruled_out += [candidate.target.box for candidate in self.doubts]
        self.doubts, self.asking = [], False


@dataclass(frozen=True)
class Question:
    """As Question.msg."""

    subtask: int
    role: str
    phrase: str
    choices: tuple[Candidate, ...]
    asked_at: float

    @property
    def text(self) -> str:
        if not self.choices[1:]:
            return f'Is {self.choices[0].words} what you mean by "{self.phrase}"?'
        listed = "; ".join(f"{n}, {choice.words}" for n, choice in enumerate(self.choices, 1))
        return f'Which one do you mean by "{self.phrase}"? {listed}.'
