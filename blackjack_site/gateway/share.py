"""A fair semaphore: client addresses take turns at a fixed number of places."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary


class NoPlace(Exception):
    pass


class Share:
    def __init__(self, places: int, *, each: int) -> None:
        """One address holds or queues for at most `each` places. Its other requests wait behind."""
        self._places, self._each = asyncio.Semaphore(places), each
        self._by_address = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def place(self, address: str, seconds: float | None = None) -> AsyncIterator[None]:
        """Raises `NoPlace` if none comes free within `seconds`."""
        own = self._by_address.setdefault(address, asyncio.Semaphore(self._each))
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(seconds):
                    await held.enter_async_context(own)
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise NoPlace from None
            yield
