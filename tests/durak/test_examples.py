"""The Durak scripts in examples/."""

import json

import pytest

from examples import first_player_advantage, label_positions
from pycards import durak


def test_labels_are_each_moves_value_for_the_mover(capsys):
    label_positions.main(games=2)
    labels = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {value for label in labels for value in label["values"].values()} == {1, -1}
    for label in labels:
        assert label["rules"] == "durnius"
        position = durak.parse(label["position"])
        winners = {str(move): outcome.winner for move, outcome in durak.analyse(position).items()}
        assert label["values"] == {move: 1 if seat == position.to_move else -1 for move, seat in winners.items()}


def test_the_first_players_advantage(capsys):
    first_player_advantage.main(deals=100)
    wins = sum(durak.solve(deal).outcome == "1" for deal in durak.random_deals(100, seed=1))
    assert capsys.readouterr().out.startswith(f"The first player wins {wins}.0% of 100 deals")
    assert first_player_advantage.wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
