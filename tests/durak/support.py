"""Positions to test with, and the bridge to the reference."""

import dataclasses
import functools
import itertools
import math
from pathlib import Path

from hypothesis import strategies as st

from pycards import durak
from pycards.durak.kernel import Game, Games, Solver
from pycards.durak.position import game_of
from pycards.durak.rules import switches
from pycards.durak.solver import solution_from
from tests.reference import durak as reference

DATA = Path(__file__).parents[1] / "data"
NO_LIMIT = 2**64 - 1  # of nodes, to the kernel
PLAIN_CARDS = [rank + suit for suit in "HDCS" for rank in reference.RANKS]

RULES_WITHOUT_TRANSFERS = [
    durak.Rules(jokers=jokers, throw_ins=throw_ins, may_take=may_take, refill=refill, both_out=both_out)
    for jokers, throw_ins in [(True, False), (False, True), (True, True)]
    for may_take in (False, True)
    for refill in ("when-empty", "every-bout")
    for both_out in ("attacker", "draw")
]
TRANSFER_RULES = [
    durak.PEREVODNOY,
    dataclasses.replace(durak.PEREVODNOY, both_out="attacker", refill="when-empty"),
    dataclasses.replace(durak.PEREVODNOY, jokers=True),
]
ALL_RULES = RULES_WITHOUT_TRANSFERS + TRANSFER_RULES
HOUSE_RULES = [
    dataclasses.replace(rules, deck=deck, first_bout=first_bout)
    for rules in (durak.PODKIDNOY, durak.PEREVODNOY)
    for deck, first_bout in [(24, 6), (24, 5), (36, 5)]
] + [durak.Rules(jokers=False, deck=24), durak.Rules(throw_ins=True, first_bout=5)]
# The same game if no joker is in play, but proof-number search leaves all of it to alpha-beta.
PEREVODNOY_BY_ALPHA_BETA = dataclasses.replace(durak.PEREVODNOY, jokers=True)
MAY_TAKE = dataclasses.replace(durak.DURNIUS, may_take=True)

ANSWER_SETS = {
    "durnius-sample": "durnius",
    "durnius-deals": "durnius",
    "durnius-small": "durnius",
    "durnius-small.may-take": "durnius may-take=yes",
    "durnius-small.every-bout": "durnius refill=every-bout",
    "durnius-small.draw": "durnius both-out=draw",
    "durnius-small.all-three": "durnius may-take=yes refill=every-bout both-out=draw",
    "podkidnoy-small": "podkidnoy",
    "podkidnoy-8v8": "podkidnoy",
    "podkidnoy-stock4": "podkidnoy",
    "perevodnoy-small": "perevodnoy",
    "perevodnoy-6v6": "perevodnoy",
    "perevodnoy-cycles": "perevodnoy",
}

# Far beyond the solver, for tests of stopping it.
HARD = next(durak.random_deals(1, seed=1, rules=durak.PODKIDNOY))
HARD_WITHOUT_THROW_INS = durak.parse(
    "D | 7H QH TD AD 6S AS | 8H JH QD 9C AC KS"
    " | QC TH 6H JC 9S KC 8C 9H 6C 8S JD 7D TS KD AH 7C QS 7S KH TC 6D 9D JS 8D",
    MAY_TAKE,
)


def names(cards):
    return tuple(map(str, cards))


def answer_set(name):
    found = durak.read(DATA / f"{name.partition('.')[0]}.txt", ANSWER_SETS[name])
    return list(zip(found, (DATA / f"{name}.ans").read_text().split(), strict=True))


def after(text, moves, rules=durak.DURNIUS):
    """The moves are set apart by spaces, or by commas if there is a transfer among them."""
    position = durak.parse(text, rules)
    for move in moves.split("," if "," in moves else None):
        position = position.play(move)
    return position


def choices(text, moves, rules=durak.DURNIUS):
    return " ".join(names(after(text, moves, rules).legal_moves()))


@functools.cache
def reference_rules(rules):
    return reference.Rules(**dataclasses.asdict(rules))


def to_reference(position):
    return reference.State(
        reference_rules(position.rules),
        str(position.trump),
        tuple(frozenset(names(hand)) for hand in position.hands),
        names(position.stock),
        position.attacker,
        names(position.attacks),
        names(position.defences),
        position.taking,
        position.adding,
    )


def true_outcome(position):
    return durak.Outcome(reference.value(to_reference(position)))


def check(position):
    """The solver's outcome is the reference's, and its move keeps that."""
    solution = durak.solve(position)
    assert solution.outcome == true_outcome(position), position
    if solution.best_move:
        assert true_outcome(position.play(solution.best_move)) == solution.outcome, position


