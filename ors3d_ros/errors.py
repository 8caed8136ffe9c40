"""The one exception that bad input raises, and its codes."""

import re
from enum import IntEnum


class ErrorCode(IntEnum):
    """Why a request was refused. `srv/ScheduleTask.srv` has the same names and numbers."""

    NONE = 0
    INVALID_TASK = 1
    INFEASIBLE = 2
    NO_SCENE = 3
    SCENE_NOT_READY = 4
    MODELS_LOADING = 5
    MODELS_UNAVAILABLE = 6
    BUSY = 7
    INVALID_INPUT = 8
    INTERNAL = 9


class Refusal(Exception):
    """A request that cannot be served. Its text is one line that names the cause."""

    def __init__(self, message: str, code: ErrorCode = ErrorCode.INVALID_INPUT) -> None:
        super().__init__(message)
        self.code = code


def is_out_of_memory(error: Exception) -> bool:
    """torch's CPU allocator, cuBLAS and oneDNN say so in a plain RuntimeError."""
    words = "out of memory|allocate memory|bad_alloc|ALLOC_FAILED|create a primitive$"
    return isinstance(error, MemoryError) or bool(re.search(words, str(error)))
