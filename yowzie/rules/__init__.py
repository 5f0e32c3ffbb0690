"""Dice, boxes, card and game. No I/O, no clock, no global randomness."""
