"""Makes durak-table.svg from what `pycards durak play` prints. Run it again when the table's looks change.

From the project's root: `python -m docs.draw_durak_table`.
"""

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from docs.draw_cartel_board import FRAME, WIDTH

PICTURE = Path(__file__).with_name("durak-table.svg")
# A saved game, so that the picture does not change with the computer's play.
GAME = """\
rules podkidnoy
deal H | 6C 8D 9S JC QS KH | 6S 8C 9C TD KD 7H | 7D AS 7S KS TC JD 9H QC 6D 8S AD TS JS QD KC AC 6H 8H TH JH AH 9D 7C QH
1. 6C/8C 8D/TD
2. 6S/9S 9C/JC
3. 7D take
4. 6D/JD
5. 7S/QS 7H/KH KS
"""


def table() -> Text:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "game.txt")
        saved.write_text(GAME)
        output = subprocess.run(
            [sys.executable, "-m", "pycards", "durak", "play", saved],
            input="",
            env={"PATH": os.defpath, "COLUMNS": str(WIDTH), "FORCE_COLOR": "1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout
    return Text.from_ansi(output.lstrip("\n"))


def picture() -> str:
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(table())
    return console.export_svg(title="", code_format=FRAME, unique_id="durak")


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
