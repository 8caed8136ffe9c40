"""Subtasks in, the shortest timeline out. Knows nothing of scenes or models."""

from ors3d_ros.scheduling.checker import time_efficiency, total_of, violations
from ors3d_ros.scheduling.ors3d_scorer import ors3d_efficiency, ors3d_total
from ors3d_ros.scheduling.problem import Problem, Progress, Subtask
from ors3d_ros.scheduling.solver import DeadlineMissed, solve
from ors3d_ros.scheduling.timeline import Step, StepKind, Timeline

__all__ = [
    "DeadlineMissed",
    "Problem",
    "Progress",
    "Step",
    "StepKind",
    "Subtask",
    "Timeline",
    "ors3d_efficiency",
    "ors3d_total",
    "solve",
    "time_efficiency",
    "total_of",
    "violations",
]
