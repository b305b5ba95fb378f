"""A game between a person and the computer: the turns, and the files that keep its record."""

import contextlib
import errno
import itertools
import os
import random
import shutil
import time
import zlib
from pathlib import Path

import platformdirs

from pycards.durak.cards import Move
from pycards.durak.game import Game
from pycards.durak.io.bouts import typed_moves
from pycards.durak.io.positions import read
from pycards.durak.io.records import Notes, holds_a_record, read_record
from pycards.durak.play.players import Bot, Choice, choice_by
from pycards.durak.rules import DURNIUS, Outcome, Rules
from pycards.durak.solver import Limits, Solver
from pycards.errors import InputError
from pycards.text import Source, lines_of, printable

__all__ = ["Session"]

_WHO_PLAYS = rf"# You are player ([12])(?:, and the computer's level is ({'|'.join(Bot.LEVELS)}))?\."
_SECONDS_UNTIL_STALE = 60


class Session:
    """With hidden hands the computer is a `Bot` of `level`. With open ones it searches, within `limits`."""

    def __init__(self, game: Game, cards: str = "en", notes: Notes | None = None) -> None:
        self.game, self.cards = game, cards
        self.seat: int | None = None
        """The person's, once that is settled."""
        self.level = None if game.open_hands else Bot.LEVELS[-1]
        self.seed = random.getrandbits(64)
        self.solver, self.limits = Solver(), Limits()
        self.resumed_from: str | None = None
        """The name of the record that the game goes on from."""
        self.save_file: SaveFile | None = None
        self.own_copy: SaveFile | None = None
        """In the user's data folder."""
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
        session.resumed_from = lines.name
        if who := notes.pop(_WHO_PLAYS):
            session.seat, session.level = int(who[1]) - 1, session.level and (who[2] or session.level)
        return session

    def record(self) -> str:
        """The game's record with its notes, and with a comment from which `open` learns who plays it."""
        level = f", and the computer's level is {self.level}" if self.level else ""
        who = [] if self.seat is None else [f"# You are player {self.seat + 1}{level}."]
        above = self._notes.above | {1: who + self._notes.above.get(1, [])}
        return Notes(above, self._notes.beside).added_to(self.game.text(self.cards)) + "\n"

    def save(self, name: str, *, may_replace: bool = False) -> None:
        """Writes the record to a file, as `keep` will from now on. Unasked, it replaces only the one that it wrote."""
        is_ours = self.save_file is not None and self.save_file.name == name
        self.save_file = SaveFile(name, self.record(), may_replace=may_replace or is_ours)

    def keep(self, *, in_data_folder: bool) -> str | None:
        """Brings the files up to date, or says why not. If there is a `save_file`, only that one matters."""
        record, fault = self.record(), None
        try:
            if self.own_copy:
                self.own_copy.write(record)
            elif in_data_folder:
                self.own_copy = _in_data_folder(record, self.resumed_from)
        except OSError as error:
            fault = f"your data folder: {error.strerror}"
        if self.save_file:
            try:
                self.save_file.write(record)
            except OSError as error:
                return f"{printable(self.save_file.name)}: {error.strerror}"
            return None
        return fault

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


class SaveFile:
    """A file that always holds a whole record. Making one writes the first, or raises an `OSError`."""

    def __init__(self, name: str, record: str, *, may_replace: bool = False) -> None:
        self.name = name
        self._path = Path(os.path.realpath(name))  # a link stays a link
        # A killed save leaves its draft. The next save of this file takes that over, and one of any other sweeps it up.
        self._draft = self._path.with_name(f".durak-{zlib.crc32(os.fsencode(self._path.name)):08x}.draft")
        for draft in self._path.parent.glob(".durak-????????.draft"):
            with contextlib.suppress(OSError):
                if time.time() - draft.lstat().st_mtime > _SECONDS_UNTIL_STALE:
                    draft.unlink()
        self._record: str | None = None
        is_new = self._claim(may_replace)
        try:
            self.write(record)
        except BaseException:
            if is_new:
                self._path.unlink(missing_ok=True)
            raise

    def write(self, record: str) -> None:
        if record == self._record:
            return
        self._draft.unlink(missing_ok=True)
        try:
            with self._draft.open("x", encoding="utf-8", newline="\n") as file:
                if self._path.exists():
                    shutil.copymode(self._path, self._draft)
                file.write(record)
                file.flush()
                os.fsync(file.fileno())
            self._draft.replace(self._path)
        finally:
            self._draft.unlink(missing_ok=True)
        self._record = record

    def _claim(self, may_replace: bool) -> bool:
        """Take the name in one step, so that two games cannot both have it. Returns whether the file is new."""
        try:
            self._path.touch(exist_ok=False)
        except FileExistsError:
            if not self._path.is_file():
                raise OSError(errno.EINVAL, "Not an ordinary file") from None
            if not os.access(self._path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES)) from None
            if not may_replace:
                raise
            return False
        return True


def _in_data_folder(record: str, resumed_from: str | None) -> SaveFile:
    """A file among the user's games: the one that this game goes on from, or else a new one named by the time."""
    folder = platformdirs.user_data_path("pycards", appauthor=False) / "games"
    folder.mkdir(parents=True, exist_ok=True)
    if resumed_from and Path(resumed_from).resolve().parent == folder.resolve():
        return SaveFile(resumed_from, record, may_replace=True)
    stamp, copies = time.strftime("%Y-%m-%d-%H%M%S"), itertools.chain([""], map("-{}".format, itertools.count(2)))
    while True:
        with contextlib.suppress(FileExistsError):
            return SaveFile(str(folder / f"{stamp}{next(copies)}.txt"), record)
