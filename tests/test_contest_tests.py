"""The script for contest setters, examples/contest_tests.py."""

import io
from collections import Counter

import pytest

from examples import contest_tests
from pycards import durak, juch
from pycards.durak import checker


@pytest.fixture
def written(tmp_path_factory):
    def run(options):
        """The files' texts by name."""
        folder = tmp_path_factory.mktemp("contest") / "new"
        contest_tests.main([*options.split(), str(folder)])
        return {path.name: path.read_bytes().decode() for path in sorted(folder.iterdir())}

    return run


def pairs(files):
    return [(text, files[name.replace(".in", ".ans")]) for name, text in files.items() if name.endswith(".in")]


def both_readings_agree(deal):
    return len({any(card.suit == deal.trump for card in hand) for hand in deal.hands}) == 1


def test_durnius_tests_are_each_winners_hardest_deals(written):
    files = written("durnius --files 5 --pool 8 --seed 1")
    assert list(files) == [f"0{number}.{suffix}" for number in range(1, 6) for suffix in ("ans", "in")]
    pool = [durak.solve(deal) for deal in durak.random_deals(40, seed=1) if both_readings_agree(deal)]
    for winner, count in ("1", 3), ("2", 2):
        won = sorted((each for each in pool if each.outcome == winner), key=lambda each: each.nodes)
        hardest = {each.position.text("judge") + "\n" for each in won[-count:]}
        assert {text for text, answer in pairs(files) if answer == f"{winner}\n"} == hardest


def test_a_strategy_proves_each_answer(written):
    files = written("durnius --files 2 --pool 4 --seed 1 --strategies")
    for test in ("01", "02"):
        claim = f"rules durnius\nposition {durak.parse(files[f'{test}.in'])}\noutcome {files[f'{test}.ans']}"
        assert claim in checker.check(io.BytesIO(files[f"{test}.strategy"].encode()))


def test_unambiguous_deals_keep_their_answer_under_each_reading(written):
    def all_agree(files):
        readings = ["", "both-out=draw", "refill=every-bout", "both-out=draw refill=every-bout"]
        return all(
            durak.solve(durak.parse(text, f"durnius {reading}")).outcome == answer.strip()
            for text, answer in pairs(files)
            for reading in readings
        )

    options = "durnius --files 4 --pool 16 --seed 1"
    assert all_agree(written(f"{options} --unambiguous"))
    assert not all_agree(written(options))


@pytest.mark.parametrize("unambiguous", [False, True])
def test_juch_tests_are_half_honest_and_go_round_the_other_verdicts(written, unambiguous):
    verdicts, most_cheats = Counter(), 0
    for text, answer in pairs(written("juch --files 4 --games 7 --pool 20 --seed 1" + " --unambiguous" * unambiguous)):
        count, *games = text.splitlines()
        reports = [juch.check(game) for game in games]
        assert (count, len(games), answer) == ("7", 7, "".join(f"{report.verdict}\n" for report in reports))
        assert answer.count("OK") in (3, 4)
        verdicts.update(answer.splitlines())
        most_cheats = max(most_cheats, *(len(report.cheats) for report in reports))
    assert sorted(verdicts.values()) == [1] * 14 + [14]
    assert (most_cheats == 1) == unambiguous


@pytest.mark.parametrize("game", ["durnius", "juch"])
def test_the_seed_decides_the_files(written, game):
    options = f"{game} --files 2 --games 4 --pool 8 --seed"
    assert written(f"{options} 1") == written(f"{options} 1") != written(f"{options} 2")


@pytest.mark.parametrize(
    ("folder", "options", "cause"),
    [
        (".", "", "is not empty"),
        ("02.ans", "", "02.ans"),
        ("new", "--files 0", "must be 1 or more"),
        ("new", "--games 1001", "at most 1,000 games"),
        ("new", "--files 20 --pool 1", "raise --pool"),
    ],
)
def test_a_refusal_changes_no_file(tmp_path, capsys, folder, options, cause):
    (tmp_path / "02.ans").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        contest_tests.main(["durnius", str(tmp_path / folder), "--seed", "1", *options.split()])
    assert cause in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("02.ans", "mine")]
