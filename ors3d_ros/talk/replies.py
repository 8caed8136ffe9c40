"""The reply to each kind of question, from the objects that it is about."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ors3d_ros.grant.grounder.colours import COLOURS
from ors3d_ros.grant.grounder.room_words import ROOMS
from ors3d_ros.grant.instances.explanation import STRUCTURE
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.plan import Mention, Reply, Target
from ors3d_ros.scene.boxes import box_iou, oriented_box
from ors3d_ros.talk import appearance, english, places
from ors3d_ros.talk.inventory import Inventory
from ors3d_ros.talk.question import Intent
from ors3d_ros.talk.referents import Referent

# The language model's log probabilities for the words that may follow an intent's cue.
Opinion = Callable[[Intent, Sequence[str]], np.ndarray]

# How much the language model's opinion counts, beside the scene's.
_TRUST = {Intent.COLOUR: 0.25, Intent.MATERIAL: 1.0, Intent.DESCRIBE: 0.3, Intent.WHAT: 0.2}
_RELATION = 4.0  # how much a relation's fit counts, beside a thing's own
_GUESS = 0.1  # of found_threshold: a subject that scores less gets no answer at all
_BARELY, _PLAINLY = 0.2, 0.45  # a relation's fit
_PIECE = 0.01  # the IoU from which a thing of its own kind is a piece of the anchor
_MOST_NAMED = 4  # things in one sentence about what is where
_AREAS = {RelationKind.CORNER: "in a corner", RelationKind.MIDDLE: "in the middle of the room"}
UNSEEN = "I can't see one"


class Replies:
    def __init__(self, room: Inventory, opinion: Opinion) -> None:
        self._room, self._opinion = room, opinion
        self._words = room.queries.vocabulary

    def everything(self, inside: np.ndarray | None) -> Reply:
        """`inside` marks the queries of the room that is asked about."""
        listed = (query for query in self._room.listed if inside is None or inside[query])
        mentions = tuple(map(self._thing, listed))
        if not mentions:
            return Reply("nothing", "I can't make out anything in this room.")
        labels = Counter(one.label for one in mentions)
        sentence = f"I see {english.counted(labels)}."
        if len(self._room.things) > len(mentions):
            sentence += " There is more that I am less sure of."
        return Reply(", ".join(labels), sentence, mentions)

    def room_kind(self) -> Reply:
        room = self._room
        signs = {
            name: [query for query in room.listed if room.label(query) in ROOMS[name]]
            for name in ROOMS
        }
        kind = max(signs, key=lambda name: room.scores[signs[name]].sum())
        if not (mentions := tuple(map(self._thing, signs[kind]))):
            return Reply("I can't tell", "I can't tell what kind of room this is.")
        seen = english.counted(Counter(one.label for one in mentions))
        return Reply(kind, f"It looks like {english.indefinite(kind)}: I see {seen}.", mentions)

    def many(self, intent: Intent, subject: Referent, described: str) -> Reply:
        """Answer ALL, COUNT or EXISTS. `described` is the subject's place, in words."""
        sure = self.mentions(subject)
        doubtful = tuple(self._choice(subject, at) for at in subject.perhaps)
        noun = english.noun_of(subject.phrase) or self._room.label(subject.query)
        one, most = english.singular(noun), len(sure) + len(doubtful)
        if not most:
            answer = {Intent.COUNT: "0", Intent.EXISTS: "no"}.get(intent, UNSEEN)
            return Reply(answer, f"I can't see {english.negated(noun)}{described}.")
        count = len(sure) or max(1, round(sum(own.target.score for own in doubtful)))
        answer = str(count) if intent is Intent.COUNT else noun
        if not sure:
            some = english.counted({one: most})
            seen = f"I am not sure. I may see {'up to ' if most > 1 else ''}{some}{described}."
            return Reply("perhaps" if intent is Intent.EXISTS else answer, seen, doubtful)
        seen = f"I see {english.counted({one: count})}{described}."
        if intent is Intent.EXISTS:
            return Reply("yes", f"Yes, {seen}", sure)
        if doubtful:
            seen = f"I see between {count} and {most} {english.plural(one)}{described}."
        return Reply(answer, seen, (*sure, *doubtful))

    def whereabouts(self, subject: Referent) -> Reply:
        """Answer WHERE for several objects."""
        mentions = self.mentions(subject)
        several = subject.choices.queries[subject.every]
        answers, said, marks = zip(*map(self._where, several), strict=True)
        counts = Counter(said).items()
        parts = [f"one is {place}" if n == 1 else f"{n} are {place}" for place, n in counts]
        landmarks = {mark.id: mark for own in marks for mark in own}.values()
        sentence = english.capital("; ".join(parts)) + "."
        return Reply(Counter(answers).most_common(1)[0][0], sentence, (*mentions, *landmarks))

    def mentions(self, subject: Referent) -> tuple[Mention, ...]:
        return tuple(self._choice(subject, at) for at in subject.every)

    def about(self, intent: Intent, subject: Referent, other: Referent | None) -> Reply:
        """Answer a question about one object, or about it and another."""
        room, query, own = self._room, subject.query, self._choice(subject)
        name, mask, more = self._name(subject), own.target.mask, list[Mention]()
        it_is = f"{name} {english.is_or_are(name)}"
        match intent:
            case Intent.COLOUR:
                sentence = f"{it_is} {(answer := self._colour(query))}."
            case Intent.MATERIAL:
                logs = appearance.material_logs(room.queries, query)
                logs = logs + self._say(intent, appearance.MATERIALS)
                answer = appearance.MATERIALS[logs.argmax()]
                sentence = f"{it_is} made of {answer}, by the look of it."
            case Intent.SHAPE:
                sentence = f"{it_is} {(answer := appearance.shape(mask))}."
            case Intent.SIZE:
                sides = oriented_box(mask).size
                answer = "{:.2f} x {:.2f} x {:.2f} m".format(*sides)
                size = "{:.2f} m long, {:.2f} m wide and {:.2f} m high".format(*sides)
                sentence = f"{it_is} {size}, as far as I have seen."
            case Intent.DISTANCE if other:
                more = [self._choice(other)]
                answer = f"{appearance.gap(mask, more[0].target.mask):.2f} m"
                sentence = f"{it_is} {answer} from {self._name(other)}, at their nearest."
            case Intent.SIDE if other:
                words = places.WORDS[places.side_of(room, query, other.query)]
                answer, more = words.removesuffix(" of"), [self._choice(other)]
                side = f"{words} {self._name(other)}"
                sentence = f"Seen from the middle of the room, {it_is} {side}."
            case Intent.KIND | Intent.DESCRIBE:
                own = replace(own, label=(answer := self._label(subject)))
                place, more = self._where(query)[1:]
                length, _, height = oriented_box(mask).size
                thing = english.indefinite(f"{self._colour(query)} {answer}")
                size = f"{length:.1f} m across and {height:.1f} m high"
                it_is = "They are" if english.takes_a_plural(answer) else "It is"
                sentence = f"{it_is} {thing}, {size}. {it_is} {place}."
                unsure = room.scores[query] < room.threshold and not english.noun_of(subject.phrase)
                if unsure and subject.choices.found[0]:  # or else `_hedged` says so
                    sentence = f"I am not sure, so this is a guess. {sentence}"
            case _:
                answer, place, more = self._where(query)
                answer = own.label if intent is Intent.FIND else answer
                sentence = f"{it_is} {place}."
        return self._hedged(Reply(answer, sentence, (own, *more)), subject, other)

    def what(self, relation: RelationKind, anchors: Sequence[Referent], part: str = "") -> Reply:
        """Say what stands in the relation to the anchors, or is on a `part` of the room."""
        room, queries = self._room, [anchor.query for anchor in anchors]
        named = tuple(map(self._choice, anchors))
        if relation is RelationKind.HOLDING and (rest := places.rests_on(room, queries[0])):
            name = self._name(anchors[0])
            reply = Reply(rest, f"{name} {english.is_or_are(name)} on the {rest}.", named)
            return self._hedged(reply, *anchors)
        things = np.array(room.guesses, int)
        for anchor in anchors:
            kin = np.array(
                [self._words.are_kin(anchor.phrase, room.label(own)) for own in things], bool
            )
            overlaps = box_iou(room.boxes[anchor.query], room.boxes[things]) > _PIECE
            things = things[~(room.same(anchor.query, things) | (kin & overlaps))]
        if part:
            fits = np.array([places.rests_on(room, thing) == part for thing in things])
            where = f"on the {part}"
        else:
            fits = places.fits(room, relation, things.tolist(), queries) if len(things) else things
            names = " and ".join(map(self._name, anchors))
            where = _AREAS.get(relation) or f"{places.WORDS[relation]} {names}"
        things, fits = things[fits > _BARELY], fits[fits > _BARELY]
        if not len(things):
            return self._hedged(Reply("nothing", f"I can't see anything {where}.", named), *anchors)
        # A doubtful thing's label may give way to one that is more usual in such a place.
        logs = room.queries.class_logs[things] + self._say(Intent.WHAT, self._words.names)
        logs[:, [self._words.names.index(name) for name in STRUCTURE]] = -np.inf
        ranks = room.queries.quality[things] + logs.max(axis=1) + _RELATION * np.log(fits)
        plain = (room.scores[things] >= self._room.threshold) & (fits > _PLAINLY)
        best, *rest_of_them = np.argsort(-ranks)
        shown = [best, *(at for at in rest_of_them if plain[at])][:_MOST_NAMED]
        found = [self._thing(things[at], self._words.names[logs[at].argmax()]) for at in shown]
        seen = english.counted(Counter(one.label for one in found))
        sentence = f"{'I see' if found[0].target.found else 'I think I see'} {seen} {where}."
        reply = Reply(self._words.family(found[0].label), sentence, (*found, *named))
        return self._hedged(reply, *anchors)

    def _hedged(self, reply: Reply, *referents: Referent | None) -> Reply:
        """Add a caveat if the reply rests on an object that is doubtful, or on one of several."""
        threshold, sentence = self._room.threshold, english.capital(reply.sentence)
        for referent in filter(None, referents):
            unseen = f"I can't see {english.definite(referent.phrase)}"
            if referent.score < _GUESS * threshold:
                return Reply(UNSEEN, f"{unseen}.")
            if not referent.choices.found[0]:
                sentence = f"{unseen} for sure, so this is a guess. {sentence}"
            elif (tied := referent.choices.tied) > 1:
                sentence += f' That is the likeliest of {tied} that fit "{referent.phrase}".'
        return replace(reply, sentence=sentence)

    def _say(self, intent: Intent, choices: Sequence[str]) -> np.ndarray:
        return _TRUST[intent] * self._opinion(intent, choices)

    def _colour(self, query: int) -> str:
        logs = appearance.colour_logs(self._room.queries, query)
        return COLOURS[(logs + self._say(Intent.COLOUR, COLOURS)).argmax()]

    def _label(self, subject: Referent) -> str:
        """Return the subject's likeliest class, within the one that the person gave, if any."""
        words = self._words
        logs = self._room.queries.class_logs[subject.query]
        logs = logs + self._say(Intent.DESCRIBE, words.names)
        named = words.class_of(subject.phrase)
        kinds = range(len(logs)) if named is None else words.kinds_of(named)
        return words.names[max(kinds, key=logs.__getitem__)]

    def _where(self, query: int) -> tuple[str, str, list[Mention]]:
        """Return the short answer, the words of the long one, and the landmarks in them."""
        first = places.place_of(self._room, query)
        second = places.neighbour(self._room, query) if first.landmark is None else None
        both = [place for place in (first, second) if place]
        return (
            f"{first.words} {self._words.family(first.noun)}".replace(" the ", " "),
            ", ".join(f"{place.words} the {place.noun}" for place in both),
            [self._thing(place.landmark) for place in both if place.landmark is not None],
        )

    def _name(self, referent: Referent) -> str:
        noun = english.singular(english.noun_of(referent.phrase))
        return f"the {noun or self._room.label(referent.query)}"

    def _choice(self, referent: Referent, at: int = 0) -> Mention:
        query, score = referent.choices.queries[at], referent.choices.scores[at]
        named = self._words.class_of(referent.phrase)
        label = self._room.label(query) if named is None else self._words.names[named]
        return self._mention(query, referent.phrase, label, score, referent.choices.found[at])

    def _thing(self, query: int, label: str = "") -> Mention:
        label, score = label or self._room.label(query), self._room.scores[query]
        return self._mention(query, label, label, score, score >= self._room.threshold)

    def _mention(self, query: int, phrase: str, label: str, score: float, found: bool) -> Mention:
        box, mask = self._room.boxes[query], self._room.mask(query)
        target = Target(phrase, bool(found), float(score), tuple(box.tolist()), mask=mask)
        return Mention(self._room.id_of(query), label, target)
