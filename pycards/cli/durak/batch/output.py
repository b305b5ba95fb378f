"""The file of `--output`, which is never overwritten."""

import errno
import io
import os
import stat
import sys
from collections.abc import Sequence

from pycards import InputError
from pycards.cli import inputs


class OutputFile:
    """Only ever appended to, in whole lines, so that a crash can tear nothing but the last line."""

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
        if not _claim(self._file):
            raise InputError("another run is writing to this file", self.path)
        if not (resume or self.is_empty()):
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

    def truncate(self, size: int) -> None:
        self._file.truncate(size)

    def close(self) -> None:
        self._file.close()


def _claim(file: io.FileIO) -> bool:
    """Lock the file until it is closed. False if another process has it; a file system without locks allows all."""
    if sys.platform == "win32":
        import msvcrt

        try:
            file.seek(1 << 40)  # nobody else could read the byte that is locked, so it lies far beyond the records
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            return error.errno == errno.EINVAL
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
