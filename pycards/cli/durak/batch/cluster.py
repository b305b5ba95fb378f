"""`--scheduler`: an executor on a running Dask cluster."""

import contextlib
import logging
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor

import click

from pycards.cli.terminal import printable

_SECONDS_TO_CONNECT = 3


@contextlib.contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many tasks the cluster runs at once."""
    try:
        import distributed
    except ImportError:
        raise click.ClickException('--scheduler needs Dask: in the checkout, run pip install ".[cluster]"') from None
    if not address.strip():
        raise click.UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786")

    # Dask logs a traceback for each failure that is reported below.
    logging.disable(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise click.ClickException(printable(f"cannot reach a Dask scheduler at {address}: {error}")) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise click.ClickException(
                printable(f"the scheduler at {address} has no workers; start one with dask worker")
            )
        try:
            yield client.get_executor(pure=False), threads
        except (BrokenExecutor, CancelledError, distributed.KilledWorker, ImportError, RuntimeError) as error:
            raise click.ClickException(printable(f"the cluster at {address} failed: {error!r}")) from None
