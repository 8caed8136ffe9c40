"""The language model's hyperparameters. Those of the paper are in config/paper.yaml."""

from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, LORA_MODULES


class TrainingConfig(Config):
    base: str = Field(BASE_LANGUAGE_MODEL, min_length=1, description="A hub name or a folder.")
    rank: int = Field(16, ge=1, le=1024, description="Of LoRA.")
    lora_modules: tuple[str, ...] = Field(LORA_MODULES, min_length=1)
    rate: float = Field(1e-3, gt=0, lt=1, description="At the top of the cosine schedule.")
    weight_decay: float = Field(0.05, ge=0, lt=1)
    epochs: int = Field(1, ge=1, description="Passes over ORS3D-60K, unless steps is set.")
    steps: int | None = Field(None, ge=1)
