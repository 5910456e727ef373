"""Keeps the database off the event loop, and shares it: one thread writes, and a few read or run jobs."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice, zip_longest
from typing import Any
from weakref import WeakValueDictionary

from bot.engine.requests import Request
from bot.engine.runner import Runner, reply_to
from bot.slash.switching import switching_often
from bot.wording.reply import Answer

_BATCH = 50  # requests under one commit
_READERS = 3
_SHORT_JOBS = 2
_LONG_JOBS = 2  # each may hold a full table's sheets in memory
Waiting = tuple[Request, asyncio.Future[Answer | None]]


class Worker:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._short_jobs = ThreadPoolExecutor(_SHORT_JOBS, "short job")
        self._long_jobs = ThreadPoolExecutor(_LONG_JOBS, "long job")
        self._waiting: dict[int, deque[Waiting]] = {}  # by member, in the order of their turns
        self._draining: asyncio.Task[None] | None = None
        self._busy: WeakValueDictionary[tuple[int, ThreadPoolExecutor], asyncio.Lock] = WeakValueDictionary()

    async def run(self, request: Request) -> Any:
        """Runs a command and gives its answer. Writes are answered in the order of their commits."""
        handler, loop = request.handler, asyncio.get_running_loop()
        if handler.is_job:
            early = await self._run_on(self._short_jobs, request)
            is_postponed = request.progress and request.progress.command
            return await self._run_on(self._long_jobs, request) if is_postponed else early
        if handler.reads_only:
            return await self._run_on(self._readers, request)
        answer: asyncio.Future[Answer | None] = loop.create_future()
        self._waiting.setdefault(request.member.id, deque()).append((request, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    def close(self) -> None:
        for threads in (self._writer, self._readers, self._short_jobs, self._long_jobs):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _run_on(self, threads: ThreadPoolExecutor, request: Request) -> Answer | None:
        # One at a time for each member, so that nobody can take every thread.
        async with self._busy.setdefault((request.member.id, threads), asyncio.Lock()):
            with switching_often():
                return await asyncio.get_running_loop().run_in_executor(threads, self.runner.run, request)

    async def _drain(self) -> None:
        """Commits waiting writes in batches, so that a burst costs few waits for the disk.

        Whatever arrives during one commit shares the next.
        """
        slow = None  # whoever cut the last batch short sits one out, so that nobody waits for them twice
        while self._waiting:
            others = [*islice((queue for member, queue in self._waiting.items() if member != slow), _BATCH)]
            in_turns = chain.from_iterable(zip_longest(*others or self._waiting.values()))
            batch = [request for request, _answer in islice(filter(None, in_turns), _BATCH)]
            try:
                answers = await asyncio.get_running_loop().run_in_executor(
                    self._writer, self.runner.write, batch
                )
            except Exception as error:
                answers = [reply_to(error)] * len(batch)
            slow = batch[len(answers) - 1].member.id if len(answers) < len(batch) else None
            for request, answer in zip(batch, answers, strict=False):
                queue = self._waiting.pop(request.member.id)
                future = queue.popleft()[1]
                if queue:
                    self._waiting[request.member.id] = queue  # behind everyone else's
                if not future.done():
                    future.set_result(answer)
