import asyncio
import weakref

from tests.support.site import eventually
from yowzie.system.worker_pool import WorkerPool


def test_an_idle_thread_keeps_nothing_of_its_last_call():
    class Thing:
        pass

    async def call_once():
        given = Thing()
        returned = await threads.call(lambda _: Thing(), given)
        return weakref.ref(given), weakref.ref(returned)

    threads = WorkerPool(1)
    given, returned = asyncio.run(call_once())
    eventually(lambda: given() is None and returned() is None)
    threads.close()
