"""What a session needs of a connection, be it telnet, a door or a test."""

from typing import Protocol


class Line(Protocol):
    @property
    def whole_lines(self) -> bool:
        """The client echoes for itself, and sends nothing until Enter."""

    @property
    def window(self) -> tuple[int, int]:
        """Columns and rows; 0 where unknown."""

    async def read(self) -> bytes:
        """What was typed, or b"" once nothing more can come. Cancelling it loses nothing."""

    def write(self, data: bytes) -> None:
        """Queue bytes to send. Never blocks or raises."""

    async def drain(self) -> None:
        """Wait while too much is queued. Raises ConnectionError if the caller is gone."""
