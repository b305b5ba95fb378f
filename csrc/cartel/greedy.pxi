# The greedy move, found from the kept counts in constant work for each free cell.

cdef struct Change:  # in incomes
    int32_t own
    int32_t rivals  # all together

cdef struct Choice:
    int cell
    bint is_police
    int64_t profit
    int32_t own_gain


cdef Choice greedy_choice(const State* state) noexcept nogil:
    """Cells come in reading order and the dealer before the policeman, so the earlier of two equals stays."""
    cdef Change[OFF_BOARD + 1][AREA + 1] entries
    tabulate_entries(entries)

    cdef Choice best = Choice(LIST_HEAD, False, INT64_MIN, 0)
    cdef Change change
    cdef int row, column, own_dealers, rival_dealers, player = player_to_move(state)
    cdef int cell = state.links[LIST_HEAD].next
    while cell != LIST_HEAD:
        row, column = row_of(state, cell), state.rows + column_of(state, cell)

        change = sales_change(state, cell, player, entries)
        change.own -= FINE * (state.police[row] + state.police[column])
        consider(&best, state, cell, False, change)

        own_dealers = dealers_in_sight(state, row, column, player)
        rival_dealers = state.all_dealers[row] + state.all_dealers[column] - own_dealers
        consider(&best, state, cell, True, Change(-FINE * own_dealers, -FINE * rival_dealers))

        cell = state.links[cell].next
    return best


cdef inline void consider(Choice* best, const State* state, int cell, bint is_police, Change change) noexcept nogil:
    # The profit times the number of rivals, which keeps their mean whole.
    cdef int64_t profit = <int64_t>change.own * max(state.players - 1, 1) - change.rivals
    if profit > best.profit or (profit == best.profit and change.own > best.own_gain):
        best[0] = Choice(cell, is_police, profit, change.own)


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
