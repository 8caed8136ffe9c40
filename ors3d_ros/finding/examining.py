"""Grounds a reference again, in one view from close by and at its full resolution."""

from dataclasses import replace

import numpy as np

from ors3d_ros.finding.describing import colour_in, describe, photograph
from ors3d_ros.grant.grounder.colours import colour_fit
from ors3d_ros.grant.grounder.ranking import agrees_with
from ors3d_ros.grant.instances.album import Album, second_opinion
from ors3d_ros.plan import Candidate, Reference, Target
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.scene.close_view import CloseView, Presence
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.photographs import crop
from ors3d_ros.talk.english import noun_of, singular
from ors3d_ros.talk.inventory import Inventory

_MARGIN = 1.35  # a crop is so many times as wide as its object
_SURE, _DOUBTFUL = 0.35, 0.1  # second opinions: from which it is found, and is worth asking about
_OTHER_WORDS = 0.2  # of its score, for a thing of that name but of another colour or place
_UNMAPPED = 0.15  # stands in for the scene's score of a thing that the scene lacks
_WRONG_SIZE = -5.0  # a log fit, under which a thing is not worth the image model's time
_MOST_PATCHES, _SAME = 2, 0.15  # regions that are photographed, and the IoU of two of one thing
_WRONG_COLOUR = -2.5  # a log fit
_CONTRADICTED, _BEYOND_DOUBT = 1e-3, 0.8  # a photo's probability for furniture, and a scene's score


def examine(
    room: Inventory,
    view: CloseView,
    reference: Reference,
    expected: Target | None,
) -> list[Candidate]:
    """Return what the words may mean in the view, best first. `found` is unset for the doubtful.

    If the expected object is there and is what the words say, it is the only one returned.
    """
    frame, phrase, album = view.frame, reference.phrase, room.queries.album

    def candidate(target: Target) -> Candidate:
        noun = singular(noun_of(phrase) or phrase)
        words = describe(room, noun, target.mask, colour_in(frame, target.mask))
        return Candidate(target, words, photograph(frame, target.mask))

    small = room.queries.vocabulary.is_small(phrase)
    found, others = [], view.things if small else []
    if expected:
        presence, mask = view.find(expected.mask, small=expected.small)
        if presence is Presence.HIDDEN:
            return [Candidate(expected, "")]
        if presence is Presence.THERE:
            same = _judge_expected(album, view, phrase, expected, mask)
            if expected.close and not same.found:  # depth may have joined it to a shelf's side
                same = _judge_expected(album, view, phrase, expected, expected.mask)
            if same.found:
                return [candidate(same)]
            found, others = [same], [thing for thing in others if thing is not mask]

    found += _judge_things(room, frame, reference, others, len(others))
    if small and not expected and not any(target.found for target in found):
        found += _judge_things(room, frame, reference, view.patches, _MOST_PATCHES)
    likely = (target for target in found if target.score >= _DOUBTFUL)
    return [*map(candidate, sorted(likely, key=lambda target: (-target.found, -target.score)))]


def _judge_things(
    room: Inventory, frame: Frame, reference: Reference, masks: list[np.ndarray], most: int
) -> list[Target]:
    """Score the `most` distinct masks whose size fits the words best, each by its photograph."""
    phrase, album, targets = reference.phrase, room.queries.album, []
    fits, boxes = album.size_fits(phrase, masks), np.reshape([*map(box_around, masks)], (-1, 6))
    chosen: list[int] = []
    for at in np.argsort(-fits, kind="stable")[: np.sum(fits > _WRONG_SIZE)]:
        if len(chosen) < most and not (box_iou(boxes[at], boxes[chosen]) > _SAME).any():
            chosen.append(at)
    masks = [masks[at] for at in chosen]
    photos = album.judge(phrase, [crop(frame, mask, _MARGIN) for mask in masks], masks)
    mapped = room.queries.scores(phrase)
    for mask, box, photo in zip(masks, boxes[chosen], photos, strict=True):
        before = mapped[box_iou(box, room.boxes) > 0.25].max(initial=_UNMAPPED)
        score = float(second_opinion(before, photo))
        coloured = colour_fit(phrase, colour_in(frame, mask))[0] > _WRONG_COLOUR
        if not (coloured and agrees_with(reference, mask, room.queries)):
            score *= _OTHER_WORDS
        sure = score >= _SURE
        targets.append(Target(phrase, sure, score, tuple(box.tolist()), mask=mask, small=True))
    return targets


def _judge_expected(
    album: Album, view: CloseView, phrase: str, expected: Target, mask: np.ndarray
) -> Target:
    """A close view shows only a part of a piece of furniture, so it can only object to that."""
    target = replace(expected, mask=mask, box=tuple(box_around(mask).tolist()), runners_up=())
    if expected.taught or (not expected.small and expected.score >= _BEYOND_DOUBT):
        return target
    whole = np.vstack([mask, expected.mask])  # depth misses what is thin, such as a laptop's keys
    [photo] = album.judge(phrase, [crop(view.frame, whole, _MARGIN)], [whole])
    if not expected.small:
        return replace(target, found=bool(photo > _CONTRADICTED))
    score = float(second_opinion(expected.score, photo))
    return replace(target, found=score >= _SURE, score=score)
