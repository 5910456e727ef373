"""Keeps the database off the event loop: one thread writes, and a few read."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.engine.runner import Request, Runner, reply_to
from bot.wording.reply import Answer

T = TypeVar("T")
_BATCH = 50  # requests under one commit
_READERS = 3


class Worker:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._waiting: deque[tuple[Request, asyncio.Future[Answer | None]]] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, request: Request) -> Any:
        """The command's answer. Writes are answered in the order of their commits."""
        if request.handler.reads_only:
            # One at a time for each member, so that nobody's exports can take every reader.
            async with self._reading.setdefault(request.member.id, asyncio.Lock()):
                step = await asyncio.get_running_loop().run_in_executor(
                    self._readers, self.runner.read, request
                )
                return await self._write(step) if isinstance(step, Request) else step
        return await self._write(request)

    async def on_writer(self, function: Callable[..., T], *arguments: object) -> T:
        """Run other work on the writer's thread."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, function, *arguments)

    def close(self) -> None:
        for threads in (self._writer, self._readers):
            threads.shutdown(wait=False, cancel_futures=True)

    def _write(self, request: Request) -> asyncio.Future[Answer | None]:
        answer: asyncio.Future[Answer | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        """Whatever arrives during one commit shares the next, so a burst costs few waits for the disk."""
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(_BATCH, len(self._waiting)))]
            try:
                answers = await self.on_writer(self.runner.write, [request for request, _ in batch])
            except Exception as error:
                answers = [reply_to(error)] * len(batch)
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)
