"""Positions as text: how cards are spelled, the formats, and finding the positions in a file."""
