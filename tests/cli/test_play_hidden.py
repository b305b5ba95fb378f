"""The drawn table of `play --hidden`, and the words around it."""

import itertools
import random
import re

import pytest
from click.testing import CliRunner

from docs import draw_durak_table
from pycards import durak
from pycards.cli.play import command as play

CARD = r"(?:10|[6-9JQKA])[♥♦♣♠]|[RB]J"
DECK = [rank + suit for rank in "6789TJQKA" for suit in "HDCS"]


@pytest.fixture
def transcript(tmp_path):
    def played(start, typed, *arguments, charset="utf-8", width=80):
        (tmp_path / "start").write_text(start)
        runner = CliRunner(charset=charset, env={"COLUMNS": str(width), "FORCE_COLOR": None})
        result = runner.invoke(play, [str(tmp_path / "start"), "--hidden", *arguments], "\n".join([*typed, "quit\n"]))
        assert result.exception is None
        return result.stdout

    return played


@pytest.fixture
def rival(monkeypatch):
    """Puts a player of the test's own in the bot's place."""
    return lambda player: monkeypatch.setattr(durak.Bot, "__call__", lambda _, view, rng: player(view, rng))


def passive(view, rng):
    return durak.Move("done") if "done" in view.legal_moves() else durak.lowest_card(view, rng)


def screens(shown):
    return [f"The computer ({screen}".rstrip() for screen in shown.split("\nThe computer (")[1:]]


def test_the_table(transcript):
    assert screens(transcript(draw_durak_table.GAME, [], charset="ascii")) == [
        """\
The computer (hard), attacking: 3 cards                                podkidnoy
                               +---+ +---+ +---+
                               |###| |###| |7D |
                               |###| |###| |   |
                               +---+ +---+ +---+
Stock: 14                   +---+    +---+    +---+                 Discards: 10
+---+                       |7S |    |7H |    |KS |                       ++---+
|###|-----+                 | +---+  | +---+  |   |                       ||###|
|###|  QH |                 +-|QS |  +-|KH |  +---+                       ||###|
+---+-----+                   |   |    |   |                              ++---+
                              +---+    +---+
You, defending: 4 cards                                           Trumps: hearts
                            +---+ +---+ +---+ +---+
                            |8S | |QC | |AS | |9H |
                            |   | |   | |   | |   |
                            +---+ +---+ +---+ +---+
Last bout: 6D/JD
Type a card as its rank, then its suit: H hearts, D diamonds, C clubs, S spades.
You beat 7H with KH. The computer adds KS.
Your move: beat KS with AS 9H, or take.
Also: hint, undo, save, help, quit
Move 9>"""
    ]


def test_the_picture_in_the_docs_is_of_the_real_output():
    def words(svg):
        return re.sub(r"<style>.*</style>|<[^>]*>|\s|&#160;", "", svg, flags=re.DOTALL)

    assert words(draw_durak_table.PICTURE.read_text(encoding="utf-8")) == words(draw_durak_table.picture())


@pytest.mark.parametrize(("size", "width"), [(1, 80), (13, 80), (14, 80), (19, 80), (20, 80), (24, 80), (24, 60)])
def test_every_card_can_be_read_beside_a_full_bout(transcript, size, width):
    attacks, defences = ["6D", "6C", "6S", "7C", "7S", "7H"], ["7D", "8C", "8S", "9C", "9S"]
    *rest, last = [card for card in reversed(DECK) if card not in attacks + defences]
    rest.sort(key=lambda card: card != "AH")  # with no card that beats, he would take unasked
    start = durak.Position("H", [[last], rest[:size]], rules="podkidnoy", attacks=attacks, defences=defences)
    lines = screens(transcript(str(start), [], "--rules", "podkidnoy", width=width))[0].splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= width
    assert set(re.findall(CARD, "".join(lines[5:11]))) == set(map(drawn, attacks + defences))
    assert cards_in(lines[12:]) == set(map(drawn, rest[:size]))


@pytest.mark.parametrize("size", [25, 26, 27, 35])
def test_a_huge_hand_fits(transcript, size):
    start = durak.Position("H", [DECK[:size], DECK[size:]], rules="podkidnoy")
    lines = screens(transcript(str(start), [], "--rules", "podkidnoy"))[0].splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert cards_in(lines[12:]) == set(map(drawn, DECK[:size]))


def drawn(card):
    return card[0].replace("T", "10") + durak.Suit(card[1]).symbol


def cards_in(lines):
    """Each rank at a card's left edge, with the suit beside or below it."""
    return {
        found[1] + (found[2] or below[found.start(1)])
        for line, below in itertools.pairwise(lines)
        for found in re.finditer("│(10|[6-9JQKA])([♥♦♣♠]?)", line)
    }


