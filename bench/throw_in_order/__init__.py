"""Fits the weights of the throw-in search's move order."""
