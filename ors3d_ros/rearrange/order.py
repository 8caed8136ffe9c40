"""A goal for boxes, as the rules that were read from its words."""

from dataclasses import dataclass
from enum import IntEnum

MAX_CHARACTERS = 500
COLOURS = ("red", "blue", "yellow", "green", "orange", "purple", "brown", "white", "gray", "black")
USUAL_HEIGHT, MOST_HIGH = 3, 6  # boxes in a stack on a pallet
_KINDS = ("pallet", "shelf")

# What each rule can be, if it is given. The order is that of the trained heads.
VALUES: dict[str, tuple[str | int, ...]] = {
    "height": tuple(range(1, MOST_HIGH + 1)),
    "only": _KINDS,
    "only_colour": COLOURS,
    "first_colour": COLOURS,
    "second_colour": COLOURS,
    "last_colour": COLOURS,
    "first_kind": _KINDS,
    "first_size": ("small", "large"),
    "direction": ("right", "left"),
    "stacking": ("last", "finish"),
    "same_colour": ("stack", "unit"),
    "reachable": COLOURS,
}
_WORDS = {
    "height": "at most {} high",
    "only": "on a {} only",
    "only_colour": "only the {} boxes",
    "first_colour": "{} first",
    "second_colour": "{} second",
    "last_colour": "{} last",
    "first_kind": "a {} first",
    "first_size": "a {} one first",
    "direction": "working to the {}",
    "stacking last": "stacking only when nothing is free",
    "stacking finish": "one stack at a time",
    "same_colour stack": "one colour a stack",
    "same_colour unit": "one colour a pallet or shelf",
    "reachable": "no other colour on {}",
}


class About(IntEnum):
    BOXES = 0
    SOMETHING_ELSE = 1
    UNKNOWN_RULE = 2


@dataclass(frozen=True)
class Order:
    """A unit is a pallet or a shelf."""

    height: int | None = None
    only: str | None = None  # no other kind of unit is used
    only_colour: str | None = None  # the others stay on the floor, unless they are in the way
    first_colour: str | None = None
    second_colour: str | None = None
    last_colour: str | None = None
    first_kind: str | None = None  # of unit
    first_size: str | None = None  # of unit, among those of its kind
    direction: str | None = None  # in which units are filled: right is by rising X
    stacking: str | None = None  # last: when no cell is empty. finish: a begun stack comes first
    same_colour: str | None = None  # what holds only one
    reachable: str | None = None  # no other colour is put on this one

    @property
    def rules(self) -> dict[str, str | int]:
        return {rule: value for rule, value in vars(self).items() if value}

    def __str__(self) -> str:
        said = (
            _WORDS.get(f"{rule} {value}") or _WORDS[rule].format(value)
            for rule, value in self.rules.items()
        )
        return ", ".join(said) or "anywhere"

    def indices(self) -> list[int]:
        """Return each rule's place in VALUES, counting from 1, or 0 if it is not given."""
        return [(None, *values).index(getattr(self, rule)) for rule, values in VALUES.items()]
