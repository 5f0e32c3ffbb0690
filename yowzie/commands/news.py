"""yowzie news: print the week's news, or send what is new to the webhook."""

import asyncio
import logging
from argparse import Namespace

from yowzie.commands import Parser
from yowzie.commands.site import load_settings, open_site
from yowzie.config import Config
from yowzie.errors import Problem, printable
from yowzie.game.services import Services
from yowzie.game.webhook.sender import Sender, TooOften
from yowzie.reports.news import sentence
from yowzie.store import lock
from yowzie.store.opening import Opened, open_database
from yowzie.store.results.club_news import whole_news
from yowzie.store.results.news import announcements
from yowzie.terminal.glyphs import AT
from yowzie.ui.fitting import as_text

# A BBS may wait for its event to end, so only a few short waits are sat out.
_MOST_WAITS, _LONGEST_WAIT_SECONDS = 3, 10
_CLOSING_SECONDS = 2.0

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--send", action="store_true", help="send what is new to [news] webhook")


def run(args: Namespace) -> None:
    if not args.send:
        _print(args)
        return
    settings, folder = load_settings(args.config)
    if not settings.webhook:
        raise Problem("there is nowhere to send the news; set [news] webhook in door.cfg")
    opened = lock.waiting(lambda: open_database(folder, settings.time_zone))
    asyncio.run(_send(settings, opened))


def _print(args: Namespace) -> None:
    with open_site(args.config) as site:
        site.end_any_cup_round()
        lines = [f"Sysop       {each.text}" for each in site.db.reading(announcements)]
        stories = site.ask(lambda boards: whole_news(boards, site.settings.cup))
    for story in stories:
        lines.append(f"{story.day}  {printable(as_text(sentence(story)).replace(AT, '@'))}")
    print("\n".join(lines) or "No news this week.")


async def _send(settings: Config, opened: Opened) -> None:
    services = Services(settings, opened)
    sender = Sender(services)
    try:
        await _send_patiently(sender)
    except Problem as problem:
        log.warning("%s", problem)
        raise
    finally:
        if sender.sent:
            print(f"Sent {sender.sent} {'story' if sender.sent == 1 else 'stories'}.")
        await services.close(_CLOSING_SECONDS)
    if not sender.sent:
        print("There is no new story to send.")


async def _send_patiently(sender: Sender) -> None:
    for _ in range(_MOST_WAITS):
        try:
            await sender.send_all()
            return
        except TooOften as wait:
            if wait.seconds > _LONGEST_WAIT_SECONDS:
                raise
            await asyncio.sleep(wait.seconds)
    await sender.send_all()
