"""What `play` shows: the game line by line with open hands, and at a drawn table with hidden ones."""

import itertools
import sys
import time
from collections.abc import Iterator, Sequence

from rich.text import Text

from pycards import durak
from pycards.cli import terminal
from pycards.cli.progress import status_shown
from pycards.cli.screen import Screen, count
from pycards.cli.table import table_lines
from pycards.durak.play.session import Session
from pycards.text import printable

_REPETITION_WARNING = "A position has occurred twice. A third time draws, whatever this hint says."
_LINES = 23  # above the prompt
_LEAST_WIDTH, _MOST_WIDTH = 60, 80
# Longer than the computer thinks while cards are hidden, so that no delay shows whether it had a card to add.
_REPLY_SECONDS = 0.3
_HINT_LINES = 3
_SUIT_LETTERS = {
    "en": "H hearts, D diamonds, C clubs, S spades",
    "lt": "S hearts, B diamonds, K clubs, V spades",
    "ru": "Ч hearts, Б diamonds, К clubs, П spades",
}


class Narrator:
    """The words that the two ways of showing a game share."""

    def __init__(self, session: Session) -> None:
        assert session.seat is not None
        self.session, self.game, self.human = session, session.game, session.seat
        players = ["You" if seat == self.human else "The computer" for seat in (0, 1)]
        self.screen = Screen(self.game.start.trump, session.cards, players)

    def tell(self, message: str) -> None:
        """Reply to a command or a mistake."""
        terminal.say(message)

    def show_help(self) -> None:
        self.screen.say(_help_text(self.game.start.rules, self.screen.notation))

    def _move(self, position: durak.Position, move: durak.Move) -> Text:
        seat = position.to_move
        if move.card is None:
            return Text(self._does(seat, "take") if move == "take" else f"{self._does(seat, 'add')} no more")
        return Text.assemble(self._does(seat, _verb(position, move)), " ", self._played(position, move))

    def _drawn(self, seat: int, cards: Sequence[durak.Card], *, is_seen: bool = True) -> Text:
        return Text.assemble(self._does(seat, "draw"), " ", self.screen.cards(cards) if is_seen else count(len(cards)))

    def _ending(self) -> Text:
        game = self.game
        assert game.outcome
        if game.outcome.winner is None:
            why = "both went out together" if game.position.outcome else "this position has occurred three times"
            return Text(f"A draw: {why}.")
        why = ": an attacker with only jokers loses" if all(game.position.hands) else ""
        return Text(f"{self._does(game.outcome.winner, 'win')}{why}.", style="bold")

    def _played(self, position: durak.Position, move: durak.Move) -> Text:
        assert move.card
        card = self.screen.card(move.card)
        if _verb(position, move) == "beat":
            return Text.assemble(self.screen.card(position.attacks[len(position.defences)]), " with ", card)
        return Text.assemble("with " * move.is_transfer, card)

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.screen.players[seat]} {verb}{'' if seat == self.human else 's'}"


class OpenNarrator(Narrator):
    """Tells each move as it is made."""

    def introduce(self) -> None:
        position, screen = self.game.position, self.screen
        print("Position:", screen.showable(position.text(cards=screen.notation)))  # unwrapped, so that it can be copied
        screen.say(f"Rules: {position.rules}; help explains them. {_how_to_type(screen.notation)}")

    def advance(self) -> bool:
        """Make the next move, unless the person must choose it."""
        position = self.game.position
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
        self.screen.position(self.game.position)
        if self.game.outcome:
            self.screen.say(self._ending())
        else:
            self.screen.say("You can play: ", self.screen.moves(self.game.position.legal_moves()))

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
        if self.game.seen_twice:
            self.tell(_REPETITION_WARNING)

    def show_undoing(self) -> None:
        """The next turn shows enough."""


