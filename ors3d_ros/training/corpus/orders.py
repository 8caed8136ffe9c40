"""Puts an order for boxes into words."""

import random
import re
from functools import cache
from typing import Any

from ors3d_ros.rearrange.order import COLOURS, MOST_HIGH, About
from ors3d_ros.sim.warehouse.generator import KINDS, draw_order, held_out_goals
from ors3d_ros.sim.warehouse.judge import Order
from ors3d_ros.training.corpus.generator import mistyped
from ors3d_ros.training.corpus.markup import expand, lists, plain
from ors3d_ros.training.corpus.questions import draw_question
from ors3d_ros.training.corpus.work import draw_chore, wording

_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen"),
)
_NAMES = {
    "pallet": ("{pallet|pallet|pallet|skid}", "{pallets|pallets|pallets|pallets|skids}"),
    "shelf": (
        "{shelf|shelf|rack|shelving unit}",
        "{shelves|shelves|shelves|racks|shelving|racking}",
    ),
    None: ("$place_one", "$places"),
}
_OTHER = {"pallet": "shelf", "shelf": "pallet", "small": "large", "large": "small"}
_JOINS = ("{, |, |, |. |. |; | and |, and |, but | |: | - }", "{, |, |. |; | and |, and |, also }")


def draw_goal(rng: random.Random) -> tuple[str, About, Order]:
    """Draw a goal for training. The grammar can write a scored wording, which is passed over."""
    while (goal := _any_goal(rng))[0].lower() in _scored_wordings():
        pass
    return goal


@cache
def _scored_wordings() -> set[str]:
    return {goal["text"].lower() for goal in held_out_goals()}


def _any_goal(rng: random.Random) -> tuple[str, About, Order]:
    """Some are not about boxes, and some ask for what no rule can say."""
    order = _varied(rng, draw_order(rng, rng.choice([*KINDS, *[None] * len(KINDS)])))
    if (draw := rng.random()) < 0.07:
        chore = plain(wording(draw_chore(rng, "whole", ornate=0.1)))
        texts = [text for text in (chore, draw_question(rng).tagged.text) if "box" not in text]
        texts += [_filled(rng, name, {}) for name in ("$not_stowing", "$said_not_stowing")] * 2
        return _typed(rng, rng.choice(texts)), About.SOMETHING_ELSE, {}
    if draw < 0.11:
        text = _filled(rng, "{$unknown_job|$said_unknown}", {})
        return _typed(rng, text), About.UNKNOWN_RULE, {}
    if draw < 0.14:
        rules = [_filled(rng, "$unknown_rule", {})]
        text = _goal(rng, order if rng.random() < 0.2 else {}, rules)
        return _typed(rng, text), About.UNKNOWN_RULE, {}
    if len(whole := _rule_names(order)) == 1 and (said := _said(whole[0], order)) and draw > 0.55:
        return _typed(rng, _filled(rng, said, order, order[whole[0]])), About.BOXES, order
    return _typed(rng, _goal(rng, order, [])), About.BOXES, order


def _varied(rng: random.Random, order: Order) -> dict[str, Any]:
    """With the colours and heights that the simulator lacks."""
    order = dict(order)
    if rng.random() < 0.3:
        names = dict(zip(COLOURS, rng.sample(COLOURS, len(COLOURS)), strict=True))
        order = {rule: names.get(value, value) for rule, value in order.items()}
    if "height" in order and rng.random() < 0.3:
        order["height"] = rng.randint(3, MOST_HIGH)
    return order


def _goal(rng: random.Random, order: Order, rules: list[str]) -> str:
    left = dict(order)
    if "only_colour" in left:
        opening = "$stow_some_only" if left.pop("only", None) else "$stow_some"
        opening = _filled(rng, opening, order, left.pop("only_colour"))
    elif "only" in left and rng.random() < 0.75:
        opening = _filled(rng, _either(rng, "stow_only", left.pop("only"), 0.08), order)
    else:
        opening = expand(rng, "{$stow|$stow|$said_stow}")
    rules += _rules(rng, left, order)
    rng.shuffle(rules)
    if not rules and rng.random() < 0.4:
        rules.append(expand(rng, "$anyhow"))
    said = "".join(rules[:1] + [expand(rng, _JOINS[1]) + rule for rule in rules[1:]])
    draw, plain_opening = rng.random(), not {"only", "only_colour"} & (order.keys() - left.keys())
    if not said:
        return opening
    if plain_opening and draw < 0.25:
        return said
    if plain_opening and draw < 0.35:
        return expand(rng, rng.choice((f"$while_stowing{{,|}} {said}", f"{said} $while_stowing")))
    if draw > 0.88:
        return said + expand(rng, "{, |. |; }") + opening
    return opening + expand(rng, _JOINS[0]) + said


