# A node's bout: the two ways in which it can end, and the children that they lead to.
#
# What the players draw depends only on whether the card is beaten or taken, not on which cards are played. So the
# drawing is done ahead, once for each ending, and a child is then a few operations away.

from bits cimport bit_count
from durak.core.cards cimport PLAIN_JOKER, Cards, only
from durak.core.rules cimport ATTACKER_OUT, DRAWN, PLAY_ON, Moves, Rules, Verdict, time_to_draw, verdict
from durak.one_card.endgames cimport ENDGAME_STOCK, MOST_CARDS_WITH_STOCK, has_endgames, wins_endgame
from durak.one_card.features cimport NO_REFILL, Situation, refill_kind
from durak.one_card.jokers cimport defender_dares_not_beat, is_stuck_with_joker
from durak.one_card.node cimport Node, attacker_of, defender_of, in_play_at, moved_up, refilled, runs_out, turned
from durak.one_card.transpositions cimport LOST, WON, Knowledge, probe
from durak.one_card.walk cimport Walk

# How far the game has come after a bout, which says where to look a child up.
cdef enum Stage:
    MIDDLE_GAME
    SMALL_ENDGAME  # in the endgame table
    LARGE_ENDGAME  # any other without a stock
    GAME_LOST  # by the bout's attacker, like the next
    GAME_WON

cdef struct Ending:
    Node node  # with the cards that will be drawn, and still with those that will be played
    Stage stage
    int refill  # its kind, for the history heuristic

cdef struct Bout:
    Node node
    Ending taken
    Ending beaten
    Cards open_leads  # those not known to lose
    Moves open_replies[PLAIN_JOKER]  # to each of them: those not known to lose
    Situation situation


cdef inline bint is_quiet(Rules rules, Node node) noexcept nogil:
    """Whether the bout is sure to end in the middle game, with nobody drawing. Most do."""
    cdef Cards attacker = attacker_of(node), defender = defender_of(node)
    cdef bint is_large = bit_count(in_play_at(node)) - 2 > MOST_CARDS_WITH_STOCK
    return (node.left > ENDGAME_STOCK) | (node.left != 0) & is_large and not time_to_draw(
        rules, attacker & attacker - 1, defender & defender - 1, node.left)


cdef inline Ending quiet_ending(Node node) noexcept nogil:
    cdef Ending ending
    ending.node, ending.stage, ending.refill = node, MIDDLE_GAME, NO_REFILL
    return ending


cdef inline Ending ending_of(const Walk* walk, Rules rules, Node node, bint beaten) noexcept nogil:
    """Any cards would give the same, so it plays the lowest, draws, and then gives those cards back."""
    cdef Cards lead = attacker_of(node) & -attacker_of(node)
    cdef Cards reply = defender_of(node) & -defender_of(node) if beaten else lead
    cdef Ending ending = quiet_ending(node)
    cdef Verdict end = PLAY_ON
    node = Node(node.attacker_and_stock ^ lead, node.defender_and_stock ^ reply, node.left)
    if time_to_draw(rules, attacker_of(node), defender_of(node), node.left):
        if not (attacker_of(node) and defender_of(node)):
            ending.refill = refill_kind(node, beaten)
        node = refilled(&walk.search.stock, node)
        end = verdict(rules, attacker_of(node), defender_of(node))
        ending.node = Node(node.attacker_and_stock ^ lead, node.defender_and_stock ^ reply, node.left)
    if end != PLAY_ON:
        ending.stage = GAME_WON if end == ATTACKER_OUT or end == DRAWN and walk.last_attacker_wins_draw else GAME_LOST
    elif node.left <= ENDGAME_STOCK and has_endgames(rules, bit_count(in_play_at(node)), node.left):
        ending.stage = SMALL_ENDGAME
    elif not node.left:
        ending.stage = LARGE_ENDGAME
    return ending


cdef inline Node after_taking(Ending ending, Py_ssize_t card) noexcept nogil:
    ending.node.attacker_and_stock ^= only(card)
    ending.node.defender_and_stock ^= only(card)
    return ending.node


cdef inline Node after_beating(const Walk* walk, Ending ending, Py_ssize_t card, Py_ssize_t answer) noexcept nogil:
    """The answer is not below the card, so it keeps its name when those move up."""
    cdef Node node = ending.node
    node.attacker_and_stock ^= only(card)
    node = moved_up(node, walk.below[card])
    node.defender_and_stock ^= only(answer)
    return turned(moved_up(node, walk.below[answer]))


cdef inline Knowledge known_of(const Walk* walk, Rules rules, Node child, Stage stage, bint beaten) noexcept nogil:
    """What the rules and the tables say, without a search, of the fate of the bout's attacker."""
    if stage == SMALL_ENDGAME:
        return wins_endgame(child) ^ beaten
    if stage >= GAME_LOST:
        return stage == GAME_WON
    if is_stuck_with_joker(rules, child):
        return LOST ^ beaten
    if defender_dares_not_beat(rules, child) or stage == LARGE_ENDGAME and runs_out(child):
        return WON ^ beaten
    return probe(walk, child) ^ beaten
