"""Times that no order can beat."""

from collections import defaultdict

from ors3d_ros.scheduling.agenda import Agenda


def tails(agenda: Agenda) -> list[int]:
    """For each visit, the longest chain of work and waiting from its begin to the end."""
    behind = [0] * len(agenda.visits)
    for index, visit in reversed(list(enumerate(agenda.visits))):
        behind[index] += visit.length + visit.wait
        for before in visit.after:
            behind[before] = max(behind[before], behind[index])
    return behind


def least_total(agenda: Agenda) -> int:
    """The most that the robot, a chain of subtasks or a resource needs on its own."""
    visits = agenda.visits
    if not visits:
        return agenda.floor
    places = {visit.place for visit in visits}
    origins = places | {agenda.here}
    arrivals = [
        min(agenda.travel[origin][place] for origin in origins - {place})
        for place in places - {agenda.here}
    ]
    robot = sum(visit.length for visit in visits) + sum(arrivals)

    first_trip = min(agenda.travel[agenda.here][place] for place in places)
    chains = [max(v.release, first_trip) + t for v, t in zip(visits, tails(agenda), strict=True)]

    held: defaultdict[str, int] = defaultdict(lambda: first_trip)
    for index, visit in enumerate(visits):
        if visit.resource is not None:
            held[visit.resource] += sum(v.length + v.wait for v in visits[index : visit.last + 1])
    return max(agenda.floor, robot, *chains, *held.values())
