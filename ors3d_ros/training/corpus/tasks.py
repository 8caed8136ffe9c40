"""Tasks of one or more subtasks, as lists, recipes and wishes."""

import random
import re
from dataclasses import dataclass

from ors3d_ros.grant.reader.tags import Clause, Kind
from ors3d_ros.training.corpus.durations import duration, number_in_words
from ors3d_ros.training.corpus.markup import CLAUSE, expand, plain
from ors3d_ros.training.corpus.steps import recipe_step
from ors3d_ros.training.corpus.work import Chore, draw_chore, wording

_COUNT_WEIGHTS = (22, 31, 23, 12, 5, 2.5, 1.5, *[0.12] * 7)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_NUMBERED = ("#. ", "#. ", "#) ", "(#) ", "#: ", "step #: ", "task #: ", "# - ", "⟨#⟩ ")
_BULLETS = ("- ", "- ", "* ", "• ", "⟨ ⟩ ")
_UNNUMBERED = (*_BULLETS, "", "", "", "", "&) ", "(&) ", "&. ", "- ⟨ ⟩ ", "☐ ", "> ", "→ ")
_PRONOUN = re.compile(r"\S+ (it|them)\b")


@dataclass
class TaskWriter:
    """Writes one task. Each public method returns marked text for `clauses`."""

    rng: random.Random

    def __post_init__(self) -> None:
        self.chores: list[Chore] = []
        self._numbered = False
        # A writer tends to time all subtasks or none; a quarter go untimed in all.
        self._timed_share = self.rng.choices((1.0, 0.6, 0.0), (58, 28, 14))[0]

    @property
    def clauses(self) -> list[Clause]:
        return [Clause((), c.kind, c.hazard, 60 * c.minutes) for c in self.chores]

    def formal(self) -> str:
        """A lead-in, then long numbered descriptions in -ing form."""
        count = self._draw({"formal": 8, "whole": 2}, ornate=0.65)
        ing = self._chance(0.8)
        self._numbered = self._chance(0.85)
        marker = self.rng.choice(("(#) ", "(#) ", "(#) ", "#) ", "#. ")) if self._numbered else ""
        gap = self._say("{, |, |; | }" if marker else "{, |; }")
        timing = self._say("{CHORE (TIME)|CHORE (TIME)|CHORE (TIME)|$timed_listed}")
        text = self._say("$lead_doing " if ing else "$lead ")
        for index in range(count):
            if index:
                text += gap + (self._say("{and |}") if index == count - 1 else "")
            text += marker.replace("#", str(index + 1)) + CLAUSE + self._body(index, timing, ing)
        return text + self._say("{.|.|.||. $closing.}")

    def listed(self) -> str:
        """Items with numbers, letters, bullets or only a separator."""
        terse = self._chance(0.2)
        groups = {"brief": 6.0, "whole": 2} if terse else {"crossed": 4, "whole": 6, "cooking": 0.6}
        count = self._draw(groups, ornate=0.15)
        self._numbered = self._chance(0.5)
        marker = self.rng.choice(_NUMBERED if self._numbered else _UNNUMBERED)
        inline = "{\n|\n| | |; |, |. }" if self._numbered or "&" in marker else "{\n|\n|\n| }"
        gap = self._say(inline if marker else "{\n|\n|; |; |, |, |. | / | + | -> | & }")
        timing, ing = self._say("$timed_listed"), self._chance(0.1)
        text = self._say("{||$lead}")
        text += "\n" if gap == "\n" and text else " "
        for index in range(count):
            label = marker.replace("#", str(index + 1)).replace("&", chr(ord("a") + index))
            text += (gap if index else "") + label + CLAUSE
            body = self._body(index, "$timed_listed" if self._chance(0.1) else timing, ing)
            if terse or self._chance(0.05):
                body = body.replace("[the ", "[")
            if index and self._chance(0.06):
                body = self._say("$then ") + body
            elif count > 1 and self._chance(0.14):
                body = self._ordered_by_name(index, body)
            text += body + self._leeway(index)
        return text + self._say("{||||.|\n$closing}")

    def recipe(self) -> str:
        """Steps of a recipe, most often one alone."""
        count = self.rng.choice((1, 1, 1, 1, 1, 1, 2, 3))
        composed = self._chance(0.72)
        if composed:
            self.chores = [recipe_step(self.rng) for _ in range(count)]
            self._timed_share = 1.0 if count > 1 else 0.92
        self._draw({"cooking": 1}, ornate=0, count=count)
        self._numbered = self._chance(0.4 if count == 1 else 0.9)
        timing = "{CHORE for {$about}TIME|CHORE, {about |}TIME|CHORE (TIME)|CHORE. (TIME)}"
        if composed:
            timing = "{CHORE (TIME)|CHORE (TIME)|CHORE. (TIME)}"
        gap = self._say("{ |\n}") if self._numbered else "\n"
        marker = self.rng.choice(_NUMBERED[:6]) if self._numbered else ""
        steps = (
            marker.replace("#", str(index + 1)) + CLAUSE + self._body(index, timing)
            for index in range(count)
        )
        return gap.join(step + self._say("{.|}") for step in steps)

    def wishes(self) -> str:
        """Requests in the passive, among plain ones."""
        self._draw({"passive": 1}, ornate=0, count=1)
        count = self._draw({"passive": 3, "whole": 2}, ornate=0.1, count=self.rng.randint(1, 3))
        timing = "CHORE{ (TIME)|, TIME|, about TIME| for TIME|, it takes TIME}"
        gaps = ["{|||$greeting, }", *["{, and |. | and |. also |, }"] * (count - 1)]
        parts = (self._say(gap) + CLAUSE + self._body(i, timing) for i, gap in enumerate(gaps))
        return "".join(parts) + self._say("{.||, please|. $closing}")

    def nouns(self) -> str:
        """Little more than nouns, each with its time in brackets."""
        count = self._draw({"brief": 1}, ornate=0, count=self.rng.randint(2, 5))
        self._timed_share = 1.0
        gap = self._say("{, |, |; |\n| | and }")
        items = (CLAUSE + self._body(index, "CHORE (TIME)") for index in range(count))
        return self._say("{||$lead }") + gap.join(items)

    def _ordered_by_name(self, index: int, body: str) -> str:
        reach = len(self.chores) if self._numbered else index
        others = [i for i in range(reach) if i != index]
        if not others:
            return body
        other = self.rng.choice(others)
        role = "before_named" if self._chance(0.7 if other > index else 0.2) else "after_named"
        cue = self._say("$" + role)
        if self._numbered and self._chance(0.7):
            number = f"{{{other + 1}|{other + 1}|{number_in_words(other + 1)}}}"
            name = f"{{step |task |number |item |#||}}[{role}:{number}]"
            if len(others) > 1 and "NAME" in cue[-4:] and self._chance(0.25):
                second = self.rng.choice([i for i in others if i != other])
                name = f"{{steps |}}[{role}:{other + 1}] and [{role}:{second + 1}]"
        elif other < len(_ORDINALS) and self._chance(0.15):
            name = f"the [{role}:{_ORDINALS[other]}] {{one|task|job|step}}"
        else:
            name = f"[{role}:{self._name(other)}]"
        cue = cue.replace("NAME", self._say(name))
        form = self._say("{CUE, BODY|CUE, BODY|CUE BODY|BODY CUE|BODY, CUE|BODY (CUE)}")
        return form.replace("CUE", cue).replace("BODY", body)

    def _name(self, index: int) -> str:
        """Words that repeat part of a subtask."""
        chore = self.chores[index]
        marked = wording(chore, ing=chore.inflects)
        things = re.findall(r"\[(?:the |my )?([a-z ]+)\]", marked)
        things = [thing for thing in things if thing != "the"]
        things += re.findall(r"\[detail:the ([a-z]+)(?:\]| (?:in|on|to|at|with)\b)", marked)
        if things and " with " not in marked and self._chance(0.8):
            return "the " + " ".join(self.rng.choice(things).split()[-2:])
        action = re.match(r"\[action:([a-z-]+ing)\]", marked)
        if action and chore.source in ("hard", "soft", "cooking") and self._chance(0.5):
            return "the " + action[1]
        return re.sub(r"[,.] .*| (and|in|on|to|at|for|with|until) .*", "", plain(marked))

    def _leeway(self, index: int) -> str:
        if self.chores[index].kind is not Kind.PARALLEL or not self._chance(0.13):
            return ""
        late = "[lateness:{{2|3|5|10|two|five|15} {minutes|minutes|min}|a minute|30 seconds}]"
        remark = self._say("{$no_rush|$lateness}").replace("LATE", self._say(late))
        return self._say("{, %|, %| (%)|. %| - %}").replace("%", remark)

    def _body(self, index: int, timing: str, ing: bool = False) -> str:
        """A subtask's own text, with its duration if it gets one."""
        chore = self.chores[index]
        text = wording(chore, ing=ing and chore.inflects)
        if chore.kind is Kind.HANDS_ON and chore.inflects and self._chance(0.02):
            text = self._say("[detail:$adverb] ") + text
        elif chore.inflects and self._chance(0.015):
            text += self._say(" [detail:$when]")
        if not self._chance(self._timed_share) and "doing" not in timing:
            return text.replace("@", "")
        time = f"[duration:{duration(self.rng)}]"
        if index and timing.startswith(("$timed", "CHORE for")) and self._chance(0.05):
            count = self.rng.randint(2, 45)  # the unit is understood from the time before
            time, timing = f"[duration:{{{count}|{number_in_words(count)}}}]", "CHORE for TIME"
            time = self._say(time)
        if "@" in text and "doing" not in timing and self._chance(0.6):
            alternative = "{|[detail:, or]}" if "@ [detail:until" in text else ""
            return text.replace("@", self._say(f"{{for |for |}}{{$about}}{time}{alternative}"))
        form = self._say(timing).replace("TIME", time)
        return re.sub("CHORE|DOING", lambda _: text.replace("@", ""), form)

    def _draw(self, groups: dict[str, float], ornate: float, count: int = 0) -> int:
        count = count or self.rng.choices(range(1, 15), _COUNT_WEIGHTS)[0]
        while len(self.chores) < count:
            group = self.rng.choices(list(groups), list(groups.values()))[0]
            chore = draw_chore(self.rng, group, ornate=ornate)
            if self.chores or not _PRONOUN.match(chore.template):
                self.chores.append(chore)
        return count

    def _say(self, template: str) -> str:
        return expand(self.rng, template)

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability
