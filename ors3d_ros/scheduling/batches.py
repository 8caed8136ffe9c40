"""Splits an agenda where the robot has nothing to do until a later start.

Each batch is then solved alone. That keeps a search small, and gives the work that can be done now
the same plan that it would have with nothing after it.
"""

import numpy as np

from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.relaxation import trips
from ors3d_ros.scheduling.schedule import TimedOrder


def split(agenda: Agenda, plan: TimedOrder) -> list[list[int]]:
    """Return the visits in batches, each of which `plan` finishes before the next one opens."""
    batches: list[list[int]] = []
    opened, finished = -1, 0
    for index, visit in sorted(enumerate(agenda.visits), key=lambda entry: entry[1].opens):
        if not batches or (visit.opens > opened and is_apart(agenda, finished, visit.opens)):
            batches.append([])
        batches[-1].append(index)
        opened, finished = visit.opens, max(finished, visit.finish(plan.begins[index]))
    return [sorted(batch) for batch in batches]


def is_apart(agenda: Agenda, finished: int, opens: int) -> bool:
    """Return whether the robot can get from anywhere to anywhere between the two times."""
    return finished + agenda.longest_trip <= opens


def has_shortcut(agenda: Agenda, batch: list[int]) -> bool:
    """Return whether a trip to one of the batch's visits is quicker by way of other visits.

    Travel need not obey the triangle inequality. If there is such a way, the best plan for the
    batch alone is no lower bound.
    """
    direct = trips(agenda)
    quickest = direct.copy()
    for index in set(range(len(agenda.visits))) - set(batch):
        detour = quickest[:, index, None] + agenda.visits[index].length + quickest[index]
        np.minimum(quickest, detour, out=quickest)
    is_first = min(agenda.visits[index].opens for index in batch) < agenda.longest_trip
    inside = np.ix_([*batch, -1] if is_first else batch, batch)
    return bool((quickest[inside] < direct[inside]).any())
