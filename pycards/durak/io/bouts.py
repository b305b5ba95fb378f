"""A bout as people write it: some moves left out, and cards answered in any order."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycards.durak.cards import CARDS, SUITS, Card, Move, Notation, parse_cards, split_cards
from pycards.durak.game import Game, state_of
from pycards.durak.kernel import beaters_of
from pycards.durak.one_sided import check_may_hold
from pycards.durak.position import Position
from pycards.durak.rules import HAND_SIZE
from pycards.durak.view import View
from pycards.errors import IllegalMoveError, InputError

SYNONYMS = {
    **dict.fromkeys(["takes", "taken", "беру", "взять", "взял", "взяла", "забрать", "забираю"], "take"),
    **dict.fromkeys(["pass", "passes", "бито", "бита", "отбой", "пас"], "done"),
    **dict.fromkeys(["transfers", "перевод", "перевожу", "перевести"], "transfer"),
    **dict.fromkeys(["beats", "бью", "крою"], "beat"),
    **dict.fromkeys(["draws", "drew", "добор", "добрал", "добрала"], "draw"),
}

_BOUT_NUMBER = r"^\d+(\s*[.):]|\s|$)"
_TAKE, _DONE = Move("take"), Move("done")


class Step(NamedTuple):
    """A move as it is written."""

    move: Move
    mark: str = ""
    """The `/` or the word `beat`, if one stands before it."""
    is_beaten: bool = False
    """A `/` follows it."""


def read_bout(line: str, notation: Notation) -> tuple[list[Step], str]:
    """The moves, and the cards after `draw`. `line` has been through `text.clean`.

    Its number is only for the eye, like a `!` or `?` after a move.
    """
    line = re.sub(r"(?<=[^\s/!?])[!?]+", "", re.sub(_BOUT_NUMBER, "", line)).replace("/", " / ")
    words = [SYNONYMS.get(word.lower().rstrip(":"), word).upper() for word in split_cards(line)]
    end = [*words, "DRAW"].index("DRAW")
    if words[end:] == ["DRAW"]:
        raise InputError("'draw' needs the cards that were drawn after the word")
    return list(_steps(words[:end], notation)), " ".join(words[end + 1 :])


def _steps(words: list[str], notation: Notation) -> Iterator[Step]:
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ("TAKE", "DONE") and before != "TRANSFER":
            yield Step(Move(word))
        elif word == "TRANSFER":
            if after in ("", "/", "BEAT", "TRANSFER"):
                raise InputError("a transfer needs its card after the word")
        elif word not in ("/", "BEAT"):
            card = CARDS[parse_cards(word, notation)[0]]
            move = Move(f"transfer {card}" if before == "TRANSFER" else card)
            yield Step(move, before if before in ("/", "BEAT") else "", after == "/")


def close_bout(game: Game, sequel: str = "another follows") -> None:
    """Another bout follows, or a draw, so the attacker of this one is done."""
    if _may_stop(state_of(game)):
        game.play(_DONE)
    if state_of(game).attacks:
        raise IllegalMoveError(f"the bout is not over, but {sequel}: the defender must beat or take")


def _may_stop(state: Position | View) -> bool:
    return bool(state.attacks) and state.to_move == state.attacker


def _may_hold(state: Position | View, seat: int) -> Sequence[Card]:
    if isinstance(state, Position):
        return state.hands[seat]
    return state.hand if seat == state.seat else state.seen + state.unseen


def play_bout(game: Game, steps: list[Step], cards: str) -> list[Card]:
    """Up to the last transfer the moves are played as they stand. Then one player defends, in an order of his own.

    Returns the attack cards that cannot be played until one that was laid with them is answered.
    """
    lead = steps[0].move.card
    if game.seat is not None and len(steps) == 1 and lead and not lead.rank and not state_of(game).attacks:
        game.play(lead, cards)  # a rival who has only jokers shows one
        return []
    if game.outcome:
        raise IllegalMoveError("the game is over")
    opening = _up_to_last_transfer(state_of(game), steps)
    for count, move in enumerate(opening):
        position = state_of(game)
        if position.adding and move != _DONE and move not in _may_hold(position, position.attacker):
            game.play(_DONE)  # the defender's reply says as much
        if move != _DONE or not count or _may_stop(position):
            game.play(move, cards)
    defence = _Defence(state_of(game), cards)
    for before, step in zip([None, *steps][len(opening) :], steps[len(opening) :], strict=False):
        defence.add(step, before and before.move.card)
    return defence.play(game)


def _up_to_last_transfer(position: Position | View, steps: list[Step]) -> list[Move]:
    moves, end, defender = [], 0, 1 - position.attacker
    lead = position.attacks[0] if position.attacks else steps[0].move.card
    may_transfer = position.rules.transfers and not position.defences and not position.taking
    for move, mark, _ in steps:
        card = move.card
        if may_transfer and card and card in _may_hold(position, defender) and not move.is_transfer:
            may_transfer = bool(lead and card.rank == lead.rank and card.suit != position.trump and not mark)
            move = Move(f"transfer {card}") if may_transfer and card.rank else move
        may_transfer &= move != _TAKE
        moves.append(move)
        if move.is_transfer:
            end, defender = len(moves), 1 - defender
    return moves[:end]


class _Defence:
    """Gathers what was laid against one defender and how he answered. A `Game` takes that a pair at a time."""

    def __init__(self, position: Position | View, cards: str) -> None:
        self._start, self._cards = position, cards
        self._laid = list(position.attacks[len(position.defences) :])
        self._first: list[Card] = []
        """Those that were laid before any answer. Under perevodnoy that can prevent a transfer."""
        self._answers: dict[Card, Sequence[Card]] = {}
        """Each card of the defender's, with the cards that it may be meant for."""
        self._takes = self._is_done = self._has_stopped_adding = False

    def add(self, step: Step, before: Card | None) -> None:
        card, start = step.move.card, self._start
        is_open = len(self._answers) < len(self._laid) and not (self._takes or start.taking)
        if card is None and step.move == _DONE and (self._laid or start.attacks):
            self._is_done, self._has_stopped_adding = not is_open, True
        elif self._is_done:
            raise IllegalMoveError(f"{self._name(step.move)} comes after the end of the bout")
        elif card is None:
            if not is_open or step.move == _DONE:
                raise IllegalMoveError(f"there is no card to {'take' if step.move == _TAKE else 'be done with'}")
            self._takes = True
        elif step.mark == "/" and before and before in self._laid:
            self._answer(card, [before])
        elif card in self._laid and step.is_beaten:
            pass  # it is named again, as in `8H 8S 8S/9S`
        elif is_open and not self._may_join(card):
            self._answer(card, list(self._laid))
        else:
            if isinstance(start, View):
                check_may_hold(start, start.attacker, card, self._cards)
            if not (self._answers or self._takes or self._has_stopped_adding):
                self._first.append(card)
            if len(self._laid) == HAND_SIZE:
                raise IllegalMoveError(f"{self._name(card)} is one attack too many: a bout has at most {HAND_SIZE}")
            self._laid.append(card)

    def _may_join(self, card: Card) -> bool:
        """Whether the attacker may lay the card beside one that has no answer yet."""
        on_table = (*self._start.attacks, *self._start.defences, *self._laid, *self._answers)
        may_add = self._start.rules.throw_ins and bool(self._answers or not self._has_stopped_adding)
        return (
            may_add
            and card in _may_hold(self._start, self._start.attacker)
            and any(card.rank == each.rank for each in on_table)
        )

    def _answer(self, card: Card, meant_for: list[Card]) -> None:
        start = self._start
        if isinstance(start, View):
            check_may_hold(start, 1 - start.attacker, card, self._cards)
        if card in self._answers or card not in _may_hold(start, 1 - start.attacker):
            raise IllegalMoveError(f"the defender does not hold {self._name(card)}")
        if self._takes or len(self._answers) == len(self._laid):
            raise IllegalMoveError(f"{self._name(card)} has nothing left to beat")
        beaten = self._pairs() or {}
        self._answers[card] = [each for each in meant_for if self._beats(card, each)]
        if self._pairs() is None:
            unbeaten = " or ".join(self._name(each) for each in meant_for if each not in beaten)
            cause = f"{self._name(card)} does not beat {unbeaten}"
            raise IllegalMoveError(cause if unbeaten else f"{self._name(meant_for[0])} has been beaten already")

    def _pairs(self) -> dict[Card, Card] | None:
        """From each beaten card to its answer: in the order laid, as far as the cards allow."""
        for beaten in itertools.permutations(self._laid, len(self._answers)):
            if all(card in meant_for for card, meant_for in zip(beaten, self._answers.values(), strict=True)):
                return dict(zip(beaten, self._answers, strict=True))
        return None

    def _beats(self, card: Card, attack: Card) -> bool:
        return card._number in beaters_of(SUITS.index(self._start.trump), attack._number)

    def play(self, game: Game) -> list[Card]:
        pairs = self._pairs() or {}
        waiting = sorted((card for card in self._laid if card not in self._start.attacks), key=lambda c: c not in pairs)
        takes, played = self._takes, len(game.moves)
        while state_of(game).attacks or len(game.moves) == played:
            position = state_of(game)
            if position.to_move != position.attacker:
                if answer := pairs.pop(position.attacks[len(position.defences)], None):
                    game.play(answer, self._cards)
                elif takes and not pairs:
                    game.play(_TAKE, self._cards)
                    takes = False
                else:
                    break
            elif waiting and (not position.adding or self._is_added(waiting[0], position, pairs)):
                game.play(waiting.pop(0), self._cards)
            elif (pairs or takes or self._has_stopped_adding) if position.adding else self._is_done:
                game.play(_DONE, self._cards)
            else:
                break
        if (waiting or pairs) and not state_of(game).attacks:
            late = self._name([*waiting, *pairs][0])
            raise IllegalMoveError(f"{late} comes after the end of the bout: nothing more could be added")
        if pairs:
            raise IllegalMoveError(
                f"{self._name(state_of(game).attacks[len(state_of(game).defences)])} has no answer but a later card"
                " has, which a record cannot hold after a transfer or from a deal in mid-bout: leave that answer out"
            )
        return waiting

    def _is_added(self, card: Card, position: Position | View, pairs: dict[Card, Card]) -> bool:
        """To the lead or the transfer. A card that is never beaten must wait for those that are."""
        return card in self._first and (card in pairs or all(each in position.attacks for each in pairs))

    def _name(self, card: Card | Move) -> str:
        return card.text(self._cards)
