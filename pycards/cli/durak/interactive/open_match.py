"""The game with open hands, told line by line."""

from pycards import durak
from pycards.cli import prompts
from pycards.cli.durak.interactive.instructions import help_text, how_to_type
from pycards.cli.durak.interactive.match import QUIT, Match
from pycards.cli.durak.interactive.saving import SaveFile
from pycards.cli.durak.interactive.screen import Screen
from pycards.cli.durak.interactive.sitting import Sitting
from pycards.cli.status import status_shown


def ask_seat(position: durak.Position, cards: str) -> int | None:
    """Show the deal and let the person choose a hand. None if they quit instead."""
    Screen(position.trump, cards).position(position)
    return prompts.ask(
        "Will you be player 1 or 2?",
        lambda answer: None if answer.lower() in QUIT else prompts.number(answer, 2) - 1,
        "1",
    )


class OpenMatch(Match):
    def __init__(self, sitting: Sitting, save_file: SaveFile | None, time_limit: float, threads: int) -> None:
        super().__init__(sitting, save_file)
        self.time_limit, self.threads = time_limit, threads

    def introduce(self) -> None:
        position, screen = self.game.position, self.screen
        print("Position:", screen.showable(position.text(cards=screen.notation)))  # unwrapped, so that it can be copied
        screen.say(f"Rules: {position.rules}; help explains them. {how_to_type(screen.notation)}")

    def computer_turn(self) -> None:
        moves = self.game.position.legal_moves()
        if len(moves) == 1:
            self.play(moves[0])
            return
        choice = self.choice()
        is_guess = choice.outcome is durak.Outcome.UNKNOWN
        self.play(choice.move, f" (a guess: not solved in {self.time_limit:g} s)" if is_guess else "")

    def choice(self) -> durak.Choice:
        with status_shown(durak.Solver()):
            return durak.choose_move(self.game.position, self.time_limit, threads=self.threads)

    def play(self, move: durak.Move, remark: str = "") -> None:
        story = self.narrator.move(self.game.position, move)
        self.game.play(move)
        self.screen.say(story, remark, ".")
        for seat, cards in self.game.bouts[-1].draws:
            self.screen.say(self.narrator.draw(seat, cards), ".")

    def show_turn(self) -> None:
        self.screen.say()
        self.screen.position(self.game.position)
        self.screen.say("You can play: ", self.screen.moves(self.game.position.legal_moves()))

    def show_hint(self, warning: str) -> None:
        choice = self.choice()
        outcome = choice.outcome
        if outcome is durak.Outcome.UNKNOWN:
            reason = f"only a guess: not solved in {self.time_limit:g} s"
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
        prompts.say(message)

    def finish(self) -> bool:
        assert self.game.outcome
        self.screen.say()
        self.screen.position(self.game.position)
        self.screen.say(self.narrator.ending(self.game))
        if self.game.outcome.winner != self.human and self.game.turns(self.human):
            self.review()
        return False
