"""`--params`: the nodes' own parameter file, for the commands that run without them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ors3d_ros.config import SomeConfig
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.launching import read_parameters

if TYPE_CHECKING:
    from ors3d_ros.grant.model import Grant


def configured(kind: type[SomeConfig], file: Path | None, node: str, **flags: Any) -> SomeConfig:
    """Return the config that `file` gives `node`. A flag wins, unless it was left unset."""
    values: dict[str, Any] = {}
    if file:
        for name, entry in _nodes(read_parameters(file)):
            if name.rpartition("/")[2] in (node, "*", "**"):
                values |= {key: value for key, value in entry.items() if key in kind.model_fields}
    given = {key: flag for key, flag in flags.items() if flag not in (None, "", "auto")}
    return kind(**values | given)


def load_model(file: Path | None, **flags: Any) -> "Grant":
    from ors3d_ros.grant.model import Grant

    return Grant(configured(GrantConfig, file, "grant", **flags))


def _nodes(entries: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for name, entry in entries.items():
        if "ros__parameters" in entry:
            yield str(name), entry["ros__parameters"]
        else:  # a namespace
            yield from _nodes(entry)
