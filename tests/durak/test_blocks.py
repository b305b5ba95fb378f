"""Clean lines go through the kernel in blocks. Nothing but the speed may show it."""

import io
import math
import random

import pytest

from pycards import durak
from pycards.cli.durak.batch.pairing import Pairing
from pycards.cli.durak.batch.plain import PlainFormat
from pycards.cli.durak.batch.records import CsvFormat, JsonLinesFormat
from pycards.cli.durak.batch.tally import Tally
from pycards.durak.batch import pool as scheduling
from pycards.durak.batch.entries import InFlight
from pycards.durak.io.blocks import Block, line_reader, line_writer
from pycards.durak.io.positions import entries_in, read_blocks
from pycards.durak.kernel import Answers, Games, Solver
from pycards.durak.notation import ENGLISH
from pycards.durak.rules import switches
from pycards.durak.solver import solution_from
from tests.durak.both_paths import assert_both_paths_agree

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
    solutions = [solution_from(entry.position, answer) for entry, answer in zip(entries, answers, strict=True)]
    assert block.texts() == [str(entry.position) for entry in entries]
    for layout in (PlainFormat(), CsvFormat(block.rules, all_moves), JsonLinesFormat(block.rules, all_moves)):
        assert layout.lines(block, answers) == "".join(map(layout.line, entries, solutions))

    together, one_by_one = Tally(), Tally()
    together.add_block(block, answers)
    for entry, solution in zip(entries, solutions, strict=True):
        one_by_one.add(entry, solution)
    assert together.summary().splitlines()[1:] == one_by_one.summary().splitlines()[1:]


@pytest.mark.parametrize("budget", [scheduling.CHUNK_BUDGET, 0.0002])
def test_answers_find_their_lines_however_the_chunks_fall(monkeypatch, budget):
    monkeypatch.setattr(scheduling, "CHUNK_BUDGET", budget)
    lines = some_lines(4, "durnius", "en", 1500)
    lines[100::171] = ["KH"] * len(lines[100::171])
    items, in_flight, found = items_of(lines), InFlight(), []
    games = in_flight.games(items, keep_going=True)
    batch = scheduling.solve_blocks(games, 3, None, None, 48, all_moves=False, node_limit=None)
    for item, answers in in_flight.answered(batch):
        nodes = [answer[2] for answer in answers] if isinstance(item, Block) else [answers.nodes]
        found += enumerate(nodes, item.line)
    expected = [0 if line == "KH" else durak.solve(durak.parse(line), memory_mb=16).nodes for line in lines]
    assert found == list(enumerate(expected, 1))


@pytest.mark.parametrize("done", [0, 1, 5, 10, 11, 19, 20])
@pytest.mark.parametrize("stored_name", ["deals", "its old name"])
def test_resuming_leaves_just_the_rest_of_a_block(done, stored_name):
    lines = some_lines(5, "durnius", "en", 20)
    lines[10] += " # not clean"
    items = items_of(lines)
    entries, pairing = list(entries_in(items)), Pairing(iter(items))
    for entry in entries[:done]:
        assert pairing.pair(
            {"source": stored_name, "line": entry.line, "position": str(entry.position), "outcome": "1"}
        )
    assert list(entries_in(pairing.unanswered())) == entries[done:]


def test_the_reader_stays_within_whole_lines():
    read, rules = line_reader(ENGLISH).read, switches(durak.DURNIUS)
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
        lambda: line_writer().records(Games(), Answers([(0, 0, 0, 0.0, None)]), 1, [""] * 7, False),
        lambda: line_writer().records(Games(), Answers(), 1, [""] * 9, False),
    ],
)
def test_the_kernel_refuses_what_would_take_it_out_of_bounds(misuse):
    with pytest.raises((TypeError, ValueError)):
        misuse()
