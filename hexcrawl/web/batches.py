"""Do slow work without holding up the map: one piece at a time, and only while it is wanted."""

import asyncio
import gc
import os
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

from starlette.concurrency import run_in_threadpool

from hexcrawl.common.errors import HexcrawlError
from hexcrawl.results.batch import simulate
from hexcrawl.results.route_finder import plan_route
from hexcrawl.results.runner import Runner, cores
from hexcrawl.trip import Expedition
from hexcrawl.world.generate import blank_map

T = TypeVar("T")
Gone = Callable[[], Awaitable[bool]]

_LOOK_EVERY = 0.03  # seconds between looks at whether the page still waits


class AbandonedError(HexcrawlError):
    """Nobody waits for this work any more."""

    def __init__(self) -> None:
        super().__init__("the page has moved on")


class Queue:
    """Requests of one kind. A drag makes many, and only the last is still wanted when its turn comes."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], T], gone: Gone) -> T:
        """Return the result of some work, or raise AbandonedError if the page is `gone` before it begins."""
        async with self._turn:
            if await gone():
                raise AbandonedError
            return await run_in_threadpool(work)


class _NotCompiledError(Exception):
    pass


def roll_once(on_compile: Callable[[], None] | None = None) -> None:
    """Roll the smallest batch, which loads or compiles the march."""
    route = plan_route(Expedition(blank_map(2, 1)), "0101", "0201")
    simulate(route, runs=1, seed=0, runner=Runner(workers=1, on_compile=on_compile))


def compile_march() -> None:
    """Fill the compiler's cache, in a process that gives way to the server and the browser."""
    if sys.platform != "win32":
        os.nice(5)
    roll_once()


def _refuse_to_compile() -> None:
    raise _NotCompiledError


class Roller:
    """The server's one queue of batches.

    Attributes:
        state: Whether the compiled march is "loading", "compiling" or "ready".
    """

    def __init__(self) -> None:
        self.state: Literal["loading", "compiling", "ready"] = "loading"
        self._queue = Queue()
        self._compiler: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Get the compiled march ready in the background."""
        threading.Thread(target=self._warm_up, daemon=True).start()

    def stop(self) -> None:
        """End any compiling."""
        if self._compiler:
            self._compiler.kill()

    def _warm_up(self) -> None:
        try:
            roll_once(_refuse_to_compile)
        except _NotCompiledError:
            # Compiling here would hold up every click, so another process fills the cache.
            self.state = "compiling"
            command = [sys.executable, "-P", "-c", f"from {__name__} import compile_march; compile_march()"]
            self._compiler = subprocess.Popen(command, stderr=subprocess.DEVNULL)
            if self._compiler.wait() == 0:
                roll_once()
        finally:
            gc.freeze()  # or sweeping the compiler's many objects would now and then stall a click
            self.state = "ready"

    async def roll(self, work: Callable[[Runner], T], gone: Gone) -> T:
        """Return the result of some work with a batch, in its turn.

        Raises:
            AbandonedError: Soon after `gone` says that the page has moved on.
        """
        unwanted = threading.Event()

        def check(_: int) -> None:
            if unwanted.is_set():
                raise AbandonedError

        while self.state != "ready":
            await asyncio.sleep(_LOOK_EVERY)
        runner = Runner(workers=max(cores() - 1, 1), on_progress=check)  # one is for the map
        task = asyncio.ensure_future(self._queue.run(lambda: work(runner), gone))
        try:
            while not task.done() and not await gone():
                await asyncio.wait([task], timeout=_LOOK_EVERY)
        finally:
            unwanted.set()
        return await task
