"""Seconds from the words that the model tagged as a duration. No model touches the number."""

import re

from text_to_num import alpha2digit

from ors3d_ros.errors import ErrorCode, Refusal

LONGEST = 7 * 86400.0

_UNITS = {
    r"ms|millisec[a-z]*": 0.001,
    r"s|se[ck][a-z]*|\"|''": 1.0,
    r"m|mn|mi[nm][a-z]*|mnts?|'": 60.0,
    r"h|hrs?|ho?u[a-z]*|hors?": 3600.0,
    r"(?:over)?nights?": 8 * 3600.0,
    r"d|days?": 86400.0,
    r"wks?|weeks?": 7 * 86400.0,
    r"months?": 30 * 86400.0,
    r"yrs?|years?": 365 * 86400.0,
}
_COUNTS = {"couple": 2.0, "few": 3.0, "several": 5.0, "dozen": 12.0}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "quarters": 0.25, "third": 1 / 3, "thirds": 1 / 3}
_BESIDE_A_NUMBER = ("and", "of", "a", "an", "ish", "more", "extra", "further", "longer")
_TOKEN = re.compile(r"\d+/[1-9]\d*|\d*\.?\d+|[a-z]+|''|[\"']")


def parse_duration(words: str) -> float:
    """Reads "20min", "1h30", "an hour and a half" and the like. A range gives its longer end."""
    text = words.lower()
    if re.match(r"\W*(-\s*[\d.]|minus|negative)", text):
        raise _refusal(words, "is negative")
    if re.search(r"(?<!or) (less|fewer|shorter)$", text):
        raise _refusal(words, "takes time away: say how long it is to be")
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=\d/\d)", " ", text)  # "1-1/2" is no range
    text = re.sub(r"\b(\d+):(\d\d):(\d\d)\b.*", r"\1 h \2 m \3 s", text)
    text = re.sub(r"\b(\d+):(\d\d)\s*([a-z]+)", r"\1 \3 \2", text)
    if re.search(r"\d:\d", text):
        raise _refusal(words, "could be hours or minutes: add its unit")
    # text2num would take "second" and "third" for ordinals.
    text = re.sub(r"\bseconds?\b", "s", text)
    text = re.sub(r"\bthirds?\b", "thirds", text)
    text = alpha2digit(text, "en", threshold=0)
    text = re.sub(r"\bbetween (.+?) and\b", r"\1 to", text)
    text = re.sub(r"\bor( (so|less|more|thereabouts)\b|$)", "", text)
    text = re.sub(r"\b([a-z]+) or (\d+)\W*$", r"\2 \1", text)  # "an hour or two"
    seconds = _add_up(_TOKEN.findall(re.split(r"[-\u2013\u2014](?=\s*\d)|\b(?:to|or)\b", text)[-1]))
    if seconds is None:
        raise _refusal(words, "is no time that I can read: give a number and a unit")
    if seconds > LONGEST:
        raise _refusal(words, "is longer than a week")
    return seconds


def _add_up(tokens: list[str]) -> float | None:
    """The sum of counts times units, or None if there is neither or a unit is unknown."""
    total, count, unit = 0.0, None, None
    whole = 0.0  # the number before the last: the one of "one and three quarters"
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if "/" in token:
            numerator, denominator = token.split("/")
            count = (count or 0) + int(numerator) / int(denominator)
        elif token[-1].isdigit() or token in _COUNTS:
            whole, count = count or 0.0, _COUNTS.get(token) or float(token)
        elif token in _FRACTIONS:
            scaled = previous[-1:].isdigit() and count is not None and count <= 3  # "3 quarters"
            fraction = _FRACTIONS[token]
            count = whole + (count or 0) * fraction if scaled else (count or 0) + fraction
        elif size := next((s for name, s in _UNITS.items() if re.fullmatch(name, token)), None):
            total, count, unit = total + size * (1 if count is None else count), None, size
        elif previous[-1:].isdigit() and token not in _BESIDE_A_NUMBER:
            return None
    if count is None:
        return None if unit is None else total
    if unit is None:
        return 60 * count
    return total + count * (unit if count < 1 else unit / 60)  # "an hour and a half"; "1h30"


def _refusal(words: str, reason: str) -> Refusal:
    return Refusal(f'the duration "{words}" {reason}', ErrorCode.INVALID_TASK)
