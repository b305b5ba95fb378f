"""A game between a person and the computer: the turns, the moves as he types them, and the record."""

import contextlib
import itertools
import random
import re
from collections.abc import Sequence

from pycards.durak.cards import Card, Move, split_cards
from pycards.durak.game import Game
from pycards.durak.io.bouts import SYNONYMS, as_meant
from pycards.durak.io.positions import read
from pycards.durak.io.records import Notes, holds_a_record, read_record
from pycards.durak.play.players import Bot, Choice, choice_by
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Outcome, Rules
from pycards.durak.solver import Limits, Solver
from pycards.durak.view import View
from pycards.errors import InputError
from pycards.text import Source, clean, lines_of

__all__ = ["Session"]

_WHO_PLAYS = rf"# You are player ([12])(?:, and the computer's level is ({'|'.join(Bot.LEVELS)}))?\."
_WORDS = {"t": "take", "d": "done", **SYNONYMS}


class Session:
    """With hidden hands the computer is a `Bot` of `level`. With open ones it searches, within `limits`."""

    def __init__(self, game: Game, cards: str = "en", notes: Notes | None = None) -> None:
        self.game, self.cards = game, cards
        self.seat: int | None = None
        """The person's, once that is settled."""
        self.level = None if game.open_hands else Bot.LEVELS[-1]
        self.seed = random.getrandbits(64)
        self.solver, self.limits = Solver(), Limits()
        self.is_resumed = notes is not None
        self._notes = notes or Notes()
        self._later_moves: set[int] = set()
        """The indices of the person's moves that he typed on one line with an earlier one."""
        self._waiting: list[Move] = []
        self._line_start = 0

    @staticmethod
    def open(source: Source, rules: Rules | None, cards: str | None, *, hidden: bool) -> "Session":
        """Goes on with the game whose record the file holds, or starts one from its first position."""
        lines = lines_of(source)
        if not holds_a_record(lines):
            for position in read(lines, rules or DURNIUS, cards):
                return Session(Game(position, open_hands=not hidden), cards or "en")
            raise InputError("there is no position", lines.name)
        game, notation, notes = read_record(lines)
        if hidden and game.open_hands:
            raise InputError("this game has open hands, so it cannot go on with --hidden", lines.name)
        if rules not in (None, game.start.rules):
            raise InputError(f"this game's rules are {game.start.rules}, not {rules}", lines.name)
        session = Session(game, cards or notation, notes)
        if who := notes.pop(_WHO_PLAYS):
            session.seat, session.level = int(who[1]) - 1, session.level and (who[2] or session.level)
        return session

    def record(self) -> str:
        """The game's record with its notes, and with a comment from which `open` learns who plays it."""
        level = f", and the computer's level is {self.level}" if self.level else ""
        who = [] if self.seat is None else [f"# You are player {self.seat + 1}{level}."]
        above = self._notes.above | {1: who + self._notes.above.get(1, [])}
        return Notes(above, self._notes.beside).added_to(self.game.text(self.cards)) + "\n"

    def enter(self, typed: str) -> None:
        """Takes the person's moves, for `advance` to play. If any is illegal, a `ValueError` says why."""
        self._waiting = typed_moves(typed, self.game.view(self.game.position.to_move), self.cards)
        self._line_start = len(self.game.moves)

    def advance(self) -> Choice | None:
        """Plays a move that was entered, or the computer's. None if the person is to choose, or the game is over.

        The outcome is known only where the computer has proved it, with open hands.
        """
        if self.game.outcome:
            return None
        if self.game.position.to_move != self.seat:
            choice = self._reply()
        elif self._waiting:  # a card may have had to wait for the answer to another
            choice = Choice(self._waiting.pop(0), Outcome.UNKNOWN)
            self._later_moves |= {len(self.game.moves)} - {self._line_start}
        else:
            return None
        self.game.play(choice.move)
        return choice

    def best_choice(self) -> Choice:
        """With open hands, for whoever is to move."""
        return choice_by(self.solver, self.game.position, self.limits)

    def undo(self) -> bool:
        """Takes back the last line of moves that the person typed, if there is one."""
        turns = () if self.seat is None else self.game.turns(self.seat)
        starts = [turn.moves_before for turn in turns if turn.moves_before not in self._later_moves]
        if not starts:
            return False
        while len(self.game.moves) > starts[-1]:
            self.game.undo()
            self._later_moves.discard(len(self.game.moves))
        self._waiting = []
        return True

    def _reply(self) -> Choice:
        position = self.game.position
        if self.level:
            # Seeded for each move, so that neither `undo` nor a break in the game changes a reply.
            chance = random.Random(f"{self.seed} {len(self.game.moves)}")
            return Choice(Bot(self.level)(self.game.view(position.to_move), chance), Outcome.UNKNOWN)
        first, *others = position.legal_moves()
        return self.best_choice() if others else Choice(first, Outcome.UNKNOWN)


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
    words = _WORDS.get(answer.lower()) or " ".join(SYNONYMS.get(word, word) for word in answer.lower().split())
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
            checked.append(as_meant(move, position))
            position = position.play(checked[-1], cards)
            attacking |= checked[-1].is_transfer
        elif not attacking:
            raise ValueError(f"after {moves[count - 1].text(cards)} there is nothing left to answer")
        elif move != "done":  # which goes without saying here
            position = _laid_beside(position, move, cards)
            checked.append(move)
    return checked


def _laid_beside(position: Position, move: Move, cards: str) -> Position:
    """The position with another attack card, laid before the defender has answered the last."""
    if not position.attacks or move.card is None or move.is_transfer:
        raise ValueError(f"{move.text(cards)} cannot be added")
    if move.card not in position.hands[position.attacker]:
        raise ValueError(f"the attacker does not hold {move.text(cards)}")
    try:
        return _with_attack(position, move.card)
    except InputError as error:
        raise ValueError(error.cause.replace(move.name, move.text(cards))) from None


def _with_attack(position: Position, card: Card) -> Position:
    return Position(
        position.trump,
        [[each for each in hand if each != card] for hand in position.hands],
        position.stock,
        position.rules,
        attacker=position.attacker,
        attacks=[*position.attacks, card],
        defences=position.defences,
    )
