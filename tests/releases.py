"""The values and runs that are stored in tests/data/releases. Run by a release's Python, it writes them."""

import dataclasses
import pickle
import subprocess
import sys
from pathlib import Path

from pycards import IllegalMoveError, InputError, __version__, cartel, durak, juch

RELEASES = Path(__file__).parent / "data/releases"

FUNCTIONS = """advise analyse best_line choose_move match parse parse_game parse_view random_deals read read_entries
    read_game read_views review solve solve_many"""

# Each result file, with the options of the run that wrote it from positions.txt.
RUNS = {
    "durnius.csv": "--format csv",
    "durnius.jsonl": "--format jsonl",
    "podkidnoy-all-moves.csv": "--format csv --all-moves --rules podkidnoy",
    "switches-all-moves.jsonl": "--format jsonl --all-moves --may-take --refill every-bout --both-out draw",
    "out-of-time.csv": "--format csv --rules podkidnoy --both-out attacker --time-limit 0",
}


def durak_values():
    position = durak.parse("C | AD 8D RJ | JH TH KH | 6S 7C")
    in_mid_bout = durak.parse("S | 8C 8D KD | 9C QD 6S |", durak.PODKIDNOY).play("8C").play("9C").play("8D")
    switched = dataclasses.replace(durak.DURNIUS, may_take=True, refill="every-bout", both_out="draw")
    moves = ((durak.Move("8D"), durak.Outcome.SECOND), (durak.Move("AD"), durak.Outcome.FIRST))
    return {
        "suits": list(durak.Suit),
        "outcomes": [durak.Outcome(value) for value in ("1", "2", "draw", "unknown")],
        "cards": [durak.Card("TH"), durak.Card("RJ")],
        "moves": [durak.Move("6S"), durak.Move("take"), durak.Move("done")],
        "rules": [durak.DURNIUS, durak.PODKIDNOY, switched],
        "positions": [position, position.play("AD"), in_mid_bout, in_mid_bout.play("take")],
        "deal": next(durak.random_deals(1, seed=1, rules=switched)),
        "solution": durak.Solution(position, durak.Outcome.FIRST, durak.Move("AD"), 12, 0.5, moves),
        "choice": durak.Choice(durak.Move("AD"), durak.Outcome.FIRST),
        "entry": durak.Entry("deals.txt", 3, position, None),
    }


def cartel_values():
    return {
        "pieces": list(cartel.Piece),
        "cartel move": cartel.Move(cartel.Piece.POLICE, 1, 2),
        "cell": cartel_game().cell(1, 1),
        "strategies": [cartel.first_free, cartel.random_free, cartel.greedy],
    }


def cartel_game():
    game = cartel.Game(rows=4, columns=5, players=2, target=90_000)
    for piece, row, column in [("dealer", 1, 1), ("dealer", 2, 2), ("police", 1, 4)]:
        game.play(cartel.Move(cartel.Piece(piece), row, column))
    return game


def values():
    """Those that can be compared with ==."""
    report = juch.check(next(juch.random_games(1, seed=1, cheats=1)))
    return durak_values() | cartel_values() | {"report": report, "trick": report.tricks[0], "cheat": report.cheats[0]}


def played_values():
    """Since 0.2.0."""
    game = durak.Game(durak.parse("C | 6H 8H 8S TC AS KD | 9H 7D JS QS KS 8D | 6D 7S TH JH QH KH 7C", "perevodnoy"))
    for move in ["8H", "done", "transfer 8D", "take", "7D", "KD"]:
        game.play(move)
    wins, guess = durak.Estimate(1.0, 0.0, True), durak.Estimate(0.25, 0.5, False)
    return {
        "games": [game, durak.Game(game.start, open_hands=True)],
        "views": [game.view(0), game.view(1), durak.View.of(game.position, 1)],
        "bout": game.bouts[0],
        "turn": game.turns(1)[0],
        "transfer": durak.Move("transfer 7S"),
        "house rules": durak.Rules.named("perevodnoy deck=24 first-bout=5"),
        "players": [durak.Bot(), durak.Bot("easy"), durak.lowest_card, durak.random_move],
        "verdict": durak.Verdict(1, durak.Move("take"), 0.75, 0.5, False, durak.Move("9H"), guess, wins),
        "match": durak.MatchResult(1, 0, 1, (0, 0, 1, 0, 0)),
        "functions": [getattr(durak, name) for name in FUNCTIONS.split()],
        "juch functions": [juch.check, juch.random_games, juch.reports, juch.verdicts],
    }


def errors():
    error = InputError("KH appears twice", "deals.txt", 4)
    return [error, IllegalMoveError("the game is over"), durak.Entry("deals.txt", 4, None, error)]


def solve_arguments(name):
    return ["durak", "solve", "positions.txt", "--keep-going", "--output", name, *RUNS[name].split()]


if __name__ == "__main__":
    folder = RELEASES / __version__
    stored = {"values": values(), "played": played_values(), "errors": errors(), "cartel-game": cartel_game()}
    for name, value in stored.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    for name in RUNS:
        subprocess.run([sys.executable, "-m", "pycards", *solve_arguments(name)], cwd=folder)
