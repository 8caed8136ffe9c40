"""What code makes of a faultless parse, which the corpus's notation gives."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone

import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.accounting import quote
from ors3d_ros.grant.reader.ordering import link
from ors3d_ros.grant.reader.reading import ParsingReader
from ors3d_ros.grant.reader.statements import Act, Rival, Slot
from ors3d_ros.grant.reader.understanding import Understanding
from ors3d_ros.grant.reader.windows import Windows, without_leading_waits
from ors3d_ros.plan import Instruction, Mention, Target
from ors3d_ros.talk.every import one_for_each
from ors3d_ros.training.corpus.annotation import as_parse, read_line
from ors3d_ros.training.corpus.requests import written_lines

NOW = datetime(2030, 1, 15, 17, tzinfo=timezone.utc)


@pytest.fixture
def read(grant):
    def read_labelled(line):
        parse = as_parse(read_line(line))
        return ParsingReader(lambda _: parse, grant.language).read(parse.text, NOW)

    return read_labelled


def column(request, field):
    return [getattr(subtask, field) for subtask in request.subtasks]


def test_picks_join_the_carry_that_follows(read):
    request = read("pick:get [the cup] and [the jug] and | carry:put [them] on {the tray}")
    assert column(request, "action") == ["put the cup on the tray", "put the jug on the tray"]


def test_a_corrected_time_keeps_its_unit_and_its_day(read):
    request = read(
        "run:charge [the drill] for <d 2 hours>, | #fix no, <d 3>. | "
        "clean:mop [the hall] <s at 6 pm tomorrow>, | #fix sorry, <s 7>"
    )
    assert column(request, "duration")[0] == 3 * 3600
    assert column(request, "not_before") == [0, 26 * 3600]


def test_a_pronoun_follows_a_correction(read):
    request = read(
        "clean:wash [the red mug], | #fix no, [the blue one], and | do:dry [it=the red mug]"
    )
    assert column(request, "target_phrase") == ["the blue mug"] * 2


def test_a_time_that_opens_a_sentence_holds_for_all_of_it(read):
    request = read("<s at 8> close:shut [the door] and | do:feed [the cat]. | do:make [the bed]")
    assert column(request, "not_before") == [10800, 10800, 0]


def test_a_window_begins_at_the_last_such_hour_before_its_end(read):
    request = read("clean:dust [the desk] between <s 2> and <b 4 pm>")
    assert (column(request, "not_before"), column(request, "deadline")) == ([75600], [82800])


def test_switching_off_later_says_how_long_a_thing_is_on(read):
    request = read("on!:turn [the heater] on and | off:turn [it] off <s in 20 minutes>")
    assert (request.subtasks[0].duration, request.subtasks[0].estimated) == (1200, False)


def test_a_leading_wait_is_a_later_start(read):
    request = read("#wait wait <d ten minutes>, | <t then> do:water [the fern]")
    assert (column(request, "not_before"), request.unread) == ([600], ())


def test_first_overrules_the_order_of_work_on_one_thing(read):
    request = read("clean:mop [the floor], | but clean:sweep [it] <1 first>")
    assert column(request, "after") == [(2,), ()]


def test_two_things_of_one_class_are_not_ordered(read):
    request = read("clean:wipe [the chair by the door] and | clean:dust [the chair by the desk]")
    assert column(request, "after") == [(), ()]


@pytest.mark.parametrize(
    ("line", "unread"),
    [
        ("do:feed [the cat] <s at teatime>", "at teatime"),
        ("once <a the dryer> stops, do:fold [the towels]", "once the dryer"),
        ("do:stir [the soup] <e every 5 minutes>", "every 5 minutes"),
        ("do:feed [the cat] <n twice> <e a day>", "twice a day"),
        ("do:water [all the plants] ~ but the cactus", "but the cactus"),
        ("do:feed [the cat] at 6 pm", "at 6 pm"),  # the parser missed it
        ("unless it rains do:water [the lawn]", "unless"),
    ],
)
def test_what_cannot_be_used_is_unread(read, line, unread):
    assert read(line).unread == (unread,)


def test_skipping_names_work_in_hand_only_if_the_request_has_none_such(read):
    request = read(
        "clean:wipe [the desk] and [the shelf], | #skip skip <w the shelf> and <w the sink>"
    )
    assert column(request, "target_phrase") == ["the desk"]
    assert request.instructions == (Instruction("skip", "the sink"),)


def test_a_repeat_cannot_make_too_many_subtasks(read):
    with pytest.raises(Refusal, match="limit is 50"):
        read("do:stir [the soup] <e every second> for <u six days>")


@pytest.mark.parametrize(
    "line",
    [
        "do:set [the oven] for <d 20 minutes> and | run:start [it]",
        "on:switch [the oven] on and | run:leave [it] going for <d 20 minutes>",
        "run:run [the oven] for <d 20 minutes>, | run:start [it] please",
    ],
)
def test_a_run_that_is_said_twice_is_done_once(read, line):
    [run] = read(line).subtasks
    assert (run.verb, run.duration, run.target_phrase) == ("run", 1200, "the oven")


def test_a_second_run_stays_a_second_run(read):
    line = "run:run [the dryer] for <d 20 minutes>, | <t then> run:run [it] again"
    assert column(read(line), "after") == [(), (1,)]


@pytest.mark.parametrize(
    ("line", "destination"),
    [
        ("carry:fetch [the ladder]", "me"),
        ("carry:bring in [the post]", ""),
        ("pick:grab {me} [a fork]", "me"),
    ],
)
def test_a_fetch_ends_at_the_person_who_asked(read, line, destination):
    [fetch] = read(line).subtasks
    assert (fetch.verb, fetch.destination_phrase) == ("carry", destination)


def test_gathering_means_all_and_a_plural_alone_does_not(read):
    line = "carry:collect [the forks] in {the sink} and | carry:bring {me} [my glasses]"
    assert column(read(line), "all") == [True, False]


def test_a_request_that_the_parser_passed_over_is_unread(read):
    assert read("clean:mop [the hall]. Could you spruce the porch up.").unread == (
        "spruce the porch up",
    )


def find_in_a_room(words):
    room = [(1, "table", "low"), (2, "table", "tall"), (3, "desk", "tall")]
    return [
        Mention(number, label, Target(words, True, 0.9, (number,) * 6))
        for number, label, look in room
        if label in words and ("low" not in words or look == "low")
    ]


def test_all_becomes_one_subtask_an_object_and_what_follows_waits_for_each(read):
    request = read("clean:wipe [all the tables], | <t then> do:feed [the cat]")
    first, second, third = one_for_each(request.subtasks, find_in_a_room)
    assert [first.action, second.action] == ["wipe table 1", "wipe table 2"]
    assert (first.target.box[0], second.target.box[0], third.after) == (1, 2, (1, 2))


def test_an_exception_is_left_out_and_one_that_is_not_found_is_refused(read):
    request = read("clean:wipe [every table] but <x the low one>")
    [tall] = one_for_each(request.subtasks, find_in_a_room)
    assert tall.target.box[0] == 2
    with pytest.raises(Refusal, match="the piano"):
        one_for_each(read("clean:wipe [every table] but <x the piano>").subtasks, find_in_a_room)


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("do:peel [the pears] and | do:slice [them] thinly (<d 5 min>)", 1),
        ("do:sand [the shelf] (<d 15 min>), | <t then> do:varnish [it] (<d 10 min>)", 2),
        ("load:load [the washer] and | run:run [it] (<d 40 min>)", 2),
        ("clean:wipe [the table] and [the counter] (<d 10 min>)", 2),
    ],
)
def test_only_a_recipes_step_is_joined_by_its_time_in_brackets(read, line, count):
    assert len(read(line).subtasks) == count


def test_a_time_in_a_prohibition_is_not_lost(read):
    assert read("clean:mop [the hall]. | #not don't start <s before 9>").unread == ("before 9",)


def test_a_time_that_opens_a_line_of_a_list_holds_for_that_line(read):
    request = read("1) <s at 8> do:feed [the cat]¶2) | do:make [the bed]")
    assert column(request, "not_before") == [10800, 0]


def test_a_carry_that_is_said_twice_is_done_once(read):
    request = read("[the jam] carry:belongs in {the pantry}, so | carry:put [it] {there=?}")
    assert (column(request, "destination_phrase"), request.unread) == (["the pantry"], ())


def test_a_chore_is_named_by_its_place_in_the_request(read):
    request = read("do:feed [the cat] and | do:make [the bed]. | #skip drop <w the first job>")
    assert column(request, "target_phrase") == ["the bed"]


@pytest.mark.parametrize(
    ("line", "unread"),
    [("do:qwxz", ("qwxz",)), ("close:shut", ("shut",)), ("clean:vacuum", ())],
)
def test_a_verb_with_no_object_is_unread_unless_it_says_enough(read, line, unread):
    assert read(line).unread == unread


@pytest.mark.parametrize(
    ("other", "unread"),
    [
        ("clean:mop [the big hall] <b at 6>", ("at 6",)),
        ("clean:mop [the big hall] <c at 6>", ("at 6",)),
        ("do:mop the big [hall] <s at 6>", ()),  # the same work
        ("clean:mop [the big hall] <a at 6>", ()),  # which makes no sense
    ],
)
def test_a_doubt_is_unread_only_if_its_other_reading_is_another_plan(grant, other, unread):
    parse = as_parse(read_line("clean:mop [the big hall] <s at 6>"))
    rival = Rival((17, 21), as_parse(read_line(other)).statements)
    reader = ParsingReader(lambda _: replace(parse, rivals=(rival,)), grant.language)
    assert reader.read(parse.text, NOW).unread == unread


def test_no_labelling_however_wrong_raises_anything_but_a_refusal():
    rng = random.Random(0)
    for line in rng.sample(written_lines(held_out=False), 600):
        words = read_line(line)
        for word in (word for word in words if word.statement and rng.random() < 0.2):
            word.slot, word.statement.act = rng.choice(list(Slot)[1:]), rng.choice(list(Act))
        parse = as_parse(words)
        with suppress(Refusal):
            understood = Understanding(parse)
            drafts = without_leading_waits(understood.drafts)
            unread = link(drafts, [], parse.text) + Windows(drafts, parse.text, NOW).unread
            assert all(words in parse.text for words in quote(parse, unread + understood.unread))
            assert all(draft.command() for draft in drafts)


def test_a_list_that_is_to_be_done_in_its_order_is(read):
    request = read("in this order: do:feed [the cat], | do:make [the bed], | clean:mop [the hall]")
    assert column(request, "after") == [(), (1,), (2,)]


def test_a_pronoun_can_stand_for_the_object_of_replaced_work(read):
    request = read("#fix instead of <w mopping the porch>, clean:sweep [it=the porch]")
    assert column(request, "action") == ["sweep the porch"]


def test_a_duration_that_its_brackets_repeat_is_not_unread(read):
    assert not read("run:bake [the pie] <+ for 20 minutes> (<d 20 min>)").unread
    assert read("run:bake [the pie] <+ for 20 minutes> (<d 2 min>)").unread


@pytest.mark.parametrize(
    "line",
    [
        "#done <w the oven> isn't finished",
        "#done <w the wash> is almost done",
        "#skip don't skip <w the sink>",
        "#more give <w the oven> <d five minutes> less",
        "#more don't give <w the oven> <d five more minutes>",
    ],
)
def test_an_instruction_that_its_own_words_deny_is_not_followed(read, line):
    with pytest.raises(Refusal, match="did not understand"):
        read(line)


@pytest.mark.parametrize(
    ("line", "field", "values"),
    [
        ("do:feed [the cat] <s on Monday> and <s Thursday>", "not_before", [140400, 486000]),
        ("do:feed [the cat] <s today> and <b tomorrow>", "not_before", [0, 54000]),
        ("do:feed [the cat] <s tomorrow at 7 and at 9>", "not_before", [50400, 57600]),
        ("do:feed [the cat] <s at 8>. | clean:mop [the hall] then.", "not_before", [10800] * 2),
        ("clean:mop [the hall], | do:feed [the cat], <d 4 min> each", "duration", [240, 240]),
        ("clean:mop [the hall], | do:feed [the cat], both <b by 6>", "deadline", [3600, 3600]),
        ("clean:mop [the hall] (<d 4 min>). | same for same: [the den]", "duration", [240, 240]),
        (
            "run:run [the fan] <d 1 h>, | <t then> <d 5 min> later clean:dust [it] for <d 2 min>",
            "duration",
            [3600, 300, 120],
        ),
        (
            "carry:put [the towels] in {the dryer}, | run:run [it=the dryer], | do:fold [them]",
            "target_phrase",
            ["the towels", "the dryer", "the towels"],
        ),
        (
            "#remind remind me <s at 6> to <m lock up and> | do:feed [the dog]",
            "announcement",
            ["lock up and feed the dog"],
        ),
    ],
)
def test_what_is_said_once_holds_wherever_it_is_meant(read, line, field, values):
    request = read(line)
    assert (column(request, field), request.unread) == (values, ())


@pytest.mark.parametrize(
    ("line", "unread"),
    [
        ("run:run [the washer] | #not but not on <w hot>", "but not on hot"),
        ("clean:mop [the hall]. | #not stay out of <w the den>", "stay out of the den"),
        ("run:start [the dryer] <s at 7 pm>, done <b by 6 pm>", "by 6 pm"),
        ("clean:mop [the hall] <s this morning>", "this morning"),
        ("clean:mop [the hall] <s on Monday or Friday>", "on monday or friday"),
    ],
)
def test_a_limit_that_cannot_be_kept_is_unread(read, line, unread):
    assert read(line).unread == (unread,)


def test_a_contrast_asks_nothing_unless_it_names_what_was_asked_for(read):
    request = read("clean:mop [the den], | #fix not <w the hall>")
    assert (column(request, "target_phrase"), request.unread) == (["the den"], ())
    assert read("clean:mop [the den] and [the hall], | #fix not <w the hall>").unread