def _rules(rng: random.Random, left: Order, order: Order) -> list[str]:
    rules, left = [], dict(left)
    if "second_colour" in left:
        name = "$all_three" if left.pop("last_colour", None) else "$first_and_second"
        rules.append(_filled(rng, name, order, left.pop("first_colour")))
        del left["second_colour"]
    for rule in _rule_names(left):
        value = left[rule]
        name = _either(
            rng, rule, value, 0.7 if value == 1 else 0.25 if rule == "same_colour" else 0.1
        )
        if "only" not in order and rng.random() < 0.3:  # these may speak of both kinds of unit
            name = _said(rule, order) or name
        rules.append(_filled(rng, name, order, value))
    return rules


def _rule_names(order: Order) -> list[str]:
    """A size and its kind are said as one."""
    return [field for field in order if not (field == "first_kind" and "first_size" in order)]


def _said(rule: str, order: Order) -> str:
    """The list of whole sentences for this rule, if there is one."""
    names = f"said_{rule}_{order[rule]}", f"said_{rule}", f"said_stow_{rule}"
    return next((f"${name}" for name in names if name in lists()), "")


def _either(rng: random.Random, name: str, value: object, share: float) -> str:
    """The rule's list or, for a `share` of the draws, the list of this one value."""
    own = f"{name}_{value}"
    return f"${own if own in lists() and (name not in lists() or rng.random() < share) else name}"


def _filled(rng: random.Random, template: str, order: Order, value: object = None) -> str:
    """`value` is that of the rule which the template is about."""
    usual = rng.sample(COLOURS[:3], 3)
    hues = [str(value), *(hue for hue in usual if hue != value)] if value in COLOURS else usual
    if "second_colour" in order and value == order["first_colour"]:
        hues[1:] = order["second_colour"], order.get("last_colour", "")
    kind = order.get("only") or order.get("first_kind") or rng.choice(("pallet", "shelf"))
    size, limit = order.get("first_size", "small"), order.get("height", rng.randint(2, 4))
    limit = rng.randint(limit, 12) if limit == MOST_HIGH else limit
    start, end = ("right", "left") if order.get("direction") == "left" else ("left", "right")
    group = ("$heap", "$heaps", "{in|within}")
    if order.get("same_colour") == "unit":
        group = (*_NAMES[order.get("only")], "on")
    words = {
        "HUE2": hues[1],
        "HUE3": hues[2],
        "HUE": hues[0].replace("gray", "{gray|grey}"),
        **dict(zip(("OTHERKIND", "OTHERKINDS"), _NAMES[_OTHER[kind]], strict=True)),
        **dict(zip(("KIND", "KINDS"), _NAMES[kind], strict=True)),
        **dict(zip(("UNIT", "UNITS"), _NAMES[order.get("first_kind")], strict=True)),
        **dict(zip(("GROUP", "GROUPS", "PREP"), group, strict=True)),
        "OTHERSIZE": f"$size_{_OTHER[size]}",
        "SIZE": f"$size_{size}",
        "FROM": start,
        "TO": end,
        "LIMIT": f"{{{limit}|{_NUMBERS[limit]}|{_NUMBERS[limit]}}}",
        "BELOW": f"{{{limit - 1}|{_NUMBERS[limit - 1]}}}",
        "PASTTH": {1: "second", 2: "third", 3: "fourth", 4: "fifth"}.get(limit, f"{limit + 1}th"),
        "PAST": f"{{{limit + 1}|{_NUMBERS[limit + 1]}}}",
    }
    slots = "|".join(sorted(words, key=len, reverse=True))
    return expand(rng, re.sub(slots, lambda slot: f"{{{words[slot[0]]}}}", expand(rng, template)))


def _typed(rng: random.Random, text: str) -> str:
    text = expand(rng, "$to_begin ") * (rng.random() < 0.12) + text
    text += expand(rng, "{,|.|} $by_the_way") * (rng.random() < 0.08) + rng.choice(
        ("", ".", ".", "?", "!")
    )
    if rng.random() < 0.1:
        text = re.sub(r"[,.;:]", "", text)
    rate = 0.06 * (rng.random() < 0.1)
    return re.sub(r"[a-z]{5,}", lambda word: mistyped(rng, word[0], rate), text)
