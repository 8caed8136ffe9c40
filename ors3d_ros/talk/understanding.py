"""Checks the model's reading of a question against its words, and spots what no scan can tell."""

import re

from ors3d_ros.grant.grounder.room_words import means_here, names_an_area
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import Reply
from ors3d_ros.talk.question import OF_MANY, Intent, Question, phrases_of

NOT_UNDERSTOOD = Reply(
    "I can't tell",
    "I can't tell that from the room. I can say what is here, where and how many, what it looks "
    "like, what has changed, and which chores would serve a goal.",
)
_TIME = Reply("I can't tell", "I can't tell times from the room.")

# A question of this kind has one of these words.
_CUES = {
    Intent.COUNT: r"how many|number|count|amount|total",
    Intent.COLOUR: r"colou?r|shade|hue|tone|tint|black|white|gr[ae]y|brown|red|blue|green|yellow",
    Intent.MATERIAL: r"made|material|built|consist|wood|metal|plastic|glass|fabric|type|kind",
    Intent.SHAPE: r"shape|form|round|square|rectang|oval|circ",
    Intent.SIZE: r"size|big|large|small|tall|hei?gh|high|long|length|wid|de+p|dimension|measure",
    Intent.DISTANCE: r"far|distan|close|near|apart|gap|space|between|met(er|re)s|away",
    Intent.ROOM: r"room|where (am|are)|place|space|area|kitchen|office|lounge",
}
_ABOUT_TIME = re.compile(
    r"\b(how (long|much (longer|time))\b.*\b(until|till|before|take|left|been|run\w*|ago|will|does)"
    r"|how much (longer|time)|how many (seconds|minutes|hours|days)|what time|how old)\b|^when\b"
)
_UNSEEN_STATE = re.compile(
    r"^(is|are|was|were|has|have|did)\b.*\b(on|off|hot|cold|warm|done|finished|ready|running|working"
    r"|broken|clean|dirty|full|empty|locked|unlocked|open|closed|shut|wet|dry|charged|plugged in)"
    r"( yet| now| already)?\W*$|\b(weigh|heavy|cost|price|brand|temperature|whose|who)\b|^why\b"
)
# Words that the model's reading has no place for, each with what to say.
_NOT = re.compile(r"\b(not|no|never|without|except|besides|else|other than)\b|n['\u2019]t\b")
_BEYOND = {
    _NOT: "I can only say what is so: ask without a negation or an exception.",
    re.compile(r"\bthan\b|\bor\b(?! not)"): "I can't compare or choose: ask about each by itself.",
    re.compile(
        r"^(how many \w+ and\b|what colou?rs? (is|are) [\w ]+ and the \w+\W*$)"
    ): "Ask about one kind of thing at a time.",
    re.compile(r"\b(should|ought|would|(people|we|i) (can|could) (sit|fit|put))\b(?! you)"): (
        "I can say only how things are, and not how they could or should be."
    ),
    re.compile(
        r"^how many .* (does|do) (?!(i|we|you)\b).* have\b"
    ): "I can't count a thing's parts.",
    re.compile(r"\b(was|were)\b.*\b(yesterday|earlier|ago|before|last \w+|this morning)\b"): (
        "I can say only where I last saw a thing, and what has changed."
    ),
}
_IN_A_ROOM = re.compile(r"\bin ((?:the|my|our) (?:[\w'-]+ ){0,2}?[\w-]+)(?: please)?\W*$")
_INSIDE = re.compile(r"\b(?:in|inside(?: of)?|within) ((?:[\w'-]+ ?){1,4})")
_HOLDS = re.compile(r"\bdoes ((?:[\w'-]+ ){1,4})(?:contain|hold|have (?:in|inside))")
_CLOSED = {
    *("refrigerator", "mini fridge", "freezer", "oven", "microwave", "dishwasher", "toaster oven"),
    *(
        "washing machine",
        "dryer",
        "cabinet",
        "wardrobe",
        "dresser",
        "drawer",
        "sideboard",
        "locker",
    ),
    *("safe", "chest", "nightstand", "box", "bag", "backpack", "suitcase", "toolbox", "bread box"),
    *("trash can", "recycling bin", "kettle", "teapot"),
}
_SUBJECT = re.compile(
    r"\b(?:(?:is|are) there|(?:we|i|you) (?:have|got|see)|how many) (?:any |some |an? )?"
    r"(?!(?:is|are|do|it|them|of)\b)(.+?)(?: (?:is|are|do|can)\b.*| left| here| anywhere)?\W*$",
    re.IGNORECASE,
)
_NOT_WITHIN = re.compile(r"front|between|the (middle|corner|room|cent)|line|a row")


def unmarked_subject(question: Question) -> str:
    """Return "milk" for "is there any milk?", if the model has marked nothing as its subject."""
    marked = question.subject and bare(question.subject.phrase)
    asked = None if marked or question.intent not in OF_MANY else _SUBJECT.search(question.text)
    return asked[1] if asked else ""


def objection(question: Question, words: Vocabulary) -> Reply | None:
    """Return why the question gets no answer from the scene, or None if it may."""
    text, intent = question.text.lower(), question.intent
    if intent is Intent.GOAL and re.match(r"\W*(please )?(do not|don['\u2019]?t|never)\b", text):
        return Reply("nothing", "Then I propose nothing.")
    if intent in (Intent.GOAL, Intent.TASK):
        return None
    if _ABOUT_TIME.search(text):
        return _TIME
    if intent is not Intent.FIND and (container := _closed_thing(text, words)):
        return Reply("I can't tell", f"I can't see inside the {container}.")
    asks = intent is not Intent.FIND or text.startswith(("which", "what", "is", "are"))
    if why := asks and next((why for words, why in _BEYOND.items() if words.search(text)), ""):
        return Reply("I can't tell", why)
    cued = intent not in _CUES or re.search(rf"\b({_CUES[intent]})", text)
    cut_short = any(not bare(own) and len(own) < 4 for own in phrases_of(question.subject))
    if not cued or cut_short or (intent is not Intent.WHAT and _UNSEEN_STATE.search(text)):
        return NOT_UNDERSTOOD
    return None


def room_in(text: str) -> str:
    """Return "the bedroom" for "what is in the bedroom?", and nothing for "in the room"."""
    named = _IN_A_ROOM.search(text.lower())
    return named[1] if named and names_an_area(named[1]) and not means_here(named[1]) else ""


def _closed_thing(text: str, words: Vocabulary) -> str:
    """Return "fridge" if the text asks what is in the fridge, or nothing."""
    for phrase in (*_INSIDE.findall(text), *_HOLDS.findall(text)):
        parts = [] if _NOT_WITHIN.match(phrase) else phrase.split()
        for start in (" ".join(parts[:end]) for end in range(len(parts), 0, -1)):
            name = words.in_class_words(start)
            named = words.class_of(start)
            closed = named is not None and words.family(words.names[named]) in _CLOSED
            if closed and name.endswith(words.names[named or 0]):
                return name
    return ""
