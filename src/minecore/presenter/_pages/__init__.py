"""The pages. Each says which commands apply to it now, and what it looks like."""
