"""GRANT, put together: words and scene queries in, grounded subtasks out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain
from pathlib import Path

import torch
import transformers
from huggingface_hub.utils import enable_progress_bars

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.answer import Answer, Solver, objects_of, solver_order
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.decoding import force_answer, write_answer
from ors3d_ros.grant.devices import choose_device
from ors3d_ros.grant.encoder.network import SceneNetwork
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.scene_encoder import SceneEncoder
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.grounder.grounding import Grounder
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.reading import TaggingReader, read_ready, read_reference
from ors3d_ros.plan import Reference, Request, Subtask, Target
from ors3d_ros.resources import share


class Grant:
    """Each part is loaded when it is first used: planning without a scene needs no image model."""

    def __init__(self, config: GrantConfig) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        enable_progress_bars()  # that also hid the downloads', which are worth seeing
        self.config, self.device = config, choose_device(config.device)
        self._weights = Path(config.weights).expanduser() if config.weights else share("models")
        if not self._weights.is_dir():
            raise Refusal(
                f"weights is {self._weights}, which is no folder", ErrorCode.MODELS_UNAVAILABLE
            )

    @cached_property
    def language(self) -> LanguageModel:
        file = self.weights_file("language.safetensors")
        return LanguageModel.load(file, self.device, self.config.language_model)

    @cached_property
    def priors(self) -> Priors:
        return Priors(self.config.siglip, self.config.dino, self.device)

    @cached_property
    def grounder(self) -> Grounder:
        calibration = Calibration.load(self.weights_file("calibration.json"))
        settings = self.config.found_threshold, self.config.residual_weight
        return Grounder(Vocabulary(self.priors), calibration, *settings)

    @cached_property
    def encoder(self) -> SceneEncoder:
        network = SceneNetwork.load(self.weights_file("encoder.safetensors"), self.device)
        return SceneEncoder(self.priors, self.grounder.vocabulary, network)

    @cached_property
    def reader(self) -> TaggingReader:
        return TaggingReader(self.language.tag)

    def read(self, task: str | Sequence[Subtask], now: datetime | None = None) -> Request:
        """Return the subtasks, with their types and references. `now` defaults to the clock's."""
        if isinstance(task, str):
            return self.reader.read(task, now or datetime.now().astimezone())
        return Request(tuple(read_ready(task, self.language.tag)))

    def ground(
        self, subtasks: Sequence[Subtask], queries: SceneQueries | None, typed: bool = False
    ) -> list[Subtask]:
        """Answer the task, and find a target for each of the answer's <GRU> states."""
        return (
            self.targets(self.answer(subtasks, queries, typed=typed), queries) if subtasks else []
        )

    @torch.inference_mode()
    def answer(
        self,
        subtasks: Sequence[Subtask],
        queries: SceneQueries | None,
        solver: Solver | None = solver_order,
        typed: bool = False,
    ) -> Answer:
        """With no `solver` the model orders the steps, and with `typed` it changes no type."""
        scene = queries.tokens if queries else None
        if self.config.free_decoding or not solver:
            return write_answer(self.language, scene, subtasks, solver, typed)
        return force_answer(self.language, scene, subtasks, solver)

    @torch.inference_mode()
    def targets(self, answer: Answer, queries: SceneQueries | None) -> list[Subtask]:
        """Return the answer's subtasks, each with its target and destination."""
        found: dict[Reference | None, Target] = {}
        for reference in chain.from_iterable(map(objects_of, answer.subtasks)):
            if queries and reference not in found:
                found[reference] = self.grounder.ground(
                    queries, reference, answer.residuals.get(reference)
                )[0]
        return [
            replace(
                sub,
                target=found.get(sub.target_reference),
                destination=found.get(sub.destination_reference),
            )
            for sub in answer.subtasks
        ]

    @torch.inference_mode()
    def find(self, description: str, queries: SceneQueries) -> list[Target]:
        """The best guess at the object described, and after it any that fit as well."""
        reference = read_reference(description, self.language.tag)
        return self.grounder.ground(queries, reference, self.residual(reference, queries))

    @torch.inference_mode()
    def residual(self, reference: Reference, queries: SceneQueries) -> torch.Tensor | None:
        """Return the <GRU> residual of a reference that is part of no task."""
        subtask = Subtask(1, f"inspect {reference.phrase}", 60.0, target_reference=reference)
        answer = force_answer(self.language, queries.tokens, [subtask], solver_order)
        return answer.residuals.get(reference)

    @torch.inference_mode()
    def point_at(self, point: Sequence[float], phrase: str, queries: SceneQueries) -> Target:
        """The object that a person points at, and calls `phrase` if that is not empty."""
        return self.grounder.at(queries, point, phrase)

    def weights_file(self, name: str) -> Path:
        """A user's folder need hold only the parts that they trained."""
        return own if (own := self._weights / name).exists() else share("models", name)
