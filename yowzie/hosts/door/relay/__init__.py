"""A door that passes its caller on to a league, over RLogin. It knows no game."""
