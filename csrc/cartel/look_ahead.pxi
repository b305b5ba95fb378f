# The search. Its candidates are the moves that greedy ranks highest, and it judges each twice: by a play-out, in which
# everyone is greedy to the end, and by alpha-beta, deepened a round at a time. It makes and unmakes moves on the game's
# own board.
#
# A sole rival is expected to do his worst. Several do not act as one, so each is taken to be greedy; and while no
# candidate's play-out beats them, alpha-beta looks for a later one that does.
#
# Effort is counted in moves tried, so a search ends at the same place on every machine. It ends within a blink too, so
# it need not poll for Ctrl-C.

cdef enum:
    EFFORT = 1_000_000  # shared by the mover's rivals, so that a person waits no longer for many than for one
    MAKING = 8  # the effort of making and unmaking a move; that of ranking one is 1
    CANDIDATES = 32
    WIDTH = 6  # the moves that alpha-beta follows from each later position
    ENDING = 8  # with two players and so few free cells, it follows every move to the end

# A score is the mover's lead in money, which stays within 6 * 10^17. Each of these outweighs all that is before it.
cdef int64_t BONUS = 1_500_000_000_000_000_000
cdef int64_t GAME_WON = 2 * BONUS
cdef int64_t UNBOUNDED = 4 * BONUS

cdef struct Search:
    State* state
    int player
    int width
    int horizon  # in moves from the game's start; the end of a round
    bint plays_out  # at the horizon, instead of projecting the incomes
    int64_t effort  # what is left; below 0, the search unwinds and its score means nothing

cdef struct Candidate:
    Choice move
    int64_t bonus  # for winning its play-out
    int64_t score


cdef int look_ahead_choices(State* state, Choice[CANDIDATES] choices) noexcept nogil:
    """List the moves that are equally the best, and return their number. The game must not be over."""
    cdef Candidate[CANDIDATES] candidates
    cdef int index, equals = 0, count = rank_choices(state, choices, CANDIDATES)
    for index in range(count):
        candidates[index].move = choices[index]
        candidates[index].bonus, candidates[index].score = 0, choices[index].profit

    cdef int player = player_to_move(state), last_horizon = state.rows * state.columns
    cdef int64_t effort = EFFORT // max(state.players - 1, 1)
    cdef Search search
    if state.players == 2 and free_count(state) <= ENDING:
        search = Search(state, player, 2 * ENDING, last_horizon, False, INT64_MAX)
    else:
        search = Search(state, player, WIDTH, state.moves_played - player + state.players, False, effort // 2)
        play_out_each(&search, candidates, count)
        search.effort = max(search.effort, 0) + effort // 2
        if state.players > 2 and state.moves_played < state.players:
            last_horizon = search.horizon  # further on, greedy's order of cells would tell all openings apart
        else:
            search.plays_out = state.players > 2 and not candidates[0].bonus

    while search_each(&search, candidates, count) and search.horizon < last_horizon and candidates[0].score < GAME_WON:
        search.horizon += state.players

    for index in range(count):
        if candidates[index].score == candidates[0].score:
            choices[equals] = candidates[index].move
            equals += 1
    return equals


cdef void play_out_each(Search* search, Candidate* candidates, int count) noexcept nogil:
    """Score and sort them, as far down the list as the effort lasts. The rest stay behind."""
    cdef int64_t lead
    cdef int index
    for index in range(count):
        make(search, candidates[index].move)
        lead = play_out(search)
        undo_move(search.state)
        if search.effort < 0:
            break
        candidates[index].score = BONUS + lead
        candidates[index].bonus = BONUS if lead > 0 else 0
    sort_by_score(candidates, count)


cdef bint search_each(Search* search, Candidate* candidates, int count) noexcept nogil:
    """Score and sort them anew, if the effort lasts for all. Only the best scores are exact."""
    cdef int64_t[CANDIDATES] scores
    cdef int64_t bonus, best = -UNBOUNDED
    cdef int index
    for index in range(count):
        bonus = candidates[index].bonus
        # Alpha is one less than the best, to tell an equal move from a worse one.
        scores[index] = bonus + alpha_beta(search, candidates[index].move, best - 1 - bonus, UNBOUNDED)
        if search.effort < 0:
            return False
        best = max(best, scores[index])
    for index in range(count):
        candidates[index].score = scores[index]
    sort_by_score(candidates, count)
    return True


cdef int64_t alpha_beta(Search* search, Choice move, int64_t alpha, int64_t beta) noexcept nogil:
    """The score after this move, or a bound on it if it is not between alpha and beta."""
    cdef State* state = search.state
    cdef Choice[2 * ENDING] replies
    cdef int64_t score = 0
    cdef int index, width
    cdef bint is_own_turn
    make(search, move)
    if state.is_over:
        score = lead_after(search, 0)
        score += GAME_WON * ((score > 0) - (score < 0))
    elif state.moves_played == search.horizon:
        score = play_out(search) if search.plays_out else lead_after(search, rounds_left(state))
    elif can_afford_ranking(search):
        is_own_turn = player_to_move(state) == search.player
        width = search.width if is_own_turn or state.players == 2 else 1
        for index in range(rank_choices(state, replies, width)):
            if is_own_turn:
                alpha = max(alpha, alpha_beta(search, replies[index], alpha, beta))
            else:
                beta = min(beta, alpha_beta(search, replies[index], alpha, beta))
            if alpha >= beta or search.effort < 0:
                break
        score = alpha if is_own_turn else beta
    undo_move(state)
    return score


cdef int64_t play_out(Search* search) noexcept nogil:
    """The lead at the end, if everyone is greedy from here."""
    cdef State* state = search.state
    cdef Choice move
    cdef int start = state.moves_played
    while not state.is_over and can_afford_ranking(search):
        rank_choices(state, &move, 1)
        make(search, move)
    cdef int64_t lead = lead_after(search, 0)
    while state.moves_played > start:
        undo_move(state)
    return lead


cdef inline void make(Search* search, Choice move) noexcept nogil:
    search.effort -= MAKING
    play_move(search.state, move.cell, move.is_police)


cdef inline bint can_afford_ranking(Search* search) noexcept nogil:
    search.effort -= 2 * free_count(search.state)
    return search.effort >= 0


cdef int64_t lead_after(const Search* search, int64_t rounds) noexcept nogil:
    """The mover's money less the richest rival's, once the present incomes have been paid so many more times."""
    cdef const State* state = search.state
    cdef int player
    cdef int64_t richest = INT64_MIN if state.players > 1 else 0
    for player in range(state.players):
        if player != search.player:
            richest = max(richest, money_after(state, player, rounds))
    return money_after(state, search.player, rounds) - richest


cdef int64_t rounds_left(const State* state) noexcept nogil:
    """Until the board is full, or the present incomes bring someone to the target. A round must just have ended."""
    cdef int player
    cdef int64_t rounds = (free_count(state) - 1) // state.players + 1
    for player in range(state.players):
        if money_after(state, player, rounds) >= state.target:
            rounds = (state.target - state.money[player] - 1) // state.incomes[player] + 1
    return rounds


cdef inline int64_t money_after(const State* state, int player, int64_t rounds) noexcept nogil:
    return state.money[player] + rounds * state.incomes[player]


cdef void sort_by_score(Candidate* candidates, int count) noexcept nogil:
    """The best first. Unlike `qsort`, it leaves equals in the same order on every machine."""
    cdef int index, place
    for index in range(1, count):
        place = index
        while place > 0 and candidates[place].score > candidates[place - 1].score:
            candidates[place], candidates[place - 1] = candidates[place - 1], candidates[place]
            place -= 1
