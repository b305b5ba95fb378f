"""Makes durak-view.svg, of the view in python.md. Run it again when the pictures' looks change."""

from pathlib import Path

from pycards import durak

PICTURE = Path(__file__).with_name("durak-view.svg")
VIEW = "H | KC ? ? | 8D KD 6C QC TS AS | ? ? ? ? ? ? 8H | table 7S/KS 7D/JD JC"


def picture() -> str:
    return durak.parse_view(VIEW, rules="podkidnoy").svg()


if __name__ == "__main__":
    PICTURE.write_text(picture())
