"""The few phrases that act without the language model: stop, yes, no, go on, the wake phrase."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import islice

_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_SPELLINGS = {"ok": "okay", "hay": "hey", "alright": "all right"}

_POLITE = "please|robot|hey|oh|um|uh|well|now|just|okay|all right|thanks|thank you"
_URGENT = (
    f"{_POLITE}|no|wait|whoa|careful|watch out|look out|emergency|i said"
    "|(?:can|could|will|would) you|(?:i need you|i want you|you need|you have) to"
)
_STOP_TAIL = "it|that|there|right|moving|everything|immediately|at once|for a (?:moment|second)"


def _only(words: str, fillers: str) -> re.Pattern[str]:
    """Match one or more of `words`, mixed only with `fillers`. Each word ends with a space."""
    return re.compile(f"(?=(?:.* )?(?:{words}) )(?:(?:{words}|{fillers}) )+")


_OPENS_WITH_STOP = re.compile(f"(?:(?:{_URGENT}) )*stop (?!by |off |over |worrying )")
_BARE_STOP = _only("stop|halt", f"{_URGENT}|{_STOP_TAIL}")
_PAUSE = _only("pause|freeze|wait|hold on|hold it|don't move", f"{_POLITE}|no|there|right")
_YES = _only(
    "yes|yeah|yep|yup|go ahead|do it|confirm|confirmed|correct|that's right|that's correct",
    f"{_POLITE}|sure|do|start",
)
_NO = _only(
    "no|nope|cancel|never mind|forget it|don't|do not|wrong|not now",
    f"{_POLITE}|it|that|that's|do|start",
)
_GO_ON = _only("resume|continue|go on|carry on|keep going", f"{_POLITE}|you can|you may")
_CANCEL = _only("cancel", f"{_POLITE}|it|that|all|everything|the|this|task|tasks|plan|work|rest")
_CONTINUES = re.compile(r"(?i)\W*(and|then|also|plus|after that|afterwards|meanwhile|for)\b")
_FILLERS = (
    f"{_POLITE} the a an one ones number option choice picture photo of in on is it it's that "
    "that's i i'd mean meant want like take use choose go with let's those them these sorry yes "
    "yeah actually think was for me"
)
_AROUND_A_CHOICE = set(re.split("[| ]", _FILLERS))
_NONE = {"none", "neither", "no", "nope", "not", "any", "either", "different", "another", "wrong"}
_NUMBERS = {
    word: number
    for number, words in enumerate(
        ("1 first 1st", "2 two second 2nd", "3 three third 3rd", "4 four fourth", "5 five fifth"), 1
    )
    for word in words.split()
} | {str(number): number for number in range(6, 10)}
_ALIKE = 0.87  # "hey row bot" passes for "hey robot", and "hey Rob" does not
_LONGEST_COMMAND = 16  # words
_LONGEST_SEARCH = 500  # words, for the wake phrase


def plain_words(text: str) -> list[str]:
    """Return the words in lower case and without punctuation, on which recognisers differ."""
    words = (word.replace("\u2019", "'") for word in _WORD.findall(text.casefold()))
    return " ".join(_SPELLINGS.get(word, word) for word in words).split()


def is_stop(text: str) -> bool:
    """Return whether "stop" opens the text or is a clause of it. A needless pause costs little."""
    opening = " ".join(plain_words(text)[:_LONGEST_COMMAND]) + " "
    return bool(_OPENS_WITH_STOP.match(opening)) or _is(_PAUSE, text) or is_bare_stop(text)


def is_bare_stop(text: str) -> bool:
    return any(_is(_BARE_STOP, clause) for clause in re.split(r"[.,;:!?\n]", text))


def is_yes(text: str) -> bool:
    """Return whether it is a plain yes, which "okay", "sure", "yes, but" and "yes?" are not."""
    return _is(_YES, text) and "?" not in text


def is_no(text: str) -> bool:
    return _is(_NO, text)


def is_go_on(text: str) -> bool:
    return _is(_GO_ON, text)


def is_cancel(text: str) -> bool:
    return _is(_CANCEL, text)


def is_continuation(text: str) -> bool:
    return bool(_CONTINUES.match(text))


def choice_in(text: str, choices: Sequence[str]) -> int | None:
    """Return which of the choices an answer takes, from 1; 0 for none; None if it is no answer.

    It may give the number, or words that only one of them has: "the one in the kitchen".
    """
    words = plain_words(text)[: _LONGEST_COMMAND + 1]
    if len(words) > _LONGEST_COMMAND:
        return None
    if is_no(text) or (len(choices) == 1 and is_yes(text)):
        return int(is_yes(text))
    telling = [word for word in words if word not in _AROUND_A_CHOICE]
    if telling and set(telling) <= _NONE:
        return 0
    numbers = {**_NUMBERS, "last": len(choices)}
    if not telling and ("one" in words[-1:] and words[-2:-1] in ([], ["number"], ["option"])):
        return 1
    if len(telling) == 1 and telling[0] in numbers:
        return numbers[telling[0]]
    fitting = [n for n, own in enumerate(choices, 1) if set(telling) <= set(plain_words(own))]
    return fitting[0] if telling and len(fitting) == 1 else None


def after_wake_phrase(text: str, phrase: str) -> str | None:
    """Return what follows the phrase, or None if no sentence of the text opens with it."""
    wanted = "".join(plain_words(phrase))
    words = list(islice(_WORD.finditer(text), _LONGEST_SEARCH))
    for first, word in enumerate(words):
        before = re.split(r"[.!?]", text[max(0, word.start() - 40) : word.start()])[-1]
        if not set(plain_words(before)) <= {"oh", "um", "uh", "so", "okay", "hey", "hi"}:
            continue
        # A recogniser may join or split a name, and spell its end another way.
        heard, guesses = "", []
        for last in words[first : first + len(phrase.split()) + 1]:
            heard += "".join(plain_words(last[0][:100]))
            guesses.append((SequenceMatcher(None, heard, wanted).ratio(), -last.end()))
        likeness, end = max(guesses)
        if likeness >= _ALIKE and heard[0] == wanted[0]:
            return re.sub(r"^[\s.,;:!?-]+", "", text[-end:])
    return None


def _is(pattern: re.Pattern[str], text: str) -> bool:
    words = plain_words(text)
    return len(words) <= _LONGEST_COMMAND and bool(pattern.fullmatch(" ".join(words) + " "))
