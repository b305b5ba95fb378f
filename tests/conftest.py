import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.reference import durak as reference

# Many containers set this, and it would hide a command's failure to flush its output.
os.environ.pop("PYTHONUNBUFFERED", None)

# A shell's background jobs ignore Ctrl-C, as would the commands that they start, and its tests would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So it is with a hang-up under nohup. Commands do not inherit a handler, even one that does nothing.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# The reference makes millions of tuples and no cycles. By default Python would look for some after every few hundred.
gc.set_threshold(50_000)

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
