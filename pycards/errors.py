"""The errors that the package raises."""

import contextlib
from collections.abc import Iterator

_MODULES_OF_EXTRAS = {"numpy": ("numpy",), "rl": ("gymnasium", "numpy", "pettingzoo"), "cluster": ("distributed",)}


class InputError(ValueError):
    """Input that is wrong or ambiguous. `source` and `line` (from 1) say where, if it came from a file."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        if self.source is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        return f"{self.source}: {self.cause}" if self.line is None else f"{self.source}:{self.line}: {self.cause}"


class IllegalMoveError(ValueError):
    """A move that the rules forbid. The game is as it was."""


@contextlib.contextmanager
def needs_extra(extra: str, importer: str) -> Iterator[None]:
    """Says how to install an optional dependency that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _MODULES_OF_EXTRAS[extra]:
            raise
        message = f'{importer} needs {error.name}: in the checkout, run pip install ".[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None
