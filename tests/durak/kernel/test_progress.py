"""Where positions can repeat, a winner who plays the moves offered as best ends the game, whatever the loser does."""

import functools
import random

import pytest

from pycards import durak
from pycards.durak.kernel import Solver
from tests.durak.support import PLAIN_CARDS, TRANSFER_RULES, answer_set, best_outcome, check_win, solved_by
from tests.reference.durak import RANKS

# In each, a winner who merely keeps his win can be led round in a circle.
CIRCLES = [
    ("C | 6D KC TS | TH TD KD 6S |", "1"),
    ("H | 8D TC QS | TH QH 8S TS |", "2"),
    ("D | JH QD TS | QH TC JC JS |", "1"),
    ("S | 9H 7C 7S | 6D 9D 6C 9C |", "1"),
    ("H | 6H 7C 6S | 7H JH 7S JS |", "2"),
    ("H | 9D AD 9S | 9H JD AC AS |", "2"),
    ("S | KH TD AD | TH KD KC AC |", "1"),
]


def in_a_batch(position, **options):
    (solution,) = durak.solve_many([position], jobs=1, memory_mb=1, **options)
    return solution


def on_eager_threads(position):
    solver = Solver(2**20)
    solver.threads = 2
    solver.share_after(0)
    return solved_by(solver, position)


def in_short_calls(position):
    solver, node_limit = durak.Solver(1), 5
    while (solution := solver.solve(position, node_limit=node_limit)).outcome == "unknown":
        node_limit += node_limit // 2
    return solution


SOURCES = {
    "solve": lambda position: durak.solve(position, memory_mb=1).best_move,
    "tiny table": lambda position: durak.solve(position, memory_mb=0.002).best_move,
    "short calls": lambda position: in_short_calls(position).best_move,
    "threads": lambda position: on_eager_threads(position).best_move,
    "batch": lambda position: in_a_batch(position).best_move,
    "all moves": lambda position: in_a_batch(position, all_moves=True).best_move,
    "best line": lambda position: durak.best_line(position, memory_mb=1)[0],
    "computer": lambda position: durak.choose_move(position).move,
    "advice": lambda position: next(iter(durak.advise(durak.View.of(position)))),
    "bot": lambda position: durak.Bot()(durak.View.of(position), random.Random(1)),
}


def won_endgames(count, rules):
    """Of few ranks, so that transfers abound."""
    chance = random.Random(str(rules))
    while count:
        ranks = chance.sample(RANKS, 3)
        cards = chance.sample([card for card in PLAIN_CARDS if card[0] in ranks], 8)
        split, bottom = chance.randint(3, 4), cards.pop()
        position = durak.Position(bottom[1], [cards[:split], cards[split:]], chance.choice([[], [], [bottom]]), rules)
        if (outcome := durak.solve(position, memory_mb=1).outcome) != "draw":
            yield position, outcome
            count -= 1


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("text", "outcome"), CIRCLES)
def test_no_defence_leads_the_winner_round_in_a_circle(text, outcome, source):
    check_win(durak.parse(text, durak.PEREVODNOY), outcome, SOURCES[source])


@pytest.mark.parametrize("text", ["H | 6C QC AS | 6H 6D QD QS | AH", "C | 6H 8H JS | 8D 6C 6S 8S | JC"])
def test_a_quicker_way_to_progress_is_not_taken_if_it_gives_up_the_win(text):
    check_win(durak.parse(text, durak.PEREVODNOY), "1")


@pytest.mark.parametrize("rules", TRANSFER_RULES[:2], ids=str)
def test_the_winner_of_a_small_endgame_ends_it_against_every_defence(rules):
    """He asks in another way at each turn, so his moves come of no one strategy."""
    chance = random.Random(1)
    sources = [SOURCES[name] for name in ("solve", "tiny table", "short calls", "all moves")]
    for position, outcome in won_endgames(300, rules):
        check_win(position, outcome, lambda position: chance.choice(sources)(position))


@pytest.mark.parametrize("all_moves", [False, True])
def test_under_any_limit_an_outcome_comes_with_its_move(all_moves):
    solver, known = Solver(2**20), set()
    for text, outcome in CIRCLES:
        for node_limit in range(0, 3000, 7):
            solution = solved_by(
                solver, durak.parse(text, durak.PEREVODNOY), all_moves=all_moves, node_limit=node_limit
            )
            assert solution.outcome == (outcome if solution.best_move else "unknown")
            if all_moves:
                assert solution.outcome == best_outcome(dict(solution.moves).values(), 0)
            known.add(solution.best_move is not None)
    assert known == {False, True}


def test_the_line_of_a_win_reaches_the_end():
    for position, answer in answer_set("perevodnoy-cycles") + answer_set("perevodnoy-small"):
        if answer != "draw":
            assert functools.reduce(durak.Position.play, durak.best_line(position), position).outcome == answer
