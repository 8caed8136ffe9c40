import json

from ors3d_ros.cli import answers

NAME = "the \x1b]52;c;b3duZWQ=\x07 caf\xe9 \x9b2J\r\u202e\udcff"
SHOWN = r"the \x1b]52;c;b3duZWQ=\x07 café \x9b2J\r\u202e\udcff"


def test_control_characters_are_spelled_out_for_people_and_kept_in_json(capsys):
    answers.show(({}, f"{NAME}\n\tmore"), as_json=False)
    answers.note(NAME)
    assert capsys.readouterr() == (f"{SHOWN}\n\tmore\n", f"{SHOWN}\n")
    answers.show(({"name": NAME}, ""), as_json=True)
    line = capsys.readouterr().out.strip()
    assert (line.isprintable(), json.loads(line)["name"]) == (True, NAME)


def test_a_refusal_that_quotes_a_control_character_spells_it_out(ors3d):
    _, _, error = ors3d("solve", "\x1b]0;title\x07.json")
    assert r"\x1b]0;title\x07.json" in error
