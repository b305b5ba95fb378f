# The search for bouts of one card. `tie` says whether a draw counts for the attacker.

from bits cimport bit_count, extract_bits, lowest_bit
from durak.cards cimport PLAIN_JOKER, RANKS, Cards, jokers, only, whole_suit
from durak.rules cimport ATTACKER_OUT, DRAWN, PLAY_ON, Verdict, beaters, can_take, leads, refill, verdict
from durak.search cimport Search, must_stop
from durak.state cimport TAKE, State
from durak.table cimport MISS, Key, table_find, table_store


cdef inline bint single_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    if state.attack_count:
        return not card_wins(search, state.attacks[0], state.attacker, state.defender, state.left, not draw_will_do)
    return some_lead_wins(search, state.attacker, state.defender, state.left, draw_will_do)


cdef inline bint attacker_wins(Search* search, Cards attacker, Cards defender, int left, bint tie) noexcept nogil:
    if must_stop(search):
        return False
    cdef Cards live = (attacker | defender | search.undrawn[left]) & ~jokers()
    cdef Cards lengths = (bit_count(live & whole_suit(0)) | bit_count(live & whole_suit(1)) << 4
                          | bit_count(live & whole_suit(2)) << 8 | bit_count(live & whole_suit(3)) << 12)
    cdef Key key = Key(
        extract_bits(attacker, live) | attacker & jokers() | lengths << 38 | <Cards>left << 54,
        extract_bits(defender, live) | defender & jokers() | <Cards>(tie and search.rules.both_out_draws) << 38)
    cdef int won = table_find(&search.table, key)
    search.counters.probes += 1
    if won != MISS:
        search.counters.hits += 1
        return won
    cdef Cards nodes = search.counters.nodes
    won = some_lead_wins(search, attacker, defender, left, tie)
    if not search.stopped:
        table_store(&search.table, key, won, search.counters.nodes - nodes)
    return won


cdef inline bint some_lead_wins(Search* search, Cards attacker, Cards defender, int left, bint tie) noexcept nogil:
    cdef int order[PLAIN_JOKER]
    cdef int card, score, i, count = 0
    cdef Cards answers, rest = leads(attacker)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        answers = defender & beaters(card)
        score = (card % RANKS - 8 * bit_count(answers) - 16 * (card >= 27) if answers else -999) * 64 + card
        i = count
        while i and order[i - 1] < score:
            order[i] = order[i - 1]
            i -= 1
        order[i] = score
        count += 1
    for i in range(count):
        card = order[i] & 63
        if card_wins(search, card, attacker ^ only(card), defender, left, tie):
            search.move = card
            return True
    return False


cdef inline bint card_wins(Search* search, int card, Cards attacker, Cards defender, int left, bint tie) noexcept nogil:
    cdef Cards answers = defender & beaters(card)
    cdef Cards rest = answers
    while rest:
        if not wins_after_bout(search, attacker, defender ^ rest & -rest, left, tie, True):
            search.move = lowest_bit(rest)
            return False
        rest &= rest - 1
    if can_take(&search.rules, answers):
        if not wins_after_bout(search, attacker, defender | only(card), left, tie, False):
            search.move = TAKE
            return False
    return True


cdef inline bint wins_after_bout(
    Search* search, Cards attacker, Cards defender, int left, bint tie, bint beaten
) noexcept nogil:
    left = refill(&search.rules, &search.stock, left, &attacker, &defender)
    cdef Verdict end = verdict(&search.rules, attacker, defender)
    if end != PLAY_ON:
        return tie if end == DRAWN else end == ATTACKER_OUT
    if beaten:
        return not attacker_wins(search, defender, attacker, left, not tie)
    return attacker_wins(search, attacker, defender, left, tie)
