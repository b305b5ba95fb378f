"""`pycards durak`."""

import click

from pycards.cli.durak.batch.deal import deal
from pycards.cli.durak.batch.solve import solve
from pycards.cli.durak.contest.match import match
from pycards.cli.durak.interactive.analyse import analyse, review
from pycards.cli.durak.interactive.play import play

command = click.Group("durak", [solve, deal, analyse, play, review, match], help="Solve, deal, analyse or play Durak.")
