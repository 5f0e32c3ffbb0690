"""The ways in: the telnet server, a BBS's door, and the console."""
