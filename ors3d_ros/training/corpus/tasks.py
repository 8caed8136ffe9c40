"""Tasks of one or more subtasks, as lists, as prose and as running speech."""

import random
import re
from dataclasses import dataclass, replace

from ors3d_ros.grant.reader.tags import Clause, Kind
from ors3d_ros.training.corpus.durations import duration, number_in_words
from ors3d_ros.training.corpus.markup import CLAUSE, expand, plain
from ors3d_ros.training.corpus.objects import noun_phrase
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
    held_out: bool
    spoken: bool = False

    def __post_init__(self) -> None:
        self.chores: list[Chore] = []
        self._negated: set[int] = set()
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
            if self._chance(0.03) and self.chores[index].inflects:
                text += self._negation(index)
                continue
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
        composed = not self.held_out and self._chance(0.72)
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

    def gapped(self) -> str:
        """One verb for several objects, each with its own time; then perhaps other work."""
        first = draw_chore(self.rng, "crossed", held_out=self.held_out, ornate=0)
        while "[detail:" in wording(first) or "[destination:" in wording(first):
            first = draw_chore(self.rng, "crossed", held_out=self.held_out, ornate=0)
        self.chores, self._timed_share = [first] * self.rng.choice((2, 2, 3)), 1.0
        timing = self._say("CHORE {for TIME|for TIME|(TIME)}")
        text = self._say("{||$ask }") + CLAUSE + self._body(0, timing)
        for index in range(1, len(self.chores)):
            target = noun_phrase(self.rng, self._say("$" + first.source), ornate=0.15)
            self.chores[index] = replace(first, template="=" + target)
            last = index == len(self.chores) - 1
            text += (
                self._say("{ and |, and }" if last else ", ") + CLAUSE + self._body(index, timing)
            )
        if self._chance(0.4):
            count = self._draw({"whole": 1}, ornate=0, count=len(self.chores) + 1)
            text += self._say("{. |, and |. also }") + CLAUSE + self._body(count - 1, "$timed")
        return text + self._say("{.|}")

    def alongside(self) -> str:
        """Work to do while an appliance, named with its own time, runs."""
        self._draw({"crossed": 1, "whole": 2}, ornate=0.1, count=1)
        self._timed_share, work_first = 1.0, self._chance(0.5)
        running = Chore(self._say("=$running"), Kind.PARALLEL, False, 40, "appliance")
        self.chores.insert(int(work_first), running)
        work = self._body(int(not work_first), "CHORE {for TIME|(TIME)}")
        wait = "while " + self._body(int(work_first), "CHORE {for TIME|for TIME|(TIME)}")
        if work_first:
            return f"{CLAUSE}{work} {CLAUSE}{wait}"
        return f"{CLAUSE}{wait}, {CLAUSE}{work}"

    def nouns(self) -> str:
        """Little more than nouns, each with its time in brackets."""
        count = self._draw({"brief": 1}, ornate=0, count=self.rng.randint(2, 5))
        self._timed_share = 1.0
        gap = self._say("{, |, |; |\n| | and }")
        items = (CLAUSE + self._body(index, "CHORE (TIME)") for index in range(count))
        return self._say("{||$lead }") + gap.join(items)

    def prose(self) -> str:
        """Sentences, with requests, cues of order and asides."""
        count = self._draw({"crossed": 4, "whole": 6}, ornate=0.15)
        text = self._say("{||||||$greeting, |$greeting, |$news. |$news, so |$lead }")
        index = 0
        while index < count:
            if index + 1 < count and self._chance(0.14):
                text += self._say("{. |. also, |, and }" if index else "") + self._pair(index)
                index += 2
            else:
                text += self._sentence_part(index)
                index += 1
        asked = re.search(r"\b(can|could|would|will) you[^.]*$", text)
        return text + self._say(
            "{?|?|? $closing}" if asked else "{.|.|.|||!|. $closing|, $closing}"
        )

    def _sentence_part(self, index: int) -> str:
        last = index == len(self.chores) - 1
        gap = self._say("{, |, |. | }") if index else ""
        if self._chance(0.07 if index else 0.03):
            opener = self._say("{, but |. |, and |. oh and |, just }" if index else "{|please }")
            return opener + CLAUSE + self._negation(index)
        draw = self.rng.random() if index and index - 1 not in self._negated else 1.0
        if draw < 0.22:
            part = self._say("$then {||||please |you can }") + self._body(index, "$timed")
        elif draw < 0.26:
            part = "and " + self._body(index, "CHORE {for TIME|(TIME)}") + self._say(" $then_late")
        elif draw < 0.30:
            cue = "{but first|but before that|before that|but before you do|first though}"
            part = self._say(f"[before_previous:{cue}]{{,|}} ") + self._body(index, "$timed")
        elif draw < 0.44:
            gap = self._say("{. |, and |; | and }")
            part = self._ordered_by_name(index, self._body(index, "$timed"))
        elif draw < 0.5 and self.chores[index - 1].kind is Kind.PARALLEL:
            during = self._say("{and |}$during{,|} ").replace("NAME", self._name(index - 1))
            part = during + self._body(index, "$timed")
        elif index:
            link = self._say("{$last|and|$listing} " if last else "{||$listing }")
            link += self._say("$insist ") if "forget" not in link and self._chance(0.04) else ""
            if not link and not self.spoken:
                gap = self._say("{, |, |. }")
            part = link + self._body(index, "$timed_first" if self._chance(0.03) else "$timed")
        else:
            part = self._opening()
        return gap + CLAUSE + part + self._leeway(index)

    def _opening(self) -> str:
        if self._chance(0.06):
            return self._say("$ask_doing ") + self._body(0, "CHORE {for TIME|(TIME)}", ing=True)
        if self._timed_share and self._chance(0.06):
            return self._body(0, "$timed_doing", ing=True)
        if self._chance(0.06):
            return self._say("$insist ") + self._body(0, "$timed")
        if self._chance(0.45):
            return self._say("$ask ") + self._body(0, "$timed")
        first = "{|||first |first, }" if len(self.chores) > 1 else ""
        return self._say(first) + self._body(0, "$timed_first" if self._chance(0.1) else "$timed")

    def _pair(self, index: int) -> str:
        """Two subtasks in one sentence, of which one is subordinate."""
        ing, cue_first, earlier = self._chance(0.5), self._chance(0.45), self._chance(0.5)
        timing = "CHORE {for TIME|(TIME)}"
        one = self._body(index, timing, ing and cue_first)
        two = self._body(index + 1, timing, ing and not cue_first)
        if earlier:
            role = "before_next" if cue_first else "before_previous"
            word = "{after|after|only after}" if ing else "{after|only after|once}"
            subject = "{||you finish |you're done }" if ing else "you "
        else:
            role = "after_next" if cue_first else "after_previous"
            word, subject = ("{before|before|prior to}", "") if ing else ("before", "you ")
        cue = self._say(f"[{role}:{word}] {subject}")
        if cue_first:
            return f"{CLAUSE}{cue}{one}, {self._say('{||please }')}{CLAUSE}{two}"
        gap = self._say("{ |, but }" if "only" in cue else " ")
        return f"{CLAUSE}{one}{gap}{CLAUSE}{cue}{two}"

    def _ordered_by_name(self, index: int, body: str) -> str:
        reach = len(self.chores) if self._numbered else index
        others = [i for i in range(reach) if i != index and i not in self._negated]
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

    def _negation(self, index: int) -> str:
        self._negated.add(index)
        if self._chance(0.3):
            self.chores[index] = Chore("=", Kind.HANDS_ON, False, 5, "thing")
            target = noun_phrase(self.rng, self._say("$thing"), ornate=0.15)
            return self._say("$keep_off").replace("THE", target)
        ing = self._chance(0.2)
        cue = self._say("[negation:$never_doing] " if ing else "[negation:$never] ")
        body = wording(self.chores[index], ing=ing).replace("@", "")
        return cue + body + self._say("{||||| today| this time| yet|, i did it already}")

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
        time = f"[duration:{duration(self.rng, spoken=self.spoken)}]"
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
            chore = draw_chore(self.rng, group, held_out=self.held_out, ornate=ornate)
            if self.chores or not _PRONOUN.match(chore.template):
                self.chores.append(chore)
        return count

    def _say(self, template: str) -> str:
        return expand(self.rng, template)

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability
