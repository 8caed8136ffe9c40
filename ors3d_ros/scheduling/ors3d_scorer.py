"""The rule of the scorer released with ORS3D-60K, which differs from the paper's formula."""

from collections.abc import Iterable, Sequence

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.checker import TOLERANCE, time_efficiency
from ors3d_ros.scheduling.problem import Problem


def ors3d_total(problem: Problem, order: Sequence[int]) -> float:
    """Return the scorer's time for steps named by subtask id, the parallel subtask's twice.

    Work between the two is saved if it totals strictly less than the wait, and otherwise nothing
    is. Starts, rechecks and travel are free.
    """
    parallel = [subtask for subtask in problem.subtasks if subtask.parallel]
    if len(parallel) > 1:
        raise Refusal(f"subtask {parallel[1].id}: the ORS3D scorer knows one parallel subtask only")
    sequential = sum(subtask.duration for subtask in problem.subtasks)
    if not parallel or order.count(parallel[0].id) < 2:
        return sequential
    start = order.index(parallel[0].id)
    window = order[start + 1 : order.index(parallel[0].id, start + 1)]
    work = sum(subtask.duration for subtask in problem.subtasks if subtask.id in window)
    return sequential - work if work < parallel[0].duration - TOLERANCE else sequential


def ors3d_efficiency(tasks: Iterable[tuple[Problem, Sequence[int], float]]) -> float:
    """Return the scorer's TE over (labelled problem, predicted order, labelled best time) triples.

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
