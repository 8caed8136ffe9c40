"""Lengths of time as people write and say them, drawn with no regard to the work."""

import random

from ors3d_ros.training.corpus.markup import expand

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_IDIOMS = (
    "{half an hour|half an hour|a half hour|half hour|1/2 hour|½ hour}",
    "{an hour|one hour|1 hour|1 hr|1h}",
    "{an hour and a half|one and a half hours|two and a half hours|1 1/2 hours|2 and a half hours}",
    "{a quarter of an hour|quarter of an hour|a quarter hour|three quarters of an hour}",
    "{a couple of|a couple|a few|several} {minutes|minutes|mins|hours}",
    "{a minute|one minute|1 minute|half a minute|a minute and a half|a minute or two}",
    "{an|one|1} hour {and |}{ten|twenty|15|5|forty five} minutes",
)
_ABSURD = "{-5|-10|-1|-30|0|zero|minus five|negative 3|99999|1000000|a million} {minutes|min|hours}"


def number_in_words(number: int) -> str:
    """A template for a number under 100."""
    if number < 20:
        return _SMALL[number]
    tens, ones = divmod(number, 10)
    return _TENS[tens - 2] + ("{ |-}" + _SMALL[ones] if ones else "")


def duration(rng: random.Random, *, spoken: bool = False) -> str:
    """Number and unit alone. A recogniser's (`spoken`) has no abbreviations."""
    count = rng.choice((rng.randint(2, 15), rng.randint(2, 60), 5 * rng.randint(1, 18)))
    words = number_in_words(count)
    upper = count + rng.choice((1, 2, 5, 10))
    forms: dict[str, float] = {
        f"{count} minutes": 40,
        f"{words} minutes": 35 if spoken else 8,
        rng.choice(_IDIOMS): 11,
        f"{{{count}|{words}}} seconds": 3,
        "{2|3|4|8|two|three|six|1.5|2.5} hours": 4,
        f"{count} {{to|or}} {upper} minutes": 3,
        "{two or three|five to ten|ten to fifteen|three to four} minutes": 1,
    }
    if not spoken:
        forms |= {
            f"{count}{{ min| min|min| mins|mins|m| m| mn}}": 22,
            f"{count}{{ minute|-minute|'}}": 1,
            f"{count}{{-|-|\N{EN DASH}| - }}{upper} {{minutes|min|mins}}": 4,
            "{30|45|90|120|20}{ s|s| sec| secs|sec}": 2,
            "{1|2|3|1.5|0.5|1,5|1.25|1-2}{h| h| hr| hrs|hrs| hours}": 3,
            "{1|2}{h|h |hr | h | hr |:}{05|10|15|20|30|45}": 2,
            "{1|2}{h|h | hr | hours }{10|15|30|45}{m|min| min| minutes}": 2,
            "{2|3|1} {min|minutes} {and |}{15|30} {s|sec|seconds}": 1,
            "{2.5|7.5|0.5|1.5} {minutes|min}": 1,
            "{0:45|00:20:00|1:30|2 days|1 day|a week}": 0.7,
            _ABSURD: 1.5,
        }
    return expand(rng, rng.choices(list(forms), list(forms.values()))[0])
