"""Bytes to keys, and pictures or text to bytes. Knows no game."""
