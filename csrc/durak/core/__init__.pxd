# What every search builds on: cards, rules, game states, the table and the contract of a search.
