"""A person's game, against the computer or followed from another table: its turns, and the keeping of its record."""

import abc
import random
from collections import Counter
from collections.abc import Sequence

from pycards.durak.cards import Card, Move, cleaned, notation_for, parse_cards
from pycards.durak.deals import random_deals
from pycards.durak.game import Game, state_of
from pycards.durak.io import prompts
from pycards.durak.io.positions import read
from pycards.durak.io.records import Notes, holds_a_record, read_record
from pycards.durak.play import saving
from pycards.durak.play.advice import Estimate, advise
from pycards.durak.play.players import Bot, Choice, choice_by
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, HAND_SIZE, Outcome, Rules, full_stock
from pycards.durak.solver import Limits, Solver
from pycards.durak.view import View, view_in
from pycards.errors import InputError
from pycards.text import Source, lines_of, printable

__all__ = ["Following", "Playing", "Session"]

_WHO_PLAYS = rf"# You are player ([12])(?:, and the computer's level is ({'|'.join(Bot.LEVELS)}))?\."
_ADVICE_WORK = 400_000  # a fraction of a second
_ALSO_LAID = "# Also laid, and not yet answered: "


class Session(abc.ABC):
    """`seat` is the person's, once that is settled."""

    def __init__(self, game: Game, cards: str = "en", notes: Notes | None = None) -> None:
        self.game, self.cards, self.seat = game, cards, game.seat
        self.resumed_from: str | None = None
        """The name of the record that the game goes on from."""
        self.save_file: saving.SaveFile | None = None
        self.own_copy: saving.SaveFile | None = None
        """In the user's data folder."""
        self._notes = notes or Notes()

    @abc.abstractmethod
    def enter(self, typed: str) -> None:
        """Takes a line of moves. If any is illegal, a `ValueError` says why, and nothing changes."""

    @abc.abstractmethod
    def undo(self) -> bool:
        """Takes back the last line, if there is one."""

    @abc.abstractmethod
    def _own_notes(self) -> list[str]:
        """Comments from which `open` learns what a record has no place for."""

    @property
    def view(self) -> View:
        assert self.seat is not None
        return self.game.view(self.seat)

    def advice(self) -> dict[Move, Estimate]:
        """Where every move is proved to lose, the first is the one that a rival most often fails against."""
        advice = advise(self.view, work=_ADVICE_WORK)
        if all(estimate.exact and not estimate.score for estimate in advice.values()):
            best_try = Bot()(self.view, random.Random(0))
            return {best_try: advice[best_try]} | advice
        return advice

    def retry(self, index: int) -> "Playing":
        """A game against the computer from before the move of this index. Cards that nobody named are dealt anew."""
        game = self.game.copy()
        while len(game.moves) > index:
            game.undo()
        if isinstance(view := state_of(game), View):
            game = Game(view.sample(random.Random()))
        return self._sequel(game, self.seat)

    def _sequel(self, game: Game, seat: int | None) -> "Playing":
        sequel = Playing(game, self.cards)
        sequel.seat = seat
        return sequel

    def record(self) -> str:
        above = self._notes.above | {1: self._own_notes() + self._notes.above.get(1, [])}
        return Notes(above, self._notes.beside).added_to(self.game.text(self.cards)) + "\n"

    def save(self, name: str, *, may_replace: bool = False) -> None:
        """Writes the record to a file, as `keep` will from now on. Unasked, it replaces only the one that it wrote."""
        is_ours = self.save_file is not None and self.save_file.name == name
        self.save_file = saving.SaveFile(name, self.record(), may_replace=may_replace or is_ours)

    def keep(self, *, in_data_folder: bool) -> str | None:
        """Brings the files up to date, or says why not. If there is a `save_file`, only that one matters."""
        record, fault = self.record(), None
        try:
            if self.own_copy:
                self.own_copy.write(record)
            elif in_data_folder:
                self.own_copy = saving.in_data_folder(record, self.resumed_from)
        except OSError as error:
            fault = f"your data folder: {error.strerror}"
        if self.save_file:
            try:
                self.save_file.write(record)
            except OSError as error:
                return f"{printable(self.save_file.name)}: {error.strerror}"
            return None
        return fault


