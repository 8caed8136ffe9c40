"""The paper's case: one waiting window, filled as fully as hands-on work can fill it."""

import math
from collections.abc import Sequence

from ors3d_ros.scheduling.agenda import Agenda, Order
from ors3d_ros.scheduling.timeline import StepKind

_MAX_BITS = 2**28  # 32 MB. Only durations with many decimals need more.


def fill(sizes: Sequence[int], capacity: int) -> list[int]:
    """Return the indices of the sizes with the largest sum within `capacity`, earliest first.

    Bit k of a row is set when some subset leaves exactly k free, so one shift does the work of a
    whole row of the textbook table, and whatever overfills falls off the end.
    """
    rows = []
    free = 1 << capacity
    for size in sizes:
        rows.append(free)
        free |= free >> size
    left = free & -free
    chosen = []
    while rows:
        if not rows.pop() & left:
            chosen.append(len(rows))
            left <<= sizes[len(rows)]
    return chosen[::-1]


def pack_window(agenda: Agenda) -> Order | None:
    """Return the best order, or None if this is not the paper's case."""
    visits = agenda.visits
    if (visits and agenda.has_travel) or any(v.release for v in visits):
        return None
    work = [i for i, v in enumerate(visits) if v.kind is StepKind.DO]
    window = [i for i, v in enumerate(visits) if v.kind is not StepKind.DO]
    if not window:
        return work
    start, recheck = visits[window[0]], visits[window[-1]]
    if len(window) != 2 or recheck.start != window[0] or recheck.max_late != 0:
        return None
    shared = start.resource is not None and any(visits[i].resource == start.resource for i in work)
    if shared or start.after or any(visits[i].after for i in work):
        return None

    capacity = start.wait - agenda.margin
    fitting = [i for i in work if visits[i].length <= capacity]
    unit = math.gcd(*(visits[i].length for i in fitting)) or max(capacity, 1)
    if capacity // unit * len(fitting) > _MAX_BITS:
        return None
    chosen = fill([visits[i].length // unit for i in fitting], max(capacity, 0) // unit)
    packed = [fitting[k] for k in chosen]
    return [window[0], *packed, window[1], *sorted(set(work) - set(packed))]
