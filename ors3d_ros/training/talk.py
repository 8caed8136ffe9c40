"""Trains the second adapter: each step tags some questions, and answers some about one room."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.grant.grounder.colours import COLOURS
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.tags import Role
from ors3d_ros.talk.appearance import MATERIALS
from ors3d_ros.talk.model import TalkModel
from ors3d_ros.talk.question import Intent
from ors3d_ros.training.corpus.questions import TaggedQuestion, draw_question, goal_wordings
from ors3d_ros.training.referents import EncodedRoom, ReferentLoss
from ors3d_ros.training.run import Run, mixed_precision
from ors3d_ros.training.tagging import Example, labelled
from ors3d_ros.training.talk_samples import RoomLesson, room_lessons

_RATE = 1e-3
_WORDS_A_BATCH = 330
_LESSONS = 6  # a step
_BLIND = 0.2  # of the steps, which see no scene, so that the model also knows what is typical


def train_talk(
    rooms: Sequence[Path], out: Path, frozen: Grant, team: Accelerator, *, steps: int, seed: int
) -> Path:
    """Write `out`/talk.safetensors, from cached generated `rooms` in the order of their seeds.

    It starts as a copy of the scheduling adapter, which already reads descriptions of objects.
    """
    torch.manual_seed(seed)
    file, device = frozen.weights_file("language.safetensors"), frozen.device
    first = LanguageModel.restore(file, device, frozen.config.language_model)
    model = TalkModel(device=device, goals=list(goal_wordings()), **first.shape)
    model.load_state_dict(first.state_dict(), strict=False)
    del first
    settings = {"seed": seed, "rooms": len(rooms)}
    run = Run(model.train(), out / "talk.safetensors", steps, _RATE, settings, team=team)
    if fast_dtype(device) == torch.bfloat16:
        model.compute_in(torch.bfloat16)

    def batches() -> Iterator[dict[str, Tensor]]:
        rng, referent_loss = run.random(seed), ReferentLoss(frozen)
        for questions in _question_batches(rng):
            index = rng.randrange(len(rooms))
            lessons = room_lessons(rng, rooms[index], index, _LESSONS)
            room = referent_loss.room(rooms[index]) if rng.random() > _BLIND else None
            with mixed_precision(device):
                losses = _reading_losses(model, questions)
                if lessons:
                    losses |= _answer_losses(model, frozen, referent_loss, room, lessons)
            yield losses

    return run.train(batches())


def _question_batches(rng: random.Random) -> Iterator[list[tuple[TaggedQuestion, Example]]]:
    """Yield batches of texts of like length, so that little is spent on padding."""
    while True:
        questions = [draw_question(rng) for _ in range(150)]
        drawn = [(question, labelled(question.tagged)) for question in questions]
        batches: list[list[tuple[TaggedQuestion, Example]]] = [[]]
        for pair in sorted(drawn, key=lambda pair: len(pair[1].words)):
            if batches[-1] and (len(batches[-1]) + 1) * len(pair[1].words) > _WORDS_A_BATCH:
                batches.append([])
            batches[-1].append(pair)
        rng.shuffle(batches)
        yield from batches


def _reading_losses(
    model: TalkModel, batch: Sequence[tuple[TaggedQuestion, Example]]
) -> dict[str, Tensor]:
    questions, examples = zip(*batch, strict=True)
    tags = model.question_tags([example.words for example in examples])
    labels = pad_sequence([example.labels for example in examples], True, -1)
    _, role, relation = labels.flatten(0, 1).T
    goals = [model.goals.index(q.goal) if q.intent is Intent.GOAL else -1 for q in questions]
    truths = {
        "role": (role, 2 / _WORDS_A_BATCH),
        "relation": (relation.where(role == Role.RELATION, -1), 2 / _WORDS_A_BATCH),
        "intent": (torch.tensor([question.intent for question in questions]), 0.03),
        "asked": (torch.tensor([question.asked for question in questions]), 0.03),
        "goal": (torch.tensor(goals), 0.06),
    }
    losses = {}
    for name, (truth, weight) in truths.items():
        logits = getattr(tags, name).flatten(0, -2).float().cpu()
        smoothing = 0.0 if name in ("role", "relation") else 0.02
        losses[name] = weight * functional.cross_entropy(
            logits, truth, ignore_index=-1, reduction="sum", label_smoothing=smoothing
        )
    return losses


def _answer_losses(
    model: TalkModel,
    frozen: Grant,
    referent_loss: ReferentLoss,
    room: EncodedRoom | None,
    lessons: Sequence[RoomLesson],
) -> dict[str, Tensor]:
    scene, words = room.queries.tokens if room else None, frozen.vocabulary
    openings, sequences = [], []
    for lesson in lessons:
        openings.append(model.opening(scene, lesson.text, lesson.phrase, pointed=lesson.pointed))
        query = room.queries.embeddings[room.ious[:, lesson.objects[0]].argmax()] if room else None
        closing = [model.closing(query, lesson.intent)] if lesson.answers else []
        sequences.append(torch.cat([openings[-1], *closing]))
    states = model.run(pad_sequence(sequences, batch_first=True))

    answers, referents = [], []
    for lesson, opening, sequence, own in zip(lessons, openings, sequences, states, strict=True):
        if room and not lesson.pointed:
            residual = model.residuals(own[len(opening) - 1])
            referents.append(referent_loss(room, lesson.phrase, lesson.objects, residual))
        if choices := {Intent.COLOUR: COLOURS, Intent.MATERIAL: MATERIALS}.get(lesson.intent):
            right = [choices.index(answer) for answer in lesson.answers]
        else:
            right = [index for index in {*map(words.class_of, lesson.answers)} if index is not None]
        if right:
            ratings = model.rate(own[len(sequence) - 1], choices or words.names)
            answers.append(-ratings[right].mean())
    each = {"answer": answers, "referent": referents}
    return {name: 0.15 * torch.stack(losses).mean() for name, losses in each.items() if losses}
