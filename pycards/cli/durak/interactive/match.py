"""A game between a person and the computer."""

from rich.text import Text

from pycards import durak
from pycards.cli import prompts
from pycards.cli.durak.interactive.instructions import help_text, how_to_type
from pycards.cli.durak.interactive.keyboard import in_letters, russian_hint, typed_move
from pycards.cli.durak.interactive.review import show_slips
from pycards.cli.durak.interactive.screen import Screen

_COMMANDS = {"hint": "hint", "undo": "undo", "help": "help", "?": "help", "quit": "quit", "q": "quit"}


def ask_seat(position: durak.Position, cards: str) -> int | None:
    """Show the deal and let the person choose a hand. None if they quit instead."""

    def convert(answer: str) -> int | None:
        if _COMMANDS.get(answer.lower()) == "quit":
            return None
        return prompts.number(answer or "1", 2) - 1

    Screen(position.trump, cards).position(position)
    return prompts.ask("Will you be player 1 or 2? [1]", convert)


class Match:
    def __init__(self, position: durak.Position, human: int, cards: str, time_limit: float) -> None:
        self.game = durak.Game(position, open_hands=True)
        self.human = human
        self.time_limit = time_limit
        self.screen = Screen(position.trump, cards, ["You" if seat == human else "The computer" for seat in (0, 1)])

    @property
    def position(self) -> durak.Position:
        return self.game.position

    @property
    def turns(self) -> tuple[durak.Turn, ...]:
        return self.game.turns(self.human)

    def run(self) -> None:
        # Unwrapped, so that it can be copied.
        print("Position:", self.screen.showable(self.position.text(cards=self.screen.notation)))
        self.screen.say(f"Rules: {self.position.rules}; help explains them. {how_to_type(self.screen.notation)}")
        while self.game.outcome is None:
            if self.position.to_move != self.human:
                self._computer_turn()
            elif not self._human_turn():
                return
        self._show_end(self.game.outcome)

    def _computer_turn(self) -> None:
        moves = self.position.legal_moves()
        if len(moves) == 1:
            self._play(moves[0])
            return
        choice = durak.choose_move(self.position, self.time_limit)
        is_guess = choice.outcome is durak.Outcome.UNKNOWN
        self._play(choice.move, f" (a guess: not solved in {self.time_limit:g} s)" if is_guess else "")

    def _human_turn(self) -> bool:
        """Returns False if the person quits."""
        self.screen.say()
        self.screen.position(self.position)
        self.screen.say("You can play: ", self.screen.moves(self.position.legal_moves()))
        while True:
            match prompts.ask(f"Move {len(self.turns) + 1}>", self._understand):
                case durak.Move() as move:
                    self._play(move)
                    return True
                case "undo":
                    self._undo()
                    return True
                case "hint":
                    self._show_hint()
                case "help":
                    self.screen.say(help_text(self.position.rules, self.screen.notation))
                case _:
                    return False

    def _undo(self) -> None:
        for _ in self.game.moves[self.turns[-1].moves_before :]:
            self.game.undo()

    def _understand(self, answer: str) -> durak.Move | str:
        if answer.lower() == "undo" and not self.turns:
            raise ValueError("There is nothing to undo.")
        if answer.lower() in _COMMANDS:
            return _COMMANDS[answer.lower()]
        try:
            return typed_move(answer, self.position, self.screen.notation)
        except ValueError as error:
            cause = self.screen.with_symbols(str(error)) if answer else "nothing was typed"
            example = in_letters(self.position.legal_moves()[0].text(self.screen.notation))
            advice = f"Type a move such as {example}, or help.{russian_hint(answer, self.screen.notation)}"
            raise ValueError(f"Not possible: {cause}. {advice}") from None

    def _play(self, move: durak.Move, remark: str = "") -> None:
        """Make a move and tell of it, and of the cards drawn after it."""
        self.screen.say(self._story_of(move), remark, ".")
        self.game.play(move)
        for seat, cards in self.game.bouts[-1].draws:
            self.screen.say(self._does(seat, "draw"), " ", self.screen.cards(cards), ".")

    def _story_of(self, move: durak.Move) -> Text:
        seat, attacks, card = self.position.to_move, self.position.attacks, self.screen.card
        if move.card is None:
            return Text(self._does(seat, "take") if move.name == "take" else f"{self._does(seat, 'add')} no more")
        if move.is_transfer:
            return Text.assemble(self._does(seat, "transfer"), " with ", card(move.card))
        if seat != self.position.attacker:
            attacked = attacks[len(self.position.defences)]
            return Text.assemble(self._does(seat, "beat"), " ", card(attacked), " with ", card(move.card))
        return Text.assemble(self._does(seat, "add" if attacks else "lead"), " ", card(move.card))

    def _show_hint(self) -> None:
        choice = durak.choose_move(self.position, self.time_limit)
        outcome = choice.outcome
        if outcome is durak.Outcome.UNKNOWN:
            reason = f"only a guess: not solved in {self.time_limit:g} s"
        elif outcome.winner == 1 - self.human:
            reason = "though every move loses to perfect play"
        else:
            reason = f"which leads to {self.screen.outcome(outcome)}"
        self.screen.say("Try ", self.screen.move(choice.move), f", {reason}.")

    def _show_end(self, outcome: durak.Outcome) -> None:
        self.screen.say()
        self.screen.position(self.position)
        if outcome.winner is None:
            why = "both went out together" if self.position.outcome else "this position has occurred three times"
            self.screen.say(f"A draw: {why}.")
        else:
            why = ": an attacker with only jokers loses" if all(self.position.hands) else ""
            self.screen.say(Text(f"{self._does(outcome.winner, 'win')}{why}.", style="bold"))
        if outcome.winner != self.human and self.turns:
            show_slips(self.screen, self.turns, self.position, self.time_limit)

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.screen.players[seat]} {verb}{'' if seat == self.human else 's'}"
