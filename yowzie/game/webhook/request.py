"""One request to the webhook. It follows no redirect, and no error holds any of the address."""

import asyncio
import json
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from yowzie import __version__
from yowzie.errors import Problem
from yowzie.game.webhook.messages import Message
from yowzie.system.worker_pool import WorkerPool

T = TypeVar("T")

ANSWER_SECONDS = 15.0
_LONGEST_ANSWER = 4096  # bytes that are read of it


class NoAnswer(Problem):
    """The webhook could not be reached, or did not answer."""


class Answer(NamedTuple):
    status: int
    retry_after: float | None  # seconds


class Request:
    """An HTTP POST. It connects first, since a failure up to then has surely sent nothing.

    It blocks a thread that nothing waits for at exit, as asyncio would for a slow name server.
    """

    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self._thread = WorkerPool(1)
        self._connection: HTTPConnection | None = None

    async def connect(self) -> None:
        """Raises NoAnswer."""
        await self._step(self._connect, "the webhook cannot be reached")

    async def post(self, message: Message) -> Answer:
        """Raises NoAnswer."""
        return await self._step(lambda: self._post(message), "the webhook did not answer")

    def close(self) -> None:
        self._thread.call(self._disconnect)
        self._thread.close()

    async def _step(self, work: Callable[[], T], failing: str) -> T:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._thread.call(work)
        except (OSError, HTTPException, ValueError) as error:
            raise NoAnswer(f"{failing}: {_why(error)}") from None

    def _connect(self) -> None:
        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        self._connection = kind(self._url.netloc, timeout=ANSWER_SECONDS)
        self._connection.connect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()

    def _post(self, message: Message) -> Answer:
        assert self._connection
        target = self._url._replace(scheme="", netloc="", path=self._url.path or "/").geturl()
        headers = {"Content-Type": message.content_type, "User-Agent": f"Yowzie/{__version__}"}
        self._connection.request("POST", target, message.body, headers)
        with self._connection.getresponse() as response:
            if response.status != 429:
                return Answer(response.status, None)
            with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
                header = response.getheader("Retry-After")
                seconds = header or json.loads(response.read(_LONGEST_ANSWER))["retry_after"]
                return Answer(429, float(seconds))
        return Answer(429, None)


def _why(error: Exception) -> str:
    """Why a request failed, in our own words, since a library's may quote the address."""
    reasons = (
        (TimeoutError, "it took too long"),
        (ssl.SSLCertVerificationError, "its certificate is not trusted"),
        (ssl.SSLError, "it does not speak https"),
        (socket.gaierror, "its host is unknown"),
        (ConnectionRefusedError, "the connection was refused"),
    )
    return next((why for kind, why in reasons if isinstance(error, kind)), "the connection failed")
