"""Seeded requests, in wordings that no model of ours was trained on."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import timedelta
from functools import partial

import numpy as np

from ors3d_ros.sim.home.chores import BEGINNING, Chore, Mishap, Named, Script
from ors3d_ros.sim.home.generator import HALL
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.world import CONTAINERS, Item, World
from ors3d_ros.sim.tables import choose, table

PORTABLE = (
    *("cup", "bottle", "bowl", "plate", "teapot", "kettle", "vase", "book", "toy", "laptop"),
    *("remote control", "stuffed animal", "tissue box", "spray bottle", "fruit bowl", "shampoo"),
)
SURFACES = (
    *("dining table", "coffee table", "side table", "table", "desk", "counter"),
    *("kitchen island", "nightstand", "dresser"),
)
_CLEANED = (*SURFACES, "sink", "stove", "toilet", "bathtub", "refrigerator", "tv", "sofa")
_LOADED = ("dishwasher", "washing machine", "dryer")
_SWITCHED = ("lamp", "floor lamp", "desk lamp", "tv", "fan")
_OPENED = ("refrigerator", "wardrobe", "microwave", "dishwasher")
NAMEABLE = {*PORTABLE, *_CLEANED, *CONTAINERS, *_LOADED, *_SWITCHED, *_OPENED}
# Shares: of names that may fit several things, and of requests with each kind of trouble.
_VAGUE, _ABSENT, _MOVED, _BLOCKED, _DEADLINE, _WITHDRAWN = 0.1, 0.2, 0.3, 0.25, 0.25, 0.3
_OPEN_FLOOR = 200  # cells that the robot can get to, in a room that it may be sent into

Clause = tuple[str, list[Chore]]


class _Unfit(Exception):
    """The home has nothing for this kind of chore."""


def wording(rng: np.random.Generator, kind: str, **slots: object) -> str:
    """Return one way of saying it, which states the minutes if they are given."""
    options = table("home/wordings")[kind]
    fitting = [text for text in options if ("{minutes}" in text) == ("minutes" in slots)]
    return choose(rng, fitting).format(**slots)


def write_script(world: World, rng: np.random.Generator) -> Script:
    """Return a request of two to four parts, and set the world's state to suit it."""
    return _Writer(world, rng).script()


