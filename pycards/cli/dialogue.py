"""The prompts and replies of `play`: line by line with open hands, and at a drawn table with hidden ones."""

import abc
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence

from rich.text import Text

from pycards import durak
from pycards.cli import terminal
from pycards.cli.narrator import Narrator, choices, help_text, hint, how_to_type
from pycards.cli.progress import status_shown
from pycards.cli.review import show_review
from pycards.cli.screen import Screen, in_letters
from pycards.cli.table import table_lines
from pycards.durak.play.saving import SaveFile, in_data_folder
from pycards.durak.play.session import Session
from pycards.text import printable

QUIT = ("quit", "q")
_REPETITION_WARNING = "A position has occurred twice. A third time draws, whatever this hint says."
_LINES = 23  # above the prompt
_LEAST_WIDTH, _MOST_WIDTH = 60, 80
# Longer than the computer thinks while cards are hidden, so that no delay shows whether it had a card to add.
_REPLY_SECONDS = 0.3


def ask_seat(position: durak.Position, cards: str) -> int | None:
    """Show the deal and let the person choose a hand. None if they quit instead."""
    Screen(position.trump, cards).position(position)
    return terminal.ask(
        "Will you be player 1 or 2?",
        lambda answer: None if answer.lower() in QUIT else terminal.number(answer, 2) - 1,
        "1",
    )


class Dialogue(abc.ABC):
    """Takes turns and commands, and keeps the record's files up to date. A subclass shows the game."""

    def __init__(self, session: Session, save_file: SaveFile | None, resumed_from: str | None) -> None:
        assert session.seat is not None
        self.session, self.game, self.human = session, session.game, session.seat
        self.save_file, self._resumed_from = save_file, resumed_from
        self._own_copy: SaveFile | None = None
        """In the user's data folder, where every game that is played at a terminal is kept."""
        players = ["You" if seat == self.human else "The computer" for seat in (0, 1)]
        self.screen = Screen(self.game.start.trump, session.cards, players)
        self.narrator = Narrator(self.screen, self.human)

    def run(self) -> None:
        try:
            self.introduce()
            while self._play_to_the_end() and self.finish():
                pass
        finally:
            if fault := self._keep():
                terminal.write_stderr(f"\nNot saved: {fault}. Here is the record:\n{self.session.record()}")
            elif self._own_copy:
                terminal.write_stderr(f"\n{_way_on(self.game, self.save_file, self._own_copy)}\n")

    @abc.abstractmethod
    def introduce(self) -> None: ...

    @abc.abstractmethod
    def advance(self) -> bool:
        """Make the next move, unless the person must choose it."""

    @abc.abstractmethod
    def show_turn(self) -> None:
        """The game has changed, and the person is to move."""

    @abc.abstractmethod
    def show_hint(self, warning: str) -> None:
        """The warning, unless it is empty, goes with the hint."""

    @abc.abstractmethod
    def show_help(self) -> None: ...

    @abc.abstractmethod
    def tell(self, message: str) -> None:
        """Reply to a command or a mistake."""

    @abc.abstractmethod
    def finish(self) -> bool:
        """The game is over. Returns True if the person takes a move back to play on."""

    def undo(self) -> bool:
        if not (is_undone := self.session.undo()):
            self.tell("There is nothing to undo.")
        return is_undone

    def review(self) -> None:
        self.screen.say()
        players = ["Your side" if seat == self.human else "The computer" for seat in (0, 1)]
        show_review(self.game, self.screen.notation, players)

    def save(self, name: str) -> None:
        """Save the game, now and after every later move. Without a name, ask for one if there is none yet."""
        if not name and self.save_file:
            name = self.save_file.name
        name = name or terminal.ask("Save as:", str, printable(self._resumed_from or "durak-game.txt"))
        name = os.path.expanduser(name.strip("'\""))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
        shown, record = printable(name), self.session.record()
        try:
            try:
                is_ours = self.save_file is not None and self.save_file.name == name
                self.save_file = SaveFile(name, record, may_replace=is_ours)
            except FileExistsError:
                if terminal.ask(f"{shown} exists. Replace it?", str.lower, "no") not in ("y", "yes"):
                    self.tell("Not saved. Type save and another name.")
                    return
                self.save_file = SaveFile(name, record, may_replace=True)
        except (OSError, ValueError) as error:
            if terminal.is_closed_pipe(error):
                raise
            self.tell(f"Not saved: {shown}: {getattr(error, 'strerror', error)}.")
        else:
            self.tell(f"Saved in {shown}{'' if self.game.outcome else ', as every later move will be'}.")

    def _play_to_the_end(self) -> bool:
        """Returns False if the person quits first."""
        while self.game.outcome is None:
            if self.advance():
                self._keep()
            elif not self._take_orders():
                return False
        return True

    def _take_orders(self) -> bool:
        """Until the person moves or takes a move back. Returns False if he quits."""
        fault = self._keep()
        self.show_turn()
        if fault:
            self.tell(f"Not saved: {fault}. Type save and another name.")
        while True:
            answer = terminal.ask(f"Move {len(self.game.turns(self.human)) + 1}>", str)
            match answer.lower().split(maxsplit=1):
                case [word] if word in QUIT:
                    return False
                case ["undo"]:
                    if self.undo():
                        return True
                case ["hint"]:
                    self.show_hint(_REPETITION_WARNING if self.game.seen_twice else "")
                case ["help" | "?"]:
                    self.show_help()
                case ["save", *_]:
                    self.save(answer[len("save") :].strip())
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

    def _keep(self) -> str | None:
        """Bring the files up to date, or say why not. After every move, since a closed terminal gives no time."""
        record, fault = self.session.record(), None
        try:
            if self._own_copy:
                self._own_copy.write(record)
            elif sys.stdin.isatty():
                self._own_copy = in_data_folder(record, self._resumed_from)
        except OSError as error:
            fault = f"your data folder: {error.strerror}"
        if self.save_file:
            try:
                self.save_file.write(record)
            except OSError as error:
                return f"{printable(self.save_file.name)}: {error.strerror}"
            return None
        return fault


