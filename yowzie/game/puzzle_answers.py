"""One caller's answers to the daily puzzles, whether or not they are on file."""

from datetime import date

from yowzie import dates
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.store import puzzles
from yowzie.store.database import Database
from yowzie.store.guests import Guest
from yowzie.store.players import Login
from yowzie.store.puzzles import A_DAY, Answer


class _GuestAnswers(dict[date, list[Answer]]):
    """The answers of a guest of whom nothing is stored, by day."""

    def store(self, db: Database, login: Login) -> None:
        for day, answers in self.items():
            for number, answer in enumerate(answers, 1):
                puzzles.give(db, login, day, number, answer)


async def menu_state(services: Services, account: Account) -> str:
    """How far today's puzzles have got, such as "2 of 5 today". Raises StoreError."""
    done = len(await on_day(services, account, dates.today()))
    if done == A_DAY:
        return "done today"
    return f"{done} of {A_DAY} today" if done else f"{A_DAY} new today"


async def on_day(services: Services, account: Account, day: date) -> list[Answer]:
    """The answers to a day's puzzles so far, in order."""
    if account.owner is None:
        return list(account.unstored(_GuestAnswers).get(day, ()))
    return await services.storage.read(puzzles.answers, account.owner, day)


async def give(
    services: Services, account: Account, day: date, number: int, answer: Answer
) -> Answer:
    """Keep the answer to the next puzzle. Returns the one that stands. Raises StoreError."""
    owner = account.owner
    if owner is None:
        account.unstored(_GuestAnswers).setdefault(day, []).append(answer)
        return answer
    if isinstance(owner, Guest):
        services.guests.take(account.address, owner.cookie)
    await account.register()
    return await services.storage.write(puzzles.give, owner, day, number, answer)
