"""Files that always hold a whole record of a game."""

import contextlib
import errno
import itertools
import os
import shutil
import time
import zlib
from pathlib import Path

import platformdirs

_SECONDS_UNTIL_STALE = 60


class SaveFile:
    """A file that always holds a whole record. Making one writes the first, or raises an `OSError`."""

    def __init__(self, name: str, record: str, *, may_replace: bool = False) -> None:
        self.name = name
        self._path = Path(os.path.realpath(name))  # a link stays a link
        # A killed save leaves its draft. The next save of this file takes that over, and one of any other sweeps it up.
        self._draft = self._path.with_name(f".durak-{zlib.crc32(os.fsencode(self._path.name)):08x}.draft")
        for draft in self._path.parent.glob(".durak-????????.draft"):
            with contextlib.suppress(OSError):
                if time.time() - draft.lstat().st_mtime > _SECONDS_UNTIL_STALE:
                    draft.unlink()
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
        self._draft.unlink(missing_ok=True)
        try:
            with self._draft.open("x", encoding="utf-8", newline="\n") as file:
                if self._path.exists():
                    shutil.copymode(self._path, self._draft)
                file.write(record)
                file.flush()
                os.fsync(file.fileno())
            self._draft.replace(self._path)
        finally:
            self._draft.unlink(missing_ok=True)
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


def in_data_folder(record: str, resumed_from: str | None) -> SaveFile:
    """A file among the user's games: the one that this game goes on from, or else a new one named by the time."""
    folder = platformdirs.user_data_path("pycards", appauthor=False) / "games"
    folder.mkdir(parents=True, exist_ok=True)
    if resumed_from and Path(resumed_from).resolve().parent == folder.resolve():
        return SaveFile(resumed_from, record, may_replace=True)
    stamp, copies = time.strftime("%Y-%m-%d-%H%M%S"), itertools.chain([""], map("-{}".format, itertools.count(2)))
    while True:
        with contextlib.suppress(FileExistsError):
            return SaveFile(str(folder / f"{stamp}{next(copies)}.txt"), record)
