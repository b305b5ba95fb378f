import pytest

from tests import signals

signals.let_commands_hear()

FIGURES = pytest.StashKey[list[str]]()


@pytest.fixture
def report(request):
    """`report(label, value, at_least=..., at_most=...)` lists a figure at the end; a missed target fails."""

    def add(label, value, *, at_least=None, at_most=None):
        target = f"at least {at_least:g}" if at_least else f"at most {at_most:g}" if at_most else ""
        request.config.stash.setdefault(FIGURES, []).append(f"{label:<76}{value:>12,.2f}  {target}")
        assert at_least is None or value >= at_least, label
        assert at_most is None or value <= at_most, label

    return add


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("figures")
    for line in config.stash.get(FIGURES, []):
        terminalreporter.write_line(line)
