"""The solver's knowledge, put for a player. All of it is pure, so it can run on any thread."""
