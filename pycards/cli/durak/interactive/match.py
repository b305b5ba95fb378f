"""What a game between a person and the computer is like, whether the hands are open or hidden."""

import abc
import os

from pycards import durak
from pycards.cli import prompts, terminal
from pycards.cli.durak.interactive.keyboard import in_letters, russian_hint, typed_moves
from pycards.cli.durak.interactive.narrator import Narrator
from pycards.cli.durak.interactive.review import show_review
from pycards.cli.durak.interactive.saving import SaveFile
from pycards.cli.durak.interactive.screen import Screen
from pycards.cli.durak.interactive.sitting import Sitting

QUIT = ("quit", "q")
_REPETITION_WARNING = "A position has occurred twice. A third time draws, whatever this hint says."


class Match(abc.ABC):
    """Takes turns and commands, and keeps the save file up to date. A subclass shows the game and plays the rival."""

    def __init__(self, sitting: Sitting, save_file: SaveFile | None) -> None:
        assert sitting.seat is not None
        self.sitting, self.game, self.human = sitting, sitting.game, sitting.seat
        self.save_file = save_file
        players = ["You" if seat == self.human else "The computer" for seat in (0, 1)]
        self.screen = Screen(self.game.start.trump, sitting.cards, players)
        self.narrator = Narrator(self.screen, self.human)
        # How many moves had been made before each line that the person typed.
        self._entries = [turn.moves_before for turn in self.game.turns(self.human)]

    def run(self) -> None:
        try:
            self.introduce()
            while self._play_to_the_end() and self.finish():
                pass
        finally:
            if fault := self._keep():
                terminal.write_stderr(f"\nNot saved: {fault}. Here is the record:\n{self.sitting.record()}")

    @abc.abstractmethod
    def introduce(self) -> None: ...

    @abc.abstractmethod
    def computer_turn(self) -> None: ...

    @abc.abstractmethod
    def play(self, move: durak.Move) -> None: ...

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
        """Take back the last line of moves that the person typed, if there is one."""
        if not self._entries:
            self.tell("There is nothing to undo.")
            return False
        for _ in self.game.moves[self._entries.pop() :]:
            self.game.undo()
        return True

    def review(self) -> None:
        self.screen.say()
        players = ["Your side" if seat == self.human else "The computer" for seat in (0, 1)]
        show_review(self.game, self.screen.notation, players)

    def save(self, name: str) -> None:
        """Save the game, now and after every later move. Without a name, ask for one if there is none yet."""
        if not name and self.save_file:
            name = self.save_file.name
        name = name or prompts.ask("Save as:", str, terminal.printable(self.sitting.resumed_from or "durak-game.txt"))
        name = os.path.expanduser(name.strip("'\""))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
        shown, record = terminal.printable(name), self.sitting.record()
        try:
            try:
                is_ours = self.save_file is not None and self.save_file.name == name
                self.save_file = SaveFile(name, record, may_replace=is_ours)
            except FileExistsError:
                if prompts.ask(f"{shown} exists. Replace it?", str.lower, "no") not in ("y", "yes"):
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
        waiting: list[durak.Move] = []  # typed together with a card that the computer must answer first
        while self.game.outcome is None:
            if self.game.position.to_move != self.human:
                self.computer_turn()
            elif waiting:
                self.play(waiting.pop(0))
                self._keep()
            elif (typed := self._human_turn()) is not None:
                waiting = typed
            else:
                return False
        self._keep()
        return True

    def _human_turn(self) -> list[durak.Move] | None:
        """The moves that the person chooses: none after an undo, and None to quit."""
        fault = self._keep()
        self.show_turn()
        if fault:
            self.tell(f"Not saved: {fault}. Type save and another name.")
        while True:
            answer = prompts.ask(f"Move {len(self.game.turns(self.human)) + 1}>", str)
            match answer.lower().split(maxsplit=1):
                case [word] if word in QUIT:
                    return None
                case ["undo"]:
                    if self.undo():
                        return []
                case ["hint"]:
                    self.show_hint(_REPETITION_WARNING if self.game.seen_twice else "")
                case ["help" | "?"]:
                    self.show_help()
                case ["save", *_]:
                    self.save(answer[len("save") :].strip())
                case _:
                    if moves := self._understand(answer):
                        self._entries.append(len(self.game.moves))
                        return moves

    def _understand(self, answer: str) -> list[durak.Move]:
        view, notation = self.game.view(self.human), self.screen.notation
        try:
            return typed_moves(answer, view, notation)
        except ValueError as error:
            cause = self.screen.with_symbols(str(error)) if answer else "nothing was typed"
            example = in_letters(view.legal_moves()[0].text(notation))
            advice = f"Type a move such as {example}, or help.{russian_hint(answer, notation)}"
            self.tell(terminal.printable(f"Not possible: {cause}. {advice}"))
            return []

    def _keep(self) -> str | None:
        """Bring the save file up to date, or say why not. After every move, since a closed terminal gives no time."""
        if self.save_file:
            try:
                self.save_file.write(self.sitting.record())
            except OSError as error:
                return f"{terminal.printable(self.save_file.name)}: {error.strerror}"
        return None
