"""What `play` and `follow` show: the game line by line with open hands, and at a drawn table with hidden ones."""

import itertools
import sys
import time
from collections.abc import Iterator, Sequence

from rich.text import Text

from pycards import durak
from pycards.cli import terminal
from pycards.cli.guidance import choices, help_text, hint, how_to_type, is_typed_as, request
from pycards.cli.progress import status_shown
from pycards.cli.screen import Screen, count
from pycards.cli.table import table_lines
from pycards.durak.play.session import Playing, Session
from pycards.text import printable

_LINES = 23  # above the prompt
_LEAST_WIDTH, _MOST_WIDTH = 60, 80
# Longer than the computer thinks while cards are hidden, so that no delay shows whether it had a card to add.
_REPLY_SECONDS = 0.3


def narrator_for(session: Session, *, counting: bool) -> "OpenNarrator | TableNarrator":
    if isinstance(session, Playing):
        return HiddenNarrator(session, counting=counting) if session.level else OpenNarrator(session)
    return FollowingNarrator(session)


class Narrator:
    """The words that the ways of showing a game share."""

    def __init__(self, session: Session, rival: str = "The computer") -> None:
        assert session.seat is not None
        self.session, self.human = session, session.seat
        players = ["You" if seat == self.human else rival for seat in (0, 1)]
        self.screen = Screen(self.game.start.trump, session.cards, players)

    @property
    def game(self) -> durak.Game:
        return self.session.game

    def prompt(self) -> tuple[str, str]:
        """With what an empty answer stands for."""
        return f"Move {len(self.game.turns(self.human)) + 1}>", ""

    def tell(self, message: str) -> None:
        """Reply to a command or a mistake."""
        terminal.say(message)

    def show_help(self) -> None:
        self.screen.say(help_text(self.game.start.rules, self.screen.notation, follows=self.game.seat is not None))

    def _move(self, position: durak.Position | durak.View, move: durak.Move) -> Text:
        seat = position.to_move
        if move.card is None:
            return Text(self._does(seat, "take") if move == "take" else f"{self._does(seat, 'add')} no more")
        return Text.assemble(self._does(seat, _verb(position, move)), " ", self._played(position, move))

    def _drawn(self, seat: int, cards: Sequence[durak.Card | None], *, is_seen: bool = True) -> Text:
        return Text.assemble(self._does(seat, "draw"), " ", self.screen.cards(cards) if is_seen else count(len(cards)))

    def _ending(self) -> Text:
        outcome, view = self.game.outcome, self.session.view
        assert outcome
        if outcome.winner is None:
            return Text(
                f"A draw: {'this position has occurred three times' if view.hand else 'both went out together'}."
            )
        why = ": an attacker with only jokers loses" if view.hand and view.rival_size else ""
        return Text(f"{self._does(outcome.winner, 'win')}{why}.", style="bold")

    def _played(self, position: durak.Position | durak.View, move: durak.Move) -> Text:
        assert move.card
        card = self.screen.card(move.card)
        if _verb(position, move) == "beat":
            return Text.assemble(self.screen.card(position.attacks[len(position.defences)]), " with ", card)
        return Text.assemble("with " * move.is_transfer, card)

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.screen.players[seat]} {verb}{'' if seat == self.human else 's'}"


class OpenNarrator(Narrator):
    """Tells each move as it is made."""

    session: Playing

    def introduce(self) -> None:
        position, screen = self.session.position, self.screen
        print("Position:", screen.showable(position.text(cards=screen.notation)))  # unwrapped, so that it can be copied
        screen.say(f"Rules: {position.rules}; help explains them. {how_to_type(screen.notation)}")

    def advance(self) -> bool:
        """Make the next move, unless the person must choose it."""
        position = self.session.position
        with status_shown(self.session.solver):
            choice = self.session.advance()
        if choice is None:
            return False
        had_to_think = position.to_move != self.human and len(position.legal_moves()) > 1
        is_a_guess = had_to_think and choice.outcome is durak.Outcome.UNKNOWN
        self.screen.say(self._move(position, choice.move), f" (a guess: {self._unsolved})" * is_a_guess, ".")
        for seat, cards in self.game.bouts[-1].draws:
            self.screen.say(self._drawn(seat, cards), ".")
        return True

    @property
    def _unsolved(self) -> str:
        return f"not solved in {self.session.limits.seconds:g} s"

    def show_game(self) -> None:
        """The person is to move, or the game is over."""
        self.screen.say()
        self.screen.position(self.session.position)
        if self.game.outcome:
            self.screen.say(self._ending())
        else:
            self.screen.say("You can play: ", self.screen.moves(self.session.position.legal_moves()))

    def show_hint(self) -> None:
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

    def show_undoing(self) -> None:
        """The next turn shows enough."""


