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
from ors3d_ros.scene.photographs import crop
from ors3d_ros.talk.english import noun_of
from ors3d_ros.talk.inventory import Inventory

_MARGIN = 1.35  # a crop is so many times as wide as its object
_SURE, _DOUBTFUL = 0.35, 0.1  # second opinions: from which it is found, and is worth asking about
_OTHER_WORDS = 0.2  # of its score, for a thing of that name but of another colour or place
_UNMAPPED = 0.15  # stands in for the scene's score of a thing that the scene lacks
_WRONG_SIZE = -5.0  # a log fit, under which a thing is not worth the image model's time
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
        noun = noun_of(phrase) or phrase
        words = describe(room, noun, target.mask, colour_in(frame, target.mask))
        return Candidate(target, words, photograph(frame, target.mask))

    found, others = [], view.things if room.queries.vocabulary.is_small(phrase) else []
    if expected:
        presence, mask = view.find(expected.mask, small=expected.small)
        if presence is Presence.HIDDEN:
            return [Candidate(expected, "")]
        if presence is Presence.THERE:
            same = _judge_expected(album, view, phrase, expected, mask)
            if same.found:
                return [candidate(same)]
            found, others = [same], [thing for thing in others if thing is not mask]

    fits = album.size_fits(phrase, others)
    others = [thing for thing, fit in zip(others, fits, strict=True) if fit > _WRONG_SIZE]
    photos = album.judge(phrase, [crop(frame, thing, _MARGIN) for thing in others], others)
    mapped = room.queries.scores(phrase)
    for mask, photo in zip(others, photos, strict=True):
        box = box_around(mask)
        before = mapped[box_iou(box, room.boxes) > 0.25].max(initial=_UNMAPPED)
        score = float(second_opinion(before, photo))
        coloured = colour_fit(phrase, colour_in(frame, mask))[0] > _WRONG_COLOUR
        if not (coloured and agrees_with(reference, mask, room.queries)):
            score *= _OTHER_WORDS
        sure = score >= _SURE
        found.append(Target(phrase, sure, score, tuple(box.tolist()), mask=mask, small=True))
    likely = (target for target in found if target.score >= _DOUBTFUL)
    return [*map(candidate, sorted(likely, key=lambda target: (-target.found, -target.score)))]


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