def _way_on(game: durak.Game, save_file: SaveFile | None, own_copy: SaveFile) -> str:
    name = (save_file or own_copy).name
    name = f"./{name}" if name.startswith("-") else name
    words = ["review", name] if game.outcome else ["play", name, *["--save", name] * bool(save_file)]
    command = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(["pycards", "durak", *words])
    return f"The game is kept. To {'review it' if game.outcome else 'go on'}:\n  {printable(command)}"


class OpenDialogue(Dialogue):
    def introduce(self) -> None:
        position, screen = self.game.position, self.screen
        print("Position:", screen.showable(position.text(cards=screen.notation)))  # unwrapped, so that it can be copied
        screen.say(f"Rules: {position.rules}; help explains them. {how_to_type(screen.notation)}")

    def advance(self) -> bool:
        position = self.game.position
        with status_shown(self.session.solver):
            choice = self.session.advance()
        if choice is None:
            return False
        had_to_think = position.to_move != self.human and len(position.legal_moves()) > 1
        is_a_guess = had_to_think and choice.outcome is durak.Outcome.UNKNOWN
        self.screen.say(self.narrator.move(position, choice.move), f" (a guess: {self._unsolved})" * is_a_guess, ".")
        for seat, cards in self.game.bouts[-1].draws:
            self.screen.say(self.narrator.draw(seat, cards), ".")
        return True

    @property
    def _unsolved(self) -> str:
        return f"not solved in {self.session.limits.seconds:g} s"

    def show_turn(self) -> None:
        self.screen.say()
        self.screen.position(self.game.position)
        self.screen.say("You can play: ", self.screen.moves(self.game.position.legal_moves()))

    def show_hint(self, warning: str) -> None:
        with status_shown(self.session.solver):
            choice = self.session.best_choice()
        outcome = choice.outcome
        if outcome is durak.Outcome.UNKNOWN:
            reason = f"only a guess: {self._unsolved}"
        elif outcome.winner == 1 - self.human:
            reason = "though every move loses to perfect play"
        else:
            reason = f"which leads to {self.screen.outcome(outcome)}"
        self.screen.say("Try ", self.screen.move(choice.move), f", {reason}.")
        if warning:
            self.tell(warning)

    def show_help(self) -> None:
        self.screen.say(help_text(self.game.start.rules, self.screen.notation))

    def tell(self, message: str) -> None:
        terminal.say(message)

    def finish(self) -> bool:
        assert self.game.outcome
        self.screen.say()
        self.screen.position(self.game.position)
        self.screen.say(self.narrator.ending(self.game))
        if self.game.outcome.winner != self.human and self.game.turns(self.human):
            self.review()
        return False