class HiddenNarrator(Narrator):
    """All that it shows comes from the person's view, and from the moves that were made face up."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._draws_in_place = sys.stdout.isatty() and not self.screen.console.is_dumb_terminal
        self._moves_told = max((turn.moves_before for turn in self.game.turns(self.human)), default=0)
        self._news: list[Text] = []  # on the screen now
        self._notices: list[Text] = []  # for the next
        self._reply_time = 0.0

    def introduce(self) -> None:
        if self.game.outcome is None:
            self._notices.append(Text(_how_to_type(self.screen.notation), style="dim"))
        if self.game.start.rules == durak.DURNIUS and not self.game.moves:
            self._notices.append(Text("For the game with throw-ins, start with --rules podkidnoy.", style="dim"))
        if save_file := self.session.save_file:
            self._notices.append(Text(f"Every move is saved in {printable(save_file.name)}.", style="dim"))

    def advance(self) -> bool:
        is_persons_move = self.game.position.to_move == self.human
        choice = self.session.advance()
        if choice and is_persons_move:
            self._reply_time = time.monotonic() + _REPLY_SECONDS
        return choice is not None

    def show_undoing(self) -> None:
        self._moves_told = len(self.game.moves)
        self._notices.append(Text("Your last move is taken back."))

    def show_game(self) -> None:
        self._news = self._notices + self._latest_news()
        self._notices, self._moves_told = [], len(self.game.moves)
        if self._draws_in_place:
            time.sleep(max(0, self._reply_time - time.monotonic()))
        self._draw()

    def show_hint(self) -> None:
        lines = _hint(durak.advise(self.game.view(self.human)), self.screen, self._width)
        self._reply([*lines, Text(_REPETITION_WARNING, style="yellow")] if self.game.seen_twice else lines)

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
        view, ended = self.game.view(self.human), self.game.outcome is not None
        table = table_lines(view, self.screen, f"The computer ({self.session.level})", self._width, ended=ended)
        foot = self._wrapped([self._ending()] if ended else _choices(view, self.screen))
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


def _deed(position: durak.Position, move: durak.Move) -> tuple[int, str]:
    """The same for moves that are told in one sentence."""
    return position.to_move, "lead" if position.adding else _verb(position, move)


def _verb(position: durak.Position, move: durak.Move) -> str:
    if move.card is None:
        return move.name
    if move.is_transfer:
        return "transfer"
    if position.to_move != position.attacker:
        return "beat"
    return "add" if position.attacks else "lead"


def _how_to_type(cards: str) -> str:
    return f"Type a card as its rank, then its suit: {_SUIT_LETTERS[cards]}."


def _help_text(rules: durak.Rules, cards: str) -> str:
    lines = [
        "Be the first to have no cards once the stock is gone.",
        "- A card is beaten by a higher one of its suit, or by a trump.",
        rules.jokers and "- A joker beats its own colour; that of the trumps' colour beats everything.",
        rules.jokers and "- A joker cannot attack, and an attacker who holds nothing else loses.",
        "- The defender may beat or take." if rules.may_take else "- A defender who can beat a card must.",
        rules.throw_ins and "- The attacker may add cards of the ranks on the table, up to six in all.",
        rules.first_bout == 5 and "- Until a card has been discarded, the limit is five.",
        rules.transfers and "- The attacker may lead several cards of one rank.",
        rules.transfers and "- A defender who has beaten nothing may add that rank, and so turn the attack.",
        "- A defender who beats attacks next; one who takes is attacked again.",
        f"- Both draw up to six {'after every bout' if rules.refill == 'every-bout' else 'when a hand is empty'}.",
        f"- If both go out together, {'it is a draw' if rules.both_out == 'draw' else 'the attacker wins'}.",
        rules.transfers and "- The third time that a position occurs between bouts, it is a draw.",
        _how_to_type(cards),
        rules.throw_ins and "Several cards may go on one line. If one is wrong, none is played.",
        "  take, t  pick up the cards on the table",
        rules.throw_ins and "  done, d, pass  add no more cards to this bout",
        rules.transfers and "  transfer CARD  turn the attack with a card that could also beat it",
        cards == "ru" and f"  беру, бито{', перевод' * rules.transfers}  the same, in Russian",
        "  hint  ask the computer what to play",
        "  undo  take back your last move",
        "  save [FILE]  keep the game, to review it or to go on later",
        "  quit  leave the game",
    ]
    return "\n".join(line for line in lines if line)


def _choices(view: durak.View, screen: Screen) -> list[Text]:
    """What the person may type."""
    moves = view.legal_moves()
    plain = [move.card for move in moves if move.card and not move.is_transfer]
    transfers = [move.card for move in moves if move.card and move.is_transfer]
    ways = []
    if not view.attacks:
        ways.append(Text("lead a card, or several of one rank" if view.rules.throw_ins else "lead a card"))
    elif view.seat == view.attacker:
        if plain:
            ways.append(Text("add ") + screen.cards(plain))
    else:
        attack, *later = view.attacks[len(view.defences) :]
        if plain:
            then = Text.assemble(" (then ", screen.cards(later), ")") if later else ""
            ways.append(Text.assemble("beat ", screen.card(attack), " with ", screen.cards(plain), then))
        if transfers:
            ways.append(Text("transfer ") + screen.cards(transfers))
    ways += [screen.move(move) for move in moves if move.card is None]
    return [
        Text.assemble(
            ("Your move: ", "bold"), Text(", or ").join(ways), " to let the computer answer" * view.adding, "."
        ),
        Text("Also: hint, undo, save, help, quit", style="dim"),
    ]


def _hint(advice: dict[durak.Move, durak.Estimate], screen: Screen, width: int) -> list[Text]:
    """A heading, and as many of the best moves as fit in a few lines."""
    cells = [Text.assemble(screen.move(move), " ", screen.showable(score)) for move, score in advice.items()]
    cell_width = max(map(len, cells)) + 2
    shown = cells[: width // cell_width * _HINT_LINES]
    is_exact = all(score.exact for score in advice.values())
    heading = "With perfect play" if is_exact else "Your chances, estimated from what you can see"
    left_out = f" ({len(shown)} of {len(cells)} moves)" if len(shown) < len(cells) else ""
    return [Text(f"{heading}, best first{left_out}:", style="yellow")] + [
        Text().join(Text.assemble("  ", cell, " " * (cell_width - 2 - len(cell))) for cell in shown[line::_HINT_LINES])
        for line in range(min(_HINT_LINES, len(shown)))
    ]
