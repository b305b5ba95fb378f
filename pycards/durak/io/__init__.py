"""Files: positions, game records and results."""
