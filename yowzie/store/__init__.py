"""Scores, players and unfinished games: the only code that touches them. Its calls block."""
