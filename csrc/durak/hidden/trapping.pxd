# The search in a game that perfect play cannot win: which move gives a fallible rival the most room to go wrong?

from durak.core.state cimport UNKNOWN, Outcome, on_table, result, seat_to_move
from durak.core.chance cimport Chance, random_fraction
from durak.hidden.endgame cimport counted_outcome
from durak.hidden.play_out cimport policy_move, points
from durak.hidden.sampling cimport ENDGAME_NODES, NODES_A_NETWORK, Player
from durak.hidden.sight cimport WEAKER, Deal, play_in_view, set_skill_level

cdef enum:
    MOST_TEMPERATURE = 12
    MOST_MOVES = 200  # a longer game is going round in circles


cdef inline double score_against_the_fallible(Player* player, Deal deal, int move, Chance luck) noexcept nogil:
    """One play-out, against a weaker rival or an equal who may be careless. A win that he gives away is taken."""
    cdef int _, seat = seat_to_move(&deal.state)
    cdef double temperature = 1
    if random_fraction(&luck) < player.confidence:
        set_skill_level(&deal, 1 - seat, WEAKER)
    else:
        temperature += MOST_TEMPERATURE * random_fraction(&luck)
    for _ in range(MOST_MOVES):
        play_in_view(&deal, move)
        player.work += NODES_A_NETWORK
        if result(&deal.state) != UNKNOWN:
            return points(result(&deal.state), seat)
        if not on_table(&deal.state) and is_proved_won(player, &deal, seat):
            return 1
        move = policy_move(player.weights, &deal, 1 if seat_to_move(&deal.state) == seat else temperature, &luck)
    return 0.5


cdef inline bint is_proved_won(Player* player, const Deal* deal, int seat) noexcept nogil:
    cdef Outcome outcome = counted_outcome(player.search, &deal.state, ENDGAME_NODES)
    player.work += player.search.counters.nodes
    return outcome == <Outcome>seat
