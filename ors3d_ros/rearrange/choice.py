"""The move to give out: the network's best of those that are allowed, safe and no dead end."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.rearrange.lookahead import Lookahead
from ors3d_ros.rearrange.order import Order
from ors3d_ros.rearrange.rules import Rules, State, after, loose_colours
from ors3d_ros.rearrange.survey import Column, Survey

Pair = tuple[int, int]  # of columns: from and to
Barred = Collection[tuple[int | None, int | None]]  # None stands for any column

_OVERHANG = 1.25  # the most that a box's side may be, over that of its place


def choose(
    survey: Survey, order: Order, ranked: Sequence[Pair], barred: Barred = ()
) -> tuple[Pair | None, int]:
    """Return the move, or None when all is done, and how many boxes are still to be moved."""
    columns = [
        replace(column, room=0) if (None, at) in barred else column
        for at, column in enumerate(survey.columns)
    ]
    rules = Rules(replace(survey, columns=columns), order)
    if not (remaining := loose_colours(rules.start).total()):
        return None, 0
    # The rest is done around a box that cannot be picked.
    stuck = [at for at, column in enumerate(columns) if column.covered or (at, None) in barred]
    stuck = [at for at in stuck if rules.start[at].loose]
    state = tuple(
        stack._replace(loose=(), most=0) if at in stuck else stack
        for at, stack in enumerate(rules.start)
    )
    if not loose_colours(state):
        why = "covered by something" if all(columns[at].covered for at in stuck) else "out of reach"
        raise _infeasible(f"all that is left is {why}: {_boxes(remaining)}")

    lookahead, picks = Lookahead(rules), rules.picks(state)
    if not lookahead.has_room(state):
        raise _infeasible(_too_many(state, order, reach=any(pick is None for pick, _ in barred)))
    places = {colour: rules.places(state, colour) for colour in loose_colours(state)}
    allowed = [(a, b) for a, b in ranked if a in picks and b in places[state[a].loose[-1]]]
    fitting = [(a, b) for a, b in allowed if _fits(columns[a], columns[b])]
    if allowed and not fitting:
        raise _infeasible("the next box is too large for any place that it may go to")
    reachable = [move for move in fitting if move not in barred]
    for move in reachable:
        if lookahead.can_finish(after(state, *move)) is not False:
            return move, remaining
    if len(reachable) < len(fitting):
        raise _infeasible("every move that would serve it is out of reach")
    raise _infeasible(f"every order of moves ({order}) leaves a box with nowhere to go")


def _fits(pick: Column, place: Column) -> bool:
    return bool((np.sort(pick.surface.size) < _OVERHANG * np.sort(place.surface.size)).all())


def _too_many(state: State, order: Order, *, reach: bool) -> str:
    count, free = loose_colours(state).total(), sum(stack.free for stack in state)
    if count <= free:
        return f"the room that is left cannot be shared out among the colours ({order})"
    limits = Order(height=order.height, only=order.only)
    room = f"room for {free} within reach" if reach else f"room for {free}"
    if limits.rules:
        room += f" ({limits})"
    return f"{_boxes(count)} must be moved, and I see {room}"


def _boxes(count: int) -> str:
    return "1 box" if count == 1 else f"{count} boxes"


def _infeasible(why: str) -> Refusal:
    return Refusal(f"the goal cannot be met: {why}", ErrorCode.INFEASIBLE)
