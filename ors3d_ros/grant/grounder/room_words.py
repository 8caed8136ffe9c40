"""The words for rooms, and the objects by which each kind of room is known."""

from ors3d_ros.grant.reader.words import bare

# Each sign, with how much it says. A desk stands in many a bedroom.
ROOMS = {
    "bathroom": {"toilet": 1.5, "bathtub": 1.0, "shower": 1.0},
    "kitchen": {"stove": 1.0, "oven": 1.0, "refrigerator": 1.0, "dishwasher": 1.0},
    "bedroom": {"bed": 2.0, "wardrobe": 0.3, "nightstand": 0.5},
    "living room": {"sofa": 0.8, "coffee table": 0.6, "tv": 0.4, "armchair": 0.3},
    "dining room": {"dining table": 0.6},
    "office": {"desk": 0.6, "whiteboard": 0.6, "blackboard": 0.5, "office chair": 0.3},
    "laundry room": {"washing machine": 0.6, "dryer": 0.6},
}
HALL, HOME = "hall", "home"
_KINDS = {
    **{kind: kind for kind in ROOMS},
    **dict.fromkeys(("restroom", "washroom"), "bathroom"),
    **dict.fromkeys(("lounge", "sitting room", "front room", "family room"), "living room"),
    **dict.fromkeys(("hall", "hallway", "corridor"), HALL),
    **dict.fromkeys(("home", "house", "flat", "apartment", "place"), HOME),
    "study": "office",
    "kitchenette": "kitchen",
    "utility room": "laundry room",
}
# Nothing in them tells these, so a person has to.
_UNMARKED = (
    *("den", "garage", "nursery", "attic", "loft", "basement", "cellar", "garden", "yard"),
    *("porch", "balcony", "patio", "playroom", "conservatory", "workshop", "lobby", "landing"),
)
_ANY = ("room", "area", "space")


def names_an_area(phrase: str) -> bool:
    return bare(phrase).rpartition(" ")[2] in (*_KINDS, *_UNMARKED, *_ANY)


def means_here(phrase: str) -> bool:
    """Return whether it is "the room", which is whichever the robot is in."""
    return bare(phrase).removeprefix("whole ").removeprefix("entire ") in _ANY


def kind_of_room(phrase: str) -> str:
    """Return "living room" for "the lounge", or nothing if the phrase ends in no known kind."""
    words = f" {bare(phrase)}".removesuffix(" area")
    return next((kind for name, kind in _KINDS.items() if words.endswith(f" {name}")), "")
