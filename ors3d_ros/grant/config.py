"""GRANT's settings. Apart from the model, so that reading them does not import torch."""

from pydantic import Field

from ors3d_ros.config import Config

BASE_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
BASE_GOAL_ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
BASE_READER = "FacebookAI/roberta-base"
LORA_MODULES = ("q_proj", "k_proj", "v_proj", "down_proj")
_CLASS = r"^([\w.]+:[\w.]+)?$"
_AS_A_CLASS = "Give it as package.module:Class. Empty: the shipped one."


class GrantConfig(Config):
    device: str = Field(
        "auto",
        pattern=r"^(auto|cpu|cuda(:\d+)?)$",
        description="auto takes CUDA if there is any. cuda without a GPU is an error.",
    )
    int8: bool = Field(
        True,
        description="On a CPU, hold the base models in int8, and the parser in float16.",
    )
    weights: str = Field("", description="A folder of trained weights. Empty: the shipped ones.")
    language_model: str = Field(
        "", description="A hub name or a folder. Empty: the model that the weights were trained on."
    )
    siglip: str = Field("google/siglip-base-patch16-224", description="A hub name or a folder.")
    dino: str = Field("facebook/dinov2-small", description="A hub name or a folder.")
    goal_encoder: str = Field(
        BASE_GOAL_ENCODER, description="A hub name or a folder. It reads goals for boxes."
    )
    reader_encoder: str = Field(
        "", description="A hub name or a folder. Empty: the model that the reader was trained on."
    )
    reader_url: str = Field(
        "",
        pattern=r"^(https?://[^\s/@]+(/\S*)?)?$",
        description="An OpenAI-compatible server that parses requests, up to its /v1. Empty: none.",
    )
    reader_model: str = Field("", description="The name of the model to ask that server for.")
    reader_timeout: float = Field(30.0, gt=0, le=600, description="Seconds to wait for its answer.")
    reader: str = Field("", pattern=_CLASS, description=f"Your own reader. {_AS_A_CLASS}")
    encoder: str = Field("", pattern=_CLASS, description=f"Your own encoder. {_AS_A_CLASS}")
    grounder: str = Field("", pattern=_CLASS, description=f"Your own grounder. {_AS_A_CLASS}")
    free_decoding: bool = Field(
        False, description="The model writes the types and the steps, as in the paper. Slow."
    )
    found_threshold: float = Field(
        0.5, ge=0, le=1, description="A target that scores less is not found, and gets no goal."
    )
    choice_threshold: float = Field(
        0.12, gt=0, le=1, description="A candidate with less of the scores is not asked about."
    )
    residual_weight: float = Field(
        0.3,
        ge=0,
        le=1,
        description="How much <GRU> counts in choosing a target. 1 suits weights from real scans.",
    )