def check_win(position, outcome, best_move=lambda position: durak.solve(position).best_move):
    """For a position too large for the reference to solve: by its rules, the solver's moves beat every defence."""
    won, path = set(), set()

    def play_out(position, state):
        assert state not in path, position
        assert reference.outcome(state) in (None, outcome), position
        if state not in won and not reference.outcome(state):
            winners_turn = "12"[reference.to_move(state)] == outcome
            path.add(state)
            for move in [str(best_move(position))] if winners_turn else sorted(reference.moves(state)):
                assert move in reference.moves(state), position
                play_out(position.play(move), reference.play(state, move))
            path.remove(state)
            won.add(state)

    assert durak.solve(position).outcome == outcome, position
    play_out(position, to_reference(position))


def without_shortcuts(position):
    """The outcome by the plainest search: a switch that changes no rule, but that no proof covers, is turned on."""
    game = game_of(position)
    piles = map(bytes, (game.hand(0), game.hand(1), game.stock()))
    bout = game.attacker, bytes(game.attacks()), bytes(game.defences()), game.taking, game.adding
    unproven = Game.create(switches(position.rules) | 1 << 30, game.trump, *piles, *bout)
    (answer,) = Solver(2**26).solve_block(Games([unproven]), math.inf, False, math.inf, None, NO_LIMIT, best_move=False)
    return solution_from(position, answer)


def solved_by(solver, position, *, all_moves=False, node_limit=NO_LIMIT, cancellation=None):
    """By one of the kernel's solvers, from an empty table."""
    (answer,) = solver.solve_block(Games([game_of(position)]), math.inf, all_moves, math.inf, cancellation, node_limit)
    return solution_from(position, answer)


def with_plain_suits_shuffled(position, chance):
    """The same game between bouts, which the search meets in another order."""
    plain = [suit for suit in "HDCS" if suit != str(position.trump)]
    new_suits = dict(zip(plain, chance.choice(list(itertools.permutations(plain))[1:]), strict=True))

    def renamed(cards):
        return [rank + new_suits.get(suit, suit) for rank, suit in names(cards)]

    hands = [renamed(hand) for hand in position.hands]
    return durak.Position(position.trump, hands, renamed(position.stock), position.rules, attacker=position.attacker)


def best_outcome(outcomes, mover):
    return max(outcomes, key=[str(2 - mover), "draw", "unknown", str(1 + mover)].index)


def every_position(deck, trump, rules, longest_stock=0):
    """Every way to share all or part of a deck between two hands and a stock."""
    for size in range(longest_stock + 1):
        for stock in itertools.permutations(deck, size):
            if stock and (stock[-1] in reference.JOKERS or stock[-1][1] != trump):
                continue
            rest = [card for card in deck if card not in stock]
            for seats in itertools.product((0, 1, None), repeat=len(rest)):
                hands = [[card for card, seat in zip(rest, seats, strict=True) if seat == owner] for owner in (0, 1)]
                if all(hands):
                    yield durak.Position(trump, hands, stock, rules)


@st.composite
def positions(draw, rule_sets=ALL_RULES, largest_hand=4, longest_stock=3):
    """A position between bouts, of few enough ranks that throw-ins are common."""
    rules = draw(st.sampled_from(rule_sets))
    if rules.transfers and largest_hand <= 4:  # to be solved by the reference, which then lists every position
        largest_hand, longest_stock = 3, 1
    chance = draw(st.randoms(use_true_random=True))
    ranks = chance.sample(reference.RANKS, chance.randint(min(9, (2 * largest_hand + longest_stock + 4) // 4), 9))
    deck = [card for card in PLAIN_CARDS if card[0] in ranks]
    bottom = deck.pop(chance.randrange(len(deck)))
    deck += reference.JOKERS * rules.jokers
    chance.shuffle(deck)
    hands = [[deck.pop() for _ in range(chance.randint(1, largest_hand))] for _ in range(2)]
    size = chance.randint(0, longest_stock)
    stock = [*deck[: size - 1], bottom] if size else []
    return durak.Position(bottom[1], hands, stock, rules, attacker=chance.randrange(2))


def random_game(position, chance):
    """The positions of a game of random moves, from the first to the last."""
    yield position
    while position.outcome is None:
        position = position.play(chance.choice(position.legal_moves()))
        yield position


@st.composite
def games(draw, **sizes):
    return list(random_game(draw(positions(**sizes)), draw(st.randoms(use_true_random=True))))


def played(line, moves, rules="podkidnoy", open_hands=False):
    game = durak.Game(durak.parse(line, rules), open_hands)
    for move in filter(None, moves.split(",")):
        game.play(move.strip())
    return game
