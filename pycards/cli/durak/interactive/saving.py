"""Keeps a game's record in a file."""

import errno
import os
import shutil
import tempfile
from pathlib import Path


class SaveFile:
    """A file that always holds a whole record. Making one writes the first, or raises an `OSError`."""

    def __init__(self, name: str, record: str, *, may_replace: bool = False) -> None:
        self.name = name
        self._path = Path(os.path.realpath(name))  # a link stays a link
        self._record: str | None = None
        is_new = self._claim(may_replace)
        try:
            self.write(record)
        except BaseException:
            if is_new:
                self._path.unlink(missing_ok=True)
            raise

    def write(self, record: str) -> None:
        if record == self._record:
            return
        descriptor, name = tempfile.mkstemp(dir=self._path.parent, prefix=".durak-")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8", newline="\n") as file:
                file.write(record)
                file.flush()
                os.fsync(descriptor)
            if self._path.exists():
                shutil.copymode(self._path, draft)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)
        self._record = record

    def _claim(self, may_replace: bool) -> bool:
        """Take the name in one step, so that two games cannot both have it. Returns whether the file is new."""
        try:
            self._path.touch(exist_ok=False)
        except FileExistsError:
            if not self._path.is_file():
                raise OSError(errno.EINVAL, "Not an ordinary file") from None
            if not os.access(self._path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES)) from None
            if not may_replace:
                raise
            return False
        return True
