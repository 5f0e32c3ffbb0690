"""The kind of error that is told in one line, with no traceback."""


class Problem(Exception):
    """Something that a sysop can put right. Its text says what and where."""
