"""One question to an OpenAI-compatible server, whose answer is held to a schema."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pydantic import BaseModel

from ors3d_ros.errors import ErrorCode, Refusal

KEY_VARIABLE = "ORS3D_READER_KEY"  # not a parameter, which anyone on the ROS graph could read
_MOST_TOKENS = 4096

Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True)
class Chat:
    url: str  # up to and including /v1
    model: str
    timeout: float  # seconds

    def ask(self, earlier: Sequence[dict[str, str]], text: str, kind: type[Answer]) -> Answer:
        """`earlier` are the instructions. The user's words go only into the last message."""
        schema = {"name": "request", "strict": True, "schema": kind.model_json_schema()}
        body = {
            "model": self.model,
            "messages": [*earlier, {"role": "user", "content": text}],
            "response_format": {"type": "json_schema", "json_schema": schema},
            "temperature": 0,
            "max_tokens": _MOST_TOKENS,
        }
        try:
            [choice, *_] = json.loads(self._post(json.dumps(body).encode()))["choices"]
            return kind.model_validate_json(choice["message"]["content"])
        except (ValueError, KeyError, TypeError) as error:
            raise self._refusal("gave an answer that does not fit the schema") from error

    def _post(self, body: bytes) -> bytes:
        address = f"{self.url.rstrip('/')}/chat/completions"
        request = Request(address, body, {"Content-Type": "application/json"})
        if key := os.environ.get(KEY_VARIABLE):
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        try:
            with urlopen(request, timeout=self.timeout) as response:
                return bytes(response.read())
        except HTTPError as error:
            raise self._refusal(f"answered {error.code} {error.reason}") from error
        except (OSError, HTTPException) as error:
            if isinstance(reason := getattr(error, "reason", error), TimeoutError):
                slow = f"gave no answer in {self.timeout:g} s, which is reader_timeout"
                raise self._refusal(slow) from error
            raise self._refusal(f"cannot be reached ({reason})") from error

    def _refusal(self, what: str) -> Refusal:
        return Refusal(f"the reader's server {self.url} {what}", ErrorCode.MODELS_UNAVAILABLE)
