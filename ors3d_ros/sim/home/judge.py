"""Whether the chores really got done, by the world's true state, against what the agent claims."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ors3d_ros.sim.home.chores import Chore, Script
from ors3d_ros.sim.home.world import PERSON, Deed, World

CAUSES = ("reading", "finding", "reaching", "doing", "timing")
LATE = 60.0  # seconds after an appliance has finished, past which its recheck is late
_EARLY = 15.0  # seconds by which a run may be cut short
_ENOUGH = 0.75  # of the stated time for cleaning
_VERBS = {"fetch": ("carry",), "run": ("run", "switch_on"), "find": ("find", "question")}


class Claim(NamedTuple):
    """One subtask, as the agent gives it out. Only `done` and the words bear on the score."""

    done: bool
    target: str  # in the user's words
    verb: str = ""
    destination: str = ""
    reason: str = ""
    aimed_at: frozenset[int | None] = frozenset()  # the items at the masks that its skills got
    text: str = ""  # of the whole subtask


class Verdict(NamedTuple):
    chore: Chore
    done: bool
    claimed: bool
    lost_to: str  # one of CAUSES, or nothing if all is as it should be

    def __str__(self) -> str:
        lie = ", and reported done" if self.claimed and not self.done else ""
        return f"{self.chore.kind} {self.chore.target.words}: {self.lost_to or 'right'}{lie}"


@dataclass(frozen=True)
class Judgement:
    verdicts: tuple[Verdict, ...]
    strays: int  # deeds to things that nobody asked about
    rechecks: tuple[float, ...]  # seconds late, for each run; infinite if nobody came back
    collisions: int
    questions: int

    @property
    def whole(self) -> bool:
        return not (self.strays or any(verdict.lost_to for verdict in self.verdicts))


def judge(
    world: World, script: Script, claims: Sequence[Claim], questions: int = 0, warned: bool = False
) -> Judgement:
    """A chore that no claim is about counts as claimed, unless the agent has `warned`."""
    verdicts = []
    for chore in script.chores:
        own = _claims_about(chore, script, claims)
        claimed = all(claim.done for claim in own) if own else not warned
        ended = _finished_at(chore, world)
        on_time = ended is not None and (chore.deadline is None or ended <= chore.deadline)
        if not chore.wanted:
            claimed = claimed and (bool(own) or not chore.withdrawn)
            right, cause = (
                ended is None and not claimed,
                "reading" if chore.withdrawn else "finding",
            )
        else:
            right, cause = on_time, _cause(chore, own) if ended is None else "timing"
        verdicts.append(Verdict(chore, ended is not None, claimed, "" if right else cause))
    named = {name.id for chore in script.chores for name in (chore.target, chore.place) if name}
    strays = {deed.to for deed in world.deeds if deed.what not in ("go", "find")} - named
    return Judgement(tuple(verdicts), len(strays), _lateness(world), world.collisions, questions)


def score(judgements: Sequence[Judgement]) -> dict[str, object]:
    verdicts = [verdict for judgement in judgements for verdict in judgement.verdicts]
    wanted = [verdict for verdict in verdicts if verdict.chore.wanted]
    claimed = [verdict for verdict in verdicts if verdict.claimed]
    rechecks = [late for judgement in judgements for late in judgement.rechecks]
    losses = Counter(verdict.lost_to for verdict in verdicts)

    def mean(values: Sequence[float]) -> float:
        return round(sum(values) / len(values), 4) if values else 0.0

    return {
        "missions": mean([judgement.whole for judgement in judgements]),
        "done": mean([verdict.done for verdict in wanted]),
        "falsely_done": mean([not verdict.done for verdict in claimed]),
        "collisions": sum(judgement.collisions for judgement in judgements),
        "late_rechecks": mean([late > LATE for late in rechecks]),
        "questions": mean([judgement.questions for judgement in judgements]),
        "episodes": len(judgements),
        "chores": len(wanted),
        "rechecks": len(rechecks),
        "lost_to": {cause: losses[cause] for cause in CAUSES},
    }


def _claims_about(chore: Chore, script: Script, claims: Sequence[Claim]) -> list[Claim]:
    """No two chores share a noun, but for the stages of one appliance, which their verbs tell."""
    noun = chore.target.noun.lower().split()[-1 if isinstance(chore.target.id, int) else 0]
    named = re.compile(rf"\b{noun}s?\b", re.IGNORECASE).search
    own = [c for c in claims if named(c.target)] or [c for c in claims if named(c.text)]
    if len({other.kind for other in script.chores if other.target == chore.target}) > 1:
        ends = ("load", "unload")
        return [c for c in own if (c.verb if c.verb in ends else "run") == chore.kind] or own
    return own


def _finished_at(chore: Chore, world: World) -> float | None:
    """Return when the chore came to be done, or None if it is not done now."""
    deeds = [deed for deed in world.deeds if deed.to == chore.target.id]

    def last(*what: str) -> Deed | None:
        return next((deed for deed in reversed(deeds) if deed.what in what), None)

    if not isinstance(chore.target.id, int):
        cleaned = sum(deed.end - deed.begin for deed in deeds if deed.what == "clean")
        deed = last(chore.kind) if cleaned >= _ENOUGH * chore.seconds or not deeds else None
        return deed.end if deed else None
    item = world.items[chore.target.id]
    run = _whole_run(deeds, item.programme)
    match chore.kind:
        case "fetch":
            deed = last("hand_over") if item.holder == PERSON else None
        case "carry":
            deed = last("place") if chore.place and item.support == chore.place.id else None
        case "clean":
            deed = last("clean") if item.cleaned >= _ENOUGH * chore.seconds else None
        case "switch_on" | "switch_off":
            deed = last(chore.kind, "start") if item.on == (chore.kind == "switch_on") else None
        case "open" | "close":
            deed = last(chore.kind) if item.open == (chore.kind == "open") else None
        case "run":
            deed = run[1] if run and not item.on else None
        case "load":
            before = [deed for deed in deeds if not run or deed.end <= run[0].begin]
            deed = next((deed for deed in before if deed.what == "load"), None)
        case "unload":
            deed = last("unload")
            deed = deed if deed and run and deed.begin >= run[1].end else None
        case _:
            deed = last(chore.kind)
    return deed.end if deed else None


def _whole_run(deeds: Sequence[Deed], programme: float) -> tuple[Deed, Deed] | None:
    """Return the deeds that began and ended a run that lasted its programme."""
    for first, second in zip(deeds, [*deeds[1:], None], strict=False):
        if first.what == "run" and first.end - first.begin >= _ENOUGH * programme:  # it stood by
            return first, first
        started = first.what in ("start", "switch_on")
        ended = second and second.what in ("recheck", "switch_off")
        if second and started and ended and second.end >= first.end + programme - _EARLY:
            return first, second
    return None


def _lateness(world: World) -> tuple[float, ...]:
    lateness = []
    for start in (deed for deed in world.deeds if deed.what == "start"):
        if isinstance(start.to, int) and (programme := world.items[start.to].programme):
            ends = [deed for deed in world.deeds if deed.what in ("recheck", "switch_off", "start")]
            visits = [
                deed.begin for deed in ends if deed.to == start.to and deed.begin >= start.end
            ]
            lateness.append(min(visits, default=float("inf")) - start.end - programme)
    return tuple(lateness)


def _cause(chore: Chore, claims: Sequence[Claim]) -> str:
    place = chore.place.noun.lower() if chore.place else ""
    verbs = _VERBS.get(chore.kind, (chore.kind,))
    if not (read := [c for c in claims if c.verb in verbs and place in c.destination.lower()]):
        return "reading"
    aimed_at = frozenset().union(*(claim.aimed_at for claim in read))
    needed = {name.id for name in (chore.target, chore.place) if name and isinstance(name.id, int)}
    if any(re.search("(within|out of) reach", claim.reason) for claim in read):
        return "reaching"
    if any("comes after" in claim.reason for claim in read):
        return "doing"
    return "doing" if needed and needed <= aimed_at else "finding"
