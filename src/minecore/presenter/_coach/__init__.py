"""The solver's knowledge, put for a player. All of it is pure, but for `Advice`."""