class TableNarrator(Narrator):
    """All that it shows comes from the person's view, and from the moves that were made face up."""

    _COMMANDS = "hint, undo, save, help, quit"

    def __init__(self, session: Session, rival: str, title: str, *, counting: bool = True) -> None:
        super().__init__(session, rival)
        self._title, self._counting = title, counting
        self._draws_in_place = sys.stdout.isatty() and not self.screen.console.is_dumb_terminal
        self._news: list[Text] = []  # on the screen now
        self._notices: list[Text] = []  # for the next

    def introduce(self) -> None:
        if save_file := self.session.save_file:
            self._notices.append(Text(f"Every move is saved in {printable(save_file.name)}.", style="dim"))

    def advance(self) -> bool:
        return False

    def show_undoing(self) -> None:
        self._notices.append(Text("Your last line is taken back."))

    def show_game(self) -> None:
        self._news, self._notices = self._notices, []
        self._draw()

    def show_hint(self) -> None:
        self._reply(hint(self.session.advice(), self.screen, self._width))

    def show_help(self) -> None:
        if self._draws_in_place:
            self.screen.console.clear()
        super().show_help()
        if self._draws_in_place:
            terminal.ask("Press Enter to go back to the table.", str)
            self._draw()

    def tell(self, message: str) -> None:
        if self.game.outcome:
            super().tell(message)  # below the review, which must stay on the screen
        else:
            self._reply([Text(message, style="yellow")])

    @property
    def _width(self) -> int:
        return min(max(self.screen.console.width, _LEAST_WIDTH), _MOST_WIDTH)

    def _reply(self, paragraphs: Sequence[Text]) -> None:
        if self._draws_in_place:
            self._draw(paragraphs)
        else:
            self._print(self._wrapped(paragraphs))

    def _draw(self, reply: Sequence[Text] = ()) -> None:
        view, ended = self.session.view, self.game.outcome is not None
        table = table_lines(view, self.screen, self._title, self._width, ended=ended, counting=self._counting)
        for bout in [bout for bout in self.game.bouts if bout.is_over][-1:]:
            cards = self.screen.table(bout.attacks, bout.defences)
            table += self._wrapped([Text.assemble(("Last bout: ", "dim"), cards, ", taken" * bout.taken)])
        if ended:
            foot = self._wrapped([self._ending()])
        else:
            turn = choices(view, self.screen) if view.legal_moves() else request(view, self.game.to_draw, self.screen)
            foot = self._wrapped([turn, Text(f"Also: {self._COMMANDS}", style="dim")])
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


class FollowingNarrator(TableNarrator):
    """Shows the advice unasked. It tells no news, since the person has just typed that."""

    _COMMANDS = "undo, save, help, quit"

    def __init__(self, session: Session) -> None:
        super().__init__(session, "The rival", "The rival")
        self._advice: dict[durak.Move, durak.Estimate] = {}

    def prompt(self) -> tuple[str, str]:
        view = self.session.view
        if self._advice:
            return "You>", is_typed_as(next(iter(self._advice)), self.screen.notation)
        return (
            ("Drawn>", "")
            if self.game.to_draw
            else ("Rival>", "done" * (view.attacker != view.seat and bool(view.attacks)))
        )

    def show_game(self) -> None:
        self._advice = self.session.advice() if self.session.view.legal_moves() and not self.game.outcome else {}
        self._notices += hint(self._advice, self.screen, self._width) if self._advice else []
        super().show_game()

    def show_hint(self) -> None:
        self.tell("The advice is shown at each of your turns.")


class HiddenNarrator(TableNarrator):
    """Tells what has happened since the person last chose."""

    session: Playing

    def __init__(self, session: Playing, *, counting: bool) -> None:
        super().__init__(session, "The computer", f"The computer ({session.level})", counting=counting)
        self._moves_told = max((turn.moves_before for turn in self.game.turns(self.human)), default=0)
        self._reply_time = 0.0

    def introduce(self) -> None:
        if self.game.outcome is None:
            self._notices.append(Text(how_to_type(self.screen.notation), style="dim"))
        if self.game.start.rules == durak.DURNIUS and not self.game.moves:
            self._notices.append(Text("For the game with throw-ins, start with --rules podkidnoy.", style="dim"))
        super().introduce()

    def advance(self) -> bool:
        is_persons_move = self.session.position.to_move == self.human
        choice = self.session.advance()
        if choice and is_persons_move:
            self._reply_time = time.monotonic() + _REPLY_SECONDS
        return choice is not None

    def show_undoing(self) -> None:
        self._moves_told = len(self.game.moves)
        super().show_undoing()

    def show_game(self) -> None:
        self._notices += self._latest_news()
        self._moves_told = len(self.game.moves)
        if self._draws_in_place:
            time.sleep(max(0, self._reply_time - time.monotonic()))
        super().show_game()

    def _latest_news(self) -> list[Text]:
        """What the person has seen since he was last told: a paragraph for each bout."""
        paragraphs, since = [], self._moves_told
        for bout in self.game.bouts:
            if since < len(bout.moves):
                paragraphs.append(Text(" ").join(sentence + "." for sentence in self._story(bout, since)))
            since = max(0, since - len(bout.moves))
        return [paragraph for paragraph in paragraphs if paragraph]

    def _story(self, bout: durak.Bout, since: int) -> Iterator[Text]:
        # Only an attacker who could add a card ever says `done`, so to tell of it would give that card away.
        turns = [turn for turn in list(zip(bout.positions, bout.moves, strict=False))[since:] if turn[1] != "done"]
        for (_, verb), run in itertools.groupby(turns, lambda turn: _deed(*turn)):
            first, *others = run
            separator = Text(", " if verb == "beat" else " ")
            yield separator.join([self._move(*first), *(self._played(*turn) for turn in others)])
        if not bout.is_over:
            return
        size = count(len(bout.attacks) + len(bout.defences))
        if not bout.taken:
            yield Text(f"{size} are discarded")
        elif not turns or turns[-1][1] != "take":
            yield Text(f"{self._does(1 - bout.attacker, 'pick')} up {size}")
        for seat, cards in bout.draws:
            yield self._drawn(seat, cards, is_seen=seat == self.human)


def _deed(position: durak.Position | durak.View, move: durak.Move) -> tuple[int, str]:
    """The same for moves that are told in one sentence."""
    return position.to_move, "lead" if position.adding else _verb(position, move)


def _verb(position: durak.Position | durak.View, move: durak.Move) -> str:
    if move.card is None:
        return move.name
    if move.is_transfer:
        return "transfer"
    if position.to_move != position.attacker:
        return "beat"
    return "add" if position.attacks else "lead"
