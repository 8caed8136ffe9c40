"""Makes a subtask for each object of a chore such as "wipe all the tables but the low one"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.reader.nouns import head_noun
from ors3d_ros.grant.reader.reading import MAX_SUBTASKS
from ors3d_ros.plan import EXCEPT, Mention, Reference, Relation, Subtask, Target
from ors3d_ros.scene.boxes import is_handy
from ors3d_ros.talk.english import indefinite, singular

FindAll = Callable[[str], list[Mention]]

_ONE_OF_SEVERAL = (Relation(EXCEPT, ("the others",)),)
_QUANTIFIER = re.compile(r"^(all|any|every|each|both)( one)?( of)? ", re.IGNORECASE)


def one_for_each(subtasks: Sequence[Subtask], find_all: FindAll) -> list[Subtask]:
    """Return the subtasks, numbered anew, with each that is for `all` made one an object."""
    copies = [_copies(subtask, find_all) if subtask.all else [subtask] for subtask in subtasks]
    ids: dict[int, range] = {}
    count = 0
    for subtask, own in zip(subtasks, copies, strict=True):
        ids[subtask.id] = range(count + 1, count + 1 + len(own))
        count += len(own)
    if count > MAX_SUBTASKS:
        raise _refusal(
            f"that is {count} subtasks, one for each object; the limit is {MAX_SUBTASKS}"
        )
    return [
        replace(copy, id=number, after=tuple(n for old in copy.after for n in ids.get(old, [old])))
        for subtask, own in zip(subtasks, copies, strict=True)
        for number, copy in zip(ids[subtask.id], own, strict=True)
    ]


def _copies(subtask: Subtask, find_all: FindAll) -> list[Subtask]:
    words = subtask.target_phrase
    if re.match(r"everything\b", words, re.IGNORECASE):
        if words.lower() != "everything" or subtask.verb != "clean":
            raise _refusal(f'I cannot tell which objects "{words}" means here: name them')
        objects = find_all("what objects are in the room?")
    else:
        objects = find_all(_QUANTIFIER.sub("", words))
    relations = subtask.target_reference.relations if subtask.target_reference else ()
    exceptions = [name for own in relations if own.kind == EXCEPT for name in own.landmarks]
    for exception in exceptions:
        spared = find_all(re.sub(r"\bones?\b", head_noun(words), exception))
        if not spared:  # it could be among the others, under another name
            raise _refusal(f'I cannot find "{exception}", so I could not be sure to leave it out')
        objects = [own for own in objects if own.id not in {other.id for other in spared}]
    if not (objects or exceptions) and subtask.verb == "carry":  # a search may yet find some
        return [
            replace(
                subtask,
                target=Target(
                    indefinite(singular(head_noun(words))), False, 0.0, (0.0,) * 6, small=True
                ),
            )
        ]
    if not objects:
        raise _refusal(f'I find nothing to do for "{subtask.text}"')

    verb, _, rest = subtask.action.partition(" except ")[0].lower().partition(words.lower())
    return [
        replace(
            subtask,
            all=False,
            among=" except ".join([words, *exceptions]),
            action=f"{verb}{name}{rest}",
            target=replace(
                own.target,
                phrase=name,
                ambiguous=False,
                runners_up=(),
                small=is_handy(own.target.box),
            ),
            # Words cannot tell it from the others of its class, so it is never sought by them.
            target_reference=Reference(name, () if name == f"the {own.label}" else _ONE_OF_SEVERAL),
        )
        for own, name in zip(objects, _names(objects), strict=True)
    ]


def _names(objects: Sequence[Mention]) -> list[str]:
    """Return "the desk", or "chair 1" and "chair 2" where a class has several."""
    labels = [own.label for own in objects]
    return [
        f"{label} {labels[: index + 1].count(label)}" if labels.count(label) > 1 else f"the {label}"
        for index, label in enumerate(labels)
    ]


def _refusal(message: str) -> Refusal:
    return Refusal(message, ErrorCode.INVALID_TASK)
