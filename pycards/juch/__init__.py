"""Juch, a trick-taking game for four: finds who failed to follow suit."""

from pycards import pickles
from pycards.juch.generator import random_games
from pycards.juch.referee import Cheat, Report, Trick, check, reports, verdicts

__all__ = ["Cheat", "Report", "Trick", "check", "random_games", "reports", "verdicts"]

pickles.publish(__name__)
