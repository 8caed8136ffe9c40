import pytest

from ors3d_ros.speech import phrases


@pytest.mark.parametrize(
    "text",
    [
        "Stop.",
        "STOP!!!",
        "stop stop stop",
        "Please stop moving",
        "Robot, could you stop right now?",
        "No no no stop",
        "Wipe the table, no, stop!",
        "Halt",
        "Hold on.",
        "Don\u2019t move!",
    ],
)
def test_stop_is_known_however_it_is_put(text):
    assert phrases.is_stop(text)


@pytest.mark.parametrize(
    "text",
    [
        "Wipe the bus stop sign for 5 minutes.",
        "Run the dryer and don't stop until it is dry",
        "Stop by the kitchen and wipe the table",
        "Freeze the soup for an hour",
        "Wait 5 minutes, then drain the pasta",
        "Clean the door stopper",
        "",
    ],
)
def test_a_task_that_mentions_stopping_is_no_stop(text):
    assert not phrases.is_stop(text)


@pytest.mark.parametrize(
    ("text", "yes", "no"),
    [
        ("Yes.", True, False),
        ("yeah, go ahead please", True, False),
        ("OK, do it!", True, False),
        ("No, thanks.", False, True),
        ("Don't do it", False, True),
        ("Okay.", False, False),
        ("Yes, but not the table", False, False),
        ("Yes, I saw him yesterday.", False, False),
        ("yes no", False, False),
        ("Yes?", False, False),
    ],
)
def test_only_a_plain_answer_is_an_answer(text, yes, no):
    assert (phrases.is_yes(text), phrases.is_no(text)) == (yes, no)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Hey robot, wipe the table.", "wipe the table."),
        ("HAY ROBOT wipe the table", "wipe the table"),
        ("Hey, Row Bot! Wipe the table.", "Wipe the table."),
        ("See you later. Um, hey robot, dust the shelf", "dust the shelf"),
        ("Hey robot.", ""),
        ("I said hey robot to it yesterday", None),
        ("Hey Rob, wipe the table", None),
        ("Hey Robert, wipe the table", None),
        ("The robot can wipe the table", None),
    ],
)
def test_the_wake_phrase_must_open_a_sentence(text, rest):
    assert phrases.after_wake_phrase(text, "Hey Robot") == rest


@pytest.mark.parametrize(
    ("answer", "choice"),
    [
        ("The second one.", 2),
        ("number one", 1),
        ("2", 2),
        ("the last one, please", 2),
        ("the red one", 1),
        ("the one in the office", 2),
        ("Neither.", 0),
        ("no", 0),
        ("the cup", None),
        ("yes", None),
        ("give the dryer 2 more minutes", None),
        ("wipe the desk in the office", None),
    ],
)
def test_an_answer_to_which_one_is_told_from_other_words(answer, choice):
    cups = ["the red cup on the counter in the kitchen", "the white cup on the desk in the office"]
    assert phrases.choice_in(answer, cups) == choice
