"""The checker, against the reference's rules: it accepts every proof, and nothing else."""

import ast
import io
import itertools
import random
import sys
from collections import Counter
from pathlib import Path

import pytest

from pycards import InputError, durak
from pycards.durak import checker
from pycards.durak.cards import ENGLISH
from pycards.durak.position import parse_line
from tests.durak.kernel.test_progress import CIRCLES
from tests.durak.support import DATA, PLAIN_CARDS, to_reference
from tests.reference import durak as reference
from tests.verify import in_mid_game

SAMPLE = (DATA / "strategy-version-1.txt").read_text()
SETTINGS = [" ".join(settings) for settings in itertools.product(*checker.SWITCHES)]


def check(text, **options):
    return checker.check(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def accepts(read, *arguments):
    try:
        read(*arguments)
    except ValueError:
        return False
    return True


EVERY_RULES = [
    durak.Rules.named(f"durnius {each}") for each in SETTINGS if accepts(durak.Rules.named, f"durnius {each}")
]


def read_position(text, rules):
    return checker.read_position(text.upper(), *checker.read_rules(str(rules)))


def text_of(state):
    bout = {name: getattr(state, name) for name in ("attacker", "attacks", "defences", "taking", "adding")}
    return str(durak.Position(state.trump, state.hands, state.stock, durak.Rules(**state.rules._asdict()), **bout))


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text())))
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_it_reads_the_same_rules_as_the_solver():
    assert len(checker.SWITCHES) == len(reference.Rules._fields)
    for name, settings in itertools.product(checker.RULE_SETS, SETTINGS):
        assert accepts(checker.read_rules, f"{name} {settings}") == accepts(durak.Rules.named, f"{name} {settings}")
        if accepts(checker.read_rules, f"{name} {settings}"):
            short = str(durak.Rules.named(f"{name} {settings}"))
            assert checker.read_rules(short)[0] == set(settings.split())


def test_it_plays_by_the_references_rules_under_every_setting():
    chance, longest_bouts = random.Random(1), Counter()
    for rules, stock in itertools.product(EVERY_RULES, (None, 4, 0)):
        (deal,) = durak.random_deals(1, chance.getrandbits(32), rules, stock)
        state, position = to_reference(deal), read_position(str(deal), rules)
        for _ in range(200):
            assert checker.spell(position) == text_of(state)
            assert checker.result(position) == reference.outcome(state)
            if reference.outcome(state):
                break
            moves = sorted(reference.moves(state))
            assert sorted(checker.legal_moves(position)) == moves
            move = chance.choices(moves, [1 if each in ("take", "done") else 5 for each in moves])[0]
            state, position = reference.play(state, move), checker.play(position, move)
            longest_bouts[len(state.attacks)] += 1
    assert max(longest_bouts) == 6


@pytest.mark.parametrize(
    ("rules", "discards", "may_add"), [("", 0, True), ("first-bout=5", 0, False), ("first-bout=5", 2, True)]
)
def test_only_the_first_bout_is_short(rules, discards, may_add):
    table = "6H/7H 6D/7D 6C/8C 8H/9H 8D/9D"
    stock = [card for card in PLAIN_CARDS if card not in f"{table} 9C AH"][discards:]
    position = read_position(f"S | 9C | AH | {' '.join(stock)} | table {table}", f"podkidnoy {rules}")
    assert checker.legal_moves(position) == ["9C"] * may_add + ["done"]


def test_it_reads_the_same_positions_as_the_solver():
    chance, accepted = random.Random(1), Counter()
    deck = [card for card in PLAIN_CARDS if card[0] in "89T"] + ["RJ", "BJ"]
    for _ in range(10_000):
        rules, cards = chance.choice(EVERY_RULES), deck[: chance.choice([12, 14])]
        cards = iter(chance.sample([*cards, "9S"], len(cards) + 1) * 2)  # so that some positions have a card twice
        piles = [[next(cards) for _ in range(chance.randint(0, most))] for most in (3, 4, 1)]
        table = [f"{next(cards)}/{next(cards)}" for _ in range(chance.choice([0, 0, 1, 2]))]
        table += [next(cards) for _ in range(chance.randint(0, 2))] + chance.choice([[], [], ["taking"], ["adding"]])
        fields = [["S"], *piles] + [["attacker 2"]] * chance.randrange(2) + [["table", *table]] * bool(table)
        text = " ".join(" | ".join(map(" ".join, fields)).split())
        is_valid = accepts(parse_line, text.upper(), rules, ENGLISH)
        assert accepts(read_position, text, rules) == is_valid, (text, str(rules))
        if is_valid:
            assert checker.spell(read_position(text, rules)) == str(parse_line(text.upper(), rules, ENGLISH))
            accepted[table[-1] if table and table[-1].islower() else bool(table)] += 1
    assert min(accepted[kind] for kind in ("taking", "adding", True, False)) >= 5


