"""A program from the first release's docs, which has to keep working as it is."""

from ors3d_ros.scheduling import Problem, Progress, Subtask, solve

problem = Problem(
    subtasks=(Subtask(id=1, duration=420), Subtask(id=2, duration=1320, parallel=True))
)
timeline = solve(problem)
the_rest = solve(problem, Progress(now=500, place=1, finished={1}, running={2: 1320}))
