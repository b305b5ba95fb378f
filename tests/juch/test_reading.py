"""Files as people save them, and what bad ones are told."""

import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycards import InputError, _juch, juch
from tests.reference import juch as reference

DATA = Path(__file__).parents[1] / "data"
SAMPLE = (DATA / "juch-sample.txt").read_text()
_, CHEATING, HONEST = SAMPLE.splitlines()
ACCUSATION = "Hrac 4 podvadzal v 1. kole"


def judge(data):
    """The verdicts, with the errors among them as they came."""
    results = []
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    for verdict in juch.verdicts(file, on_error=lambda error: results.append((error.line, error.cause))):
        results.append(verdict)
    return results


FORMS = {
    "lower case": SAMPLE.lower(),
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "CR": SAMPLE.replace("\n", "\r"),
    "byte-order mark": SAMPLE.encode("utf-8-sig"),
    "UTF-16": SAMPLE.encode("utf-16"),
    "tabs": SAMPLE.replace(" ", "\t"),
    "spreadsheet": SAMPLE.replace(" ", ",").replace("2\n", "2" + "," * 31 + "\n"),
    "semicolons": SAMPLE.replace(" ", "; "),
    "non-breaking spaces": SAMPLE.replace(" ", "\xa0 "),
    "blank lines": "\n" + SAMPLE.replace("\n", "\n \n"),
    "comments": f"# Žilina\n2 # hry\n{CHEATING}\n{HONEST} # čistá\n".encode("cp1250"),
    "wide comments": f"# Žilina ♥\n{CHEATING}\n# ♠\n{HONEST}\n",
    "no final newline": SAMPLE.rstrip(),
    "tens": SAMPLE.replace("T", "10"),
    "French suits": SAMPLE.replace("H", "♥\ufe0f").replace("B", "♦").replace("L", "♠").replace("A ", "♣ "),
    "a title": f"Round two\n2026-03-13\n\n{SAMPLE}",
    "a header below the count": SAMPLE.replace("2\n", "2\ncard 1,card 2\n"),
    "a fence": f"```text\n{SAMPLE}```\n",
    "Excel's delimiter": "sep=;\n" + SAMPLE.replace(" ", ";"),
    "no count": f"{CHEATING}\n{HONEST}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_answers(form):
    assert judge(FORMS[form]) == [ACCUSATION, "OK"]


@pytest.mark.parametrize("count", ["1000", "1,000", "1 000", "01000"])
def test_a_count_may_group_its_digits(count):
    assert judge(f"{count}\n" + f"{HONEST}\n" * 1000) == ["OK"] * 1000


@pytest.mark.parametrize("text", ["", "\n", "0\n", "# nothing\n"])
def test_no_games(text):
    assert judge(text) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (HONEST.replace("KH", "KS"), "unknown card 'KS'"),
        (HONEST.replace("KH", "\x1b[2J"), r"unknown card '\x1b[2J'"),
        (HONEST.replace("KH", "AH"), "AH appears twice"),
        (HONEST + " KH", "KH appears twice"),
        (HONEST.replace(" KH", ""), "a game has 32 cards, not 31 (missing: KH)"),
        (HONEST[:11], "a game has 32 cards, not 4 (write a whole game on one line)"),
        (HONEST.replace("7B 9B", "9B 7B"), "a game starts with 7B, not 9B"),
        (HONEST.replace(" ", "-"), "unknown card '7B-9B-"),
        ("notes", "unknown card 'NOTES'"),
        ("2", "the count of games belongs on a file's first line"),
    ],
)
def test_a_bad_game_is_refused_after_the_earlier_answers(line, cause, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(f"3\n{HONEST}\n\n{line}\n{CHEATING}\n")
    verdicts = juch.verdicts(path)
    assert next(verdicts) == "OK"
    with pytest.raises(InputError) as caught:
        next(verdicts)
    assert str(caught.value).startswith(f"{path}:4: ")
    assert cause in caught.value.cause
    assert judge(path.read_bytes()) == ["OK", (4, caught.value.cause), "error", ACCUSATION]
    assert list(juch.reports(path, on_error=str)) == [juch.check(HONEST), None, juch.check(CHEATING)]
    with pytest.raises(InputError) as alone:
        juch.check(line)
    assert str(alone.value) == caught.value.cause


@pytest.mark.parametrize("game", [HONEST, HONEST.lower()], ids=["read by the kernel", "cleaned first"])
def test_a_wrong_count_is_refused(game):
    games = f"{game}\n" * 3
    assert judge(f"1\n{games}") == ["OK", (3, "the count on line 1 is 1, but there are more games"), "OK", "OK"]
    assert judge(f"\n4\n{games}") == ["OK", "OK", "OK", (2, "the count is 4, but the games end after 3")]


def test_lines_keep_their_numbers_in_a_long_file():
    results = judge(f"{HONEST}\n" * 2000 + "# é\n" + f"{HONEST}\n" * 2000 + "7B 7B\n")
    assert results == ["OK"] * 4000 + [(4002, "7B appears twice"), "error"]


def test_endless_input_streams():
    class Endless:
        def read(self, size):
            return f"{HONEST}\n".encode()

    assert next(juch.verdicts(Endless())) == "OK"


def test_check_takes_a_game_on_several_lines():
    assert juch.check(HONEST.replace(" JB", " # the first trick\nJB")) == juch.check(HONEST)


@pytest.mark.parametrize("value", [None, 7, b"7B", ["7B"]])
def test_wrong_types(value):
    with pytest.raises(TypeError):
        juch.check(value)
    with pytest.raises(TypeError):
        next(juch.verdicts(value))


@given(st.integers(0, len(HONEST)), st.integers(0, 3), st.text("789TJQKAHBLX ", max_size=3))
def test_a_nearly_right_line_is_judged_only_if_it_is_a_game(start, length, patch):
    line = HONEST[:start] + patch + HONEST[start + length :]
    expected = reference.verdict(line) if reference.is_game(line.split()) else "error"
    assert judge(f"{line}\n{HONEST}\n")[-2:] == [expected, "OK"]


@given(st.lists(st.binary() | st.text().map(str.encode) | st.sampled_from([SAMPLE.encode(), HONEST.encode(), b"\n"])))
def test_any_bytes_get_verdicts_or_an_error_with_a_place(pieces):
    errors, verdicts = [], []
    try:
        verdicts += juch.verdicts(io.BytesIO(b"".join(pieces)), on_error=errors.append)
    except InputError as error:
        errors.append(error)
    assert set(verdicts) <= {"OK", ACCUSATION, "error"}
    assert len(errors) >= verdicts.count("error")
    assert all(error.line >= 1 and error.cause.isprintable() for error in errors)


@given(st.binary(min_size=32, max_size=32), st.integers(0, 2**63))
def test_the_kernel_checks_its_own_arguments(data, start):
    assert _juch.read_games(data * 4, start) == (b"", start)
    assert _juch.fault(data)
    for function in (_juch.verdicts, _juch.explain):
        with pytest.raises(ValueError, match="not a game"):
            function(data)


def test_text_with_a_card_or_above_no_game_is_no_title():
    assert judge(f"Who led 7B?\n{HONEST}\n")[1:] == ["error", "OK"]
    assert judge("my\nnotes\n")[1::2] == ["error", "error"]


@pytest.mark.parametrize("bad", [f"{HONEST}\0", HONEST + " " * 100_000], ids=["NUL", "overlong"])
def test_an_unreadable_line_costs_one_answer(bad):
    assert judge(f"3\n{HONEST}\n{bad}\n{CHEATING}\n")[2:] == ["error", ACCUSATION]
