"""The Durak scripts in examples/."""

import pytest

from examples import first_player_advantage
from pycards import durak


def test_the_first_players_advantage(capsys):
    first_player_advantage.main(deals=100)
    wins = sum(durak.solve(deal).outcome == "1" for deal in durak.random_deals(100, seed=1))
    assert capsys.readouterr().out.startswith(f"The first player wins {wins}.0% of 100 deals")
    assert first_player_advantage.wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
