"""Asking who is playing, where no BBS has said."""

import logging
import re
from functools import partial

from yowzie.screens.frame import SILENCE, trouble
from yowzie.screens.menu import Title
from yowzie.session.call import Call
from yowzie.session.ending import CallEnded, Ending
from yowzie.session.house import House
from yowzie.session.keyboard import LONGEST_ENTRY
from yowzie.session.seat import Seat
from yowzie.store import files, passwords, players
from yowzie.store.folder import PlayerFiles
from yowzie.store.names import LONGEST_TYPED_NAME, Player, Via, fold, may_be_typed, tidy
from yowzie.store.players import Claim, Taken
from yowzie.store.records import DAMAGE, StoreError

# A caller gets this many slips, of all kinds together.
TRIES = 5
WRONG_PASSWORDS = 3

NAME_RULE = f"A name is 1 to {LONGEST_TYPED_NAME} letters, digits, spaces and . _ - '"
# Greetings of other protocols, and the accounts that break-in scripts try. (A TLS greeting
# has a Ctrl-C for its second byte, which ends the call by itself.)
_SCANNER_NAME = re.compile(r"ssh-\d.*|.* (http|rtsp|sip)/\d.*|root|admin|default|support|ubnt|user")
# What such a script types once it believes that it has a shell.
SHELL_TALK = re.compile(r"enable|system|shell|sh|linuxshell|.*[/;|$][ a-z].+")

log = logging.getLogger(__name__)


class SignIn:
    def __init__(self, call: Call, house: House, via: Via, address: str) -> None:
        self._call, self._house, self._via, self._address = call, house, via, address
        self._message = SILENCE
        self._slips = 0
        self._unregistered = False

    async def seat(self) -> Seat:
        while True:
            advice = "Give a name to keep your scores, or just Enter to be a guest."
            name = tidy(await self._ask("Your name?", advice, secret=False))
            if fold(name) in ("", "guest"):
                return Seat(self._house, None)
            if self._via is Via.PORT and _SCANNER_NAME.fullmatch(fold(name)):
                raise CallEnded(Ending.SCANNER)
            if not may_be_typed(name):
                self._slip(NAME_RULE)
                continue
            player = Player(self._via, name)
            if self._via is not Via.PORT or await self._admitted(self._house.folder.of(player)):
                return Seat(self._house, player, self._unregistered)

    async def _admitted(self, mine: PlayerFiles) -> bool:
        claim = await self._house.on_disk(players.claim, mine)
        if claim is Claim.LOCKED:
            return await self._check_password(mine)
        return claim is Claim.OPEN or await self._offer_password(mine)

    async def _check_password(self, mine: PlayerFiles) -> bool:
        advice = "This name has a password.\nIf it isn't yours, press Enter and choose another."
        for _ in range(WRONG_PASSWORDS):
            if not (password := await self._ask("Password:", advice)):
                self._slip("That name needs its password.")
                return False
            if await self._house.throttle.attempt(self._address, partial(self._is, password, mine)):
                return True
            self._message = trouble("That is not the password.")
        raise CallEnded(Ending.REFUSED)

    async def _is(self, password: str, mine: PlayerFiles) -> bool:
        stored = await self._house.on_disk(files.read, mine.password)
        try:
            return await self._house.hashing(passwords.matches, password, stored or b"")
        except (StoreError, *DAMAGE):
            # Setting it aside would unlock the name, so that is left to the sysop.
            log.error("%s cannot be read; `yowzie players clear-password` ends it", mine.password)
            raise CallEnded(Ending.NO_STORE) from None

    async def _offer_password(self, mine: PlayerFiles) -> bool:
        advice = (
            "A password keeps this name yours.\n"
            "Telnet is not encrypted, so use none that matters elsewhere."
        )
        while password := await self._ask("Password, or Enter for none:", advice):
            if len(password) > LONGEST_ENTRY:
                self._slip(f"A password is at most {LONGEST_ENTRY} characters.")
            elif fold(password) == fold(mine.player.name):
                self._slip("Your name cannot be your password.")
            elif await self._ask("Password again:", advice) != password:
                self._slip("Those two were not the same.")
            else:
                return await self._register(mine, password)
        self._unregistered = True
        return True

    async def _register(self, mine: PlayerFiles, password: str) -> bool:
        hashed = await self._house.hashing(passwords.hashed, password)
        try:
            await self._house.on_disk(players.register, mine, hashed)
        except Taken:
            self._slip("Somebody has just taken that name.")
        except StoreError as error:
            self._slip(f"The password was not saved: {error}.")
        else:
            return True
        return False

    async def _ask(self, prompt: str, advice: str, secret: bool = True) -> str:
        title = Title(self._house.config.board_name, prompt, advice, self._message)
        self._message = SILENCE
        return await self._call.entry(lambda text: title._replace(entry="" if secret else text))

    def _slip(self, why: str) -> None:
        self._slips += 1
        if self._slips >= TRIES:
            raise CallEnded(Ending.REFUSED)
        self._message = trouble(why)
