"""The file of `--output`: never overwritten, and checked against the input before a run is resumed in it."""

import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.durak.batch.records import Record, RecordFormat

_LONGEST_RECORD = 1 << 16
_OUTCOMES = (*durak.Outcome, "error")


class OutputFile:
    """Only ever appended to, a whole line at a time, so that a crash can tear nothing but the last line."""

    def __init__(self, path: str, input_paths: Sequence[str], *, resume: bool) -> None:
        self.path = path
        try:
            self._file = io.FileIO(path, "a")
        except OSError as error:
            raise InputError(error.strerror or "cannot be opened", path) from None
        try:
            self._check(input_paths, resume)
        except InputError:
            self.close()
            raise

    def _check(self, input_paths: Sequence[str], resume: bool) -> None:
        status = os.fstat(self._file.fileno())
        if not stat.S_ISREG(status.st_mode):
            if resume:
                raise InputError("only an ordinary file can be resumed", self.path)
            return
        if any(os.path.samestat(status, source) for source in inputs.statuses(input_paths)):
            raise InputError("the output is also an input", self.path)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError("another run is writing to this file", self.path) from None
            except OSError:
                pass  # a file system without locks
        if status.st_size and not resume:
            raise InputError("the file exists; remove it, or --resume it if it is a csv or jsonl run", self.path)

    def is_empty(self) -> bool:
        return os.fstat(self._file.fileno()).st_size == 0

    def write(self, text: str) -> None:
        data = text.encode()
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None

    def close(self) -> None:
        self._file.close()

    def resume(self, format: RecordFormat, entries: Iterator[durak.Entry]) -> Iterator[str]:
        """The stored outcomes, each using up an entry of the input. Only when all agree is a torn last line cut off."""
        intact = 0
        with open(self.path, "rb") as stored:  # noqa: PTH123
            # After a power cut, a file can end in zeros.
            if not format.opening.encode().startswith(stored.read(len(format.opening)).rstrip(b"\0")):
                raise self._refusal("this file was not written with the same --format and --all-moves", 1)
            stored.seek(0)
            for number, line in enumerate(iter(lambda: stored.readline(_LONGEST_RECORD), b""), 1):
                if not line.endswith(b"\n"):
                    goes_on = any(rest.strip(b"\0") for rest in iter(lambda: stored.read(_LONGEST_RECORD), b""))
                    if goes_on or not format.may_be_torn(line):
                        raise self._refusal("this is not a record", number)
                    break
                if number > 1 or not format.header:
                    record = self._decode(format, line, number)
                    self._compare(record, next(entries, None), number)
                    yield record["outcome"]
                intact += len(line)
        self._file.truncate(intact)

    def _decode(self, format: RecordFormat, line: bytes, number: int) -> Record:
        try:
            record = format.decode(line.decode())
        except (ValueError, RecursionError):
            record = {}
        if record.get("outcome") not in _OUTCOMES:
            raise self._refusal("this is not a record of a run with the same --format and --all-moves", number)
        if record["rules"] != format.rules:
            raise self._refusal(f"it was solved under the rules '{record['rules']}', not '{format.rules}'", number)
        return record

    def _compare(self, record: Record, entry: durak.Entry | None, number: int) -> None:
        if entry is None:
            raise self._refusal("it has more records than the input has positions", number)
        if record["outcome"] == "error" and entry.position:
            place = f"{entry.source}:{entry.line}"
            raise self._refusal(f"{place} was an error then; put it back as it was, and solve it separately", number)
        if (record["position"] or None) != (entry.position and str(entry.position)):
            raise self._refusal(f"it was made from other input: this is not {entry.source}:{entry.line}", number)

    def _refusal(self, cause: str, line: int) -> InputError:
        return InputError(f"cannot resume: {cause}", self.path, line)
