import pytest

from ors3d_ros.speech.wake_filter import WakeFilter

QUESTION = "I heard: mop the floor, 5 minutes. Shall I start?"


@pytest.mark.parametrize(
    "conversation",
    [
        [("The doctor called.", ""), ("Yes.", ""), ("Could you empty the bin?", "")],
        [("My PIN is 1234. Hey row bot, mop the floor.", "hey robot, mop the floor.")],
        [("Halt!", "Stop."), ("Stop telling people about the divorce.", "Stop.")],
        [
            ("Hey robot.", "hey robot"),
            "I am listening.",
            ("I am listening.", ""),
            ("Mop.", "Mop."),
            ("It is late.", ""),
        ],
        [("Hey robot.", "hey robot"), 21, ("It is late.", "")],
        [QUESTION, (QUESTION, ""), ("Yes, please.", "Yes, please."), ("No.", "")],
        [QUESTION, ("Is that my phone?", ""), ("Yes.", ""), ("Hey robot, yes.", "hey robot, yes.")],
        [QUESTION, 60, ("Yes.", "")],
        [QUESTION, ("Stop.", "Stop."), ("Yes.", "")],
    ],
)
def test_only_what_was_meant_for_the_robot_passes(conversation):
    """A turn is an announcement, seconds that pass, or an utterance and what is published."""
    wake_filter, now = WakeFilter("hey robot"), 0.0
    for turn in conversation:
        now += 1
        if isinstance(turn, str):
            wake_filter.announced(turn, now)
        elif isinstance(turn, int):
            now += turn
        else:
            assert wake_filter.addressed_part(turn[0], now) == turn[1]


def test_without_a_wake_phrase_everything_passes():
    assert WakeFilter("").addressed_part("It is late.", 0) == "It is late."
