"""The rules of Durak in slow, plain Python. It shares no code with the package. Cards and moves are English names."""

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


class State(NamedTuple):
    rules: Rules
    trump: str
    hands: tuple[frozenset[str], frozenset[str]]
    stock: tuple[str, ...]
    attacker: int = 0
    attacks: tuple[str, ...] = ()
    defences: tuple[str, ...] = ()
    taking: bool = False


def beats(answer, card, trump):
    if answer in JOKERS:
        return answer in (JOKER_OF_SUIT[trump], JOKER_OF_SUIT[card[1]])
    if answer[1] == card[1]:
        return RANKS.index(answer[0]) > RANKS.index(card[0])
    return answer[1] == trump


def is_defending(state):
    return len(state.attacks) > len(state.defences) and not state.taking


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
    if not state.rules.throw_ins or len(state.attacks) in (6, defender_held):
        return set()
    ranks = {card[0] for card in state.attacks + state.defences if card not in JOKERS}
    return {card for card in state.hands[state.attacker] if card not in JOKERS and card[0] in ranks}


def moves(state):
    hand = state.hands[to_move(state)]
    if is_defending(state):
        answers = {card for card in hand if beats(card, state.attacks[-1], state.trump)}
        return answers | {"take"} if state.rules.may_take or not answers else answers
    if state.attacks:
        return additions(state) | {"done"}
    return set() if outcome(state) else set(hand) - set(JOKERS)


def play(state, move):
    if move == "done":
        return end_bout(state)
    if move == "take":
        state = state._replace(taking=True)
    else:
        pile = "defences" if is_defending(state) else "attacks"
        hands = (state.hands[0] - {move}, state.hands[1] - {move})
        state = state._replace(hands=hands, **{pile: (*getattr(state, pile), move)})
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


@cache
def value(state):
    """The outcome with perfect play, by minimax."""
    if ended := outcome(state):
        return ended
    win, loss = ("1", "2") if to_move(state) == 0 else ("2", "1")
    best = loss
    for move in sorted(moves(state)):
        after = value(play(state, move))
        if after == win:
            return win
        if after == "draw":
            best = after
    return best