def verdict_of_reference(start, outcome, moves):
    """Not by the checker's method: it lists every game, and then works back from their ends."""
    for hero in "12" if outcome == "draw" else outcome:
        following, unvisited = {}, [start]
        while unvisited:
            if (state := unvisited.pop()) not in following:
                choices = reference.moves(state)
                if "12"[reference.to_move(state)] == hero and (len(choices) > 1 or state in moves):
                    if moves.get(state) not in choices:
                        return "hole"
                    choices = {moves[state]}
                if reference.outcome(state) not in (None, hero, outcome):
                    return "hole"
                following[state] = {reference.play(state, move) for move in choices}
                unvisited += following[state]
        while ending := [state for state in following if following[state].isdisjoint(following)]:
            for state in ending:
                del following[state]
        if following and outcome != "draw":
            return "circle"
    return "proof"


def assert_agrees(position, outcome, moves):
    """Returns the reference's verdict. The moves that the checker reports must lead to the position that it names."""
    state = to_reference(position)
    verdict = verdict_of_reference(state, outcome, moves)
    lines = [f"{text_of(each)} : {move}" for each, move in moves.items()]
    text = "\n".join([*str(durak.Strategy(position, outcome, {})).splitlines(), *lines])
    try:
        check(text)
    except checker.Hole as hole:
        report = str(hole)
    else:
        assert verdict == "proof", text
        return verdict
    assert verdict != "proof", text
    fault, path, place = report.splitlines()
    assert "come round" in fault or verdict != "circle"
    for move in path.removeprefix("after ").split(", ") if path != "after no moves" else ():
        assert move in reference.moves(state)
        state = reference.play(state, move)
    assert place == f"at {text_of(state)}"
    return verdict


def test_it_agrees_with_the_reference_on_spoiled_strategies():
    chance, verdicts = random.Random(1), Counter()
    for position in in_mid_game(chance, 6, hand_size=3):
        if not 0 < len(strategy := durak.prove(position)) < 100:
            continue
        outcome, moves = str(strategy.outcome), {to_reference(each): str(move) for each, move in strategy.items()}
        state = chance.choice(list(moves))
        spoiled = {
            "whole": (outcome, moves),
            "dropped": (outcome, {each: moves[each] for each in moves if each != state}),
            "changed": (outcome, moves | {state: chance.choice(sorted(reference.moves(state) - {moves[state]}))}),
            "illegal": (outcome, moves | {state: min(set(PLAIN_CARDS) - reference.moves(state))}),
            "outcome": (chance.choice([each for each in ("1", "2", "draw") if each != outcome]), moves),
        }
        verdicts.update((way, assert_agrees(position, *each)) for way, each in spoiled.items())
    holes = {(way, "hole") for way in ("dropped", "changed", "illegal", "outcome")}
    assert verdicts.keys() == holes | {("whole", "proof"), ("changed", "proof")}


def moves_at_random(position, heroes, choices, chance):
    """A strategy that lacks no move."""
    moves, seen, unvisited = {}, set(), [to_reference(position)]
    while unvisited:
        if (state := unvisited.pop()) not in seen:
            seen.add(state)
            following = sorted(reference.moves(state))
            if len(following) > 1 and "12"[reference.to_move(state)] in heroes:
                moves[state] = chance.choice(choices(state, following))
                following = [moves[state]] if len(heroes) == 1 else following
            unvisited += [reference.play(state, move) for move in following]
    return moves


def keeping_the_outcome(state, moves):
    return [move for move in moves if reference.value(reference.play(state, move)) == reference.value(state)]


def test_a_win_that_can_be_led_round_in_a_circle_is_no_proof():
    chance, verdicts = random.Random(1), Counter()
    for text, winner in CIRCLES * 2:
        position = durak.parse(text, "perevodnoy")
        verdicts[assert_agrees(position, winner, moves_at_random(position, winner, keeping_the_outcome, chance))] += 1
    assert verdicts.keys() == {"proof", "circle"}


