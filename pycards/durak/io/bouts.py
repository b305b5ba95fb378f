"""Moves as people write them, in a record or at a prompt: some left out, and cards answered in any order."""

import contextlib
import itertools
import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycards.durak.cards import CARDS, Card, Move, Notation, parse_cards, split_cards
from pycards.durak.game import Game
from pycards.durak.position import Position
from pycards.durak.rules import HAND_SIZE
from pycards.durak.view import View
from pycards.errors import IllegalMoveError, InputError
from pycards.text import clean

_SYNONYMS = {
    **dict.fromkeys(["takes", "taken", "беру", "взять", "взял", "взяла", "забрать", "забираю"], "take"),
    **dict.fromkeys(["pass", "passes", "бито", "бита", "отбой", "пас"], "done"),
    **dict.fromkeys(["transfers", "перевод", "перевожу", "перевести"], "transfer"),
    **dict.fromkeys(["beats", "бью", "крою"], "beat"),
}
_AT_A_PROMPT = {"t": "take", "d": "done"}

_BOUT_NUMBER = r"^\d+(\s*[.):]|\s|$)"
_TAKE, _DONE = Move("take"), Move("done")


class Step(NamedTuple):
    """A move as it is written."""

    move: Move
    mark: str = ""
    """The `/` or the word `beat`, if one stands before it."""
    is_beaten: bool = False
    """A `/` follows it."""


def steps_in(line: str, notation: Notation) -> Iterator[Step]:
    """`line` has been through `text.clean`. Its number is only for the eye, like a `!` or `?` after a move."""
    line = re.sub(r"(?<=[^\s/!?])[!?]+", "", re.sub(_BOUT_NUMBER, "", line)).replace("/", " / ")
    words = [_SYNONYMS.get(word.lower(), word).upper() for word in split_cards(line)]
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


def close_bout(game: Game) -> None:
    """Another bout follows, so the attacker of this one is done."""
    if _DONE in game.position.legal_moves():
        game.play(_DONE)
    if game.position.attacks:
        raise IllegalMoveError("the bout is not over, but another follows: the defender must beat or take")


def play_bout(game: Game, steps: list[Step], cards: str) -> None:
    """Up to the last transfer the moves are played as they stand. Then one player defends, in an order of his own."""
    if game.outcome:
        raise IllegalMoveError("the game is over")
    opening = _up_to_last_transfer(game.position, steps)
    for count, move in enumerate(opening):
        position = game.position
        if position.adding and move != _DONE and move not in position.hands[position.attacker]:
            game.play(_DONE)  # the defender's reply says as much
        if move != _DONE or not count or move in position.legal_moves():
            game.play(move, cards)
    defence = _Defence(game.position, cards)
    for before, step in zip([None, *steps][len(opening) :], steps[len(opening) :], strict=False):
        defence.add(step, before and before.move.card)
    defence.play(game)


def _up_to_last_transfer(position: Position, steps: list[Step]) -> list[Move]:
    moves, end, defender = [], 0, 1 - position.attacker
    lead = position.attacks[0] if position.attacks else steps[0].move.card
    may_transfer = position.rules.transfers and not position.defences and not position.taking
    for move, mark, _ in steps:
        card = move.card
        if may_transfer and card and card in position.hands[defender] and not move.is_transfer:
            may_transfer = bool(lead and card.rank == lead.rank and card.suit != position.trump and not mark)
            move = Move(f"transfer {card}") if may_transfer and card.rank else move
        may_transfer &= move != _TAKE
        moves.append(move)
        if move.is_transfer:
            end, defender = len(moves), 1 - defender
    return moves[:end]


