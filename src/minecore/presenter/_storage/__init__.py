"""What the presenter keeps between runs: options, and the player's progress."""