class Following(Session):
    """A game that is played elsewhere. The person types both players' cards, and those that he draws."""

    def __init__(self, game: Game, cards: str = "en", notes: Notes | None = None) -> None:
        super().__init__(game, cards, notes)
        self._waiting: Sequence[Card] = ()
        self._before_lines: list[tuple[Game, Sequence[Card]]] = []

    @staticmethod
    def trump(rules: Rules, typed: str, cards: str) -> Card:
        """The card at the bottom of the stock. One that cannot lie there raises `InputError`."""
        card = Card(typed, cards)
        if card.suit is None:
            raise InputError("a joker has no suit, so it cannot name the trumps")
        view_in(f"{card.text(cards)} | ? | {card.text(cards)} |", rules, notation_for(cards))  # is it in the deck?
        return card

    @staticmethod
    def dealt(rules: Rules, bottom: Card, hand: str, cards: str) -> list[Game]:
        """A full deal, for the first seat and for the second. A wrong hand raises `InputError`."""
        notation, trump, rival = notation_for(cards), bottom.text(cards), "?" * HAND_SIZE
        held = parse_cards(cleaned(hand), notation)
        if len(held) != HAND_SIZE:
            raise InputError(f"a hand has {HAND_SIZE} cards, not {len(held)}")
        own, stock = notation.spell(held), f"{'?' * (full_stock(rules) - 1)} {trump}"
        lines = f"{trump} | {own} | {rival} | {stock}", f"{trump} | {rival} | {own} | {stock}"
        return [Game(view_in(line, rules, notation)) for line in lines]

    @staticmethod
    def open(source: Source, rules: Rules | None, cards: str | None) -> "Following":
        game, notation, notes = read_record(lines := lines_of(source), rules)
        if game.seat is None:
            raise InputError("this record has every card, so it is for `play` or `review`", lines.name)
        session = Following(game, cards or notation, notes)
        session.resumed_from = lines.name
        if laid := notes.pop(f"{_ALSO_LAID}(.+)"):
            try:
                session.game, session._waiting = prompts.follow(game, (), laid[1], notation)
            except ValueError as error:
                raise InputError(f"in the comment on cards that were also laid: {error}", lines.name) from None
        return session

    @property
    def view(self) -> View:
        return prompts.with_waiting(self.game, self._waiting, self.cards)

    def enter(self, typed: str) -> None:
        before = self.game, self._waiting
        self.game, self._waiting = prompts.follow(*before, typed, self.cards)
        self._before_lines.append(before)

    def undo(self) -> bool:
        """What was typed before the record was opened goes back a move at a time."""
        if self._before_lines:
            self.game, self._waiting = self._before_lines.pop()
        elif self._waiting:
            self._waiting = ()
        elif self.game.moves:
            self.game.undo()
        else:
            return False
        return True

    def start_anew(self, game: Game) -> None:
        """In the same files, to mend a slip in the deal."""
        self.game, self.seat = game, game.seat

    def _own_notes(self) -> list[str]:
        return [_ALSO_LAID + " ".join(card.text(self.cards) for card in self._waiting)] if self._waiting else []


