"""Coverage-guided fuzzing of every parser, with Atheris. `make fuzz` runs it."""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pycards"]):
    from pycards import InputError, durak, juch
    from pycards.durak.io.positions import entries_in, read_blocks
    from pycards.durak.io.results import Format, ResultFile
    from pycards.durak.kernel import Answers
    from tests.durak.game_texts import RECORDS, VIEWS, check_record, check_view
    from tests.durak.io.both_paths import assert_both_paths_agree

DATA = Path(__file__).parent / "data"
FIRST_LINE = durak.parse("S | JH | QH |")
ANY_ANSWER = Answers([(0, -1, 0, 0.0, None)])


def read_durak(data, rules, cards):
    last_line = 0
    for entry in durak.read_entries(io.BytesIO(data), rules, cards):
        assert (entry.position is None) != (entry.error is None)
        assert entry.line > last_line
        last_line = entry.line
        if entry.error:
            assert str(entry.error).isprintable()
        else:
            assert durak.parse(str(entry.position), rules) == entry.position
            assert durak.parse(entry.position.text(cards="ru"), rules) == entry.position
            for move in entry.position.legal_moves():
                entry.position.play(move)


def read_in_blocks(data, rules, cards):
    """A first line settles the format and the notation, so that the kernel is offered all the others."""
    opening = FIRST_LINE.text(cards=("en", "lt", "ru")[len(data) // 6 % 3] if cards is None else cards)
    assert_both_paths_agree(f"{opening}\n".encode() + data, rules, cards)
    assert_both_paths_agree(data, "durnius", cards)


def read_juch(data):
    quick = list(juch.verdicts(io.BytesIO(data)))
    assert quick == [report.verdict for report in juch.reports(io.BytesIO(data))]


def unanswered(items, layout, stored):
    with tempfile.NamedTemporaryFile() as output:
        Path(output.name).write_bytes(stored)
        with contextlib.closing(ResultFile(output.name, layout, resume=True)) as file:
            return list(entries_in(file.unanswered(iter(items), lambda outcome, error: None)))


def read_records(data):
    for name in ("csv", "jsonl"):
        with contextlib.suppress(InputError):
            assert unanswered([], Format(name, durak.DURNIUS), data) == []


def resume_own_records(data):
    """Wherever a run stopped, its records agree with the input, and leave exactly the rest."""
    items, layout = list(read_blocks(io.BytesIO(data), durak.DURNIUS, None)), Format("csv", durak.DURNIUS)
    entries = list(entries_in(items))
    done = len(data) % (len(entries) + 1)
    stored = layout.header + "".join(layout.text(entry, ANY_ANSWER) for entry in entries[:done])
    try:
        assert unanswered(items, layout, stored.encode()) == entries[done:]
    except InputError as error:
        raise AssertionError(error) from None


def read_everything(data):
    cards = (None, None, None, "en", "lt", "ru")[len(data) % 6]
    read_in_blocks(data, "podkidnoy deck=24" if len(data) % 5 == 0 else "durnius", cards)
    with contextlib.suppress(InputError):
        read_durak(data, durak.PODKIDNOY, cards)
    with contextlib.suppress(InputError):
        read_durak(data, durak.DURNIUS, cards)
        resume_own_records(data)
    with contextlib.suppress(InputError):
        read_juch(data)
    with contextlib.suppress(InputError):
        durak.Move(data[:16].decode(errors="replace"), cards or "en")
    read_records(data)
    check_record(data)
    check_view(data, cards)


def write_seeds(corpus):
    texts = [
        (DATA / "durnius-sample.txt").read_text(),
        "".join(deal.text("judge") + "\n" for deal in durak.random_deals(3, seed=1)),
        (DATA / "juch-sample.txt").read_text(),
        "C | 6♥ 8H 10C | 6S RJ KC | KH 7C # note\nV | DV | 6B |\n",
        "S | 6C 8C | 7D AH KH | 9S | attacker 1 | table 8H/9H 8D taking\n",
        "S|9H|TH|\n" * 17 + "c | 6h 10♦ Rj | Ks | AH 7C\n",
        '{"source": "a", "line": 1}\n',
        '{"position": "S | 7H | 6H |", "rules": "durnius"}\n{"trump": "S", "first": ["7H"], "second": "", "stock": []}',
        "Задачи\n```\n♠ | В♥ 10♦ | Тч Д♦* |\nп | ♥T | [6б, '7б'] | 8п9п\n```\n",
        'sep=;\n#;Trump;First;Second;Stock;table;note\n1;S;"HQ, ST";6s6d;;8H;"two\nlines"\n',
        "source,line,position,rules,outcome\na,1,♠ | T♥ | 10♦ |,durnius,unknown\n",
        "| stock | trump | first | second |\n|---|---|---|---|\n| | S | 7H | 6H |\n",
        *VIEWS,
        *RECORDS,
    ]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        for encoding in ("utf-8", "utf-16", "utf-16-le", "cp1251"):
            (corpus / f"seed-{number}-{encoding}").write_text(text, encoding, errors="replace")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
    atheris.Setup(sys.argv, read_everything)
    atheris.Fuzz()
