from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from ors3d_ros.grant.reader.times import next_moment

PARIS = ZoneInfo("Europe/Paris")
TUESDAY = datetime(2030, 1, 15, 17, tzinfo=PARIS)


def hours_until(words, now=TUESDAY, **options):
    return (next_moment(words, now, now, **options).timestamp() - now.timestamp()) / 3600


@pytest.mark.parametrize(
    ("hours", "spellings"),
    [
        (0.5, ["by half past five", "at 5:30", "17:30", "at five thirty", "in half an hour"]),
        (0.25, ["in 15", "15 minutes from now", "within a quarter of an hour", "at 5.15 p.m."]),
        (1.75, ["at quarter to seven", "at six forty-five", "at 15 minutes to 7", "6:45pm"]),
        (1.5, ["half an hour before 7 pm", "30 minutes after 6", "2 hours ahead of 8:30 pm"]),
        (3 + 5 / 60, ["at eight oh five", "at five past eight"]),
        (7, ["at midnight", "at 12 tonight", "at 12 am"]),
        (7.5, ["at 12:30 am", "at half past midnight", "at 12:30"]),
        (11.75, ["at 4:45", "at 04:45"]),
        (14, ["tomorrow at 7", "at 7 in the morning", "on Wednesday at 7 am", "at 0700"]),
        (19, ["at noon", "at 12 pm", "midday tomorrow"]),
        (22, ["tomorrow at 3", "at 3 pm"]),
        (25, ["tomorrow at 6 pm", "tomorrow evening"]),
        (7 * 24 - 8, ["on Tuesday at 9"]),
    ],
)
def test_a_time_is_the_next_to_come(hours, spellings):
    assert [hours_until(words) for words in spellings] == pytest.approx([hours] * len(spellings))


def test_tomorrow_is_the_next_calendar_day_even_just_after_midnight():
    assert hours_until("tomorrow at 7 am", TUESDAY.replace(hour=0, minute=30)) == 30.5


def test_tonight_is_the_night_that_has_begun():
    assert hours_until("tonight at 1", TUESDAY.replace(hour=0, minute=30)) == 0.5


def test_a_deadline_of_a_day_is_its_end():
    assert hours_until("by tomorrow", end=True) == 31


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 30, 8), (10, 26, 10)])
def test_a_night_when_the_clocks_change_is_counted_right(month, day, hours):
    night = datetime(2030, month, day, 22, tzinfo=PARIS)
    assert hours_until("at 7 am", night) == hours
    assert hours_until("in 6 hours", night) == 6


@pytest.mark.parametrize("words", ["at 25:00", "at teatime", "at 3 this afternoon", "at 6 or 7"])
def test_what_is_no_moment_to_come_is_not_guessed(words):
    with pytest.raises(ValueError):  # noqa: PT011
        hours_until(words)
