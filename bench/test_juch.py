"""Juch beside plain Python, and beside the contest's limits."""

import pytest

from bench import measure
from pycards import juch
from tests.reference import juch as reference


@pytest.fixture(scope="module")
def games_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("juch")

    def write(count):
        path = folder / f"{count}.txt"
        if not path.exists():
            with path.open("w") as file:
                file.writelines(f"{game}\n" for game in juch.random_games(count, seed=1))
        return path

    return write


def test_verdicts_beside_plain_python(games_file, report):
    path = games_file(20_000)

    def plain():
        with path.open() as file:
            return [reference.verdict(line) for line in file]

    def kernel():
        return list(juch.verdicts(path))

    assert kernel() == plain()
    report("juch.verdicts: times as fast as plain Python", measure.time_ratio(plain, kernel), at_least=50)
    report("juch.verdicts: million games a second", 0.02 / min(measure.seconds(kernel) for _ in range(5)))


def test_the_contests_limits(games_file, report):
    command = ["pycards", "juch", games_file(1000)]
    report("pycards juch, 1,000 games: seconds", measure.seconds(lambda: measure.run(command)), at_most=0.5)
    report("pycards juch, 1,000 games: MiB", measure.peak_mib(command), at_most=32)


def test_memory_does_not_grow_with_the_games(games_file, report):
    many, few = (measure.peak_mib(["pycards", "juch", games_file(count)]) for count in (1_000_000, 100_000))
    # The margin is for the noise between two runs of one command.
    report("pycards juch: memory for a million games, over a hundred thousand", many / few, at_most=1.02)
