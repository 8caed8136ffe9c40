"""Lower bounds on the time that an agenda takes."""

import math
from collections import defaultdict

from ors3d_ros.scheduling.agenda import Agenda


def tails(agenda: Agenda) -> list[int]:
    """Return, for each visit, the longest chain of work and waiting from its begin to the end."""
    behind = [0] * len(agenda.visits)
    for index, visit in reversed(list(enumerate(agenda.visits))):
        behind[index] += visit.length + visit.wait
        for before in visit.after:
            behind[before] = max(behind[before], behind[index])
    return behind


def latest_begins(agenda: Agenda) -> list[float]:
    """Return each visit's latest begin for its own deadline, and for those that come after it."""
    latest = [math.inf if visit.deadline is None else visit.deadline for visit in agenda.visits]
    for index, visit in reversed(list(enumerate(agenda.visits))):
        latest[index] -= visit.length + visit.wait
        for before in visit.after:
            latest[before] = min(latest[before], latest[index])
    return latest


def least_total(agenda: Agenda) -> int:
    """Return the longest time that the robot, a chain of subtasks or a resource needs alone."""
    visits = agenda.visits
    if not visits:
        return agenda.floor
    places = {visit.place for visit in visits}
    origins = places | {agenda.here}
    arrivals = [
        min(agenda.travel[origin][place] for origin in origins - {place})
        for place in places - {agenda.here}
    ]
    robot = sum(visit.length for visit in visits) + max(sum(arrivals), _tree(agenda, places))

    reach = _shortest_trips(agenda, places)
    heads = [max(visit.release, reach[visit.place]) for visit in visits]
    chains = [head + tail for head, tail in zip(heads, tails(agenda), strict=True)]

    takers: defaultdict[str, list[int]] = defaultdict(list)
    for index, visit in enumerate(visits):
        if visit.resource is not None:
            takers[visit.resource].append(index)
    resources = [
        min(heads[i] for i in firsts)
        + sum(v.length + v.wait for i in firsts for v in visits[i : visits[i].last + 1])
        for firsts in takers.values()
    ]
    held_back = [
        opens + sum(visit.length for visit in visits if visit.opens >= opens)
        for opens in {visit.opens for visit in visits}
    ]
    return max(agenda.floor, robot, *chains, *resources, *held_back)


def _tree(agenda: Agenda, places: set[int]) -> int:
    """Return the length of a minimum spanning tree, by Prim. No route through them is shorter."""
    travel, last, length = agenda.travel, agenda.here, 0
    apart = {place: travel[last][place] for place in places - {last}}
    while apart:
        apart = {at: min(trip, travel[last][at], travel[at][last]) for at, trip in apart.items()}
        length += apart.pop(last := min(apart, key=apart.__getitem__))
    return length


def _shortest_trips(agenda: Agenda, places: set[int]) -> dict[int, int]:
    """Return the quickest way to each place, by Dijkstra: a detour may beat a direct trip."""
    unsettled = {place: agenda.travel[agenda.here][place] for place in places}
    settled = {}
    while unsettled:
        nearest = min(unsettled, key=unsettled.__getitem__)
        settled[nearest] = so_far = unsettled.pop(nearest)
        onward = agenda.travel[nearest]
        unsettled = {place: min(t, so_far + onward[place]) for place, t in unsettled.items()}
    return settled
