"""The one middle layer between the core and every front end.

`protocols` says what a `Game` does, job by job, and `jobs` does each of them on a shared `state`.
That holds one `Round` at a time: a game's `History`, its `Stopwatch` and its `Dealer`.
"""
