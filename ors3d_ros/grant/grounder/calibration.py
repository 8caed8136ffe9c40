"""From the evidence for a query to the probability that it is the object named."""

from pathlib import Path

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError
from scipy.special import expit

from ors3d_ros.errors import ErrorCode, Refusal


class Logistic(BaseModel):
    bias: FiniteFloat
    weights: tuple[FiniteFloat, FiniteFloat]  # of a query's fit to the words, and of its quality

    def __call__(self, evidence: np.ndarray) -> np.ndarray:
        return expit(evidence @ self.weights + self.bias)


class Calibration(BaseModel):
    format: int = Field(1, le=1)
    with_frames: Logistic
    bare: Logistic

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            return cls.model_validate_json(path.read_text("utf-8-sig"))
        except (OSError, UnicodeError, ValidationError) as error:
            message = f"cannot use the calibration {path}: {' '.join(str(error).split())}"
            raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE) from None
