"""Says how to install an optional dependency that is missing."""

import contextlib
from collections.abc import Iterator

_MODULES = {"numpy": ("numpy",), "rl": ("gymnasium", "numpy", "pettingzoo")}


@contextlib.contextmanager
def needs_extra(extra: str, importer: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _MODULES[extra]:
            raise
        message = f'{importer} needs {error.name}: in the checkout, run pip install ".[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None
