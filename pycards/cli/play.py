"""`pycards durak play`: its options, and the commands that are typed during a game."""

import random
import shlex
import subprocess
import sys
from pathlib import Path

import click

from pycards import InputError, durak
from pycards.cli import inputs, terminal
from pycards.cli.narrator import HiddenNarrator, OpenNarrator
from pycards.cli.options import rule_options, rules_were_given, threads_option, time_limit_option
from pycards.cli.review import show_review
from pycards.cli.screen import Screen, in_letters
from pycards.durak.play.session import Session
from pycards.durak.solver import Limits
from pycards.text import printable

_QUIT = ("quit", "q")


def _level(context: click.Context, option: click.Parameter, level: str | None) -> str | None:
    with inputs.refused_as(click.BadParameter):
        return None if level is None else str(durak.Bot(int(level) if level.isdecimal() else level.lower()).level)


@click.command("play")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@click.option("--hidden", is_flag=True, help="Hide the other hand and the stock, as in the ordinary game.")
@click.option("--level", callback=_level, metavar="[easy|medium|hard]", help="With hidden hands.  [default: hard]")
@click.option(
    "--save", type=inputs.FILE, metavar="FILE", help="Keep the game's record in this new file, after every move."
)
@rule_options
@time_limit_option(2, "For each of the computer's moves with open hands; past it the computer guesses, and says so.")
@threads_option(None)
@click.option(
    "--seat",
    type=click.IntRange(1, 2),
    help="Play as the first or the second player.  [default: ask, or with hidden hands draw lots]",
)
@click.option("--seed", type=int, help="Of the random deal, and of the computer's play with hidden hands.")
def command(
    file: str,
    hidden: bool,
    level: str | None,
    save: str | None,
    rules: durak.Rules,
    cards: str | None,
    time_limit: float,
    threads: int,
    seat: int | None,
    seed: int | None,
) -> None:
    """Play against the computer, with open or hidden hands.

    Starts from a random deal or from the file's first position. If the file is a saved game, goes on with that.

    The game that most people know is --hidden --rules podkidnoy.
    """
    if file == inputs.STDIN:
        session = Session(durak.Game(next(durak.random_deals(1, seed, rules)), not hidden), cards or "en")
    else:
        given = rules if rules_were_given() else None
        (session,) = (Session.open(opened, given, cards, hidden=hidden) for opened in inputs.open_each([file]))
    if level and session.game.open_hands:
        raise click.UsageError("--level needs --hidden: with open hands the computer always plays its best")
    session.level = level or session.level
    session.seat = seat - 1 if seat else session.seat
    session.seed = session.seed if seed is None else seed
    session.solver, session.limits = durak.Solver(threads=threads), Limits(time_limit)
    if session.seat is None and session.level:
        by_lot = int(2 * random.Random(f"seat {session.seed}").random())
        session.seat = by_lot if file == inputs.STDIN else session.game.position.to_move

    if save is not None:
        _start_saving(session, save)
    if session.seat is None:
        session.seat = _ask_seat(session.game.position, session.cards)
    if session.seat is not None:
        _Dialogue(session).run()


