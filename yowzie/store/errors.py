"""What can go wrong with the store. Each text names no path, so that a caller can be shown it."""

from yowzie.errors import Problem


class StoreError(Problem):
    """Something could not be read or saved. Nothing was changed."""


class Busy(StoreError):
    """Another process is writing. Try again soon."""

    def __init__(self) -> None:
        super().__init__("the files are locked by another program")


class Newer(StoreError):
    """A later release wrote the record, and this one might misread it."""

    def __init__(self) -> None:
        super().__init__("it was saved by a newer Yowzie")


class Unreplayable(StoreError):
    """A game's line in the score file has been edited, and no longer adds up."""

    def __init__(self) -> None:
        super().__init__("its stored moves do not give its score")


class DiskFailure(StoreError):
    """The disk is full, or the system has refused to read or write it."""


class Unusable(StoreError):
    """The database is damaged, gone or not ours to open."""

    def __init__(self, advice: str) -> None:
        super().__init__("the scores are out of order")
        self._advice = advice

    @property
    def for_the_sysop(self) -> str:
        return self._advice


class Damaged(Exception):
    """Some JSON is no record of the kind expected."""
