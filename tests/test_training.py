"""Each fitting script runs for a few seconds, and writes a table of the shape that the kernel has now."""

import re
import subprocess
import sys
from pathlib import Path

from pycards.durak.play import players as weights

ROOT = Path(__file__).parents[1]


def declarations(folder):
    return {header.name: re.findall("static const .*", header.read_text()) for header in folder.glob("*.h")}


def sizes(folder):
    return {networks.name: len(weights.unpacked(networks.read_bytes())) for networks in folder.glob("*.bin")}


def numbers_in(path):
    if path.suffix == ".bin":
        return list(weights.unpacked(path.read_bytes()))
    return [float(word) for word in re.findall(r"-?\d[\d.]*", re.sub(r"//.*|static const .*", "", path.read_text()))]


def test_the_scripts_fit_every_table_of_weights(tmp_path):
    for script in ROOT.glob("training/*/__main__.py"):
        command = [sys.executable, "-m", f"training.{script.parent.name}", "--trial", tmp_path]
        subprocess.run(command, cwd=ROOT, check=True)
    assert declarations(tmp_path) == declarations(ROOT / "csrc/durak/weights")
    assert sizes(tmp_path) == sizes(Path(weights.__file__).with_name("networks"))
    shipped = [*ROOT.glob("csrc/durak/weights/*.h"), *Path(weights.__file__).with_name("networks").glob("*.bin")]
    assert len(shipped) > 3
    for path in shipped:
        fitted = numbers_in(tmp_path / path.name)
        assert fitted != numbers_in(path), f"{path.name} was copied"
        assert len(set(fitted)) > 10, f"{path.name} has learned nothing"
