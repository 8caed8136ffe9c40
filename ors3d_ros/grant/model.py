"""GRANT, put together: words and scene queries in, grounded subtasks out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import torch
import transformers
from huggingface_hub.utils import enable_progress_bars
from tzlocal import get_localzone

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.answer import Answer, Solver, objects_of, solver_order
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.decoding import force_answer, write_answer
from ors3d_ros.grant.devices import choose_device
from ors3d_ros.grant.encoder.adapter import as_queries
from ors3d_ros.grant.encoder.network import SceneNetwork
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.scene_encoder import SceneEncoder
from ors3d_ros.grant.encoder.views import OnProgress, ViewCache
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.grounder.head import GroundingHead, floor_target
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.parts import Encoder, Grounder, Reader
from ors3d_ros.grant.reader.network import ParserNetwork
from ors3d_ros.grant.reader.parser import parse
from ors3d_ros.grant.reader.reading import ParsingReader
from ors3d_ros.grant.reader.references import parted_later, read_reference
from ors3d_ros.grant.reader.server import ServerParser
from ors3d_ros.plan import EXCEPT, Reference, Request, Subtask, Target
from ors3d_ros.resources import share
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.strays import without_strays


class Grant:
    """Each part is loaded when it is first used: planning without a scene needs no image model."""

    def __init__(self, config: GrantConfig) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        enable_progress_bars()  # that also hid the downloads', which are worth seeing
        self.config, self.device = config, choose_device(config.device)
        self.int8 = config.int8 and self.device.type == "cpu"
        self._weights = Path(config.weights).expanduser() if config.weights else share("models")
        if not self._weights.is_dir():
            message = f"weights is {self._weights}, which is no folder"
            raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE)

    @cached_property
    def language(self) -> LanguageModel:
        file = self.weights_file("language.safetensors")
        return LanguageModel.load(file, self.device, self.config.language_model, self.int8)

    @cached_property
    def priors(self) -> Priors:
        return Priors(self.config.siglip, self.config.dino, self.device, self.int8)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.priors)

    @cached_property
    def reader(self) -> Reader:
        return _users_part(Reader, self.config) or self.parsing_reader

    @cached_property
    def parsing_reader(self) -> ParsingReader:
        if self.chat:
            return ParsingReader(self.chat, self.language)
        file = self.weights_file("reader.safetensors")
        network = ParserNetwork.load(file, self.device, self.config.reader_encoder, self.int8)
        return ParsingReader(partial(parse, network), self.language)

    @cached_property
    def chat(self) -> ServerParser | None:
        """The user's stronger model, if reader_url names one."""
        url, model = self.config.reader_url, self.config.reader_model
        return ServerParser(url, model, self.config.reader_timeout) if url else None

    @cached_property
    def encoder(self) -> Encoder:
        return _users_part(Encoder, self.config) or self.scene_encoder

    @cached_property
    def grounder(self) -> Grounder:
        return _users_part(Grounder, self.config) or self.head

    @cached_property
    def scene_encoder(self) -> SceneEncoder:
        network = SceneNetwork.load(self.weights_file("encoder.safetensors"), self.device)
        calibration = Calibration.load(self.weights_file("calibration.json"))
        return SceneEncoder(self.priors, self.vocabulary, network, calibration)

    @cached_property
    def head(self) -> GroundingHead:
        config = self.config
        return GroundingHead(self.vocabulary, config.found_threshold, config.residual_weight)

    def load(self) -> ViewCache | None:
        """Load every part now, and return the encoder's cache of views if it keeps one."""
        _ = self.language, self.reader, self.grounder, self.vocabulary
        return self.encoder.views if isinstance(self.encoder, SceneEncoder) else None

    def encode(
        self,
        scene: Scene,
        progress: OnProgress = lambda done, total: None,
        earlier: SceneQueries | None = None,
    ) -> SceneQueries:
        """With the queries of an `earlier` state of the scene, only what is new is encoded."""
        scene = without_strays(scene, "the scene")
        if isinstance(self.encoder, SceneEncoder):
            return self.encoder.encode(scene, progress, earlier)
        return as_queries(self.encoder.encode(scene), self.vocabulary)

    def read(self, task: str | Sequence[Subtask], now: datetime | None = None) -> Request:
        """Return the subtasks, with their types and references. `now` defaults to the clock's."""
        if isinstance(task, str):
            now = now or datetime.now()
            return self.reader.read(
                task, now if now.tzinfo else now.replace(tzinfo=get_localzone())
            )
        return Request(tuple(self.parsing_reader.complete(task)))

    def ground(
        self, subtasks: Sequence[Subtask], queries: SceneQueries | None, typed: bool = False
    ) -> list[Subtask]:
        """Answer the task, and find a target for each of the answer's <GRU> states."""
        if not subtasks:
            return []
        return self.targets(self.answer(subtasks, queries, typed=typed), queries)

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

    def targets(self, answer: Answer, queries: SceneQueries | None) -> list[Subtask]:
        """Return the answer's subtasks, each with its target and destination."""
        found: dict[Reference | None, Target] = {}
        subtasks = [self._as_meant(own, queries) if queries else own for own in answer.subtasks]
        references = list(chain.from_iterable(map(_sought, subtasks)))
        if queries and self.grounder is self.head:
            words = self.vocabulary
            words.embed_all(words.in_class_words(own.phrase) for own in references)
        for reference in references:
            if queries and reference not in found:
                residual = answer.residuals.get(reference)
                found[reference] = self.locate(reference, queries, residual)[0]
        for subtask in subtasks:
            for place in filter(None, (subtask.target_reference, subtask.destination_reference)):
                if queries and place not in found and (room := floor_target(place, queries)):
                    found[place] = room
        return [
            replace(
                subtask,
                target=found.get(subtask.target_reference),
                destination=found.get(subtask.destination_reference),
            )
            for subtask in subtasks
        ]

    def _as_meant(self, subtask: Subtask, queries: SceneQueries) -> Subtask:
        """Let the scene say where "put the cup on the table in the sink" parts."""
        said = subtask.destination_reference
        if not (said and (other := parted_later(subtask))):
            return subtask
        assert other.destination_reference
        places = said, Reference(said.phrase), other.destination_reference
        as_said, first, second = (self.locate(own, queries)[0].found for own in places)
        return other if first and second and not as_said else subtask

    def find(self, description: str, queries: SceneQueries) -> list[Target]:
        """A description is part of no task, and so has no <GRU> state."""
        return self.locate(self.reference(description), queries)

    def reference(self, description: str) -> Reference:
        return replace(read_reference(description, self.language.tag), wording=description)

    @torch.inference_mode()
    def locate(
        self, reference: Reference, queries: SceneQueries, residual: torch.Tensor | None = None
    ) -> list[Target]:
        """Return the best guess at the object meant, and after it any that fit as well."""
        if self.grounder is self.head:
            return self.head.ground(reference, queries, residual)
        least, nothing = self.config.found_threshold, Target(reference.phrase, False, 0, (0,) * 6)
        return [
            target if target.score >= least else replace(target, found=False)
            for target in self.grounder.ground(reference, queries) or [nothing]
        ]

    def weights_file(self, name: str) -> Path:
        """Return the user's file of that name if they trained that part, else the shipped one."""
        return own if (own := self._weights / name).exists() else share("models", name)


def _sought(subtask: Subtask) -> list[Reference]:
    """Return the references that each mean one object. The objects of `all` are found apart."""
    every = subtask.target_reference if subtask.all else None
    return [
        reference
        for reference in objects_of(subtask)
        if reference != every and EXCEPT not in (own.kind for own in reference.relations)
    ]


def _users_part(protocol: type, config: GrantConfig) -> Any:
    """Return the part that the parameter of the protocol's name asks for, or None."""
    parameter = protocol.__name__.lower()
    if not (name := getattr(config, parameter)):
        return None
    try:
        part = resolve_name(name)(config)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise Refusal(f"{parameter} is {name}: {error}", ErrorCode.MODELS_UNAVAILABLE) from error
    if not isinstance(part, protocol):
        message = f"{parameter} is {name}, which lacks the method of a {protocol.__name__}"
        raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE)
    return part
