"""The notebook in examples/, run from top to bottom in a Jupyter kernel."""

import json
import re
from pathlib import Path

import pytest
from jupyter_client import KernelManager

NOTEBOOK = Path(__file__).parents[1] / "examples" / "train_a_player.ipynb"


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    for variable in ("JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    manager = KernelManager(transport="ipc", ip="kernel")
    manager.start_kernel()
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_the_notebook_trains_a_player_that_beats_chance(kernel):
    messages = []
    for cell in json.loads(NOTEBOOK.read_text())["cells"]:
        if cell["cell_type"] == "code":
            reply = kernel.execute_interactive("".join(cell["source"]), output_hook=messages.append)["content"]
            assert reply["status"] == "ok", "\n".join(reply["traceback"])
    outputs = [message["content"] for message in messages]
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []
    assert any("image/svg+xml" in output.get("data", {}) for output in outputs)
    printed = "".join(output.get("text", "") for output in outputs)
    percent = {name: float(share) for name, share in re.findall(r"(\w+): (?:blunders in )?([\d.]+)%", printed)}
    assert percent["network"] < percent["random"] / 2
    assert percent["random_move"] > 80
