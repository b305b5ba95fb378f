"""Coverage-guided fuzzing of every parser, with Atheris. `make fuzz` runs it."""

import contextlib
import io
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pycards"]):
    from pycards import InputError, durak, juch
    from pycards.cli.durak.batch.records import CsvFormat, JsonLinesFormat

DATA = Path(__file__).parent / "data"


def read_durak(data, rules):
    for entry in durak.read_entries(io.BytesIO(data), rules):
        assert (entry.position is None) != (entry.error is None)
        if entry.position:
            assert durak.parse(str(entry.position), rules) == entry.position
            for move in entry.position.legal_moves():
                entry.position.play(move)


def read_juch(data):
    quick = list(juch.verdicts(io.BytesIO(data)))
    assert quick == [report.verdict for report in juch.reports(io.BytesIO(data))]


def read_records(data):
    for layout in (CsvFormat, JsonLinesFormat):
        with contextlib.suppress(ValueError, RecursionError):
            layout(durak.DURNIUS, all_moves=False).decode(data.decode())


def read_everything(data):
    for rules in (durak.DURNIUS, durak.PODKIDNOY):
        with contextlib.suppress(InputError):
            read_durak(data, rules)
    with contextlib.suppress(InputError):
        read_juch(data)
    with contextlib.suppress(InputError):
        durak.Move(data[:8].decode(errors="replace"))
    read_records(data)


def write_seeds(corpus):
    texts = [
        (DATA / "durnius-sample.txt").read_text(),
        (DATA / "juch-sample.txt").read_text(),
        "C | 6♥ 8H 10C | 6S RJ KC | KH 7C # note\nV | DV | 6B |\n",
        "S | 6C 8C | 7D AH KH | 9S | attacker 1 | table 8H/9H 8D taking\n",
        '{"source": "a", "line": 1}\n',
    ]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        for encoding in ("utf-8", "utf-16"):
            (corpus / f"seed-{number}-{encoding}").write_text(text, encoding)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
    atheris.Setup(sys.argv, read_everything)
    atheris.Fuzz()
