"""Types and orders against their labels, as GRANT's paper and its released scorer measure them."""

from collections.abc import Sequence, Set
from statistics import fmean

from ors3d_ros import scheduling
from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Subtask
from ors3d_ros.scheduling import StepKind

_MARGIN = 60  # the labels' work in a window totals strictly less than its whole minutes


def labels_solver(subtasks: Sequence[Subtask]) -> Sequence[scheduling.Step]:
    """Solve by the labels' rules, in which only the longest parallel subtask is left running."""
    return scheduling.solve(_posed(subtasks)).steps


def type_scores(tasks: Sequence[tuple[Set[int], Set[int]]]) -> dict[str, float]:
    """Score pairs of sets, one a task: the subtasks said to be parallel, and those that are."""
    hits = sum(len(said & true) for said, true in tasks)
    said, true = (sum(map(len, column)) for column in zip(*tasks, strict=True))
    return {
        "parallel_precision": hits / max(1, said),
        "parallel_recall": hits / max(1, true),
        "parallel_f1": 2 * hits / max(1, said + true),
    }


def efficiencies(tasks: Sequence[tuple[Sequence[Subtask], Sequence[int]]]) -> dict[str, float]:
    """Return both measures of time efficiency, for pairs of labelled subtasks and an order.

    An order holds ids, a started subtask's twice.
    """
    problems = [_posed(subtasks) for subtasks, _ in tasks]
    best = [scheduling.solve(problem).total for problem in problems]
    scored = list(zip(problems, (order for _, order in tasks), best, strict=True))
    each = [
        scheduling.time_efficiency(
            sequential=problem.sequential, predicted=_total(problem, order), optimal=least
        )
        for problem, order, least in scored
    ]
    return {"te_paper": fmean(each), "te_scorer": scheduling.ors3d_efficiency(scored)}


def _posed(subtasks: Sequence[Subtask]) -> scheduling.Problem:
    parallel = [subtask for subtask in subtasks if subtask.parallel]
    longest = max(parallel, key=lambda subtask: subtask.duration, default=None)
    posed = (
        scheduling.Subtask(id=s.id, duration=s.duration, parallel=s is longest) for s in subtasks
    )
    return scheduling.Problem(subtasks=tuple(posed), margin=_MARGIN)


def _total(problem: scheduling.Problem, order: Sequence[int]) -> float:
    """Return the order's time. One that drops a subtask or overfills the window saves nothing."""
    parallel = {subtask.id for subtask in problem.subtasks if subtask.parallel}
    steps = []
    for at, number in enumerate(order):
        first, last = number not in order[:at], number not in order[at + 1 :]
        if first:
            steps.append((StepKind.START if number in parallel else StepKind.DO, number))
        if last and number in parallel:
            steps.append((StepKind.RECHECK, number))
    try:
        return scheduling.total_of(problem, steps)
    except Refusal:
        return problem.sequential
