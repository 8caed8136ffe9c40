"""The rule of the scorer released with ORS3D-60K, which differs from the paper's formula."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.checker import TOLERANCE, time_efficiency
from ors3d_ros.scheduling.problem import Problem


def ors3d_total(problem: Problem, order: Sequence[int]) -> float:
    """Return the scorer's time for steps named by subtask id, the parallel subtask's twice.

    Work that is first named between the two is saved if it totals strictly less than the wait, and
    otherwise nothing is. With no recheck the wait lasts to the end. Starts and travel are free.
    """
    parallel = [subtask for subtask in problem.subtasks if subtask.parallel]
    if len(parallel) > 1:
        raise Refusal(f"subtask {parallel[1].id}: the ORS3D scorer knows one parallel subtask only")
    sequential = sum(subtask.duration for subtask in problem.subtasks)
    if not parallel or parallel[0].id not in order:
        return sequential
    start = order.index(parallel[0].id)
    window = set(takewhile(parallel[0].id.__ne__, order[start + 1 :])) - set(order[:start])
    work = sum(subtask.duration for subtask in problem.subtasks if subtask.id in window)
    return sequential - work if work < parallel[0].duration - TOLERANCE else sequential


def ors3d_efficiency(tasks: Iterable[tuple[Problem, Sequence[int], float]]) -> float:
    """Return the scorer's TE over (labelled problem, predicted order, least time) triples.

    Tasks with nothing to save are left out, and savings are summed before they are divided.
    """
    sequential = predicted = optimal = 0.0
    for problem, order, best in tasks:
        unsaved = ors3d_total(problem, ())
        if best < unsaved - TOLERANCE:
            sequential += unsaved
            predicted += ors3d_total(problem, order)
            optimal += best
    return time_efficiency(sequential=sequential, predicted=predicted, optimal=optimal)
