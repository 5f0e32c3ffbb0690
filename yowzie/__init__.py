"""Yowzie, a five-dice BBS door game.

The commands, door.cfg and the stored files are the stable interface. Of the Python names, only
`__version__` is.
"""

__version__ = "3.0.0"
