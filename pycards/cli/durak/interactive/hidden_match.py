"""The ordinary game, at a table that is drawn afresh for each move."""

import random
import sys
import time
from collections.abc import Sequence

from rich.text import Text

from pycards import durak
from pycards.cli import prompts, terminal
from pycards.cli.durak.interactive.instructions import choices, help_text, hint, how_to_type
from pycards.cli.durak.interactive.match import QUIT, Match
from pycards.cli.durak.interactive.saving import SaveFile
from pycards.cli.durak.interactive.sitting import Sitting
from pycards.cli.durak.interactive.table import table_lines

_LINES = 23  # above the prompt
_LEAST_WIDTH, _MOST_WIDTH = 60, 80
# Longer than the computer thinks while cards are hidden, so that no delay shows whether it had a card to add.
_REPLY_SECONDS = 0.3


class HiddenMatch(Match):
    """All that it shows comes from the person's view, and from the moves that were made face up."""

    def __init__(self, sitting: Sitting, save_file: SaveFile | None, seed: int) -> None:
        super().__init__(sitting, save_file)
        assert sitting.level
        self._bot, self._seed = durak.Bot(sitting.level), seed
        self._draws_in_place = sys.stdout.isatty() and not self.screen.console.is_dumb_terminal
        self._moves_told = max(self._entries, default=0)
        self._news: list[Text] = []  # on the screen now
        self._notices: list[Text] = []  # for the next
        self._reply_time = 0.0

    def introduce(self) -> None:
        if self.game.outcome is None:
            self._notices.append(Text(how_to_type(self.screen.notation), style="dim"))
        if self.game.start.rules == durak.DURNIUS and not self.game.moves:
            self._notices.append(Text("For the game with throw-ins, start with --rules podkidnoy.", style="dim"))
        if self.save_file:
            self._notices.append(
                Text(f"Every move is saved in {terminal.printable(self.save_file.name)}.", style="dim")
            )

    def computer_turn(self) -> None:
        # Seeded for each move, so that neither `undo` nor a break in the game changes a reply.
        chance = random.Random(f"{self._seed} {len(self.game.moves)}")
        self.game.play(self._bot(self.game.view(1 - self.human), chance))

    def play(self, move: durak.Move) -> None:
        self.game.play(move)
        self._reply_time = time.monotonic() + _REPLY_SECONDS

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
            prompts.ask("Press Enter to go back to the table.", str)
            self._draw()

    def tell(self, message: str) -> None:
        if self.game.outcome:
            prompts.say(message)  # below the review, which must stay on the screen
        else:
            self._reply([Text(message, style="yellow")])

    def finish(self) -> bool:
        self.show_turn()
        question, default = "Review the game? (yes, no, save, undo)", "yes"
        while True:
            answer = prompts.ask(question, str, default)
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
        table = table_lines(view, self.screen, f"The computer ({self._bot.level})", self._width, ended=ended)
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
