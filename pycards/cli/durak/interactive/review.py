"""After a game, finds the moves on which the person let a win or a draw slip."""

from collections.abc import Sequence

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen


def show_slips(screen: Screen, turns: Sequence[durak.Turn], end: durak.Position, time_limit: float) -> None:
    remarks: list[Text] = []
    # From the end, where positions are easiest, back to the first that is beyond the time limit.
    for number, (position, move, _) in reversed(list(enumerate(turns, 1))):
        best = durak.solve(position, time_limit)
        after = durak.solve(position.play(move), time_limit).outcome if best.best_move else durak.Outcome.UNKNOWN
        if best.best_move is None or after is durak.Outcome.UNKNOWN:
            later = "" if remarks else ", and you let nothing slip after that"
            remarks.append(Text(f"Up to move {number} the game is beyond the time limit{later}."))
            break
        if after != best.outcome:
            lost = "draw" if best.outcome is durak.Outcome.DRAW else "win"
            remarks.append(
                Text(f"You let a {lost} slip at move {number}: you played ")
                + Text.assemble(screen.move(move), ", but ", screen.move(best.best_move), " would have kept it.")
            )
    if end.outcome is None and durak.solve(end, time_limit).outcome.winner == turns[0].position.to_move:
        remarks.insert(0, Text("You could still have won, but you let the position repeat."))
    for remark in reversed(remarks or [Text("You let nothing slip: no play of yours could have done better.")]):
        screen.say(remark)
