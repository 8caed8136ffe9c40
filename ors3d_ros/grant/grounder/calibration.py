"""From the evidence for a query to the probability that it is the object named."""

from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError, field_validator
from scipy.special import expit

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.grounder.evidence import EVIDENCE

FORMAT = 2


class Logistic(BaseModel):
    bias: FiniteFloat
    weights: dict[str, FiniteFloat]  # by the names in EVIDENCE; one that is left out is 0

    @field_validator("weights", mode="before")
    @classmethod
    def _from_format_1(cls, weights: Any) -> Any:
        """Format 1 listed two weights, without their names."""
        if isinstance(weights, list):
            return dict(zip(EVIDENCE[:2], weights, strict=True))
        if isinstance(weights, dict) and (unknown := weights.keys() - set(EVIDENCE)):
            raise ValueError(f"there is no evidence called {', '.join(sorted(unknown))}")
        return weights

    @property
    def vector(self) -> np.ndarray:
        return np.array([self.weights.get(name, 0.0) for name in EVIDENCE])

    def __call__(self, evidence: np.ndarray) -> np.ndarray:
        return expit(evidence @ self.vector + self.bias)


class Calibration(BaseModel):
    format: int = Field(FORMAT, le=FORMAT)
    with_frames: Logistic
    bare: Logistic

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            return cls.model_validate_json(path.read_text("utf-8-sig"))
        except (OSError, UnicodeError, ValidationError) as error:
            message = f"cannot use the calibration {path}: {' '.join(str(error).split())}"
            raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE) from None
