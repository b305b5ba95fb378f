"""The rules of Durak in slow, plain Python. It shares no code with the package. Cards and moves are English names."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

RANKS = "6789TJQKA"
JOKERS = ("RJ", "BJ")
JOKER_OF_SUIT = {"H": "RJ", "D": "RJ", "C": "BJ", "S": "BJ"}


class Rules(NamedTuple):
    jokers: bool
    throw_ins: bool
    may_take: bool
    refill: str
    both_out: str
    transfers: bool
    deck: int
    first_bout: int


class State(NamedTuple):
    rules: Rules
    trump: str
    hands: tuple[frozenset[str], frozenset[str]]
    stock: tuple[str, ...]
    attacker: int = 0
    attacks: tuple[str, ...] = ()
    defences: tuple[str, ...] = ()
    taking: bool = False
    adding: bool = False


def beats(answer, card, trump):
    if answer in JOKERS:
        return answer in (JOKER_OF_SUIT[trump], JOKER_OF_SUIT[card[1]])
    if answer[1] == card[1]:
        return RANKS.index(answer[0]) > RANKS.index(card[0])
    return answer[1] == trump


def is_defending(state):
    return len(state.attacks) > len(state.defences) and not state.taking and not state.adding


def to_move(state):
    return 1 - state.attacker if is_defending(state) else state.attacker


def outcome(state):
    """How the game has ended ("1", "2" or "draw"), or None."""
    if state.attacks:
        return None
    attacker, defender = state.hands[state.attacker], state.hands[1 - state.attacker]
    if not attacker and not defender and state.rules.both_out == "draw":
        return "draw"
    if not attacker:
        return "12"[state.attacker]
    if not defender or attacker <= set(JOKERS):
        return "21"[state.attacker]
    return None


def additions(state):
    defender_held = len(state.hands[1 - state.attacker]) + len(state.defences)
    in_play = sum(map(len, (*state.hands, state.stock, state.attacks, state.defences)))
    most = state.rules.first_bout if in_play == state.rules.deck + len(JOKERS) * state.rules.jokers else 6
    if not state.rules.throw_ins or len(state.attacks) in (most, defender_held):
        return set()
    ranks = {card[0] for card in state.attacks + state.defences if card not in JOKERS}
    return {card for card in state.hands[state.attacker] if card not in JOKERS and card[0] in ranks}


def transfers(state):
    if not state.rules.transfers or state.defences or len(state.hands[state.attacker]) < len(state.attacks) + 1:
        return set()
    rank = state.attacks[0][0]
    return {f"transfer {card}" for card in state.hands[1 - state.attacker] if card not in JOKERS and card[0] == rank}


def moves(state):
    hand = state.hands[to_move(state)]
    if is_defending(state):
        answers = {card for card in hand if beats(card, state.attacks[len(state.defences)], state.trump)}
        return answers | transfers(state) | ({"take"} if state.rules.may_take or not answers else set())
    if state.attacks:
        return additions(state) | {"done"}
    return set() if outcome(state) else set(hand) - set(JOKERS)


def play(state, move):
    if move == "done":
        return state._replace(adding=False) if state.adding else end_bout(state)
    if move.startswith("transfer"):
        return play(state._replace(attacker=1 - state.attacker, adding=True), move.split()[1])
    if move == "take":
        state = state._replace(taking=True)
    else:
        pile = "defences" if is_defending(state) else "attacks"
        hands = (state.hands[0] - {move}, state.hands[1] - {move})
        state = state._replace(hands=hands, **{pile: (*getattr(state, pile), move)})
    is_leading = state.rules.transfers and not state.defences and not state.taking
    state = state._replace(adding=is_leading and bool(additions(state)))
    return state if is_defending(state) or additions(state) else end_bout(state)


def end_bout(state):
    hands, stock = list(state.hands), list(state.stock)
    attacker, defender = state.attacker, 1 - state.attacker
    if state.taking:
        hands[defender] |= {*state.attacks, *state.defences}
    if state.rules.refill == "every-bout" or not all(hands):
        for seat in (attacker, defender):
            while stock and len(hands[seat]) < 6:
                hands[seat] |= {stock.pop(0)}
    next_attacker = attacker if state.taking or not all(hands) else defender
    return State(state.rules, state.trump, tuple(hands), tuple(stock), next_attacker)


def value(state):
    """The outcome with perfect play."""
    if not state.rules.transfers:
        return minimax(state)
    if state not in SETTLED:
        settle_backwards(state)
    return SETTLED[state]


@cache
def minimax(state):
    if ended := outcome(state):
        return ended
    win, loss = ("1", "2") if to_move(state) == 0 else ("2", "1")
    best = loss
    for move in sorted(moves(state)):
        after = minimax(play(state, move))
        if after == win:
            return win
        if after == "draw":
            best = after
    return best


SETTLED = {}


def settle_backwards(start):
    """Where positions repeat: list all that can follow, spread the wins back from the ends, and call the rest draws."""
    parents, open_moves, unvisited, decided = defaultdict(list), {}, [start], []
    while unvisited:
        state = unvisited.pop()
        if state in SETTLED or outcome(state):
            SETTLED.setdefault(state, outcome(state))
            decided.append(state)
            continue
        children = [play(state, move) for move in moves(state)]
        open_moves[state] = len(children)
        for child in children:
            if child not in parents and child != start:
                unvisited.append(child)
            parents[child].append(state)
    while decided:
        state = decided.pop()
        for parent in parents[state] if SETTLED[state] != "draw" else ():
            open_moves[parent] -= 1
            if parent not in SETTLED and (SETTLED[state] == "12"[to_move(parent)] or not open_moves[parent]):
                SETTLED[parent] = SETTLED[state]
                decided.append(parent)
    for state in open_moves:
        SETTLED.setdefault(state, "draw")
