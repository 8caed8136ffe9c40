"""Answers from the register: where a thing was last seen, and what has come, gone or moved."""

import re
from collections import Counter
from datetime import datetime, timedelta

import numpy as np
from text_to_num import alpha2digit

from ors3d_ros.grant.instances.register import Entry
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.plan import Mention, Reply, Target
from ors3d_ros.scene.boxes import box_gap
from ors3d_ros.sentences import listed
from ors3d_ros.talk import english, places
from ors3d_ros.talk.inventory import Inventory

_LAST_SEEN = re.compile(
    r"(?:where|when)\b.*?\b(?:last (?:see|seen|spot|notice)|(?:did|have) you (?:see|seen)"
    r"|did i (?:last )?(?:leave|put)) (?P<after>.+?)(?: last)?\W*$"
    r"|(?:where|when) (?:was|were) (?P<before>.+?) (?:last seen|seen last)\W*$"
    r"|have you seen (?P<any>.+?)(?: anywhere| lately| today)?\W*$",
    re.IGNORECASE,
)
_CHANGES = re.compile(
    r"(?:what|anything|something)(?:['\u2019]s| has| have| is| was)?(?: been)?"
    r" (?:changed?|moved?|different|new|missing|gone)\b(?P<when>.*)"
    r"|^\W*(?:has|have|did) .+ (?:changed?|moved?)\b(?P<since>.*)",
    re.IGNORECASE,
)
_HOURS = {"morning": 5, "today": 0, "breakfast": 7, "noon": 12, "midday": 12, "lunch": 12}
_HOURS |= {"afternoon": 12, "evening": 17, "dinner": 18, "tonight": 17}
_UNITS = {"minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
_BESIDE = 0.3  # metres


def sought_in(text: str) -> str:
    """Return "my keys" for "where did you last see my keys?", or nothing for another question."""
    found = _LAST_SEEN.search(text)
    return next(filter(None, found.groups())) if found else ""


def last_seen(room: Inventory, phrase: str, present: Reply, now: datetime) -> Reply:
    """`present` is the answer to where it is now, which holds if the object is found."""
    if present.mentions and present.mentions[0].target.found:
        entry = room.register.get(present.mentions[0].id)
        when = _when(entry.last_seen if entry else None, now)
        return Reply(
            present.answer, f"{present.sentence} That is as I saw it {when}.", present.mentions
        )
    words = room.queries.vocabulary
    gone = [
        entry
        for entry in room.register.entries
        if entry.gone and entry.score >= room.threshold / 2 and words.are_kin(phrase, entry.label)
    ]
    if not gone:
        return present
    entry = max(gone, key=lambda own: own.last_seen or 0)
    place, thing = _place_of(room, entry), english.indefinite(entry.label)
    sentence = (
        f"I last saw {thing} {place}, {_when(entry.last_seen, now)}. That place is empty now."
    )
    target = Target(phrase, False, entry.score, entry.box, mask=np.array(entry.points, np.float32))
    return Reply(place, sentence, (Mention(entry.id, entry.label, target),))


def changes(room: Inventory, text: str, now: datetime) -> Reply | None:
    """Return None if the text does not ask what has changed."""
    if not (asked := _CHANGES.search(text)):
        return None
    register, since = room.register, _since((asked["when"] or asked["since"] or "").lower(), now)
    if since is None:
        return Reply(
            "I can't tell", 'I do not know since when you mean: try "since 9:30" or "today".'
        )
    if register.since is None:
        return Reply("I can't tell", "I have not watched this place over time.")
    kinds: dict[int, list[str]] = {}
    for event in (own for own in register.events if own.at >= since):
        kinds.setdefault(event.id, []).append(event.kind)
    happened: dict[str, list[Entry]] = {"appeared": [], "moved": [], "gone": []}
    for number, own in kinds.items():
        if (entry := register.get(number)) and not (entry.gone and own[0] == "came"):
            happened["gone" if entry.gone else "appeared" if own[0] == "came" else "moved"].append(
                entry
            )
    parts = [_clause(entries, verb) for verb, entries in happened.items() if entries]
    sentence = english.capital(f"{'; '.join(parts)}.") if parts else "I have noticed no change."
    sentence += " I notice only what the camera is shown"
    sentence += (
        f", and I first looked {_when(register.since, now)}." if since < register.since else "."
    )
    every = [entry for entries in happened.values() for entry in entries]
    mentions = (
        Mention(
            own.id,
            own.label,
            Target(
                own.label, not own.gone, own.score, own.box, mask=np.array(own.points, np.float32)
            ),
        )
        for own in every
    )
    return Reply(
        listed([own.label for own in every]) if every else "nothing", sentence, tuple(mentions)
    )


def _clause(entries: list[Entry], verb: str) -> str:
    many = len(entries) > 1 or english.takes_a_plural(entries[0].label)
    things = english.counted(Counter(own.label for own in entries))
    return f"{things} {'have' if many else 'has'} {verb}"


def _since(words: str, now: datetime) -> float | None:
    """Return the seconds since 1970 that the words mean: 0 for none, and None if not understood."""
    words = alpha2digit(words, "en", threshold=0)
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if span := re.search(
        rf"\b(?:(\d{{1,4}})|(half) an?|an?|last|past|this) ({'|'.join(_UNITS)})", words
    ):
        return now.timestamp() - float(span[1] or (0.5 if span[2] else 1)) * _UNITS[span[3]]
    if "last night" in words:
        return (midnight - timedelta(hours=4)).timestamp()
    days = timedelta(days="yesterday" in words)
    if clock := re.search(r"\b([01]?\d|2[0-3])(?:[:.]([0-5]\d))? ?([ap]m)?\b", words):
        hour, minutes = int(clock[1]), timedelta(minutes=int(clock[2] or 0))
        hours = [hour % 12 + 12 * (clock[3] == "pm")] if clock[3] else [hour, hour + 12]
        times = [
            midnight - days + timedelta(hours=own % 24) + minutes
            for own in hours[: 1 + (hour < 12)]
        ]
        return max(own if own <= now else own - timedelta(days=1) for own in times).timestamp()
    hour = next((hour for word, hour in _HOURS.items() if word in words), 0 if days else -1)
    if hour >= 0:
        return min(now, midnight - days + timedelta(hours=hour)).timestamp()
    return None if re.search(r"\b(since|after|while|during)\b", words) else 0.0


def _when(at: float | None, now: datetime) -> str:
    if at is None:
        return "when the map was made"
    then = datetime.fromtimestamp(at, now.tzinfo)
    day = {0: "", 1: " yesterday"}.get((now.date() - then.date()).days, f" on {then.day} {then:%B}")
    return f"at {then:%H:%M}{day}"


def _place_of(room: Inventory, entry: Entry) -> str:
    """Return "on the desk" for where a thing was, by what is there now."""
    others = [own for own in room.things if box_gap(room.boxes[own], entry.box) < _BESIDE]
    if not others:
        return "in the open"
    largest = max(others, key=lambda own: np.ptp(room.boxes[own].reshape(2, 3), axis=0).prod())
    above = entry.box[2] > room.boxes[largest, 2] + _BESIDE
    return (
        f"{places.WORDS[RelationKind.ON if above else RelationKind.NEAR]} the {room.label(largest)}"
    )
