"""`pycards durak`."""

import click

from pycards.cli.durak.deal import deal
from pycards.cli.durak.solve import solve

command = click.Group("durak", [solve, deal], help="Solve, deal, analyse or play open-hand Durak.")
