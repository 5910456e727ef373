"""Runs work that is too long for the writer: files, exports and erasures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.engine.context import Context
from bot.engine.requests import Request, hold_locks
from bot.store import interactions
from bot.store.database import Connection, Database


class Dropped(Exception):
    """Signals that the request was delivered before, or has expired."""


@dataclass(frozen=True)
class Job:
    """Replaces `Context` for a handler that runs on a separate thread and opens its own transactions."""

    request: Request
    database: Database
    now: int
    context: Callable[[Connection, bool], Context]  # in that transaction, which may write or not

    @contextmanager
    def reading(self) -> Iterator[Context]:
        with self.database.reading() as db:
            yield self.context(db, False)

    @contextmanager
    def writing(self) -> Iterator[Context]:
        """Opens the one short transaction in which the job takes effect."""
        request = self.request
        with self.database.writing() as db:
            hold_locks(db, [request])
            if request.is_expired() or (request.id and not interactions.claim(db, [request.id], self.now)):
                raise Dropped
            yield self.context(db, True)
