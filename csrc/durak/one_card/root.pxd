# The way into the search for one-card bouts: from a game's state to a node, and from a node's move back to a card.

from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memset

from bits cimport lowest_bit, map_bits
from durak.core.cards cimport PLAIN_JOKER, RANKS, SUITS, Cards, only, whole_suit
from durak.core.rules cimport (
    BOTH_OUT_DRAWS, JOKERS, MAY_TAKE, MOVES, NEITHER, REFILL_EVERY_BOUT, SHORT_DECK, TAKE, Hands, Moves, beaters,
)
from durak.core.search cimport Search, begin_attempt, end_attempt
from durak.core.state cimport State, in_play, legal_moves, on_table
from durak.one_card cimport any_rules, default_rules
from durak.one_card.bout cimport Bout, after_beating, after_taking, ending_of, known_of
from durak.one_card.features cimport list_balances, list_patterns
from durak.one_card.move_ordering cimport prepare_order
from durak.one_card.node cimport Node, below_in_suit, in_play_at, node_of
from durak.one_card.transpositions cimport LOST, WON, Knowledge, clear_cache
from durak.one_card.walk cimport Walk

# What the proofs of this search's nodes, draws and shortcuts allow for. Other rules get the other search.
cdef enum:
    ONE_CARD_RULES = JOKERS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | SHORT_DECK

cdef enum:
    FIRST_ATTEMPT = 1000  # nodes


cdef inline bint one_card_open(Search* search) noexcept nogil:
    """Reserve this search's own memory, which `search_close` frees. It is filled only once it is needed."""
    cdef Walk* walks = <Walk*>malloc(2 * sizeof(Walk))
    search.one_card.walks = walks
    if walks:
        walks[0].is_filled = walks[1].is_filled = False
    return walks != NULL


cdef inline void fill(Walk* walk) noexcept nogil:
    cdef int move
    memset(walk, 0, sizeof(Walk))
    walk.is_filled = True
    for move in range(MOVES):
        walk.below[move] = below_in_suit(move)
        walk.suit[move] = min(move // RANKS, <int>SUITS)
    for move in range(PLAIN_JOKER):
        walk.beaters[move] = beaters(move)
        walk.above[move] = beaters(move) & whole_suit(move // RANKS)
    list_patterns(walk)
    list_balances(walk)


cdef inline bint one_card_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    """Under `may_take` it often starts again from the root, so that what it has learned can mend an early choice."""
    cdef uint64_t nodes = FIRST_ATTEMPT if search.rules & MAY_TAKE else INT64_MAX
    cdef bint succeeded
    while True:
        begin_attempt(search, nodes, NEITHER)
        succeeded = walk_succeeds(search, state, draw_will_do)
        if end_attempt(search) or search.stopped:
            return succeeded
        nodes += nodes // 16


cdef inline bint walk_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef bint succeeded, defending = state.attack_count != 0
    cdef Walk* walk = begin_walk(
        search, search.rules & BOTH_OUT_DRAWS != 0 and draw_will_do == (attacks_last(state) != defending))
    cdef Hands hands = Hands(state.hands.attacker | on_table(state), state.hands.defender, state.hands.left)
    cdef Cards as_dealt = hands.attacker | hands.defender | search.stock.undrawn[hands.left]
    cdef Node node = node_of(&search.stock, hands)
    if defending:
        succeeded = some_reply_wins(walk, node, state, as_dealt)
    elif search.rules == default_rules.DEFAULT_RULES:
        succeeded = default_rules.some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left)
    else:
        succeeded = any_rules.some_lead_wins(walk, node.attacker_and_stock, node.defender_and_stock, node.left)
    search[0] = walk.search
    if succeeded and not search.stopped:
        search.move = renamed(search.move, in_play_at(node), as_dealt)
    return succeeded


cdef inline Walk* begin_walk(Search* search, bint last_attacker_wins_draw) noexcept nogil:
    """The cache and the history heuristic hold for one question about one deal, so each question has its own."""
    cdef Walk* walk = <Walk*>search.one_card.walks + last_attacker_wins_draw
    cdef bint is_begun = search.one_card.is_begun[last_attacker_wins_draw]
    if not walk.is_filled:
        fill(walk)
    search.one_card.is_begun[last_attacker_wins_draw] = True
    walk.search, walk.last_attacker_wins_draw = search[0], last_attacker_wins_draw
    if not is_begun:
        clear_cache(walk)
        prepare_order(walk, search.one_card.longest_stock)
    return walk


cdef inline bint attacks_last(const State* state) noexcept nogil:
    """Whether the attacker attacks last in any game that is drawn.

    A draw discards every card, two in each bout that is beaten, and only such bouts swap the roles.
    """
    return in_play(state) // 2 % 2


cdef inline bint some_reply_wins(Walk* walk, Node node, const State* state, Cards as_dealt) noexcept nogil:
    """For a search that begins with a card on the table, which the node still has in the attacker's hand."""
    cdef Py_ssize_t reply, card = renamed(state.attacks[0], as_dealt, in_play_at(node))
    cdef Moves untried = legal_moves(state)
    cdef Knowledge known
    cdef Bout bout
    bout.node = node
    bout.taken = ending_of(walk, state.rules, node, False)
    bout.beaten = ending_of(walk, state.rules, node, True)
    # Taking comes last below, but a joker may settle it at once, where beating would need a long search.
    if untried & only(TAKE) and known_after(walk, &bout, card, TAKE) == LOST:
        walk.search.move = TAKE
        return True
    while untried:
        reply = renamed(lowest_bit(untried), as_dealt, in_play_at(node))
        known = known_after(walk, &bout, card, reply)
        if known == LOST or known != WON and not any_rules.reply_loses(walk, &bout, card, reply, reply != TAKE):
            walk.search.move = reply
            return True
        untried &= untried - 1
    return False


cdef inline Knowledge known_after(Walk* walk, const Bout* bout, Py_ssize_t card, Py_ssize_t reply) noexcept nogil:
    if reply == TAKE:
        return known_of(walk, walk.search.rules, after_taking(bout.taken, card), bout.taken.stage, False)
    return known_of(walk, walk.search.rules, after_beating(walk, bout.beaten, card, reply), bout.beaten.stage, True)


cdef inline int renamed(int move, Cards old_names, Cards new_names) noexcept nogil:
    return move if move == TAKE else lowest_bit(map_bits(only(move), old_names, new_names))