@pytest.mark.parametrize(
    "rules",
    ["durnius", "podkidnoy", "perevodnoy", "perevodnoy deck=24 first-bout=5", "podkidnoy jokers=yes may-take=no"],
)
def test_a_whole_game_fits_the_screen_and_names_no_unseen_card(transcript, rival, rules):
    rival(durak.lowest_card)
    game, rng, typed, views = durak.Game(next(durak.random_deals(1, 4, rules))), random.Random(4), [], []
    while not game.outcome:
        view = game.view(game.position.to_move)
        move = (durak.lowest_card if view.seat else durak.random_move)(view, rng)
        if view.seat == 0 and len(view.legal_moves()) > 1:
            typed.append(str(move))
            views.append(view)
        game.play(move)
    shown = screens(transcript(str(game.start), typed, "--rules", rules))
    for screen, view in zip(shown, [*views, game.view(0)], strict=True):
        assert len(screen.splitlines()) <= 24
        assert max(map(len, screen.splitlines())) <= 80
        assert [card for card in view.unseen if (drawn(card.name) if card.suit else card.name) in screen] == []
    assert re.search("(You win|The computer wins|A draw).*\nReview the game", shown[-1])


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("reply", ["9h", "take"])
def test_a_computer_that_adds_nothing_looks_like_one_that_cannot(transcript, rival, rules, reply):
    rival(passive)
    typed = ["9h 8d", "9h done", "6s", "ks", reply, *["hint"] * (reply == "take")]
    could, could_not = (
        transcript(
            f"C | 6H {held} QS KS AS TD | 9H 8D JD QD KD AD | 7D 7S {below} 8C", typed, "--rules", rules, "--seat=2"
        )
        for held, below in [("6C", "7C"), ("7C", "6C")]
    )
    assert "The computer leads 6♥." in could
    assert "The computer draws 1 card." in could
    assert could == could_not


def test_cards_typed_together_are_played_in_turn_and_undone_together(transcript, rival):
    rival(passive)
    start = "C | 7H 7D 7S AS KS QS | 9H 9D JS TD QD KD | 6D 6S 6H 8S 8H 8C"
    first, played, undone = screens(transcript(start, ["7h 7d ks", "7h, 7d", "undo"], "--rules", "podkidnoy"))
    assert "Not possible: K♠" in first
    assert "You lead 7♥. The computer beats 7♥ with 9♥. You add 7♦. The computer beats 7♦\nwith 9♦.\n" in played
    assert "Your move: add 7♠, or done." in played
    assert undone.splitlines()[:16] == first.splitlines()[:16]


def test_a_hint_says_whether_it_is_proved(transcript):
    assert "With perfect play, best first:\n  A♦ wins\n  8♦ loses\n" in transcript(
        "C | AD 8D RJ | JH TH KH |", ["hint"]
    )
    shown = transcript(draw_durak_table.GAME, ["hint"], charset="ascii")
    assert "estimated from what you can see" in shown
    assert set(re.findall(r"(\w+) about \d+% \+- \d+", shown)) == {"AS", "9H", "take"}


def test_the_end_offers_undo_and_a_review(transcript):
    shown = transcript("C | AD 8D RJ | JH TH KH |", ["8d", "what", "undo", "8d", ""])
    assert shown.count("The computer wins: an attacker with only jokers loses.\nReview the game?") == 2
    assert "1 mistake in 1 choice (1 proved)" in shown.rpartition("Review the game?")[2]


def test_a_mistake_can_be_played_again_and_a_rematch_keeps_the_score(transcript, tmp_path):
    typed = ["8d", "y", "retry 2", "retry", "ad", "n", "rematch"]
    shown = transcript("C | AD 8D RJ | JH TH KH |", typed, "--save", str(tmp_path / "kept"), "--seed", "1")
    lost, retried, rematch = re.split(r"Now rematch, (?:retry, )?save, undo or quit\? \[quit\] \n(?=\n)", shown)
    assert "retry plays again from your mistake in bout 1.\nYou have won 0, drawn 0 and lost 1." in lost
    assert "Type one of the words" in lost
    assert re.search("You win.*You have won 0, drawn 0 and lost 1.", retried, re.DOTALL)
    assert "Stock: 26" in rematch
    assert durak.read_game(tmp_path / "kept").outcome == "2"


def test_a_forced_move_is_made_unasked_and_undone_with_the_choice_before_it(transcript, rival):
    rival(durak.lowest_card)
    first, later, undone = screens(transcript("C | 6H 7S 8S AH | 7H 6D KS KH |", ["6h", "undo"]))
    assert "The computer leads 6♦. You take." in later.replace("\n", " ")
    assert "Last bout: K♥/A♥" in later
    assert undone.splitlines()[:16] == first.splitlines()[:16]


def test_a_hint_in_a_lost_ending_names_the_best_try(transcript):
    shown = transcript("S | 6H 7D | AS KS |", ["hint"])
    assert re.search("Every move loses to perfect play. The best try is [67][♥♦].", shown)


def test_without_counting_the_known_cards_lie_face_down(transcript):
    counted, uncounted = (transcript("S | 6H 7D | AS KS |", [], *flag) for flag in ([], ["--no-counting"]))
    assert [("A♠" in shown, "known by counting" in shown) for shown in (counted, uncounted)] == [
        (True,) * 2,
        (False,) * 2,
    ]


@pytest.mark.parametrize(
    ("hands", "said"), [("hidden", r"6♦ draws"), ("open", r"Try (6♦, which leads to a draw|(?!6♦).*a win for you)")]
)
def test_a_hint_allows_for_a_repetition(tmp_path, hands, said):
    bouts = "6D take\n6C transfer 6H take\n6D transfer 6H take done\n6C transfer 6H take"
    (tmp_path / "game").write_text(f"rules perevodnoy\nhands {hands}\nC | TH 6D KD | 6H KH KC TS | 6C\n{bouts}")
    seat = durak.read_game(tmp_path / "game").position.to_move + 1
    assert re.search(said, CliRunner().invoke(play, [str(tmp_path / "game"), f"--seat={seat}"], "hint\nquit\n").stdout)
