import gc
import itertools
import os

import pytest
from hypothesis import HealthCheck, settings

from pycards.durak import resources
from tests import signals
from tests.reference import durak as reference

# Many containers set this, and it would hide a command's failure to flush its output.
os.environ.pop("PYTHONUNBUFFERED", None)

signals.let_commands_hear()

# AddressSanitizer marks every byte of a table as it is reserved, which each call of `durak.solve` does anew.
if "ASAN_OPTIONS" in os.environ:
    resources.DEFAULT_TABLE_MB = 32

# The reference makes millions of tuples and no cycles. By default Python would look for some after every few hundred.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

_TESTS = itertools.count()


@pytest.fixture(autouse=True, scope="module")
def _forget_the_references_answers():
    """They grow to millions of objects, which every full collection of garbage would have to walk through."""
    yield
    reference.minimax.cache_clear()
    reference.SETTLED.clear()


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path_factory):
    """Keeps the games that the tests play out of the user's own data folder, on Linux and macOS."""
    folder = tmp_path_factory.getbasetemp() / f"data-{next(_TESTS)}"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder / "pycards/games"
