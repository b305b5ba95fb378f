"""The prompts of `play` and `follow`: turns, commands, and what may come after a game."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import click

from pycards import InputError, durak
from pycards.cli import inputs, terminal
from pycards.cli.guidance import is_typed_as
from pycards.cli.narrator import narrator_for
from pycards.cli.review import show_review
from pycards.cli.screen import Screen
from pycards.durak.play.session import Following, Playing, Session
from pycards.text import printable

_QUIT = ("quit", "q")


def converse(session: Session | None, *, counting: bool = True, set_up: Callable[[], durak.Game] | None = None) -> None:
    """Game after game, until the person quits. `set_up` asks for the deal again, if he takes even that back."""
    while session:
        if session.seat is None and isinstance(session, Playing):
            session.seat = _ask_seat(session.position, session.cards)
        session = None if session.seat is None else _Dialogue(session, counting, set_up).run()


def start_saving(session: Session, name: str) -> None:
    """Only the record that the game goes on from may be replaced."""
    if name in ("", inputs.STDIN):
        raise click.UsageError("the game needs the name of a file to be saved in")
    try:
        source = session.resumed_from
        session.save(name, may_replace=source is not None and Path(name).exists() and Path(name).samefile(source))
    except FileExistsError:
        raise InputError("the file exists: choose another name, or go on with `play FILE --save FILE`", name) from None
    except OSError as error:
        raise InputError(f"the game cannot be saved here: {error.strerror}", name) from None


def _ask_seat(position: durak.Position, cards: str) -> int | None:
    """Show the deal and let the person choose a hand. None if they quit instead."""
    Screen(position.trump, cards).position(position)
    return terminal.ask(
        "Will you be player 1 or 2?",
        lambda answer: None if answer.lower() in _QUIT else terminal.number(answer, 2) - 1,
        "1",
    )


class _Dialogue:
    """Takes turns and commands, and keeps the record's files up to date."""

    def __init__(self, session: Session, counting: bool, set_up: Callable[[], durak.Game] | None) -> None:
        self.session, self.set_up = session, set_up
        self.narrator = narrator_for(session, counting=counting)

    def run(self) -> Session | None:
        """Returns the next game, if the person wants one."""
        sequel: Session | None = self.session
        try:
            self.narrator.introduce()
            while sequel is self.session:
                if self.session.game.outcome:
                    sequel = self._finish()
                elif self.narrator.advance():
                    self._keep()
                else:
                    sequel = self._take_orders()
            return sequel
        finally:
            if fault := self._keep():
                terminal.write_stderr(f"\nNot saved: {fault}. Here is the record:\n{self.session.record()}")
            elif self.session.own_copy:
                self._show_way_on((self.session.save_file or self.session.own_copy).name)

    def _take_orders(self) -> Session | None:
        """Until the person moves or takes a move back. Returns the game to go on with, or None if he quits."""
        fault = self._keep()
        self.narrator.show_game()
        if fault:
            self.narrator.tell(f"Not saved: {fault}. Type save and another name.")
        while True:
            question, default = self.narrator.prompt()
            answer = terminal.ask(question, str, default)
            match answer.lower().split(maxsplit=1):
                case [word] if word in _QUIT:
                    return None
                case ["undo"]:
                    if sequel := self._undo():
                        return sequel
                case ["hint"]:
                    self.narrator.show_hint()
                case ["help" | "?"]:
                    self.narrator.show_help()
                case ["save", *_]:
                    self._save(answer[len("save") :].strip())
                case _:
                    if self._enter(answer):
                        return self.session

    def _enter(self, answer: str) -> bool:
        try:
            self.session.enter(answer)
        except ValueError as error:
            cards = self.narrator.screen.notation
            cause = self.narrator.screen.with_symbols(str(error)) if answer else "nothing was typed"
            examples = [is_typed_as(move, cards) for move in self.session.view.legal_moves()]
            remark = f" Type a move such as {examples[0]}, or help." if examples else ""
            if cards != "ru" and any("\u0400" <= letter <= "\u04ff" for letter in answer):
                remark += " For Russian cards, start with --cards ru."
            self.narrator.tell(printable(f"Not possible: {cause}.{remark}"))
            return False
        return True

    def _finish(self) -> Session | None:
        """The game is over. Returns the one to go on with, or None if the person quits."""
        session, game = self.session, self.session.game
        self._keep()
        self.narrator.show_game()
        is_review_offered, mistakes = not game.open_hands and isinstance(session, Playing), {}
        has_won = game.outcome and game.outcome.winner == self.narrator.human
        if not is_review_offered and not (game.open_hands and has_won) and game.turns(self.narrator.human):
            mistakes = self._review()
        while True:
            answer = self._ask_what_now(is_review_offered, mistakes)
            match answer.lower().split(maxsplit=1):
                case [word] if word == "review" or (is_review_offered and word in ("y", "yes")):
                    is_review_offered, mistakes = False, self._review()
                case ["n" | "no"] if is_review_offered:
                    is_review_offered = False
                case ["rematch"] if isinstance(session, Playing):
                    return session.rematch()
                case ["retry", *bout] if mistakes and {*bout} <= mistakes.keys():
                    return session.retry(mistakes[next(iter(bout or mistakes))])
                case ["save", *_]:
                    self._save(answer[len("save") :].strip())
                case ["undo"]:
                    if sequel := self._undo():
                        return sequel
                case [word] if word in (*_QUIT, "n", "no"):
                    return None
                case _:
                    self.narrator.tell("Type one of the words in the question.")

    def _ask_what_now(self, is_review_offered: bool, mistakes: dict[str, int]) -> str:
        if is_review_offered:
            return terminal.ask("Review the game? (yes, no, save, undo)", str, "yes")
        words = ["retry"] * bool(mistakes)
        if mistakes:
            worst, *others = mistakes
            more = f" For another, add its bout: {', '.join(sorted(others, key=int))}." * bool(others)
            self.narrator.screen.say(f"\nretry plays again from your mistake in bout {worst}.{more}")
        if isinstance(self.session, Playing):
            score, words = self.session.score, ["rematch", *words]
            self.narrator.screen.say(f"You have won {score['won']}, drawn {score['drawn']} and lost {score['lost']}.")
        return terminal.ask(f"Now {', '.join([*words, 'save'])}, undo or quit?", str, "quit")

    def _undo(self) -> Session | None:
        if self.session.undo():
            self.narrator.show_undoing()
            return self.session
        if self.set_up and isinstance(self.session, Following):
            self.session.start_anew(self.set_up())
            self.narrator = narrator_for(self.session, counting=True)
            return self.session
        self.narrator.tell("There is nothing to undo.")
        return None

    def _review(self) -> dict[str, int]:
        """Returns the index of each mistake that can be tried again, by its bout's number."""
        self.narrator.screen.say()
        players = [
            "Your side" if seat == self.narrator.human else self.narrator.screen.players[seat] for seat in (0, 1)
        ]
        review = show_review(self.session.game, self.narrator.screen.notation, players, self.narrator.human)
        return {str(bout + 1): index for bout, index in review.mistakes(self.narrator.human).items()}

    def _save(self, name: str) -> None:
        """Save the game, now and after every later move. Without a name, ask for one if there is none yet."""
        if not name and self.session.save_file:
            name = self.session.save_file.name
        name = name or terminal.ask("Save as:", str, printable(self.session.resumed_from or "durak-game.txt"))
        name = terminal.file_name(name)
        shown = printable(name)
        try:
            try:
                self.session.save(name)
            except FileExistsError:
                if terminal.ask(f"{shown} exists. Replace it?", str.lower, "no") not in ("y", "yes"):
                    self.narrator.tell("Not saved. Type save and another name.")
                    return
                self.session.save(name, may_replace=True)
        except (OSError, ValueError) as error:
            if terminal.is_closed_pipe(error):
                raise
            self.narrator.tell(f"Not saved: {shown}: {getattr(error, 'strerror', error)}.")
        else:
            self.narrator.tell(
                f"Saved in {shown}{'' if self.session.game.outcome else ', as every later move will be'}."
            )

    def _keep(self) -> str | None:
        """After every move, since a closed terminal gives no time. A game at a terminal is kept unasked."""
        return self.session.keep(in_data_folder=sys.stdin.isatty())

    def _show_way_on(self, name: str) -> None:
        is_over, name = self.session.game.outcome is not None, f"./{name}" if name.startswith("-") else name
        words = ["play", name, *["--save", name] * bool(self.session.save_file)]
        words = ["review", name] if is_over else ["follow", name] if isinstance(self.session, Following) else words
        line = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(["pycards", "durak", *words])
        terminal.write_stderr(f"\nThe game is kept. To {'review it' if is_over else 'go on'}:\n  {printable(line)}\n")