class _Writer:
    def __init__(self, world: World, rng: np.random.Generator) -> None:
        self._world, self._rng, self._naming = world, rng, Naming(world, rng)
        self._used: set[str] = set()  # last words of names, so that no two chores share an object

    def script(self) -> Script:
        rng, clauses = self._rng, list[Clause]()
        kinds: dict[Callable[[], Clause], float] = {
            self._fetch: 3,
            self._carry: 4,
            self._tidy: 1,
            self._clean: 3,
            self._run: 3,
            self._stages: 1.5,
            self._find: 0.7,
            self._switch: 1.5,
            partial(self._in_a_room, "go"): 0.4,
            partial(self._in_a_room, "clean"): 1,
        }
        weights = np.array([*kinds.values()])
        order = rng.choice(len(kinds), len(kinds), replace=False, p=weights / weights.sum())
        wanted = rng.integers(2, 5)
        for write in [self._absent] * (rng.random() < _ABSENT) + [[*kinds][i] for i in order]:
            used = set(self._used)
            try:
                clauses += [write()] if len(clauses) < wanted else []
            except _Unfit:
                self._used = used
        clauses = [clauses[index] for index in rng.permutation(len(clauses))]
        mishaps = [*self._withdrawal(clauses), *self._move(clauses), *self._block()]
        self._add_deadline(clauses)
        text = clauses[0][0]
        for words, _ in clauses[1:]:
            join = wording(rng, "join")
            text += join + (_capitalised(words) if join.endswith(". ") else words)
        chores = tuple(chore for _, own in clauses for chore in own)
        return Script(f"{_capitalised(text)}.", chores, tuple(mishaps))

    def _pick(self, labels: Collection[str], fits: Callable[[Item], object] = bool) -> Named:
        vague = self._rng.random() < _VAGUE
        items = self._naming.in_reach(labels)
        for item in (items[index] for index in self._rng.permutation(len(items))):
            named, alone = self._naming.name(item)
            words = set(named.words.split()) - {"the", "on", "in"}
            if (alone or vague) and not words & self._used and fits(item):
                self._used |= words
                return named
        raise _Unfit

    def _thing(self) -> tuple[Named, Item]:
        thing = self._pick(PORTABLE, lambda item: item.portable)
        return thing, self._item(thing)

    def _surface(self, things: list[Item]) -> Named:
        def has_room(surface: Item) -> bool:
            elsewhere = all(thing.support != surface.id for thing in things)
            return elsewhere and self._naming.free_spot(surface, things[0]) is not None

        return self._pick(SURFACES, has_room)

    def _item(self, named: Named) -> Item:
        assert isinstance(named.id, int)
        return self._world.items[named.id]

    def _fetch(self) -> Clause:
        thing, _ = self._thing()
        return wording(self._rng, "fetch", thing=thing.words), [Chore("fetch", thing)]

    def _find(self) -> Clause:
        thing, _ = self._thing()
        return wording(self._rng, "find", thing=thing.words), [Chore("find", thing)]

    def _carry(self) -> Clause:
        (thing, item), luck = self._thing(), self._rng.random()
        place = self._pick(CONTAINERS) if luck < 0.3 else self._surface([item])
        kind, slots = "carry_in" if luck < 0.3 else "carry_on", {}
        if luck > 0.8:
            kind, slots = "correction", {"wrong": self._pick(SURFACES).words}
        words = wording(self._rng, kind, thing=thing.words, place=place.words, **slots)
        return words, [Chore("carry", thing, place)]

    def _tidy(self) -> Clause:
        for label in self._rng.permutation(("cup", "bottle", "book", "plate", "vase")).tolist():
            items = self._naming.kin(label)
            at_hand = [item for item in self._naming.in_reach([label]) if item.portable]
            if label not in self._used and 2 <= len(items) == len(at_hand) <= 4:
                self._used.add(label)
                place = self._surface(items)
                words = wording(self._rng, "tidy", things=f"{label}s", place=place.words)
                things = [Named(f"all the {label}s", label, item.id) for item in items]
                return words, [Chore("carry", thing, place) for thing in things]
        raise _Unfit

    def _absent(self) -> Clause:
        if not (labels := [label for label in PORTABLE if not self._naming.kin(label)]):
            raise _Unfit
        label = choose(self._rng, labels)
        self._used |= set(label.split())
        thing = Named(f"the {label}", label, None)
        return wording(self._rng, "fetch", thing=thing.words), [Chore("fetch", thing)]

    def _clean(self) -> Clause:
        thing, time = self._pick(_CLEANED), self._perhaps_minutes()
        words = wording(self._rng, "clean", thing=thing.words, **time)
        return words, [Chore("clean", thing, seconds=60 * time.get("minutes", 0))]

    def _in_a_room(self, verb: str) -> Clause:
        places = self._world.terrain.places
        kinds = [
            own.kind for own in self._world.rooms[:-1] if own.holds(places).sum() > _OPEN_FLOOR
        ]
        kinds = kinds or [HALL]
        if set((kind := choose(self._rng, kinds)).split()) & self._used:
            raise _Unfit
        self._used |= set(kind.split())
        room, time = Named(f"the {kind}", kind, kind), self._perhaps_minutes()
        if verb == "go":
            return wording(self._rng, "go", room=room.words), [Chore("go", room)]
        words = wording(self._rng, "clean_room", room=room.words, **time)
        return words, [Chore("clean", room, seconds=60 * time.get("minutes", 0))]

    def _switch(self) -> Clause:
        verb = choose(self._rng, ("switch_on", "switch_off", "open", "close"))
        item = self._item(thing := self._pick(_SWITCHED if "switch" in verb else _OPENED))
        item.on, item.open = verb == "switch_off", verb == "close"
        return wording(self._rng, verb, thing=thing.words), [Chore(verb, thing)]

    def _run(self) -> Clause:
        run, minutes = self._programme((*_LOADED, "microwave"))
        return wording(self._rng, "run", thing=run.target.words, minutes=minutes), [run]

    def _stages(self) -> Clause:
        run, minutes = self._programme(_LOADED)
        words = wording(self._rng, "stages", thing=run.target.words, minutes=minutes)
        return words, [Chore("load", run.target), run, Chore("unload", run.target)]

    def _programme(self, labels: Collection[str]) -> tuple[Chore, int]:
        item = self._item(thing := self._pick(labels))
        minutes = int(self._rng.integers(*(3, 10) if item.label == "microwave" else (12, 46)))
        item.programme = 60.0 * minutes
        return Chore("run", thing, seconds=item.programme), minutes

    def _perhaps_minutes(self) -> dict[str, int]:
        return {"minutes": int(self._rng.integers(3, 13))} if self._rng.random() < 0.5 else {}

    def _add_deadline(self, clauses: list[Clause]) -> None:
        brief = [i for i, (_, own) in enumerate(clauses) if own[0].kind in ("fetch", "carry")]
        if not brief or self._rng.random() >= _DEADLINE:
            return
        words, chores = clauses[index := choose(self._rng, brief)]
        minutes = int(self._rng.integers(10, 16)) + 4 * (len(chores) - 1)
        clock = f"{BEGINNING + timedelta(minutes=minutes):%H:%M}"
        limit: dict[str, object] = (
            {"minutes": minutes} if self._rng.random() < 0.5 else {"clock": clock}
        )
        timed = [replace(chore, deadline=60.0 * minutes) for chore in chores]
        clauses[index] = wording(self._rng, "deadline", chore=words, **limit), timed

    def _withdrawal(self, clauses: list[Clause]) -> list[Mishap]:
        for index, (words, [chore, *_]) in enumerate(clauses):
            wiped = chore.kind == "clean" and isinstance(chore.target.id, int)
            if wiped and self._rng.random() < _WITHDRAWN:
                clauses[index] = words, [replace(chore, withdrawn=True)]
                says = wording(self._rng, "withdraw", thing=chore.target.words)
                return [Mishap(self._rng.uniform(10, 30), says)]
        return []

    def _move(self, clauses: list[Clause]) -> list[Mishap]:
        """Only a thing that goes by its bare name is moved, so that the words still fit it."""
        rng, naming = self._rng, self._naming
        for chore in (own[0] for _, own in clauses if own[0].kind in ("fetch", "carry", "find")):
            if chore.wanted and len(naming.kin((item := self._item(chore.target)).label)) == 1:
                taken = item.support, chore.place and chore.place.id
                surfaces = [other for other in naming.in_reach(SURFACES) if other.id not in taken]
                if surfaces and rng.random() < _MOVED:
                    foot = naming.free_spot(choose(rng, surfaces), item)
                    return [] if foot is None else [Mishap(rng.uniform(0, 10), "", (item.id, foot))]
        return []

    def _block(self) -> list[Mishap]:
        rng, doorway = self._rng, choose(self._rng, self._world.rooms[:-1]).doorway
        blocking = Mishap(rng.uniform(0, 200), blocks=(doorway, rng.uniform(40, 120)))
        return [blocking] if rng.random() < _BLOCKED else []


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
