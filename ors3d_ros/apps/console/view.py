"""What the page shows, as JSON, from the agent's latest messages."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from matplotlib.colors import to_hex

from ors3d_ros import msg
from ors3d_ros.apps.console.link import AgentLink
from ors3d_ros.launching import NODES
from ors3d_ros.nodes import base
from ors3d_ros.plan import own_color

Json = dict[str, Any]

_LEVELS = {base.OK: "ok", base.WARN: "warning"}


def view(link: AgentLink) -> Json:
    """With the executor down, nothing that it last said is passed on."""
    latest, health = link.latest, link.health()
    nodes = [
        {"node": name, "level": _LEVELS.get(own.level, "error"), "message": own.message}
        if (own := health.get(name))
        else {"node": name, "level": "error", "message": "not running"}
        for name in dict.fromkeys((*NODES, *health))
        if name != "console"
    ]
    if not link.executor_is_up:
        return {"agent": False, "nodes": nodes}
    status, goal = latest["task_status"], latest["goal"]
    sees = "grant" in health
    return {
        "agent": True,
        "nodes": nodes,
        "state": status.state,
        "step": status.step,
        "goal": goal.id if goal.active and not goal.pending else "",
        "subtasks": list(_work(status, latest["plan"], latest["timers"])),
        "requests": list(status.requests),
        "alarms": list(status.alarms),
        "alarms_id": alarms_id(status),
        "confirmation_id": status.confirmation_id,
        "proposal": _proposal(status, latest["proposed_plan"], link.remarks),
        "question": _question(latest["question"]),
        "answer": _answer(latest["answer"], link.asked),
        "names": [{"name": own.name, "box": _box(own.box)} for own in latest["names"].names],
        "rooms": [instance(own) for own in latest["objects"].rooms if sees],
        "robot": link.robot,
        "route": _route(latest["markers"])
        if status.state != "idle" or status.confirmation_id
        else [],
        "said": [{"at": at, "text": text} for at, text in list(link.said)],
    }


def alarms_id(status: msg.TaskStatus) -> str:
    return _digest(list(status.alarms))


def question_id(question: msg.Question) -> str:
    choices = [_box(choice.target.box) for choice in question.choices]
    return _digest([question.subtask, question.role, question.text, choices])


def instance(own: msg.Instance) -> Json:
    point = [own.point.x, own.point.y, own.point.z]
    return {"id": own.id, "label": own.label, "box": _box(own.box), "point": point}


def _work(status: msg.TaskStatus, plan: msg.Plan, timers: msg.Timers) -> Iterator[Json]:
    planned = {(own.id, own.text): own for own in plan.subtasks}
    remaining = {timer.subtask: round(timer.remaining) for timer in timers.timers}
    for own in status.subtasks:
        subtask = planned.get((own.id, own.text), msg.Subtask(id=own.id, text=own.text))
        standing = {"state": own.state, "reason": own.reason, "options": list(own.options)}
        yield {**_subtask(subtask), **standing, "remaining": remaining.get(own.id)}


def _subtask(subtask: msg.Subtask) -> Json:
    roles = {"target": subtask.target, "destination": subtask.destination}
    return {
        "id": subtask.id,
        "text": subtask.text,
        "color": to_hex(own_color(subtask.id)),  # type: ignore[arg-type]
        **{
            name: getattr(subtask, name) for name in ("duration", "estimated", "parallel", "hazard")
        },
        "targets": [{"role": role, **_target(own)} for role, own in roles.items() if own.phrase],
    }


def _target(target: msg.Target) -> Json:
    facts = {name: getattr(target, name) for name in ("phrase", "found", "ambiguous", "area")}
    return {**facts, "box": _box(target.box)}


def _proposal(status: msg.TaskStatus, plan: msg.Plan, remarks: Mapping[str, str]) -> Json | None:
    """The two topics come apart, so a plan is shown only once they agree on which it is."""
    if not (plan.subtasks and status.confirmation_id == plan.confirmation_id != ""):
        return None

    in_hand = {own.id: own.state for own in status.subtasks if status.state != "idle"}

    def window(subtask: msg.Subtask) -> Json:
        deadline = subtask.deadline if subtask.deadline >= 0 else None
        return {
            "not_before": subtask.not_before,
            "deadline": deadline,
            "after": list(subtask.after),
            "state": in_hand.get(subtask.id),
        }

    return {
        "id": plan.confirmation_id,
        "request": status.request,
        "remarks": remarks.get(plan.confirmation_id, "").strip(),
        "unread": list(plan.unread),
        "total": plan.total,
        "saved": max(0.0, plan.sequential - plan.total),
        "subtasks": [{**_subtask(own), **window(own)} for own in plan.subtasks],
        "steps": [
            {name: getattr(step, name) for name in ("kind", "subtask", "begin", "end", "text")}
            for step in plan.steps
        ],
    }


def _question(question: msg.Question) -> Json | None:
    if not question.subtask:
        return None
    choices = [
        {"words": own.words, "box": _box(own.target.box), "photo": bool(own.photo.data)}
        for own in question.choices
    ]
    facts = {name: getattr(question, name) for name in ("subtask", "role", "phrase", "text")}
    return {"id": question_id(question), **facts, "choices": choices}


def _answer(answer: msg.Answer, asked: Mapping[str, str]) -> Json | None:
    mentions = [
        {"id": own.id, "label": own.label, **_target(own.target)} for own in answer.mentions
    ]
    said = {"sentence": answer.sentence, "task": answer.task, "mentions": mentions}
    return {**said, "question": asked.get(answer.sentence)} if answer.sentence else None


def _route(markers: Any) -> list[list[float]]:
    points = (
        point for marker in markers.markers if marker.ns == "route" for point in marker.points
    )
    return [[round(point.x, 2), round(point.y, 2)] for point in points]


def _box(box: Iterable[float]) -> list[float]:
    return [round(float(bound), 3) for bound in box]


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
