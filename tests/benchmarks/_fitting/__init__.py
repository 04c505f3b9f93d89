"""Fit the weights by which `best` scores a guess: `python -m benchmarks._fitting FOLDER GAMES`.

Whole games would need millions to tell two guessers apart. So `collect` plays with the present
weights, and at each guess plays its few best rivals to the end, from the same sampled layouts. Then
`train` fits the score to the differences between them, and rewrites `weights.py`.

The games are kept in FOLDER in pieces, so a run can be stopped, or repeated with more games. It
needs NumPy and a C compiler.
"""
