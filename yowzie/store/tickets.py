"""Tickets, with which a browser gets back in without keeping the password.

A ticket is a player's key and a secret. Only a hash is stored, of the secret together with the
stored password, so a ticket stops working when that is changed or cleared.
"""

import hashlib
import hmac
import re
import secrets
from contextlib import suppress

from yowzie import dates
from yowzie.store import files, players
from yowzie.store.folder import Folder, PlayerFiles
from yowzie.store.players import Claim
from yowzie.store.records import Damaged, Format, Newer, map_field

FORMAT = Format()
LIFE_SECONDS = 24 * 3600
_MOST_AT_ONCE = 8
_TICKET = re.compile(r"([0-9a-f]{32})\.[\w-]{43}", re.ASCII)


def parse(data: bytes) -> dict[str, int]:
    """When each ticket was issued, in seconds from 1970, by its hash."""
    return map_field(FORMAT.decode(data), "issued", int)


def issue(mine: PlayerFiles) -> str:
    """Store a new ticket and return it. The player's oldest may make way for it."""
    ticket = f"{mine.player.key}.{secrets.token_urlsafe(32)}"
    with players.held(mine):
        issued = {**_living(mine), _hash(ticket, mine): int(dates.now().timestamp())}
        _write(mine, dict(list(issued.items())[-_MOST_AT_ONCE:]))
    return ticket


def cancel(mine: PlayerFiles, ticket: str) -> None:
    with players.held(mine):
        issued = _living(mine)
        issued.pop(_hash(ticket, mine), None)
        _write(mine, issued)


def holder(folder: Folder, ticket: str) -> PlayerFiles | None:
    """The files of the player whom a ticket admits, with the proof that it stands for."""
    if not (shaped := _TICKET.fullmatch(ticket)):
        return None
    if not (player := players.named_in(folder.players / f"{shaped[1]}.json")):
        return None
    mine = folder.of(player, files.read(folder.of(player).password))
    if players.claim(mine) not in (Claim.OPEN, Claim.LOCKED):
        return None
    wanted = _hash(ticket, mine)
    return mine if any(hmac.compare_digest(wanted, each) for each in _living(mine)) else None


def _hash(ticket: str, mine: PlayerFiles) -> str:
    return hashlib.sha256(ticket.encode() + (mine.proof or b"")).hexdigest()


def _living(mine: PlayerFiles) -> dict[str, int]:
    """The tickets that have not expired. Losing a damaged file costs only a sign-in."""
    now = int(dates.now().timestamp())
    with suppress(Damaged, Newer):
        issued = parse(files.read(mine.tickets) or b"").items()
        return {each: at for each, at in issued if each.isascii() and 0 <= now - at < LIFE_SECONDS}
    return {}


def _write(mine: PlayerFiles, issued: dict[str, int]) -> None:
    if issued:
        files.replace(mine.tickets, FORMAT.encode({"issued": issued}), sync=False)
    else:
        files.remove(mine.tickets)
