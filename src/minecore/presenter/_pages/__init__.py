"""The pages. Each says which commands apply to it now, and makes its part of a scene."""