class Playing(Session):
    """With hidden hands the computer is a `Bot` of `level`. With open ones it searches, within `limits`."""

    def __init__(self, game: Game, cards: str = "en", notes: Notes | None = None) -> None:
        super().__init__(game, cards, notes)
        self.level = None if game.open_hands else Bot.LEVELS[-1]
        self.seed = random.getrandbits(64)
        self.solver, self.limits = Solver(), Limits()
        self._earlier_results: Counter[str] = Counter()
        self._counts_for_the_score = True
        self._later_moves: set[int] = set()
        """The indices of the person's moves that he typed on one line with an earlier one."""
        self._waiting: list[Move] = []
        self._line_start = 0

    @staticmethod
    def open(source: Source, rules: Rules | None, cards: str | None, *, hidden: bool) -> "Playing":
        """Goes on with the game whose record the file holds, or starts one from its first position."""
        lines = lines_of(source)
        if not holds_a_record(lines):
            for position in read(lines, rules or DURNIUS, cards):
                return Playing(Game(position, open_hands=not hidden), cards or "en")
            raise InputError("there is no position", lines.name)
        game, notation, notes = read_record(lines, rules)
        if game.seat is not None:
            raise InputError("this record has only one player's cards, so it is for `follow` or `review`", lines.name)
        if hidden and game.open_hands:
            raise InputError("this game has open hands, so it cannot go on with --hidden", lines.name)
        session = Playing(game, cards or notation, notes)
        session.resumed_from = lines.name
        if who := notes.pop(_WHO_PLAYS):
            session.seat, session.level = int(who[1]) - 1, session.level and (who[2] or session.level)
        return session

    @property
    def position(self) -> Position:
        assert self.game.position
        return self.game.position

    @property
    def score(self) -> Counter[str]:
        """How many games the person has `won`, `drawn` and `lost`, with this one once it is over. A retry is none."""
        outcome = self._counts_for_the_score and self.game.outcome
        result = [{None: "drawn", self.seat: "won"}.get(outcome.winner, "lost")] if outcome else []
        return self._earlier_results + Counter(result)

    def seat_by_lot(self) -> int:
        return int(2 * random.Random(f"seat {self.seed}").random())

    def rematch(self) -> "Playing":
        """A new deal, with the same settings. With open hands the person is yet to choose his seat."""
        seed = random.Random(f"rematch {self.seed}").getrandbits(64)
        sequel = self._sequel(Game(next(random_deals(1, seed, self.position.rules)), self.game.open_hands), None)
        sequel.seed, sequel._counts_for_the_score = seed, True
        sequel.seat = sequel.seat_by_lot() if self.level else None
        return sequel

    def _sequel(self, game: Game, seat: int | None) -> "Playing":
        sequel = super()._sequel(game, seat)
        sequel.level, sequel.seed, sequel.solver, sequel.limits = self.level, self.seed, self.solver, self.limits
        sequel._earlier_results, sequel._counts_for_the_score = self.score, False
        return sequel

    def enter(self, typed: str) -> None:
        """The moves are left for `advance` to play."""
        self._waiting = prompts.typed_moves(typed, self.view, self.cards)
        self._line_start = len(self.game.moves)

    def advance(self) -> Choice | None:
        """Plays a move that was entered, a forced one, or the computer's. None at the person's choice, or the end.

        The outcome is known only where the computer has proved it, with open hands.
        """
        if self.game.outcome:
            return None
        first, *others = self.position.legal_moves()
        if self.position.to_move == self.seat and self._waiting:  # a card may have had to wait for another's answer
            choice = Choice(self._waiting.pop(0), Outcome.UNKNOWN)
            self._later_moves |= {len(self.game.moves)} - {self._line_start}
        elif not others:
            choice = Choice(first, Outcome.UNKNOWN)
        elif self.position.to_move == self.seat:
            return None
        elif self.level:
            # Seeded for each move, so that neither `undo` nor a break in the game changes a reply.
            chance = random.Random(f"{self.seed} {len(self.game.moves)}")
            choice = Choice(Bot(self.level)(self.game.view(self.position.to_move), chance), Outcome.UNKNOWN)
        else:
            choice = self.best_choice()
        self.game.play(choice.move)
        return choice

    def best_choice(self) -> Choice:
        """With open hands, for whoever is to move."""
        return choice_by(self.solver, self.position, self.limits, self.game.seen_twice)

    def undo(self) -> bool:
        turns = () if self.seat is None else self.game.turns(self.seat)
        choices = [turn.moves_before for turn in turns if len(turn.position.legal_moves()) > 1]
        starts = [index for index in choices if index not in self._later_moves]
        if not starts:
            return False
        while len(self.game.moves) > starts[-1]:
            self.game.undo()
            self._later_moves.discard(len(self.game.moves))
        self._waiting = []
        return True

    def _own_notes(self) -> list[str]:
        level = f", and the computer's level is {self.level}" if self.level else ""
        return [] if self.seat is None else [f"# You are player {self.seat + 1}{level}."]
