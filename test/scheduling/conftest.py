import random
from dataclasses import replace

import pytest

from ors3d_ros.scheduling import Problem, Progress, Subtask


@pytest.fixture(scope="session")
def mixed():
    """Makes a seeded problem with every feature, from numbers so few that ties abound."""

    def make(seed, steps=6):
        rng = random.Random(seed)
        unit = rng.choice([1, 1, 60, 0.125])

        def seconds(most, zeros=0.2):
            return 0 if rng.random() < zeros else unit * rng.randint(1, most)

        ids = rng.sample(range(20), 20)
        subtasks = []
        while steps > 0:
            earlier, parallel = ids[: len(subtasks)], rng.random() < 0.55
            subtask = Subtask(
                id=ids[len(subtasks)],
                duration=seconds(20 if parallel else 9, zeros=0.1),
                parallel=parallel,
                start_cost=seconds(2, zeros=0.5),
                recheck=rng.random() < 0.8 and steps > 1,
                recheck_cost=seconds(3, zeros=0.5),
                max_late=rng.choice([0, 0, seconds(5), None]),
                after=tuple(id_ for id_ in earlier if rng.random() < 0.12),
                resource=rng.choice([None, None, None, "oven", "oven", "sink"]),
            )
            subtasks.append(subtask)
            steps -= 1 + (subtask.parallel and subtask.recheck)
        rng.shuffle(subtasks)
        places = range(len(subtasks) + 1)
        travel = [[0 if a == b else seconds(5, zeros=0.3) for b in places] for a in places]
        problem = Problem(
            subtasks=subtasks,
            margin=seconds(6, zeros=0.4),
            travel=travel if rng.random() < 0.6 else None,
        )
        if rng.random() < 0.6:
            return problem, Progress()
        now = seconds(50)
        running = {
            s.id: now + unit * rng.randint(-4, 12)
            for s in subtasks
            if s.parallel and rng.random() < 0.6
        }
        finished = {s.id for s in subtasks if s.id not in running and rng.random() < 0.15}
        place = rng.choice([None, *finished, *running])
        return problem, Progress(now=now, place=place, finished=finished, running=running)

    return make


@pytest.fixture(scope="session")
def windowed(mixed):
    """Makes such a problem with time windows too: near, far, tight and past, and all soft."""

    def make(seed, steps=6):
        problem, progress = mixed(seed, steps)
        rng = random.Random(f"windows {seed}")
        span = max(1, int(problem.sequential))
        far = rng.choice([0, 0, 2 * span, 7 * 24 * 3600])
        least_slack = rng.choice([-span // 8, span // 4, span // 2])
        subtasks = []
        for subtask in problem.subtasks:
            opens = rng.choice([0, 0, 0, rng.randint(0, span), far + rng.randint(0, span // 4)])
            slack = least_slack + rng.randint(0, span // 3)
            closes = opens + subtask.duration + slack
            not_before = progress.now + opens if opens else 0
            deadline = progress.now + closes if rng.random() < 0.7 else None
            subtasks.append(replace(subtask, not_before=not_before, deadline=deadline))
        return replace(problem, subtasks=subtasks, soft_deadlines=True), progress

    return make
