# The moves as greedy ranks them, found from the kept counts in constant work for each free cell.

cdef struct Change:  # in incomes
    int32_t own
    int32_t rivals  # all together

cdef struct Choice:
    int cell
    bint is_police
    int64_t profit
    int32_t own_gain


cdef int rank_choices(const State* state, Choice* best, int count) noexcept nogil:
    """List so many of the best moves, or all that there are, in order, and return their number.

    Cells come in reading order and the dealer before the policeman, so the earlier of two equals stays ahead.
    """
    cdef Change[OFF_BOARD + 1][AREA + 1] entries
    tabulate_entries(entries)

    cdef int place
    for place in range(count):
        best[place] = Choice(LIST_HEAD, False, INT64_MIN, 0)

    cdef Change change
    cdef int row, column, own_dealers, rival_dealers, player = player_to_move(state)
    cdef int cell = state.links[LIST_HEAD].next
    while cell != LIST_HEAD:
        row, column = row_of(state, cell), state.rows + column_of(state, cell)

        change = sales_change(state, cell, player, entries)
        change.own -= FINE * (state.police[row] + state.police[column])
        consider(best, count, state, cell, False, change)

        own_dealers = dealers_in_sight(state, row, column, player)
        rival_dealers = state.all_dealers[row] + state.all_dealers[column] - own_dealers
        consider(best, count, state, cell, True, Change(-FINE * own_dealers, -FINE * rival_dealers))

        cell = state.links[cell].next
    return min(count, 2 * free_count(state))


cdef inline void consider(
    Choice* best, int count, const State* state, int cell, bint is_police, Change change
) noexcept nogil:
    # The profit times the number of rivals, which keeps their mean whole.
    cdef int64_t profit = <int64_t>change.own * max(state.players - 1, 1) - change.rivals
    cdef int place
    for place in reversed(range(count)):
        if profit < best[place].profit or (profit == best[place].profit and change.own <= best[place].own_gain):
            break
        if place + 1 < count:
            best[place + 1] = best[place]
        best[place] = Choice(cell, is_police, profit, change.own)


cdef void tabulate_entries(Change[OFF_BOARD + 1][AREA + 1] entries) noexcept nogil:
    """What a new dealer changes on one cell, by the number of its sellers and of the mover's own among them."""
    cdef int sellers, own, dilution
    for sellers in range(OFF_BOARD + 1):
        dilution = share(sellers + 1) - share(sellers)
        for own in range(AREA + 1):
            entries[sellers][own] = Change(share(sellers + 1) + own * dilution, (sellers - own) * dilution)


cdef inline Change sales_change(
    const State* state, int cell, int player, const Change[OFF_BOARD + 1][AREA + 1] entries
) noexcept nogil:
    # The mover's dealers on the 5 x 5 cells around, in threes along each row. Three such, one above the other, are
    # the mover's sellers on a cell.
    cdef int[5][3] threes
    cdef const int16_t* owners
    cdef int row, column, own
    for row in range(5):
        for column in range(3):
            owners = state.owners + cell + (row - 2) * state.width + column - 2
            threes[row][column] = (owners[0] == player) + (owners[1] == player) + (owners[2] == player)

    cdef Change entry, total = Change(0, 0)
    for row in range(3):
        for column in range(3):
            own = threes[row][column] + threes[row + 1][column] + threes[row + 2][column]
            entry = entries[state.sellers[around(state, cell, 3 * row + column)]][own]
            total.own += entry.own
            total.rivals += entry.rivals
    return total
