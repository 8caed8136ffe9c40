"""The base of each capability's settings, which also become ROS parameters and flags."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from ors3d_ros.errors import Refusal


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"{first['loc'][0]} is {first['input']!r}: {first['msg']}") from None
