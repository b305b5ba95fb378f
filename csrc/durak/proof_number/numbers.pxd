# A claim's proof number: a guess at the nodes that its proof will still take, raised for the risk that there is none.
#
# Two numbers are no guesses. It is 0 only if the claim is proved, and infinite only if it is refuted. Every other is
# positive and finite, and so is any sum of such.

from libc.math cimport INFINITY

from durak.core.notes cimport Note, Notes, note_for
from durak.core.rules cimport ATTACKER_OUT
from durak.core.search cimport Search, must_stop
from durak.core.transposition_table cimport ANSWER_MASK, MISS, Key, table_find, table_store
from durak.proof_number.claim cimport Claim, holds_given, key_of_claim, prover_attacks
from durak.proof_number.cycles cimport key_of_circle
from durak.proof_number.forecast cimport OCTAVE, Forecast, forecast_of, logarithm_of, power_of_two
from durak.throw_in.bout cimport hands_of
from durak.throw_in.endgame cimport NOT_KNOWN
from durak.throw_in.transpositions cimport probe

cdef enum:
    WORTH_OF_A_DRAW = OCTAVE // 2  # in odds, to the player for whom it will do
    LONGEST_ODDS = 20 * OCTAVE
    STORED_STEP = OCTAVE // 8
    FIRST_CIRCLE_NODES = 1000


cdef inline bint is_settled(double number) noexcept nogil:
    return number == 0 or number == INFINITY


cdef inline double settled_number(bint holds) noexcept nogil:
    return 0 if holds else INFINITY


cdef inline double capped(double number) noexcept nogil:
    """So that no guess can overflow into a refutation."""
    return number if number == INFINITY else min(number, 1e100)


cdef inline double initial_number(Forecast forecast, bint for_attacker) noexcept nogil:
    """The nodes of the player's proof, over the sixth power of the chance that he wins."""
    cdef int nodes = forecast.nodes[not for_attacker]
    nodes += nodes // 7  # the larger a proof, the more is wasted in finding it
    cdef double risk = 1 + power_of_two(min(-forecast.odds if for_attacker else forecast.odds, <int>LONGEST_ODDS))
    risk *= risk * risk
    return power_of_two(nodes) * risk * risk


cdef inline double likely_nodes(Forecast forecast) noexcept nogil:
    return power_of_two(forecast.nodes[forecast.odds < 0])


cdef inline const Note* noted(const Search* search, Key key) noexcept nogil:
    cdef const Notes* notes = &search.proof_numbers.notes
    cdef const Note* note = note_for(notes, key)
    return note if note.key.first == key.first and note.key.second == key.second | notes.deal else NULL


cdef inline const Note* write_note(Search* search, Key key, double number, double nodes) noexcept nogil:
    cdef Note* note = note_for(&search.proof_numbers.notes, key)
    note.key, note.number, note.nodes = Key(key.first, key.second | search.proof_numbers.notes.deal), number, nodes
    return note


cdef inline const Note* note_between_bouts(Search* search, const Claim* claim) noexcept nogil:
    """From the notes, or else from the table, or else from a forecast."""
    cdef Key key = key_of_claim(claim)
    cdef const Note* note = noted(search, key)
    if note:
        return note
    cdef int bound = probe(search, hands_of(&claim.node.bout), claim.goal)
    if bound != NOT_KNOWN:
        return write_note(search, key, settled_number(holds_given(claim, bound)), 0)
    must_stop(search)  # to count the node
    cdef Forecast forecast = forecast_of(search, hands_of(&claim.node.bout))
    forecast.odds += -WORTH_OF_A_DRAW if claim.goal == ATTACKER_OUT else WORTH_OF_A_DRAW
    return write_note(search, key, initial_number(forecast, prover_attacks(claim)), likely_nodes(forecast))


cdef inline double number_of_circle(Search* search, const Claim* claim) noexcept nogil:
    """The nodes to give alpha-beta next."""
    cdef int bound = probe(search, hands_of(&claim.node.bout), claim.goal)
    if bound != NOT_KNOWN:
        return settled_number(holds_given(claim, bound))
    return max(<double>FIRST_CIRCLE_NODES, revised_number(search, key_of_circle(claim)))


cdef inline void store_revised_number(Search* search, Key key, double number, size_t nodes) noexcept nogil:
    """For a claim that is put aside unsettled. Notes are soon overwritten, and other threads cannot read them."""
    table_store(&search.table, key, max(0, min(logarithm_of(number) // STORED_STEP, <int>ANSWER_MASK)), nodes)


cdef inline double revised_number(const Search* search, Key key) noexcept nogil:
    """0 if there is none."""
    cdef int steps = table_find(&search.table, key)
    return 0 if steps == MISS else power_of_two(steps * STORED_STEP)
