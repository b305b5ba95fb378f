"""Makes cartel-board.svg from what `pycards cartel` prints. Run it again when the console game's looks change."""

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

PICTURE = Path(__file__).with_name("cartel-board.svg")
WIDTH = 80
SET_UP = ["3", "8", "9", "A", "human", "B", "computer", "C", "computer"]
MOVES = ["d 5 4", "d 7 2", "p 3 5"]

# Rich's own frame would fetch a font from the web.
FRAME = """\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: {char_height}px }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def last_turn() -> Text:
    """What the game shows between the last move typed and the next."""
    output = subprocess.run(
        [sys.executable, "-m", "pycards", "cartel", "--target", "400000", "--seed", "1"],
        input="\n".join(SET_UP + MOVES),
        env={
            "PATH": os.defpath,
            "COLUMNS": str(WIDTH),
            "FORCE_COLOR": "1",
            "COLORTERM": "truecolor",
            "PYTHONUTF8": "1",
        },
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    prompt = "Your move, A: "
    return Text.from_ansi(output.split(prompt)[-2].lstrip() + prompt)


def picture() -> str:
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(last_turn())
    return console.export_svg(title="", code_format=FRAME, unique_id="cartel")


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
