"""Other programs' files of one board."""
