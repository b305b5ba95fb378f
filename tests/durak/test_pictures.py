"""Pictures of positions, views and games."""

import itertools
import random

import pytest

from docs import draw_durak_view
from pycards import durak
from pycards.durak.cards import CARDS
from tests.pictures import located, parsed, words


def cards_in(svg):
    """The name of each card drawn, or "?", with its element and its centre."""
    return [(name, each, x, y) for each, x, y in located(parsed(svg)) if (name := each.get("aria-label"))]


def names_in(svg):
    return [name for name, *_ in cards_in(svg)]


def news_in(svg):
    """By seat, what is said of the players beside their hands."""
    rows = [words(row) for row in parsed(svg)]
    return {int(row[0][-1]) - 1: row[-1] for row in rows if row and row[-1] in ("to move", "wins", "draw")}


def played(rules, moves):
    game, chance = durak.Game(next(durak.random_deals(1, seed=moves, rules=rules))), random.Random(moves)
    while len(game.moves) < moves and not game.outcome:
        game.play(chance.choice(game.position.legal_moves()))
    return game


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("moves", [0, 3, 14, 31])
def test_a_position_shows_every_card_once_and_who_is_to_move(rules, moves):
    game = played(rules, moves)
    position, svg = game.position, game.position._repr_svg_()
    table = [*position.attacks, *position.defences]
    assert names_in(svg) == [*position.hands[1], *reversed(position.stock), *table, *position.hands[0]]
    assert news_in(svg) == {position.to_move: "to move"}
    assert svg == position.svg() == game._repr_svg_()


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("moves", [0, 3, 14])
def test_a_view_shows_backs_and_names_no_unseen_card(seat, moves):
    view = played("podkidnoy", moves).view(seat)
    svg, backs = view._repr_svg_(), view.rival_size - len(view.seen)
    stock = [view.bottom, *"?" * (view.stock_size - 1)]
    assert names_in(svg) == [*view.seen, *"?" * backs, *stock, *view.attacks, *view.defences, *view.hand]
    assert view.unseen
    assert not set(parsed(svg).findtext("title").split()) & set(view.unseen)


def test_deals_that_differ_in_unseen_cards_give_one_picture():
    view = played("durnius", 0).view(1)
    deals = {view.sample(random.Random(seed)) for seed in range(4)}
    assert len(deals) == 4
    assert {durak.Game(deal).view(1).svg() for deal in deals} == {view.svg()}


def test_each_face_has_its_rank_and_as_many_pips():
    ranks = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    for name, face, _, _ in cards_in(durak.Position("S", [CARDS[:19], CARDS[19:]]).svg()):
        card = durak.Card(name)
        assert "".join(words(face)) == 2 * (ranks[card.rank - 6] if card.rank else "JOKER")
        assert (face.get("fill") == "#c8202f") == (card.suit in ("H", "D") or card == "RJ")
        if card.rank and card.rank <= 10:
            assert len(list(face.iter("path"))) == card.rank + 2  # two are in the corners


@pytest.mark.parametrize(
    "position",
    [
        durak.Position("S", [CARDS[:37], CARDS[37:]]),
        durak.Position("S", [CARDS[:1], CARDS[36:]], CARDS[1:36]),
        durak.parse(
            "S | 6C 7C | AS AC | QH QD QC KH KD KC KS QS | table 6H/7H 6D/7D 7S/8S 8H/9H 8D/9D 9C", "podkidnoy"
        ),
    ],
    ids=["hand", "stock", "table"],
)
def test_crowded_cards_stay_in_the_picture_with_their_indices_in_sight(position):
    width, height = (float(parsed(position.svg()).get(side)) for side in ("width", "height"))
    centres = [(x, y) for _, _, x, y in cards_in(position.svg())]
    assert all(32 <= x <= width - 32 and 45 <= y <= height - 45 for x, y in centres)
    for (x, y), (later_x, later_y) in itertools.combinations(centres, 2):
        assert later_x - x >= 16 or x - later_x >= 64 or abs(later_y - y) >= 90


def test_a_defence_lies_on_its_attack():
    position = durak.parse("S | 6C | AS AC | | table 6H/7H 6D/8D 8H", "podkidnoy")
    names = [name for name, *_ in sorted(cards_in(position.svg()), key=lambda card: card[2])]
    assert [name for name in names if name[1] in "HD"] == ["6H", "7H", "6D", "8D", "8H"]


@pytest.mark.parametrize(("line", "news"), [("S | | 7H |", {0: "wins"}), ("S | RJ | 7H | 6H 6S", {1: "wins"})])
def test_the_end_of_a_game_is_shown(line, news):
    game = durak.Game(durak.parse(line))
    assert news_in(game.svg()) == news_in(game.position.svg()) == news_in(game.view(0).svg()) == news


def test_a_draw_is_shown():
    position = durak.parse("S | 6H | 7H |", "podkidnoy").play("6H").play("7H")
    assert news_in(position.svg()) == {0: "draw", 1: "draw"}


def test_ranks_are_in_the_notation_asked_for():
    position = durak.parse("S | QH | TS |")
    assert [words(face)[0] for _, face, _, _ in cards_in(position.svg("ru"))] == ["10", "Д"]
    with pytest.raises(ValueError, match="cards must be"):
        position.svg("fr")


def test_the_picture_in_the_docs_is_of_the_real_output():
    assert draw_durak_view.PICTURE.read_text() == draw_durak_view.picture()
    assert draw_durak_view.VIEW in draw_durak_view.PICTURE.with_name("python.md").read_text(encoding="utf-8")
