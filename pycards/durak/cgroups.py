"""The limits that Linux's control groups set on this process: a container's, a systemd unit's or a Slurm job's.

Groups form a tree of folders, and a process is held to the limits of its own group and of every group above it.
Version 2 has one tree. Version 1 has one for each controller, with other file names. A system may mix the two.

Paths are plain strings here, since importing `pathlib` would add a twentieth to the time that one deal takes.
"""

import math
import os
import re
from collections.abc import Iterator

THIS_PROCESS = "/proc/self"

_Folder = str | os.PathLike[str]


def memory_limits(process: _Folder = THIS_PROCESS) -> Iterator[int]:
    """In bytes. Above `memory.high` a process is not killed, but slowed to a crawl."""
    for folder in _folders("memory", process):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            yield from _numbers(folder, name)


def core_limits(process: _Folder = THIS_PROCESS) -> Iterator[int]:
    """Each quota of processor time, rounded up to whole cores."""
    for folder in _folders("cpu", process):
        match _numbers(folder, "cpu.max") or _numbers(folder, "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def _folders(controller: str, process: _Folder) -> Iterator[str]:
    """The folders of the process's group and of those above it, as far up as they are mounted."""
    groups = {}
    for line in _text(process, "cgroup").splitlines():
        if found := re.fullmatch(r"\d+:([^:]*):(.*)", line):
            groups.update(dict.fromkeys(found[1].split(","), _parts(found[2])))
    # Version 2 is listed with no controller's name.
    kind, group = ("cgroup", groups[controller]) if controller in groups else ("cgroup2", groups.get(""))
    if group is None:
        return
    for top, mount_point in _mounts(kind, controller, process):
        # A container may see only its own part of the tree, mounted as if it were the whole.
        below = group[len(top) :] if group[: len(top)] == top else []
        yield from ("/".join([mount_point, *below[:depth]]) for depth in range(len(below), -1, -1))


def _mounts(kind: str, controller: str, process: _Folder) -> Iterator[tuple[list[str], str]]:
    """Each mount of the controller's tree: the group at its top, and where it is. The format is in proc(5)."""
    for line in _text(process, "mountinfo").splitlines():
        mount, is_wanted, source_and_options = line.partition(f" - {kind} ")
        if is_wanted and (kind == "cgroup2" or controller in source_and_options.split()[-1].split(",")):
            top, mount_point = mount.split()[3:5]
            yield _parts(_unescaped(top)), _unescaped(mount_point)


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part]


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)


def _numbers(folder: str, *names: str) -> list[int]:
    """The positive numbers in the files. "No limit" is written as max or -1."""
    return [int(word) for name in names for word in _text(folder, name).split() if word.isdecimal() and int(word)]


def _text(folder: _Folder, name: str) -> str:
    try:
        with open(f"{folder}/{name}", "rb") as file:  # noqa: PTH123
            return os.fsdecode(file.read())
    except OSError:
        return ""
