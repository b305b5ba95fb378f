"""`pycards durak`."""

import click

from pycards.cli.durak.analyse import analyse
from pycards.cli.durak.deal import deal
from pycards.cli.durak.play import play
from pycards.cli.durak.solve import solve

command = click.Group("durak", [solve, deal, analyse, play], help="Solve, deal, analyse or play open-hand Durak.")
