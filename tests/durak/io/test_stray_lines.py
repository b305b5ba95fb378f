"""Titles are skipped, one bad line costs one answer, and a slow pipe is answered promptly."""

import itertools

import pytest

from pycards import durak
from tests.durak.io.reading import SlowPipe, entries, refusal

POSITIONS = ["C | 6H 8H TC | KC 6S | KH 7C", "S | KD 8C | QD 9S |", "H | 7D | 6C 9C | AH"]
DEALS = list(durak.random_deals(3, seed=2))
JUDGE_LINES = "\n".join(deal.text("judge") for deal in DEALS).split("\n")
STRAYS = ["KS", "7S 6S 8S 10S 9S KS", "see the KS", "S | KH | KH |", "6S | 7S", '{"position": 1}']


def text(*lines):
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize(
    "title",
    [
        "Endgames for Friday\n=====\n2025-03-01",
        "3",
        "trump | first | second | stock",
        "Козырь | Первый | Второй | Колода\n--- | --- | --- | ---",
        "Position",
        "sep=,",
        "Some deals:\n```text",
    ],
)
def test_a_title_is_skipped(title):
    assert entries(text(title, *POSITIONS, "```")) == POSITIONS
    assert entries(text(title, *JUDGE_LINES)) == list(map(str, DEALS))


@pytest.mark.parametrize("line", ["Lead the 7♠!", "(KH)", "deal 5H", "6h7h", "X | | |", "S | ? | ? |", "position, KH"])
def test_a_card_or_a_position_gone_wrong_is_never_skipped(line):
    assert entries(text(line, *POSITIONS)) == [1, *POSITIONS]


def test_text_that_heads_no_position_is_refused():
    assert entries("my\nnotes\n") == [1, 2]
    assert entries(text(POSITIONS[0], "notes", POSITIONS[1])) == [POSITIONS[0], 2, POSITIONS[1]]
    endless = SlowPipe("notes\n" * 1000)
    assert next(durak.read_entries(endless)).error.line == 1
    assert endless.given < 100


def test_rows_without_a_header_are_told_so():
    rows = "C,6H 8H,6S KC,7C\n" * 200
    assert refusal(rows).endswith("a spreadsheet needs a header above its rows")
    assert entries(rows) == list(range(1, 201))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_stray_lines_before_a_line_file_cost_an_answer_each(count):
    for strays in itertools.product(STRAYS, repeat=count):
        assert entries(text(*strays, *POSITIONS)) == [*range(1, count + 1), *POSITIONS], strays


@pytest.mark.parametrize("stray", STRAYS)
def test_stray_lines_between_judge_deals_cost_no_deal(stray):
    for before, count in itertools.product(range(4), (1, 2)):
        place, expected = 29 * before, list(map(str, DEALS))
        expected[before:before] = range(place + 1, place + 1 + count)
        assert entries(text(*JUDGE_LINES[:place], *[stray] * count, *JUDGE_LINES[place:])) == expected


@pytest.mark.parametrize("stray", [*STRAYS, "notes"])
def test_a_stray_line_inside_a_judge_deal_costs_only_that_deal(stray):
    for place in (*range(1, 29), *range(30, 58)):
        expected = list(map(str, DEALS))
        expected[place // 29] = place // 29 * 29 + 1
        assert entries(text(*JUDGE_LINES[:place], stray, *JUDGE_LINES[place:])) == expected, place


def test_the_first_position_or_stock_settles_the_format():
    for place in range(1, 29):
        found = entries(text(*JUDGE_LINES[:place], POSITIONS[0], *JUDGE_LINES[place:]))
        as_lines = [*range(1, place + 1), POSITIONS[0], *range(place + 2, len(JUDGE_LINES) + 2)]
        assert found == (as_lines if place < 3 + 6 else [1, *map(str, DEALS[1:])])


@pytest.mark.parametrize("bad", ["S | 6H\0 | 7H |", "\0", "S | 6H | 7H |" + " " * 200_000 + "8S"], ids=len)
@pytest.mark.parametrize("place", range(4))
def test_a_nul_or_an_overlong_line_costs_one_answer(bad, place):
    expected = [*POSITIONS[:place], place + 1, *POSITIONS[place:]]
    assert entries(text(*POSITIONS[:place], bad, *POSITIONS[place:]).encode()) == expected
    rows = [f"{line},note" for line in [*POSITIONS[:place], bad, *POSITIONS[place:]]]
    assert entries(text("position,note", *rows).encode()) == [*POSITIONS[:place], place + 2, *POSITIONS[place:]]
    found = entries(text(*JUDGE_LINES[: 29 * place], bad, *JUDGE_LINES[29 * place :]).encode())
    assert found == [*map(str, DEALS[:place]), 29 * place + 1, *map(str, DEALS[place:])]


def test_a_stray_header_spoils_neither_format():
    for lines, expected in ((POSITIONS, POSITIONS), (JUDGE_LINES, list(map(str, DEALS)))):
        with_commas = [line.replace(" ", ", ") for line in lines]
        assert entries(text("trump,first,second,stock", *with_commas)) == expected
        assert entries(text("#,position", *with_commas)) == expected


@pytest.mark.parametrize(
    ("lines", "lines_read"),
    [
        (["S | KH", POSITIONS[0], "KH", "notes", POSITIONS[1]], [1, 2, 3, 4, 5]),
        (["Title", *POSITIONS], [2, 3, 4]),
        (["KH", "6H 7H 8H", *POSITIONS], [3, 3, 3, 4, 5]),
        (["id,position", f"1,{POSITIONS[0]}", "2,junk", f"3,{POSITIONS[1]}"], [2, 3, 4]),
        (["KS", *JUDGE_LINES], [30, 30, 59, 88]),
    ],
)
def test_no_position_waits_for_a_later_line(lines, lines_read):
    pipe = SlowPipe(text(*lines))
    assert [pipe.given for _ in durak.read_entries(pipe)] == lines_read
