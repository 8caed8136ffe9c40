"""`--params`: the nodes' own parameter file, for the commands that run without them."""

import logging
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ors3d_ros.cli import options
from ors3d_ros.config import SomeConfig
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.parameter_files import ParameterFile, known_parameters
from ors3d_ros.training.config import TrainingConfig

if TYPE_CHECKING:
    from ors3d_ros.grant.model import Grant

_log = logging.getLogger(__name__)


def configured(kind: type[SomeConfig], file: Path | None, node: str, **flags: Any) -> SomeConfig:
    """Return the config that `file` gives `node`. A flag wins, unless it was left unset."""
    in_file = _opened(file, options.chosen_namespace()).values(node) if file else {}
    values = {name: value for name, value in in_file.items() if name in kind.model_fields}
    given = {name: flag for name, flag in flags.items() if flag not in (None, "", "auto")}
    return kind(**values | given)


def load_model(file: Path | None, **flags: Any) -> "Grant":
    from ors3d_ros.grant.model import Grant

    return Grant(configured(GrantConfig, file, "grant", **flags))


@cache
def _opened(file: Path, namespace: str) -> ParameterFile:
    """Read the file once, since it may be a pipe, and name what has no effect in it."""
    parameters = ParameterFile(file, namespace)
    for sentence in parameters.unused({**known_parameters(), "train": TrainingConfig.model_fields}):
        _log.warning(sentence)
    return parameters
