"""The base of each capability's settings, which also become ROS parameters and flags."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ors3d_ros.errors import Refusal

_LIMITS = {
    "minimum": "at least",
    "exclusiveMinimum": "over",
    "maximum": "at most",
    "exclusiveMaximum": "under",
    "enum": "one of",
    "pattern": "matches",
}


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"{first['loc'][0]} is {first['input']!r}: {first['msg']}") from None


SomeConfig = TypeVar("SomeConfig", bound=Config)


def describe_limits(schema: Mapping[str, Any]) -> str:
    """Return in words which values a field's JSON schema allows."""
    return ", ".join(f"{words} {schema[key]}" for key, words in _LIMITS.items() if key in schema)
