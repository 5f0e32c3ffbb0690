"""State in; a page for a fixed screen, or a sheet of plain text, out. No I/O, no escape codes."""
