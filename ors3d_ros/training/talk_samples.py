"""Questions about generated rooms, made from their grounded captions, with the true answers."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ors3d_ros import sim
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.sim.colours import colour_name
from ors3d_ros.sim.relations import satisfying
from ors3d_ros.sim.tables import table
from ors3d_ros.talk.question import Intent
from ors3d_ros.training.corpus.markup import plain
from ors3d_ros.training.corpus.objects import plural
from ors3d_ros.training.corpus.questions import draw_wording
from ors3d_ros.training.samples import captioned

_SHARES = {Intent.COLOUR: 3, Intent.MATERIAL: 1, Intent.DESCRIBE: 2, Intent.WHAT: 4, Intent.ALL: 1}
_TO_A_LANDMARK = {
    *(
        RelationKind.NEAR,
        RelationKind.ON,
        RelationKind.HOLDING,
        RelationKind.ABOVE,
        RelationKind.UNDER,
    ),
    *(
        RelationKind.IN_FRONT,
        RelationKind.BEHIND,
        RelationKind.LEFT,
        RelationKind.RIGHT,
        RelationKind.OPPOSITE,
    ),
}


@dataclass(frozen=True)
class RoomLesson:
    text: str
    intent: Intent
    phrase: str
    objects: Sequence[int]  # that the phrase names
    answers: Sequence[str] = ()  # any is right

    @property
    def pointed(self) -> bool:
        return self.phrase == "this"


def room_lessons(rng: random.Random, file: Path, seed: int, count: int) -> list[RoomLesson]:
    """Return up to `count` questions about the room of `seed`, which is cached in `file`."""
    room, captions = captioned(file, seed)
    lessons: list[RoomLesson] = []
    for intent in rng.choices(list(_SHARES), list(_SHARES.values()), k=count if captions else 0):
        tries = (_lesson(rng, intent, room, rng.choice(captions)) for _ in range(100))
        lessons += islice(filter(None, tries), 1)
    return lessons


def _lesson(
    rng: random.Random, intent: Intent, room: sim.Room, caption: sim.Caption
) -> RoomLesson | None:
    template, asked = draw_wording(rng, intent)
    ids, thing = caption.target.object_ids, room.objects[caption.target.object_ids[0]]
    phrase = caption.text[caption.target.start : caption.target.end]
    names = {"THE": caption.text}
    if intent is Intent.ALL:
        ids = tuple(other.id for other in room.objects if other.label == thing.label)
        names = {"MANY": (phrase := plural(thing.label))}
    elif "THE" not in template or rng.random() < 0.1:
        names = {"THE": (phrase := "this")}
    elif intent is Intent.COLOUR or rng.random() < 0.5:  # the caption may give the answer away
        names = {"THE": (phrase := f"the {thing.label}")}
    text = re.sub("|".join(names), lambda m: names[m[0]], plain(template))
    answers = _answers(intent, asked, room, thing)
    if re.search("[A-Z]", text) or "[landmark" in template or not (answers or intent is Intent.ALL):
        return None
    if phrase == "this" and intent is not Intent.DESCRIBE and "THE" not in template:
        return None
    return RoomLesson(text + rng.choice(("?", "?", "")), intent, phrase, ids, answers)


def _answers(
    intent: Intent, asked: RelationKind, room: sim.Room, thing: sim.RoomObject
) -> list[str]:
    match intent:
        case Intent.COLOUR if colour := colour_name(thing.shape):
            return [colour.replace("grey", "gray")]
        case Intent.MATERIAL:
            made_of = table("wording")["materials"]
            return [name for name, labels in made_of.items() if thing.label in labels]
        case Intent.DESCRIBE:
            return [thing.label]
        case Intent.WHAT if asked in _TO_A_LANDMARK:
            others = [other for other in room.objects if other is not thing]
            return [other.label for other in satisfying(room, asked, others, thing)]
    return []