class HiddenDialogue(Dialogue):
    """All that it shows comes from the person's view, and from the moves that were made face up."""

    def __init__(self, session: Session, save_file: SaveFile | None, resumed_from: str | None) -> None:
        super().__init__(session, save_file, resumed_from)
        self._draws_in_place = sys.stdout.isatty() and not self.screen.console.is_dumb_terminal
        self._moves_told = max((turn.moves_before for turn in self.game.turns(self.human)), default=0)
        self._news: list[Text] = []  # on the screen now
        self._notices: list[Text] = []  # for the next
        self._reply_time = 0.0

    def introduce(self) -> None:
        if self.game.outcome is None:
            self._notices.append(Text(how_to_type(self.screen.notation), style="dim"))
        if self.game.start.rules == durak.DURNIUS and not self.game.moves:
            self._notices.append(Text("For the game with throw-ins, start with --rules podkidnoy.", style="dim"))
        if self.save_file:
            self._notices.append(Text(f"Every move is saved in {printable(self.save_file.name)}.", style="dim"))

    def advance(self) -> bool:
        is_persons_move = self.game.position.to_move == self.human
        choice = self.session.advance()
        if choice and is_persons_move:
            self._reply_time = time.monotonic() + _REPLY_SECONDS
        return choice is not None

    def undo(self) -> bool:
        if not super().undo():
            return False
        self._moves_told = len(self.game.moves)
        self._notices.append(Text("Your last move is taken back."))
        return True

    def show_turn(self) -> None:
        self._news = self._notices + self.narrator.hidden_news(self.game, self._moves_told)
        self._notices, self._moves_told = [], len(self.game.moves)
        if self._draws_in_place:
            time.sleep(max(0, self._reply_time - time.monotonic()))
        self._draw()

    def show_hint(self, warning: str) -> None:
        lines = hint(durak.advise(self.game.view(self.human)), self.screen, self._width)
        self._reply([*lines, Text(warning, style="yellow")] if warning else lines)

    def show_help(self) -> None:
        if self._draws_in_place:
            self.screen.console.clear()
        self.screen.say(help_text(self.game.start.rules, self.screen.notation))
        if self._draws_in_place:
            terminal.ask("Press Enter to go back to the table.", str)
            self._draw()

    def tell(self, message: str) -> None:
        if self.game.outcome:
            terminal.say(message)  # below the review, which must stay on the screen
        else:
            self._reply([Text(message, style="yellow")])

    def finish(self) -> bool:
        self.show_turn()
        question, default = "Review the game? (yes, no, save, undo)", "yes"
        while True:
            answer = terminal.ask(question, str, default)
            match answer.lower().split(maxsplit=1):
                case ["y" | "yes" | "review"]:
                    self.review()
                    if self.save_file:
                        return False
                    question, default = "Now save, undo or quit?", "quit"
                case ["save", *_]:
                    self.save(answer[len("save") :].strip())
                case ["undo"]:
                    if self.undo():
                        return True
                case [word] if word in (*QUIT, "n", "no"):
                    return False
                case _:
                    self.tell("Type review, save, undo or quit.")

    @property
    def _width(self) -> int:
        return min(max(self.screen.console.width, _LEAST_WIDTH), _MOST_WIDTH)

    def _reply(self, paragraphs: Sequence[Text]) -> None:
        if self._draws_in_place:
            self._draw(paragraphs)
        else:
            self._print(self._wrapped(paragraphs))

    def _draw(self, reply: Sequence[Text] = ()) -> None:
        view, ended = self.game.view(self.human), self.game.outcome is not None
        table = table_lines(view, self.screen, f"The computer ({self.session.level})", self._width, ended=ended)
        foot = self._wrapped([self.narrator.ending(self.game)] if ended else choices(view, self.screen))
        room = _LINES - len(table) - len(foot)
        replied = self._wrapped(reply)
        words = (self._wrapped(self._news) + replied)[-max(room, len(replied), 1) :]
        if self._draws_in_place:
            self.screen.console.clear()
            # The prompt keeps its place, a line above the bottom so that Enter does not move the table.
            words += [Text()] * (room - 1 - len(words))
        else:
            self.screen.say()
        self._print([*table, *words, *foot])

    def _wrapped(self, paragraphs: Sequence[Text]) -> list[Text]:
        return [line for paragraph in paragraphs for line in paragraph.wrap(self.screen.console, self._width)]

    def _print(self, lines: Sequence[Text]) -> None:
        for line in lines:
            line.rstrip()
        self.screen.console.print(Text("\n").join(lines), soft_wrap=True)
