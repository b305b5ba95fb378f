"""The commands that draw for a person: `analyse` and `play`."""
