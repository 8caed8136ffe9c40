"""What the robot holds. The journal holds these classes field by field."""

from dataclasses import dataclass

from ors3d_ros.plan import Pose, Target
from ors3d_ros.planning.anchor import Anchor


@dataclass
class Hand:
    thing: Target  # as it stood before it was picked, which is where it can be put back
    job: int  # that it is carried for. 0: that job is over
    anchor: Anchor | None = None
    to_return: bool = False  # it is to be put back even if no other work needs the hand
    failures: int = 0  # to put it back


@dataclass(frozen=True)
class Check:
    """A pick or a place that the skill has reported, and that a look has yet to bear out."""

    job: int
    thing: Target
    spot: Pose | None = None  # where it was put. None: it was picked
