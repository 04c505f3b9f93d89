"""Boards as people type them, and as programs print them."""
