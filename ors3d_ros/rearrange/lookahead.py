"""Whether the work can still be finished from a state, by a search over what was perceived."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ors3d_ros.rearrange.rules import Rules, State, after, loose_colours

MOST_STATES = 4000  # for one move, which is about half a second


class Lookahead:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._left = rules, MOST_STATES
        self._dead: set[State] = set()

    def can_finish(self, state: State) -> bool | None:
        """Return whether the work can be finished, or None if the search ran out first."""
        if not any(stack.loose for stack in state):
            return True
        if (key := tuple(sorted(state))) in self._dead or not self.has_room(state):
            return False
        self._left -= 1
        for successor in self._successors(state):
            if self._left <= 0:
                return None
            if (verdict := self.can_finish(successor)) is not False:
                return verdict
        self._dead.add(key)
        return False

    def has_room(self, state: State) -> bool:
        """Return whether the loose boxes would fit, were they free to go in any order."""
        order, wanted = self._rules.order, loose_colours(state)
        room = [stack for stack in state if stack.free > 0]
        if wanted.total() > sum(stack.free for stack in room):
            return False
        if order.same_colour:
            held, bins = self._rules.colours_by_unit(state), Counter[int]()
            for at, stack in enumerate(room):
                if colour := held[stack.unit] or (stack.kept and stack.kept[0]):
                    wanted[colour] -= stack.free
                else:
                    bins[stack.unit if order.same_colour == "unit" else at] += stack.free
            return _packs(tuple(sorted((+wanted).values())), tuple(sorted(bins.values())))
        uncovered = sum(stack.free for stack in room if order.reachable not in stack.kept)
        return wanted.total() - wanted[order.reachable or ""] <= uncovered

    def _successors(self, state: State) -> Iterator[State]:
        """Yield a state for each kind of move, first those that leave the most choice."""
        rules, reachable = self._rules, self._rules.order.reachable
        picks = {state[at]: at for at in rules.picks(state)}
        turns = sorted(picks, key=lambda pile: (pile.loose[-1] == reachable, -len(pile.loose)))
        for stack in turns:
            places = {state[at]: at for at in rules.places(state, stack.loose[-1])}
            for place in sorted(places, key=lambda pile: pile.free):
                yield after(state, picks[stack], places[place])


@lru_cache(maxsize=50_000)
def _packs(counts: tuple[int, ...], bins: tuple[int, ...]) -> bool:
    """Return whether the colours' counts fit in bins of one colour each. Both are sorted."""
    if not counts or sum(counts) > sum(bins):
        return not counts
    for at in reversed(range(len(counts))):
        rest = (*counts[:at], counts[at] - bins[-1], *counts[at + 1 :])
        if _packs(tuple(sorted(count for count in rest if count > 0)), bins[:-1]):
            return True
    return False
