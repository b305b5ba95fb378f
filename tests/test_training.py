"""Each fitting script runs for a few seconds, and writes a table of the shape that the kernel has now."""

import re
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np

from pycards.durak.play import players as weights
from training.self_play.soap import Soap

ROOT = Path(__file__).parents[1]


def declarations(folder):
    return {header.name: re.findall("static const .*", header.read_text()) for header in folder.glob("*.h")}


def sizes(folder):
    return {networks.name: len(numbers_in(networks)) for networks in folder.glob("*.bin")}


def numbers_in(path):
    if path.suffix == ".bin":
        return np.frombuffer(zlib.decompress(path.read_bytes()), "<i2").tolist()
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


def test_soap_fits_features_that_nearly_always_come_together():
    """Plain Adam, which SOAP is without its axes, is still far off by then."""

    def error(soap):
        chance = np.random.RandomState(1)
        features = (chance.randn(500, 1) + 0.05 * chance.randn(500, 12)).astype(np.float32)
        truth, fitted = chance.randn(12, 3), np.zeros((12, 3), np.float32)
        for step in range(600):
            gradient = features.T @ (features @ (truth - fitted))
            fitted += 0.05 * (1 - step / 600) * soap.direction(gradient.astype(np.float32))
        return np.abs(truth - fitted).max()

    adam = Soap(12, 3)
    adam.find_axes = lambda: None
    assert error(Soap(12, 3)) < 0.01 < 1 < error(adam)
