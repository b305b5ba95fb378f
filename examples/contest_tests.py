"""Writes a contest's tests into a new or empty folder: 01.in, its answer 01.ans, and so on.

    python examples/contest_tests.py durnius durnius-tests --files 20 --seed 1 --unambiguous
    python examples/contest_tests.py juch juch-tests --files 10 --games 100 --seed 1

Durnius: a file is one deal. Each player wins half of them, and they are the deals that took the most search.
Both have a trump, or neither has, so the first player is right under either reading of who leads.
With --strategies, 01.strategy is the proof of 01.ans, for `pycards durak check`.
Juch: half of a file's games are honest. The rest go round the judge's other lines, those with most cheats first.
"""

import argparse
import dataclasses
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from pycards import durak, juch

# Durnius as a contestant might understand it from a loose statement.
OTHER_READINGS = [
    dataclasses.replace(durak.DURNIUS, both_out="draw"),
    dataclasses.replace(durak.DURNIUS, refill="every-bout"),
    dataclasses.replace(durak.DURNIUS, both_out="draw", refill="every-bout"),
]

MOST_JUCH_GAMES = 1000

Test = tuple[str, ...]  # the input, the answer and perhaps its strategy


def durnius_tests(files: int, pool: int, seed: int, unambiguous: bool) -> list[Test]:
    readings = (durak.random_deals(files * pool, seed, lead=lead) for lead in ("lowest-trump", "no-trump"))
    deals = [deal for deal, other in zip(*readings, strict=True) if deal == other]
    solutions = sorted(map(durak.solve, deals), key=lambda each: -each.nodes)
    tests = []
    for winner, count in ("1", files - files // 2), ("2", files // 2):
        won = (each.position for each in solutions if each.outcome == winner)
        fit = (deal for deal in won if not unambiguous or outcomes_of_other_readings(deal) == {winner})
        tests += first(count, ((deal.text("judge"), winner) for deal in fit))
    random.Random(seed).shuffle(tests)  # or a test's number would give its answer away
    return tests


def outcomes_of_other_readings(deal: durak.Position) -> set[durak.Outcome]:
    return {durak.solve(durak.parse(str(deal), rules)).outcome for rules in OTHER_READINGS}


def juch_tests(files: int, games: int, pool: int, seed: int, unambiguous: bool) -> list[Test]:
    found = []
    for game in juch.random_games(files * games * pool, seed):
        report = juch.check(game)
        if len(report.cheats) <= 1 or not unambiguous:  # of several cheats, which to name is a matter of reading
            found.append((len(report.cheats), game, report.verdict))
    by_verdict = defaultdict(list)
    for _, game, verdict in sorted(found, key=lambda each: -each[0]):
        by_verdict[verdict].append((game, verdict))
    honest = iter(by_verdict.pop("OK", []))
    crooked = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*by_verdict.values())))

    chance, tests = random.Random(seed), []
    for number in range(files):
        half = (games + number % 2) // 2  # the odd game is of each kind in turn
        chosen = first(half, honest) + first(games - half, crooked)
        chance.shuffle(chosen)
        lines, verdicts = zip(*chosen, strict=True)
        tests.append(("\n".join([str(games), *lines]), "\n".join(verdicts)))
    return tests


def first(count: int, candidates: Iterable[Test]) -> list[Test]:
    chosen = list(itertools.islice(candidates, count))
    if len(chosen) < count:
        raise ValueError("too few candidates for balanced answers: raise --pool")
    return chosen


def write(tests: list[Test], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    digits = max(2, len(str(len(tests))))
    for number, test in enumerate(tests, 1):
        for suffix, text in zip(("in", "ans", "strategy"), test, strict=False):
            with (folder / f"{number:0{digits}}.{suffix}").open("x", encoding="ascii", newline="\n") as file:
                print(text, file=file)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=["durnius", "juch"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True, help="the same seed and options give the same files")
    parser.add_argument("--files", type=int, default=20, help="how many tests (default: %(default)s)")
    parser.add_argument("--games", type=int, default=50, help="in each file of Juch (default: %(default)s)")
    parser.add_argument("--pool", type=int, default=50, help="candidates for each one chosen (default: %(default)s)")
    parser.add_argument(
        "--unambiguous",
        action="store_true",
        help="only deals with the same answer under --both-out draw, --refill every-bout and both; one cheat at most",
    )
    parser.add_argument("--strategies", action="store_true", help="write a strategy beside each answer of Durnius")
    options = parser.parse_args(arguments)
    if options.strategies and options.game != "durnius":
        parser.error("only Durnius has strategies")
    if min(options.files, options.games, options.pool) < 1:
        parser.error("--files, --games and --pool must be 1 or more")
    if options.games > MOST_JUCH_GAMES:
        parser.error(f"the contest allows at most {MOST_JUCH_GAMES:,} games in a file")
    try:
        if options.folder.exists() and any(options.folder.iterdir()):
            parser.error(f"{options.folder} is not empty")
        if options.game == "durnius":
            tests = durnius_tests(options.files, options.pool, options.seed, options.unambiguous)
        else:
            tests = juch_tests(options.files, options.games, options.pool, options.seed, options.unambiguous)
        if options.strategies:
            tests = [(deal, answer, str(durak.prove(durak.parse(deal)))) for deal, answer in tests]
        write(tests, options.folder)
    except (ValueError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
