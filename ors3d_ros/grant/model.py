"""GRANT, put together: words and scene queries in, grounded subtasks out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import torch
import transformers
from huggingface_hub.utils import enable_progress_bars

from ors3d_ros import scheduling
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.calibration import Calibration
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.devices import choose_device
from ors3d_ros.grant.encoder import SceneEncoder
from ors3d_ros.grant.grounding import Grounder
from ors3d_ros.grant.language import LanguageModel, Special
from ors3d_ros.grant.network import SceneNetwork
from ors3d_ros.grant.priors import Priors
from ors3d_ros.grant.queries import SceneQueries
from ors3d_ros.grant.ranking import names_an_area
from ors3d_ros.grant.reading import Reading, Reference, read_ready, read_reference, read_task
from ors3d_ros.grant.vocabulary import Vocabulary
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.resources import share
from ors3d_ros.scene.boxes import distinct_boxes
from ors3d_ros.sentences import describe

_SCENE_TOKENS = 16


class Grant:
    """Each part is loaded when it is first used: planning without a scene needs no image model."""

    def __init__(self, config: GrantConfig) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        enable_progress_bars()  # that also hid the downloads', which are worth seeing
        self._config, self._device = config, choose_device(config.device)
        self._weights = Path(config.weights).expanduser() if config.weights else share("models")
        if not self._weights.is_dir():
            raise Refusal(
                f"weights is {self._weights}, which is no folder", ErrorCode.MODELS_UNAVAILABLE
            )

    @cached_property
    def language(self) -> LanguageModel:
        file = self._file("language.safetensors")
        return LanguageModel.load(file, self._device, self._config.language_model)

    @cached_property
    def priors(self) -> Priors:
        return Priors(self._config.siglip, self._config.dino, self._device)

    @cached_property
    def grounder(self) -> Grounder:
        calibration = Calibration.load(self._file("calibration.json"))
        return Grounder(Vocabulary(self.priors), calibration, self._config.found_threshold)

    @cached_property
    def encoder(self) -> SceneEncoder:
        network = SceneNetwork.load(self._file("encoder.safetensors"), self._device)
        return SceneEncoder(self.priors, self.grounder.vocabulary, network)

    def read(self, task: str | Sequence[Subtask]) -> list[Reading]:
        """The subtasks, with their types."""
        if isinstance(task, str):
            return read_task(task, self.language.tag)
        return read_ready(task, self.language.tag)

    @torch.inference_mode()
    def ground(self, readings: Sequence[Reading], queries: SceneQueries) -> list[Subtask]:
        """Forces the answer through the model, and finds a target for each of its <GRU> states."""
        answer, referents = _answer(readings)
        objects = distinct_boxes(queries.boxes, queries.quality, _SCENE_TOKENS)
        scene = torch.nn.functional.normalize(queries.embeddings[objects], dim=1)
        task = "\n".join(reading.subtask.text for reading in readings)
        residuals = self.language.ground_residuals(scene, task, answer)
        targets: dict[Reference | None, Target] = {
            reference: self.grounder.ground(queries, reference, residual)[0]
            for reference, residual in zip(referents, residuals, strict=True)
        }
        return [
            replace(
                it.subtask, target=targets.get(it.target), destination=targets.get(it.destination)
            )
            for it in readings
        ]

    @torch.inference_mode()
    def find(self, description: str, queries: SceneQueries) -> list[Target]:
        """The best guess at the object described, and after it any that fit as well."""
        return self.grounder.ground(queries, read_reference(description, self.language.tag))

    @torch.inference_mode()
    def point_at(self, point: Sequence[float], phrase: str, queries: SceneQueries) -> Target:
        """The object that a person points at, and calls `phrase` if that is not empty."""
        return self.grounder.at(queries, point, phrase)

    def _file(self, name: str) -> Path:
        """A user's folder need hold only the parts that they trained."""
        return own if (own := self._weights / name).exists() else share("models", name)


def _answer(
    readings: Sequence[Reading],
) -> tuple[list[str | Special], list[Reference]]:
    """The types, <SCH>, the solver's order and the steps; and what each <GRU> in it stands for.

    Travel times wait for the targets, so this order is the paper's, which knows none.
    """
    by_id = {reading.subtask.id: reading for reading in readings}
    subtasks = [reading.subtask for reading in readings]
    try:
        posed = (
            scheduling.Subtask(id=it.id, duration=it.duration, parallel=it.parallel, after=it.after)
            for it in subtasks
        )
        steps = scheduling.solve(scheduling.Problem(subtasks=tuple(posed)), effort=0.05).steps
    except Refusal as refusal:
        raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None
    unattended = ", ".join(str(it.id) for it in subtasks if it.parallel) or "none"
    order = ", ".join(f"{step.kind} {step.subtask}" for step in steps)
    answer: list[str | Special] = [f"\nUnattended: {unattended}.", Special.SCH, f" {order}."]
    referents = []
    for step, sentence in zip(steps, describe(steps, subtasks), strict=True):
        if step.kind is scheduling.StepKind.RECHECK:
            continue  # it goes back to the start step's target
        reading, rest = by_id[step.subtask], f"\n{sentence}"
        for reference in (reading.target, reading.destination):
            if reference and not names_an_area(reference.phrase):
                before, _, rest = rest.partition(reference.phrase)
                answer += [
                    before,
                    Special.PHRASE,
                    reference.phrase,
                    Special.END_PHRASE,
                    Special.GRU,
                ]
                referents.append(reference)
        answer.append(rest)
    return answer, referents
