"""The value of any choice, reviews of games, and the computer opponents."""