@pytest.mark.parametrize("rules", ["durnius both-out=draw", "podkidnoy", "perevodnoy"])
def test_perfect_moves_for_both_players_prove_only_the_true_outcome(rules):
    chance, outcomes = random.Random(1), set()
    for _ in range(30):
        cards = chance.sample([card for card in PLAIN_CARDS if card[0] in "678"], 4)
        position = durak.Position("S", [cards[:2], cards[2:]], rules=rules)
        moves = moves_at_random(position, "12", keeping_the_outcome, chance)
        proved = [outcome for outcome in ("1", "2", "draw") if assert_agrees(position, outcome, moves) == "proof"]
        assert proved == [reference.value(to_reference(position))]
        outcomes.update(proved)
    assert outcomes == {"1", "2", "draw"}


def test_a_line_that_is_not_needed_is_counted():
    assert check(SAMPLE + "S | 9H TH | JH | : 9H").endswith(f"moves {SAMPLE.count(' : ') + 1}, 1 of them not needed")


def test_a_file_cut_anywhere_proves_nothing():
    for end in range(len(SAMPLE.rstrip())):
        with pytest.raises((checker.Hole, checker.BadFile)):
            check(SAMPLE[:end])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "  # é\n\n"])
def test_a_file_as_it_is_saved_gives_the_same(encoding, newline):
    lines = SAMPLE.lower().replace(" | ", "\t|  ").splitlines()
    text = "\ufeff" + newline.join(lines[:4] + lines[:3:-1])
    assert check(text.encode(encoding)) == check(SAMPLE)
    assert durak.parse_strategy(text) == durak.parse_strategy(SAMPLE)


@pytest.mark.parametrize(
    ("number", "line", "cause"),
    [
        (1, "Durak game, version 1", "expected the heading 'Durak strategy, version ...'"),
        (1, "Durak strategy, version 2", "reads only"),
        (2, "rules \x1b[2Jpoker", r"the rules must be .*'\\x1b"),
        (2, "rules podkidnoy deck=52", "switch.*'deck=52'|'deck=52'.*switch"),
        (2, "rules podkidnoy deck=24 deck=36", "contradicts"),
        (3, "outcome 1", "expected the heading 'position ...'"),
        (3, "position S | 9H | 9H |", "appears twice"),
        (3, "position S | 9H | 8H |", "8H"),
        (4, "outcome unknown", "the outcome must be 1, 2 or draw"),
        (5, "outcome 2", "' : '|POSITION : MOVE"),
        (5, "S | 9H TH | JH | : 9", "move|not a card"),
        (5, "S | 6H 7H | : 6H", "expected"),
        (6, SAMPLE.splitlines()[4], "an earlier line has the same position"),
        (6, "\0", "binary|NUL"),
        (6, "#" * 2**17, "longer than 64 KiB"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_both_readers_give_a_bad_line_its_place_and_cause(number, line, cause):
    lines = SAMPLE.splitlines()
    lines[number - 1] = line
    with pytest.raises(checker.BadFile, match=cause.replace(r"\\", r"\\+")) as refusal:
        check("\n".join(lines))
    with pytest.raises(InputError, match=cause) as error:
        durak.parse_strategy("\n".join(lines))
    assert refusal.value.args[0] == error.value.line == number
    assert (refusal.value.args[1] + error.value.cause).isprintable()


def test_any_edit_gives_a_report_and_never_a_false_one():
    chance, data = random.Random(1), SAMPLE.encode()
    for _ in range(1000):
        place = chance.randrange(data.index(b" : ") if chance.randrange(2) else len(data))
        new = chance.choice([b"", chance.randbytes(1), bytes([chance.choice(data)])])
        try:
            report = check(data[:place] + new + data[place + chance.randrange(3) :])
        except (checker.Hole, checker.BadFile):
            continue
        rules, position, outcome = (line.partition(" ")[2] for line in report.splitlines()[1:4])
        assert durak.solve(durak.parse(position, rules)).outcome == outcome


def test_a_file_of_too_many_moves_is_refused():
    count = SAMPLE.count(" : ")
    assert check(SAMPLE, max_moves=count) == check(SAMPLE)
    with pytest.raises(checker.BadFile, match=f"more than {count - 1} moves"):
        check(SAMPLE, max_moves=count - 1)
