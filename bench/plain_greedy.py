"""The greedy cartel move in plain Python, from kept counts like the kernel's: the baseline for its speed."""

from collections import Counter
from itertools import product

from pycards.cartel import Move, Piece


class Counts:
    """What the kernel keeps from move to move. Making it is not timed."""

    def __init__(self, game):
        self.player, self.rivals = game.to_move, game.players - 1
        self.free = game.free_cells()
        cells = {place: game.cell(*place) for place in product(range(game.rows), range(game.columns))}
        self.owners = {place: cell.owner for place, cell in cells.items()}
        self.sellers = {place: cell.sellers for place, cell in cells.items()}
        self.police = {place: cell.police for place, cell in cells.items()}
        self.dealers_in_row, self.dealers_in_column = Counter(), Counter()
        for (row, column), owner in self.owners.items():
            if owner is not None:
                self.dealers_in_row[row, owner == self.player] += 1
                self.dealers_in_column[column, owner == self.player] += 1

    def area(self, row, column):
        around = product((row - 1, row, row + 1), (column - 1, column, column + 1))
        return [place for place in around if place in self.owners]

    def greedy(self):
        own_sellers = Counter(
            market for place, owner in self.owners.items() if owner == self.player for market in self.area(*place)
        )
        best, best_merit = None, None
        for row, column in self.free:
            own, rivals = -1050 * self.police[row, column], 0
            for market in self.area(row, column):
                sellers, mine = self.sellers[market], own_sellers[market]
                share = 2520 // (sellers + 1)
                dilution = share - 2520 // sellers if sellers else 0
                own += share + mine * dilution
                rivals += (sellers - mine) * dilution
            fines = [
                -1050 * (self.dealers_in_row[row, side] + self.dealers_in_column[column, side])
                for side in (True, False)
            ]
            for piece, (gain, others) in ((Piece.DEALER, (own, rivals)), (Piece.POLICE, fines)):
                merit = gain * max(self.rivals, 1) - others, gain
                if best is None or merit > best_merit:
                    best, best_merit = Move(piece, row, column), merit
        return best
