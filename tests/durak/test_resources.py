"""The limits of control groups, read from folders that are laid out as each system lays them out."""

import numpy as np
import pytest

from pycards import durak
from pycards.durak import resources

GB = 2**30
V1_UNLIMITED = 9223372036854771712
V2_MOUNT = "30 24 0:26 {top} {root}/{folder} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1_MOUNTS = (
    "31 24 0:27 {top} {root}/cpuset rw - cgroup cgroup rw,cpuset\n"
    "32 24 0:28 {top} {root}/cpu,cpuacct rw shared:5 - cgroup cgroup rw,cpu,cpuacct\n"
    "33 24 0:29 {top} {root}/memory rw shared:6 - cgroup cgroup rw,memory\n"
)


@pytest.fixture
def limits(tmp_path):
    def read(cgroup, mounts, files, top="/", folder="tree"):
        """The least memory and cores, given the process's two files and those of the groups."""
        mountinfo = "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" + mounts.format(top=top, root=tmp_path, folder=folder)
        for name, text in {"cgroup": cgroup, "mountinfo": mountinfo, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return min(resources.cgroup_memory(tmp_path), default=None), min(resources.cgroup_cores(tmp_path), default=None)

    return read


def test_a_container_under_version_2(limits):
    assert limits("0::/", V2_MOUNT, {"tree/memory.max": GB, "tree/cpu.max": "150000 100000"}) == (GB, 2)


def test_the_tightest_of_nested_groups_counts_and_a_neighbours_does_not(limits):
    files = {
        "tree/slurm/memory.max": 8 * GB,
        "tree/slurm/cpu.max": "300000 100000",
        "tree/slurm/job_1/memory.high": 2 * GB,
        "tree/slurm/job_1/step_0/memory.max": "max",
        "tree/slurm/job_1/step_0/cpu.max": "max 100000",
        "tree/slurm/job_2/memory.max": GB,
    }
    assert limits("0::/slurm/job_1/step_0", V2_MOUNT, files) == (2 * GB, 3)


def test_nested_groups_under_version_1_beside_an_idle_version_2(limits):
    files = {
        "memory/job/memory.limit_in_bytes": GB,
        "memory/job/step/memory.limit_in_bytes": V1_UNLIMITED,
        "cpu,cpuacct/cpu.cfs_quota_us": -1,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
        "cpu,cpuacct/a:b/cpu.cfs_quota_us": 400000,
        "cpu,cpuacct/a:b/cpu.cfs_period_us": 100000,
    }
    cgroup = "5:cpuset:/\n4:memory:/job/step\n3:cpu,cpuacct:/a:b\n0::/"
    assert limits(cgroup, V1_MOUNTS + V2_MOUNT, files) == (GB, 4)


@pytest.mark.parametrize("group", ["/docker/abc", "/elsewhere"])
def test_a_container_under_version_1_sees_its_group_as_the_whole_tree(limits, group):
    assert limits(f"4:memory:{group}", V1_MOUNTS, {"memory/memory.limit_in_bytes": GB}, top="/docker/abc") == (GB, None)


def test_a_space_in_a_mount_point(limits):
    assert limits("0::/", V2_MOUNT, {"my tree/memory.max": GB}, folder=r"my\040tree") == (GB, None)


def test_a_system_without_control_groups(tmp_path):
    assert [*resources.cgroup_memory(tmp_path), *resources.cgroup_cores(tmp_path)] == []


def test_the_limits_decide_the_jobs_and_the_tables(monkeypatch):
    monkeypatch.setattr(resources, "cgroup_memory", lambda: [GB, 128 * resources.MB])
    monkeypatch.setattr(resources, "cgroup_cores", lambda: [8, 1])
    monkeypatch.setattr(resources, "memory_limit", resources.memory_limit.__wrapped__)
    assert (resources.job_count(None, local=True), resources.table_bytes(None)) == (1, 32 * resources.MB)


@pytest.mark.parametrize(("given", "jobs"), [("3", 3), ("default", None), ("0", None)])
def test_python_cpu_count_sets_the_cores(monkeypatch, given, jobs):
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    usual = resources.job_count(None, local=True)
    monkeypatch.setenv("PYTHON_CPU_COUNT", given)
    assert resources.job_count(None, local=True) == (jobs or usual)


def test_numpy_integers_do_not_overflow():
    assert resources.table_bytes(np.int32(4096), local=False) == 4 * GB
    solutions = durak.solve_many([durak.parse("S | 6H | 7D |")], np.int8(2), memory_mb=np.int16(64))
    assert [solution.outcome for solution in solutions] == ["1"]
