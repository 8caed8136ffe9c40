"""GRANT, put together: words and scene queries in, grounded subtasks out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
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
from ors3d_ros.grant.reader.reading import Reading, Reference, read_ready, read_reference, read_task
from ors3d_ros.plan import Subtask, Target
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

    def read(self, task: str | Sequence[Subtask]) -> list[Reading]:
        """The subtasks, with their types."""
        if isinstance(task, str):
            return read_task(task, self.language.tag)
        return read_ready(task, self.language.tag)

    def ground(self, readings: Sequence[Reading], queries: SceneQueries | None) -> list[Subtask]:
        """Answers the task, and finds a target for each of the answer's <GRU> states."""
        return self.targets(self.answer(readings, queries), queries)

    @torch.inference_mode()
    def answer(
        self,
        readings: Sequence[Reading],
        queries: SceneQueries | None,
        solver: Solver | None = solver_order,
    ) -> Answer:
        """With no `solver`, the model orders the steps itself."""
        scene = queries.tokens if queries else None
        if self.config.free_decoding or not solver:
            return write_answer(self.language, scene, readings, solver)
        return force_answer(self.language, scene, readings, solver)

    @torch.inference_mode()
    def targets(self, answer: Answer, queries: SceneQueries | None) -> list[Subtask]:
        targets: dict[Reference | None, Target] = {
            it: self.grounder.ground(queries, it, answer.residuals.get(it))[0]
            for it in dict.fromkeys(it for own in answer.readings for it in objects_of(own))
            if queries
        }
        return [
            replace(
                it.subtask, target=targets.get(it.target), destination=targets.get(it.destination)
            )
            for it in answer.readings
        ]

    @torch.inference_mode()
    def find(self, description: str, queries: SceneQueries) -> list[Target]:
        """The best guess at the object described, and after it any that fit as well."""
        reference = read_reference(description, self.language.tag)
        return self.grounder.ground(queries, reference, self.residual(reference, queries))

    @torch.inference_mode()
    def residual(self, reference: Reference, queries: SceneQueries) -> torch.Tensor | None:
        """Of a reference that is part of no task."""
        words = f"inspect {reference.phrase}"
        reading = Reading(Subtask(1, words, 60.0), reference, None)
        return force_answer(self.language, queries.tokens, [reading], solver_order).residuals.get(
            reference
        )

    @torch.inference_mode()
    def point_at(self, point: Sequence[float], phrase: str, queries: SceneQueries) -> Target:
        """The object that a person points at, and calls `phrase` if that is not empty."""
        return self.grounder.at(queries, point, phrase)

    def weights_file(self, name: str) -> Path:
        """A user's folder need hold only the parts that they trained."""
        return own if (own := self._weights / name).exists() else share("models", name)
