"""Tidy lines go through the kernel in blocks. Nothing but the speed may show it."""

import contextlib
import io
import itertools
import math
import random

import pytest

from pycards import durak
from pycards.durak.batch import pool
from pycards.durak.batch.workers import Workers
from pycards.durak.cards import ENGLISH
from pycards.durak.io.positions import _line_reader, entries_in, read_blocks
from pycards.durak.io.results import Format, ResultFile, position_texts
from pycards.durak.kernel import Answers, Games, Solver
from pycards.durak.position import line_writer
from pycards.durak.rules import switches
from pycards.durak.solver import Limits
from tests.durak.io.both_paths import assert_both_paths_agree

RULES = ["durnius", "podkidnoy", "perevodnoy deck=24"]
WORDS = ["DK", "dk", "T♠", "♥T", "10♥", "10H", "RJ", "JJ", "6S", "AH", "КК", "Th", "tH", "8H8D", "12345678KH"]
SCRAPS = [
    *"||#,/* \t\r\n\x0b\xa0\udcffSKT10♠Тж",
    *(f" {word} " for word in WORDS),
    *["| attacker 2", "| table 9S", " 7H" * 40],
]


def some_lines(seed, rules, cards, count):
    chance = random.Random(seed)
    deals = [next(durak.random_deals(1, chance.randrange(10**9), rules, chance.randrange(4))) for _ in range(count)]
    return [deal.text(cards=cards) for deal in deals]


def mutated(line, chance):
    start = chance.randrange(len(line) + 1)
    fields = line.split("|")
    fields[chance.randrange(len(fields))] = ""
    spliced = line[:start] + chance.choice(SCRAPS) + line[start + chance.randrange(4) :]
    recased = chance.choice([str.lower, str.title])(line)
    return chance.choice([spliced, spliced, spliced, "|".join(fields), recased, line.replace(" | ", "|"), line[:start]])


def items_of(lines, rules="durnius", name="deals"):
    file = io.StringIO("\n".join(lines) + "\n")
    file.name = name
    return list(read_blocks(file, rules, None))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("cards", "is_forced"), [("en", False), ("en", True), ("lt", False), ("ru", True)])
def test_both_paths_read_mutated_lines_alike(rules, cards, is_forced):
    chance = random.Random(1)
    lines = some_lines(1, rules, cards, 1000)
    for _ in range(2):
        lines[1:] = [mutated(line, chance) if chance.random() < 0.5 else line for line in lines[1:]]
    assert_both_paths_agree("\n".join(lines).encode(errors="surrogateescape"), rules, cards if is_forced else None)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("cards", ["en", "lt"])
def test_both_paths_read_mutated_judge_files_alike(rules, cards):
    chance, deals = random.Random(1), []
    for deal in durak.random_deals(150, 1, rules):
        lines = deal.text("judge", cards).splitlines()
        place = chance.choice([0, 1, len(lines) - 1, chance.randrange(len(lines))])
        slips = [[], [lines[place]] * 2, [mutated(lines[place], chance)], [chance.choice(lines)]]
        if deals and chance.random() < 0.5:
            lines[place : place + 1] = chance.choice(slips)
        deals += lines
    assert_both_paths_agree("\n".join(deals).encode(errors="surrogateescape"), rules, None)


@pytest.mark.parametrize(
    "line",
    [
        "S | DK | 6S |",
        "S | T♠ | 10♥ |",
        "T♠ | 10H | 6S |",
        "RJ | 6H | 7H |",
        "S S | 6H | 7H |",
        "S | | 6H | 7S",
        "S|||",
    ],
)
def test_both_paths_read_a_doubtful_line_alike(line):
    assert_both_paths_agree(("S | 6H | 7H |\n" * 20 + line).encode(), "durnius", None)


@pytest.mark.parametrize("cards", ["en", "lt", "ru"])
@pytest.mark.parametrize("case", [str, str.lower])
def test_clean_lines_after_the_first_are_one_block(cards, case):
    first, block = items_of(map(case, some_lines(2, "durnius", cards, 100)))
    assert (first.line, block.line, len(block.games)) == (1, 2, 99)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("all_moves", [False, True])
