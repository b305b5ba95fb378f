from pycards._durak import Cancellation as Cancellation
from pycards._durak import Game as Game
from pycards._durak import Refusal as Refusal
from pycards._durak import Solver as Solver
from pycards._durak import beatable_both_ways as beatable_both_ways
from pycards._durak import deck_numbers as deck_numbers
