"""A fair semaphore: client addresses take turns at a fixed number of places."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from blackjack_site.refusals import Refusal


class Share:
    def __init__(
        self, places: int, *, each: int, busy: str = "The site is busy. Try again shortly."
    ) -> None:
        """One address holds or queues for at most `each` places. Its other requests wait behind."""
        self._places = asyncio.Semaphore(places)
        self._each, self._busy = each, busy
        self._by_address = WeakValueDictionary[str, asyncio.Semaphore]()
        self.waiting = 0

    @asynccontextmanager
    async def place(self, address: str, seconds: float | None) -> AsyncIterator[None]:
        """Raises a 503 if none comes free within `seconds`."""
        own = self._by_address.setdefault(address, asyncio.Semaphore(self._each))
        async with AsyncExitStack() as held:
            self.waiting += 1
            try:
                async with asyncio.timeout(seconds):
                    await held.enter_async_context(own)
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise Refusal(503, self._busy) from None
            finally:
                self.waiting -= 1
            yield
