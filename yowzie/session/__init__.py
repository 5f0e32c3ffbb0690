"""The flows of one caller's visit: sign-in, the menu, the modes, play, tables and the boards."""
