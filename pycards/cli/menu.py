"""The numbered menu that `pycards` alone shows."""

import os
from collections.abc import Callable, Sequence

import click

import pycards
from pycards import InputError
from pycards.cli import terminal

# For each entry, the arguments of the command that it stands for, and what to ask for if that takes a file.
ENTRIES = [
    ("Play Durak with hidden hands, the ordinary game", ["durak", "play", "--hidden"], None),
    ("Play Durak with open hands", ["durak", "play"], None),
    ("Follow a game of Durak that you play elsewhere, with advice", ["durak", "follow"], None),
    ("Review a game of Durak", ["durak", "review"], "File of the game:"),
    ("Solve Durak positions", ["durak", "solve"], "File of positions:"),
    ("Check Juch games", ["juch"], "File of games:"),
    ("Play cartel", ["cartel"], None),
    ("Quit", [], None),
]
QUIT = len(ENTRIES)


def show(run: Callable[[list[str]], object]) -> None:
    """Offer the jobs until the user quits. `run` does one, given its command line."""
    while True:
        for number, (title, _, _) in enumerate(ENTRIES, 1):
            terminal.say(f"{number}. {title}")
        choice = terminal.ask("Your choice:", _choice)
        if choice == QUIT:
            return
        _, arguments, question = ENTRIES[choice - 1]
        arguments = [*arguments, *_options(arguments)]
        if question:
            arguments = [*arguments, "--", terminal.ask(question, _file_name)]
        _do_job(run, arguments)
        terminal.say("")


def ask_for_rules(default: str = "") -> str:
    return terminal.ask("Rules, durnius, podkidnoy or perevodnoy?", _rule_set, default)


def _options(arguments: list[str]) -> list[str]:
    """`follow` asks for its own rules, and a record has them."""
    options, is_hidden = [], "--hidden" in arguments
    if "play" in arguments or "solve" in arguments:
        options += ["--rules", ask_for_rules("podkidnoy" if is_hidden else "durnius")]
    if is_hidden:
        options += ["--level", _ask_for_one("Level", pycards.durak.Bot.LEVELS, str(pycards.durak.Bot().level))]
    if is_hidden or "follow" in arguments:
        options += ["--cards", _ask_for_one("Card names", ("en", "lt", "ru"), "en")]
    return options


def _ask_for_one(subject: str, names: Sequence[str], default: str) -> str:
    listed = f"{', '.join(names[:-1])} or {names[-1]}"

    def convert(answer: str) -> str:
        for name in names:
            if name.startswith(answer.lower()):
                return name
        raise ValueError(f"type {listed}")

    return terminal.ask(f"{subject}, {listed}?", convert, default)


def _do_job(run: Callable[[list[str]], object], arguments: list[str]) -> None:
    try:
        run(arguments)
    except click.exceptions.Exit:
        pass  # the job has said what went wrong
    except click.ClickException as error:
        terminal.report_error(error.format_message())
    except (InputError, OSError) as error:
        if terminal.is_closed_pipe(error):
            raise
        terminal.report_error(error)


def _choice(answer: str) -> int:
    return QUIT if answer.lower() in ("q", "quit") else terminal.number(answer, len(ENTRIES))


def _rule_set(answer: str) -> str:
    for name in ("durnius", "podkidnoy", "perevodnoy"):
        if answer and name.startswith(answer.lower()):
            return name
    if "=" in answer:
        return str(pycards.durak.Rules.named(answer))
    raise ValueError("type d for the contest's rules, p for the game with throw-ins, or pe for that with transfers too")


def _file_name(answer: str) -> str:
    name = answer.strip("'\"")  # a file dragged into a terminal arrives in quotes
    if not name or "\0" in name:
        raise ValueError("type the name of a file")
    return os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
