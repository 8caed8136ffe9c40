"""GRANT, put together: words and scene queries in, grounded subtasks out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import torch
import transformers

from ors3d_ros import scheduling
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.devices import choose_device
from ors3d_ros.grant.encoder import SceneEncoder
from ors3d_ros.grant.grounding import Grounder
from ors3d_ros.grant.language import LanguageModel, Special
from ors3d_ros.grant.priors import Priors
from ors3d_ros.grant.queries import SceneQueries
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
        self._config, self._device = config, choose_device(config.device)
        self._weights = Path(config.weights).expanduser() if config.weights else share("models")

    @cached_property
    def language(self) -> LanguageModel:
        file = self._weights / "language.safetensors"
        return LanguageModel.load(file, self._device, self._config.language_model)

    @cached_property
    def priors(self) -> Priors:
        return Priors(self._config.siglip, self._config.dino, self._device)

    @cached_property
    def grounder(self) -> Grounder:
        return Grounder(Vocabulary(self.priors), self._config.found_threshold)

    @cached_property
    def encoder(self) -> SceneEncoder:
        return SceneEncoder(self.priors, self.grounder.vocabulary)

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
        subtasks = {reading.subtask.id: reading.subtask for reading in readings}
        for (subtask, role, reference), residual in zip(referents, residuals, strict=True):
            best = self.grounder.ground(queries, reference, residual)[0]
            subtasks[subtask] = replace(subtasks[subtask], **{role: best})
        return list(subtasks.values())

    @torch.inference_mode()
    def find(self, description: str, queries: SceneQueries) -> list[Target]:
        """The objects that a description may mean, the best first."""
        return self.grounder.ground(queries, read_reference(description, self.language.tag))


def _answer(
    readings: Sequence[Reading],
) -> tuple[list[str | Special], list[tuple[int, str, Reference]]]:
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
        reading, rest = by_id[step.subtask], f"\n{sentence}"
        for role, reference in (("target", reading.target), ("destination", reading.destination)):
            if reference and step.kind is not scheduling.StepKind.RECHECK:
                before, _, rest = rest.partition(reference.phrase)
                answer += [
                    before,
                    Special.PHRASE,
                    reference.phrase,
                    Special.END_PHRASE,
                    Special.GRU,
                ]
                referents.append((step.subtask, role, reference))
        answer.append(rest)
    return answer, referents