class _Defence:
    """Gathers what was laid against one defender and how he answered. A `Game` takes that a pair at a time."""

    def __init__(self, position: Position, cards: str) -> None:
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
            and card in self._start.hands[self._start.attacker]
            and any(card.rank == each.rank for each in on_table)
        )

    def _answer(self, card: Card, meant_for: list[Card]) -> None:
        if card in self._answers or card not in self._start.hands[1 - self._start.attacker]:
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
        if card == attack:
            return False
        return card in Position(self._start.trump, ([], [card]), (), self._start.rules, attacks=[attack]).legal_moves()

    def play(self, game: Game) -> None:
        pairs = self._pairs() or {}
        waiting = sorted((card for card in self._laid if card not in self._start.attacks), key=lambda c: c not in pairs)
        takes, played = self._takes, len(game.moves)
        while game.position.attacks or len(game.moves) == played:
            position = game.position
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
        if (waiting or pairs) and not game.position.attacks:
            late = self._name([*waiting, *pairs][0])
            raise IllegalMoveError(f"{late} comes after the end of the bout: nothing more could be added")
        if pairs:
            raise IllegalMoveError(
                f"{self._name(game.position.attacks[len(game.position.defences)])} has no answer but a later card has,"
                " which a record cannot hold after a transfer or from a deal in mid-bout: leave that answer out"
            )
        if waiting:
            raise IllegalMoveError(f"{self._name(waiting[0])} was laid with another card, which must be answered first")

    def _is_added(self, card: Card, position: Position, pairs: dict[Card, Card]) -> bool:
        """To the lead or the transfer. A card that is never beaten must wait for those that are."""
        return card in self._first and (card in pairs or all(each in position.attacks for each in pairs))

    def _name(self, card: Card | Move) -> str:
        return card.text(self._cards)


def typed_moves(answer: str, view: View, cards: str) -> list[Move]:
    """The moves that are meant, or a `ValueError` if any of them is illegal.

    A card that can only transfer needs no word before it, and defences may come in any order. An attacker's later
    cards may have to wait for the defender's replies, but will be legal whatever those are.
    """
    moves = _moves_in(answer, cards)
    position = view.sample(random.Random(0))  # not the real one, so that no refusal can depend on a hidden card
    try:
        return _checked(moves, position, cards)
    except ValueError:
        if view.seat != view.attacker and len(moves) <= len(view.attacks) and all(move.card for move in moves):
            for order in itertools.permutations(moves):
                with contextlib.suppress(ValueError):
                    return _checked(order, position, cards)
        raise


def _moves_in(answer: str, cards: str) -> list[Move]:
    words = _AT_A_PROMPT.get(answer.lower()) or " ".join(_SYNONYMS.get(word, word) for word in answer.lower().split())
    words = words.removeprefix("beat ")
    if words.endswith("transfer"):
        raise ValueError("a transfer needs its card after the word")
    try:
        return [Move(words.replace(" ", "").replace("transfer", "transfer "), cards)]
    except InputError:
        several = re.findall(r"(?:transfer )?\S+", " ".join(split_cards(clean(words))).lower())
        if len(several) < 2:
            raise
        return [Move(word, cards) for word in several]


def _checked(moves: Sequence[Move], position: Position, cards: str) -> list[Move]:
    seat = position.to_move
    attacking = seat == position.attacker
    checked: list[Move] = []
    for count, move in enumerate(moves):
        if move.card and move.card in [earlier.card for earlier in checked]:
            raise ValueError(f"{move.card.text(cards)} was typed twice")
        if count and moves[count - 1].card is None:
            raise ValueError(f"nothing can follow {moves[count - 1]}")
        if not count or (position.attacks and position.to_move == seat):
            checked.append(_as_meant(move, position))
            position = position.play(checked[-1], cards)
            attacking |= checked[-1].is_transfer
        elif not attacking:
            raise ValueError(f"after {moves[count - 1].text(cards)} there is nothing left to answer")
        elif move != "done":  # which goes without saying here
            position = _laid_beside(position, move, cards)
            checked.append(move)
    return checked


def _as_meant(move: Move, position: Position) -> Move:
    """A card that can only transfer needs no word before it."""
    legal = position.legal_moves()
    return Move(f"transfer {move}") if move not in legal and f"transfer {move}" in legal else move


def _laid_beside(position: Position, move: Move, cards: str) -> Position:
    """The position with another attack card, laid before the defender has answered the last."""
    if not position.attacks or move.card is None or move.is_transfer:
        raise ValueError(f"{move.text(cards)} cannot be added")
    if move.card not in position.hands[position.attacker]:
        raise ValueError(f"the attacker does not hold {move.text(cards)}")
    try:
        return Position(
            position.trump,
            [[card for card in hand if card != move.card] for hand in position.hands],
            position.stock,
            position.rules,
            attacker=position.attacker,
            attacks=[*position.attacks, move.card],
            defences=position.defences,
        )
    except InputError as error:
        raise ValueError(error.cause.replace(move.name, move.text(cards))) from None