@pytest.mark.parametrize("name", ["deals", '=a,"b"\n\\u0000 ž'])
def test_a_blocks_records_are_those_of_its_entries(rules, all_moves, name):
    _, block = items_of([*some_lines(3, rules, "en", 60), "S | | AH |", "S|||"], rules, name)
    solved = Solver(2**20).solve_block(block.games, math.inf, all_moves, math.inf, None, 200)
    times = [0, 4e-7, 1e-6, 9.6e-6, 1.2e-5, 9.9e-5, 1e-4, 0.00123, 0.5, 0.9999999, 12.000001, 86400.25]
    answers = Answers([(*each[:3], times[i % len(times)], each[4]) for i, each in enumerate(solved)])
    entries = list(entries_in([block]))
    assert position_texts(block) == [str(entry.position) for entry in entries]
    for format, has_score in itertools.product(["plain", "csv", "jsonl"], [False, True]):
        layout = Format(format, block.rules, all_moves, has_score)
        one_by_one = [layout.text(entry, answers.part(index, index + 1)) for index, entry in enumerate(entries)]
        assert layout.text(block, answers) == "".join(one_by_one)


@pytest.mark.parametrize("budget", [pool.CHUNK_BUDGET, 0.0002])
def test_answers_find_their_lines_however_the_chunks_fall(monkeypatch, budget):
    monkeypatch.setattr(pool, "CHUNK_BUDGET", budget)
    lines = some_lines(4, "durnius", "en", 1500)
    lines[100::171] = ["KH"] * len(lines[100::171])
    lines[200:210] = [lines[200]] * 10  # no search may go on from the one before
    found = []
    for item, answers in pool.solve_entries(items_of(lines), Workers(Limits(), 3, 48), keep_going=True):
        found += enumerate([answer[2] for answer in answers], item.line)
    expected = [0 if line == "KH" else durak.solve(durak.parse(line), memory_mb=16).nodes for line in lines]
    assert found == list(enumerate(expected, 1))


@pytest.mark.parametrize("done", [0, 1, 5, 10, 11, 19, 20])
def test_resuming_leaves_just_the_rest_of_a_block(tmp_path, done):
    lines = some_lines(5, "durnius", "en", 20)
    lines[10] += " # for the parser"
    items, layout = items_of(lines), Format("jsonl", durak.DURNIUS)
    entries = list(entries_in(items))
    stored = [layout.text(entry, Answers([(0, -1, 0, 0.0, None)])) for entry in entries[:done]]
    (tmp_path / "out").write_text("".join(stored))
    with contextlib.closing(ResultFile(str(tmp_path / "out"), layout, resume=True)) as file:
        assert list(entries_in(file.unanswered(iter(items), lambda outcome, error: None))) == entries[done:]


def test_the_reader_stays_within_whole_lines():
    read, rules = _line_reader(ENGLISH).read, switches(durak.DURNIUS)
    text = b"S|6H|7H|\nS|6H|7H|"
    found = [read(text, start, rules) for start in (0, 1, 9, 99)]
    assert [(len(games), end) for games, end in found] == [(1, 9), (0, 1), (0, 9), (0, 99)]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Games([None]),
        lambda: Games.joined([None]),
        lambda: Answers([(4, 0, 0, 0.0, None)]),
        lambda: Answers([(0, 99, 0, 0.0, None)]),
        lambda: Answers([(0, 0, 0, 0.0, [(-1, 0)])]),
        lambda: line_writer().records(Games(), Answers([(0, 0, 0, 0.0, None)]), 1, [""] * 7, False, False),
        lambda: line_writer().records(Games(), Answers(), 1, [""] * 9, False, False),
    ],
)
def test_the_kernel_refuses_what_would_take_it_out_of_bounds(misuse):
    with pytest.raises((TypeError, ValueError)):
        misuse()
