"""One caller's visit. It cannot tell telnet from a door from a test."""