def _start_saving(session: Session, name: str) -> None:
    """Only the record that the game goes on from may be replaced."""
    if name in ("", inputs.STDIN):
        raise click.UsageError("--save needs the name of a file")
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

    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self.narrator = HiddenNarrator(session) if session.level else OpenNarrator(session)
        self.human, self.screen, self.tell = self.narrator.human, self.narrator.screen, self.narrator.tell

    def run(self) -> None:
        try:
            self.narrator.introduce()
            while self._play_to_the_end() and self._finish():
                pass
        finally:
            if fault := self._keep():
                terminal.write_stderr(f"\nNot saved: {fault}. Here is the record:\n{self.session.record()}")
            elif self.session.own_copy:
                self._show_way_on((self.session.save_file or self.session.own_copy).name)

    def _play_to_the_end(self) -> bool:
        """Returns False if the person quits first."""
        while self.game.outcome is None:
            if self.narrator.advance():
                self._keep()
            elif not self._take_orders():
                return False
        return True

    def _take_orders(self) -> bool:
        """Until the person moves or takes a move back. Returns False if he quits."""
        fault = self._keep()
        self.narrator.show_game()
        if fault:
            self.tell(f"Not saved: {fault}. Type save and another name.")
        while True:
            answer = terminal.ask(f"Move {len(self.game.turns(self.human)) + 1}>", str)
            match answer.lower().split(maxsplit=1):
                case [word] if word in _QUIT:
                    return False
                case ["undo"]:
                    if self._undo():
                        return True
                case ["hint"]:
                    self.narrator.show_hint()
                case ["help" | "?"]:
                    self.narrator.show_help()
                case ["save", *_]:
                    self._save(answer[len("save") :].strip())
                case _:
                    if self._enter(answer):
                        return True

    def _enter(self, answer: str) -> bool:
        try:
            self.session.enter(answer)
        except ValueError as error:
            cards = self.screen.notation
            cause = self.screen.with_symbols(str(error)) if answer else "nothing was typed"
            example = in_letters(self.game.view(self.human).legal_moves()[0].text(cards))
            is_russian = cards != "ru" and any("\u0400" <= letter <= "\u04ff" for letter in answer)
            remark = " For Russian cards, start with --cards ru." * is_russian
            self.tell(printable(f"Not possible: {cause}. Type a move such as {example}, or help.{remark}"))
            return False
        return True

    def _finish(self) -> bool:
        """The game is over. Returns True if the person takes a move back to play on."""
        assert self.game.outcome
        self.narrator.show_game()
        if self.game.open_hands:
            if self.game.outcome.winner != self.human and self.game.turns(self.human):
                self._review()
            return False
        question, default = "Review the game? (yes, no, save, undo)", "yes"
        while True:
            answer = terminal.ask(question, str, default)
            match answer.lower().split(maxsplit=1):
                case ["y" | "yes" | "review"]:
                    self._review()
                    if self.session.save_file:
                        return False
                    question, default = "Now save, undo or quit?", "quit"
                case ["save", *_]:
                    self._save(answer[len("save") :].strip())
                case ["undo"]:
                    if self._undo():
                        return True
                case [word] if word in (*_QUIT, "n", "no"):
                    return False
                case _:
                    self.tell("Type review, save, undo or quit.")

    def _undo(self) -> bool:
        if not self.session.undo():
            self.tell("There is nothing to undo.")
            return False
        self.narrator.show_undoing()
        return True

    def _review(self) -> None:
        self.screen.say()
        players = ["Your side" if seat == self.human else "The computer" for seat in (0, 1)]
        show_review(self.game, self.screen.notation, players)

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
                    self.tell("Not saved. Type save and another name.")
                    return
                self.session.save(name, may_replace=True)
        except (OSError, ValueError) as error:
            if terminal.is_closed_pipe(error):
                raise
            self.tell(f"Not saved: {shown}: {getattr(error, 'strerror', error)}.")
        else:
            self.tell(f"Saved in {shown}{'' if self.game.outcome else ', as every later move will be'}.")

    def _keep(self) -> str | None:
        """After every move, since a closed terminal gives no time. A game at a terminal is kept unasked."""
        return self.session.keep(in_data_folder=sys.stdin.isatty())

    def _show_way_on(self, name: str) -> None:
        is_over, name = self.game.outcome is not None, f"./{name}" if name.startswith("-") else name
        words = ["review", name] if is_over else ["play", name, *["--save", name] * bool(self.session.save_file)]
        line = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(["pycards", "durak", *words])
        terminal.write_stderr(f"\nThe game is kept. To {'review it' if is_over else 'go on'}:\n  {printable(line)}\n")
