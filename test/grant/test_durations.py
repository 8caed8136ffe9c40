import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.words import tidy


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (0.5, ["30 s", "thirty seconds", "half a minute", "0:30 min"]),
        (2, ["a couple of minutes", "a minute or two", "one hundred and twenty seconds", "2'"]),
        (15, ["a quarter of an hour", "10-15 minutes", "between ten and fifteen mins", "15 MIN"]),
        (25, ["twenty-five minutes", "25min", "a 25-minute", "25 minutes or so", "25"]),
        (45, ["three quarters of an hour", "3/4 hour", ".75 h"]),
        (
            90,
            ["1h30", "an hour and a half", "one and a half hours", "1,5 h", "1½ hours", "1:30:00"],
        ),
        (90, ["1-1/2 hours", "1 1/2 hrs"]),
        (105, ["one and three quarter hours", "an hour and three quarters", "1 and 3/4 hours"]),
        (10, ["ten more minutes", "another 10", "an extra ten minutes", "10 minutes longer"]),
        (120, ["an hour or two", "7,200 seconds", "1 hour and 60 minutes"]),
    ],
)
def test_each_spelling_gives_its_time(minutes, spellings):
    assert [parse_duration(tidy(words)) for words in spellings] == [60 * minutes] * len(spellings)


@pytest.mark.parametrize(
    ("words", "reason"),
    [("-5 minutes", "negative"), ("3 years", "week"), ("1:30", "unit"), ("5 parsecs", "unit")],
)
def test_a_duration_that_makes_no_sense_is_refused(words, reason):
    with pytest.raises(Refusal, match=reason):
        parse_duration(words)
