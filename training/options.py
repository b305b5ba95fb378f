"""The command line that the fitting scripts share."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from training.compiling import WEIGHTS


class Options(NamedTuple):
    names: list[str]
    """Of the tables to fit."""
    folder: Path
    is_trial: bool


def parse_options(description: str | None, tables: Collection[str]) -> Options:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TABLE", help=f"of {', '.join(tables)} (default: all)")
    parser.add_argument("--trial", type=Path, metavar="FOLDER", help="fit for seconds only, and write the result here")
    options = parser.parse_args()
    if unknown := set(options.names) - set(tables):
        parser.error(f"there is no table called {unknown.pop()!r}")
    return Options(options.names or list(tables), options.trial or WEIGHTS, options.trial is not None)
