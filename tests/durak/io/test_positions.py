"""Files as people save them, and what bad ones are told."""

import codecs
import io
import re

import pytest

from pycards import InputError, durak
from tests.durak.io.reading import read, refusal
from tests.durak.support import DATA

LINES = "C | 6H 8H TC | 6S RJ KC | KH 7C\nS | 8C KD | 9S QD |\n"
LINE_SHAPE = "TRUMP | first hand | second hand | stock"
SPELLING = "write a rank (6 7 8 9 10 B D K A), then a suit (S B K V)"
JUDGE = (DATA / "durnius-sample.txt").read_text()
JUDGE_AS_LINE = (
    "C | 6H 8H TC 9C 6D TD | 6S TS KC JD QD 7H"
    " | KH KD 9S KS TH QC QS AD 6C 7D AC 9D 8S RJ 7S 8D JC AS AH JH 8C BJ JS 9H QH 7C"
)


def spaced(separator):
    return lambda text: text.replace(" ", separator).encode()


SAVINGS = {
    "lower case": lambda text: text.lower().encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n\n").encode(),
    "empty rows": lambda text: (text + "|||\n;;;\n | | |\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "tabs": spaced("\t"),
    "commas": spaced(", "),
    "semicolons": spaced(";"),
    "repeated spaces": spaced("   "),
    "non-breaking spaces": spaced("\xa0"),
    "non-breaking spaces in a code page": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "comments in a code page": lambda text: ("# žaidimas\n" + text.replace("\n", " # ėjimas | 6H\n")).encode("cp1257"),
    "spreadsheet cells": lambda text: re.sub("(.+)", r'"\1",,', text).encode(),
}


class Trickle(io.RawIOBase):
    """A pipe that gives one byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size):
        return self.data.read(1)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("text", [LINES, JUDGE * 2], ids=["line", "judge"])
def test_a_file_gives_the_clean_files_positions(text, saving):
    data = SAVINGS[saving](text)
    assert read(data) == list(durak.read(Trickle(data))) == read(text)
    assert len(read(text)) == 2


def test_other_spellings_of_cards():
    assert read("♣ | 6♥️ 8♡ 10♣︎ | 6♠ rj K♧ | K❤️ 7♣\n9S|8C KD|9S QD||\n") == read(LINES)


def test_the_judge_format_in_either_notation_and_with_its_stock_on_one_line():
    deal = durak.parse(JUDGE_AS_LINE)
    *head, stock = JUDGE.split("\n", 3)
    assert durak.parse(JUDGE) == durak.parse(deal.text("judge", "en")) == deal
    assert read("\n".join([*head, stock.replace("\n", " ")] * 2)) == [deal, deal]


def test_the_first_position_sets_the_notation():
    either, english, lithuanian = "S | KS | 6S |\n", "S | QS | 6H |\n", "V | DV | 6B |\n"
    assert str(read(either + english)[0]) == "S | KS | 6S |"
    assert str(read(lithuanian + either)[1]) == "H | KH | 6H |"
    assert str(read(either, cards="lt")[0]) == "H | KH | 6H |"
    assert refusal(either + lithuanian) == (
        "2: this position is in Lithuanian notation, but the file began in English;"
        " if it is all Lithuanian, pass --cards lt"
    )
    assert refusal(lithuanian, cards="en").startswith("1: the trump must be a suit (H D C S)")
    assert refusal("V | DV | DV 6B |") == "1: DV appears twice"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("S | KH 6D | KH |", "KH appears twice"),
        ("S | 5H | 6H |", "'5H' is not a card in English notation"),
        ("S | 6H7 | 8H |", "'6H7' is not a card in English notation"),
        ("S | \x1b[2J | 8H |", r"'\x1b[2J' is not a card in English notation"),
        ("RJ | 7H | 6H |", "the trump must be a suit (H D C S) or a card with a suit, not 'RJ'"),
        ("S | 7H | 6H | 8S 8D", "the stock ends in 8D, but its last card must be of the trump suit"),
        ("S | 7H | 6H | 8S BJ", "the stock ends in BJ, but its last card must be of the trump suit"),
        ("S | | 6H | 8S", "a hand is empty between bouts, but the stock is not"),
        ("S | 7H | 6H", "expected 'TRUMP | first hand | second hand | stock', with three '|'"),
        ("My deals", "the line has no '|'"),
        ("deals", "the line has no '|'"),
        ("S | 7H | 6H |" + " " * 65536, "the line is longer than 64 KiB"),
        ("S | 7H | 6H |\0", "the line has a NUL character"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_bad_line_is_refused_with_its_place_and_cause_after_the_good_ones(line, cause):
    positions = durak.read(io.StringIO(f"{LINES}# note\n{line}\n{LINES}"))
    assert [next(positions), next(positions)] == read(LINES)
    with pytest.raises(InputError, match=re.escape(f"<input>:4: {cause}")):
        next(positions)


def test_a_joker_is_refused_under_rules_without_them():
    assert refusal(LINES, rules=durak.PODKIDNOY) == "1: RJ is a joker, and these rules have none"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("KB\n", "", "28: the stock has 25 cards, not 26; missing: KB"),
        ("DS\n7K\n", "DS\n", "28: the stock ends in DS, but its last card must be of the trump suit"),
        ("KB\n", "KB\n9K\n", "6: 9K appears twice"),
        ("KB\n", "KX\n", f"5: 'KX' is not a card in Lithuanian notation: {SPELLING}"),
        ("7K\n6S", "8K\n6S", "29: the stock ends in 7K, but the trump card is 8K"),
        ("6S 8S", "8S", "2: a hand in judge format has 6 cards, not 5"),
        ("7K\n6S", "6S", f"1: the line has no '|', as in '{LINE_SHAPE}', and does not start a deal in judge format"),
    ],
)
def test_a_bad_judge_deal_is_one_error_and_the_next_deal_is_read(old, new, message):
    deal = next(durak.random_deals(1, seed=1))
    bad, good = durak.read_entries(io.StringIO(JUDGE.replace(old, new) + deal.text("judge")))
    assert (str(bad.error), bad.position) == (f"<input>:{message}", None)
    assert (good.error, good.position) == (None, deal)


EDITS = {
    "dropped": lambda line: "",
    "doubled": lambda line: line * 2,
    "split": lambda line: f"{line[0]} {line[1:]}",
    "joined to the next": lambda line: line.replace("\n", " "),
    "replaced": lambda line: "a | note\n",
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("seeds", [range(4), [1] * 4], ids=["different deals", "one deal repeated"])
def test_no_slip_in_a_judge_file_shifts_the_later_answers(edit, seeds):
    deals = [next(durak.random_deals(1, seed)) for seed in seeds]
    lines = "".join(deal.text("judge") + "\n" for deal in deals).splitlines(keepends=True)
    for place in range(1, 2 * 29):
        text = "".join([*lines[:place], EDITS[edit](lines[place]), *lines[place + 1 :]])
        found = [entry.position for entry in durak.read_entries(io.StringIO(text))]
        assert len(found) == 4, place
        assert all(position in (None, deal) for position, deal in zip(found, deals, strict=True))
        assert found.count(None) <= 2


def test_a_line_between_judge_deals_is_held_to_their_notation():
    assert [str(position) for position in read(f"{JUDGE}S | KS | 6S |\n{JUDGE}")[1:]] == [
        "H | KH | 6H |",
        str(read(JUDGE)[0]),
    ]
    assert refusal(JUDGE + LINES).startswith("30: this position is in English notation, but the file began in Lith")


def test_each_line_of_a_line_file_is_an_entry():
    entries = durak.read_entries(io.StringIO(f"6H\nown\ndeals\n{LINES}6H\n7H\n{LINES}"))
    assert [bool(entry.position) for entry in entries] == [False] * 3 + [True] * 2 + [False] * 2 + [True] * 2


def test_a_judge_deal_that_is_cut_short():
    assert refusal(JUDGE[: JUDGE.index("KS")]) == "3: the deal ends before its stock"


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_text(LINES + "S | KH | KH |")
    with pytest.raises(InputError) as caught:
        list(durak.read(path))
    assert (caught.value.source, caught.value.line, caught.value.cause) == (str(path), 3, "KH appears twice")


@pytest.mark.parametrize(("text", "cause"), [("# nothing", "no position"), (LINES, "more than one position")])
def test_parse_wants_exactly_one_position(text, cause):
    with pytest.raises(InputError, match=cause):
        durak.parse(text)


def test_beaten_cards_may_stand_anywhere_on_the_table():
    position = durak.parse("S | AD KD | 9H | | table 8H 8C/9C", "podkidnoy")
    assert (position.attacks, position.defences) == (("8C", "8H"), ("9C",))
