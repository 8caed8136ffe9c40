"""The moves that an order allows, on columns that are reduced to what the rules can tell apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ors3d_ros.rearrange.order import USUAL_HEIGHT, Order
from ors3d_ros.rearrange.survey import Survey

_LEVEL_WITH = 0.15  # metres in X within which neither of two units is left of the other


class Stack(NamedTuple):
    """A column's colours, from the bottom up."""

    unit: int  # -1 on the floor
    kept: tuple[str, ...]  # boxes that are where they may stay
    loose: tuple[str, ...]  # on those: boxes that are still to be moved
    most: int  # that it may hold in the end

    @property
    def free(self) -> int:
        return self.most - len(self.kept)


State = tuple[Stack, ...]  # one for each of the survey's columns


class Rules:
    def __init__(self, survey: Survey, order: Order) -> None:
        self.order, units = order, survey.units
        self._x = [unit.decks[0].x for unit in units]
        self._first = [_comes_first(survey, order, at) for at in range(len(units))]
        self.start: State = tuple(self._stack(survey, at) for at in range(len(survey.columns)))

    def picks(self, state: State) -> list[int]:
        """Return the columns topped by the colour whose turn it is, or else those that bury it."""
        order, left = self.order, [at for at, stack in enumerate(state) if stack.loose]
        ranks = {order.last_colour: 3, order.second_colour: 1, order.first_colour: 0}
        best = {at: [ranks.get(colour, 2) for colour in state[at].loose] for at in left}
        turn = min(map(min, best.values()), default=0)
        on_top = [at for at in left if best[at][-1] == turn]
        return on_top or [at for at in left if turn in best[at]]

    def places(self, state: State, colour: str) -> list[int]:
        order, held = self.order, self.colours_by_unit(state)
        places = [at for at, stack in enumerate(state) if stack.free > 0 and not stack.loose]
        places = [at for at in places if self._takes(state[at].kept, held[state[at].unit], colour)]
        if order.stacking:
            places = _least(places, lambda at: bool(state[at].kept) == (order.stacking == "last"))
        places = _least(places, lambda at: not self._first[state[at].unit])
        if order.direction:
            sign = 1 if order.direction == "right" else -1
            places = _least(places, lambda at: sign * self._x[state[at].unit], _LEVEL_WITH)
        return places

    def colours_by_unit(self, state: State) -> dict[int, str | None]:
        """Return the colour that each unit is bound to, if the order binds any."""
        bound = self.order.same_colour == "unit"
        held: dict[int, str | None] = dict.fromkeys(range(len(self._x)))
        return held | {stack.unit: stack.kept[0] for stack in state if stack.kept and bound}

    def _takes(self, beneath: Sequence[str], units_colour: str | None, colour: str) -> bool:
        order = self.order
        mixes = bool(order.same_colour and beneath) and beneath[-1] != colour
        buries = order.reachable in beneath and colour != order.reachable
        return units_colour in (None, colour) and not (mixes or buries)

    def _stack(self, survey: Survey, at: int) -> Stack:
        """Return a column's state. A box that breaks a rule is loose, with all that lies on it."""
        order, column = self.order, survey.columns[at]
        colours = tuple(box.colour for box in column.boxes)
        if not column.unit:
            wanted = [n for n, own in enumerate(colours) if order.only_colour in (None, own)]
            return Stack(-1, (), colours[wanted[0] :] if wanted else (), 0)
        most = min(len(colours) + column.room, order.height or max(USUAL_HEIGHT, len(colours)))
        if order.only not in (None, column.unit.kind):
            if order.only_colour and order.only_colour not in colours:
                return Stack(-1, (), (), 0)
            most = 0
        siblings = (other for other in survey.columns if other.unit is column.unit)
        feet = [other.boxes[0].colour for other in siblings if other.boxes]
        usual = max(sorted(feet), key=feet.count) if feet and order.same_colour == "unit" else None
        kept = 0
        while kept < min(most, len(colours)) and self._takes(colours[:kept], usual, colours[kept]):
            kept += 1
        return Stack(survey.units.index(column.unit), colours[:kept], colours[kept:], most)


def after(state: State, pick: int, place: int) -> State:
    stacks, (*rest, colour) = list(state), state[pick].loose
    stacks[pick] = state[pick]._replace(loose=tuple(rest))
    stacks[place] = state[place]._replace(kept=(*state[place].kept, colour))
    return tuple(stacks)


def loose_colours(state: State) -> Counter[str]:
    return Counter(colour for stack in state for colour in stack.loose)


def _least(places: list[int], cost: Callable[[int], float], slack: float = 0) -> list[int]:
    best = min(map(cost, places), default=0)
    return [at for at in places if cost(at) <= best + slack]


def _comes_first(survey: Survey, order: Order, at: int) -> bool:
    own = survey.units[at]
    if order.first_kind not in (None, own.kind):
        return False
    areas = [unit.decks[0].size.prod() for unit in survey.units if unit.kind == own.kind]
    area = own.decks[0].size.prod()
    if order.first_size == "small":
        return area < 1.2 * min(areas)
    return order.first_size is None or area > max(areas) / 1.2
