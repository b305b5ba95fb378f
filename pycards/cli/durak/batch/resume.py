"""`--resume`: checks the records that an earlier run stored against the input."""

from collections.abc import Iterator

from pycards import InputError, durak
from pycards.cli.durak.batch.output import OutputFile
from pycards.cli.durak.batch.pairing import Pairing
from pycards.cli.durak.batch.records import Record, RecordFormat

_LONGEST_RECORD = 1 << 16
_OUTCOMES = (*durak.Outcome, "error")


def stored_outcomes(file: OutputFile, format: RecordFormat, pairing: Pairing) -> Iterator[str]:
    """The stored outcomes, each paired with the input. Only when all agree is a torn last line cut off."""
    path, intact = file.path, 0
    with open(path, "rb") as stored:  # noqa: PTH123
        # After a power cut, a file can end in zeros.
        if not format.opening.encode().startswith(stored.read(len(format.opening)).rstrip(b"\0")):
            raise _refusal("this file was not written with the same --format and --all-moves", path, 1)
        stored.seek(0)
        for number, line in enumerate(iter(lambda: stored.readline(_LONGEST_RECORD), b""), 1):
            if not line.endswith(b"\n"):
                goes_on = any(rest.strip(b"\0") for rest in iter(lambda: stored.read(_LONGEST_RECORD), b""))
                if goes_on or not format.may_be_torn(line):
                    raise _refusal("this is not a record", path, number)
                break
            if number > 1 or not format.header:
                record = _decode(format, line, path, number)
                _pair(record, pairing, path, number)
                yield record["outcome"]
            intact += len(line)
    file.truncate(intact)


def _decode(format: RecordFormat, line: bytes, path: str, number: int) -> Record:
    try:
        record = format.decode(line.decode())
    except (ValueError, RecursionError):
        record = {}
    if record.get("outcome") not in _OUTCOMES:
        raise _refusal("this is not a record of a run with the same --format and --all-moves", path, number)
    if record["rules"] != format.rules:
        raise _refusal(f"it was solved under the rules '{record['rules']}', not '{format.rules}'", path, number)
    return record


def _pair(record: Record, pairing: Pairing, path: str, number: int) -> None:
    if pairing.pair(record):
        return
    entry = pairing.next_entry()
    if entry is None:
        raise _refusal("it has more records than the input has positions", path, number)
    raise _refusal(f"it was made from other input: this is not {entry.source}:{entry.line}", path, number)


def _refusal(cause: str, path: str, line: int) -> InputError:
    return InputError(f"cannot resume: {cause}", path, line)
