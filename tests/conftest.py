import os

from hypothesis import HealthCheck, settings

# Many containers set this, and it would hide a command's failure to flush its output.
os.environ.pop("PYTHONUNBUFFERED", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
