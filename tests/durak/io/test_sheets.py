"""Spreadsheets, JSON Lines, and `solve`'s own records as input."""

import pytest

from pycards import durak
from tests.cli.command import pycards
from tests.durak.io.reading import entries, opened, refusal

FIRST, SECOND = "C | 6H 8H | KC 6S | KH 7C", "S | KS | QD 9S |"

SHEETS = {
    "parts": "trump,first,second,stock\nC,6H 8H,KC 6S,KH 7C\nS,KS,QD 9S,\n",
    "any order, among others": "Stock;note;Second hand;Trump;First_hand\nKH 7C;AS;KC, 6S;C;6H, 8H\n;;QD 9S;S;KS\n",
    "tabs and empty rows": "trump\tfirst\tsecond\tstock\n\t\t\t\nC\t6H 8H\tKC 6S\tKH 7C\n\nS\tKS\tQD 9S\t\n",
    "quoted": '\ufeff"trump", "first","second","stock"\n"C", "6H, 8H","KC,6S","KH 7C"\n"S","KS","QD\n9S",""\n',
    "a position column": f'Title\nsep=;\nposition;best\n{FIRST};AC\n# note; 6H\n{SECOND};"two\n\nlines"\n',
    "numbered rows": f"#,position\n#1,{FIRST}\n# 2,{FIRST}\n#3,{SECOND}\n",
    "a first heading with #": f"Game #,Table #,position\n1,7,{FIRST}\n2,7,{SECOND}\n",
    "breaks in cells": 'name,trump,first,second,stock\n"a,\nb",C,6H 8H,KC 6S,KH 7C\n"\nKH, then\n",S,KS,QD 9S,\n',
    "parts beside the position": f"trump,position,stock\n♣,{FIRST},KH 7C\n,{SECOND},\n",
    "joined files": f"id,position\n1,{FIRST}\nposition;id\n{SECOND};2\n",
    "a place called position": "position,trump,first,second,stock\n1,C,6H 8H,KC 6S,KH 7C\n2,S,KS,QD 9S,\n",
    "bars in another order": "trump | second | first | stock\nC | KC 6S | 6H 8H | KH 7C\nS | QD 9S | KS |\n",
    "a comment on the header": "trump | second | first | stock # mine\nC | KC 6S | 6H 8H | KH 7C\nS | QD 9S | KS |\n",
    "Markdown": "|trump|first|second|stock|\n|:--|---|---|---|\n|C|6H 8H|KC 6S|KH 7C|\n|S|KS|QD 9S||\n",
    "JSON Lines": f'{{"Position": "{FIRST}"}}\n{{"trump":"S","first":["KS"],"second":["QD","9S"],"stock":null}}\n',
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_forms_of_a_sheet(sheet):
    assert entries(SHEETS[sheet]) == [FIRST, SECOND]


def test_a_row_with_a_columns_name_in_it_is_no_header():
    assert entries(f"note,id,position\nposition,1,\nfirst,second,\n,3,{FIRST}") == [2, 3, FIRST]


def test_russian_cells_in_windows_1251():
    assert entries("trump;first;second;stock;Имя\nк;6ч 8ч;Кк 6п;Кч 7к;Иван\n".encode("cp1251")) == [FIRST]


def test_the_bout_is_read_from_its_columns():
    sheet = "table,trump,first,second,stock,attacker\n8H,S,KS,QD,,2\n,S,KS,QD 9S,,\n"
    assert entries(sheet) == ["S | KS | QD | | attacker 2 | table 8H", SECOND]


@pytest.mark.parametrize(
    "sheet",
    [
        "position,attacker,table\nS | KS | QD |,2,8H",
        "position,attacker,table\nS | KS | QD | | table 8H,2.0,",
        "position;attacker;table\nS | KS | QD | | attacker 2;2,0;table 8h",
        '{"position": "S | KS | QD |", "attacker": 2.0, "table": ["8H"]}',
    ],
)
def test_the_bout_is_read_beside_a_position_too(sheet):
    assert entries(sheet) == ["S | KS | QD | | attacker 2 | table 8H"]


@pytest.mark.parametrize(("name", "value"), [("attacker", "1"), ("table", "9H"), ("trump", "H"), ("second", "AD")])
def test_a_field_that_contradicts_the_position_is_refused(name, value):
    sheet = f"position,{name}\nS | KS | QD | | attacker 2 | table 8H,{value}"
    assert refusal(sheet) == "2: the row's other fields contradict its 'position'"


def test_a_views_fields_are_read_from_their_columns():
    (view,) = durak.read_views(opened("position,discarded\nS | 6H | ? ? | ? 7S,AH KH"))
    assert view.discarded == ("KH", "AH")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("C,6H,8H,KC,", "the row has 5 cells, but the header has 4; put a cell that holds ',' in quotation marks"),
        ("C,6H 8H,7C", "the row has 3 cells, but the header has 4"),
        ('C,"6H,8H,7C', "a quotation mark on line 2 is never closed"),
        ("C,6H,8H,#N/A", "the 'stock' field holds '#N/A', not cards"),
        ("#REF!,6H,8H,", "the 'trump' field holds '#REF!', not cards"),
        ("C,6H | 8H,7C,", "a '|' belongs only in a 'position' field"),
        ("clubs,six,eight,", "the trump must be a suit"),
        ("KH", "the row has 1 cell, but the header has 4"),
    ],
)
def test_a_bad_row_costs_one_answer(row, cause):
    sheet = SHEETS["parts"].replace("\n", f"\n{row}\n", 1)
    assert entries(sheet) == [2, FIRST, SECOND]
    assert refusal(sheet).startswith(f"2: {cause}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("trump,first,second,deck\nC,6H,8H,7C", "2: there is no 'stock' field"),
        ("trump | second | first | deck\nC | 6H | 8H | 7C", "2: there is no 'stock' field"),
        (f"position,position\n{FIRST},{SECOND}", "2: two fields are named 'position'"),
        (f'{{"position": "{FIRST}", "position": "{SECOND}"}}', "1: two fields are named 'position'"),
        (f"id,deal\n1,{FIRST}", "2: the trump must be a suit (H D C S) or a card with a suit, not '1 C': in a spread"),
        ("id,position\n1,", "2: the record has no position"),
        (f'{{"position": "{FIRST}', "1: this is not a whole JSON object"),
        (f'[\n  {{\n    "position": "{FIRST}"\n  }}\n]', "3: this is not a whole JSON object"),
        ('{"position": ' + "[" * 50_000, "1: this is not a whole JSON object"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_record_gets_its_cause(text, cause):
    assert refusal(text).startswith(cause)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_solves_own_records_are_read_in_english_and_under_their_rules(format):
    options = ["--format", format, "--all-moves", "--keep-going", "--rules", "podkidnoy"]
    records = pycards("durak", "solve", *options, stdin=f"S | KS | 6S |\nS | KH\n{FIRST}\n").out
    expected = ["S | KS | 6S |", 2 + (format == "csv"), FIRST]
    assert entries(records, rules=durak.PODKIDNOY) == entries(records, rules=durak.PODKIDNOY, cards="lt") == expected
    assert refusal(records).endswith("the record's rules are 'podkidnoy', but it is being read under 'durnius'")
