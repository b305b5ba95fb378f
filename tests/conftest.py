import os

import pytest
from hypothesis import HealthCheck, settings

from tests.reference import durak as reference

# Many containers set this, and it would hide a command's failure to flush its output.
os.environ.pop("PYTHONUNBUFFERED", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def _forget_the_references_answers():
    """They grow to millions of objects, which every full collection of garbage would have to walk through."""
    yield
    reference.minimax.cache_clear()
    reference.SETTLED.clear()
