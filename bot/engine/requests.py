"""Describes one member's use of a command, button or form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine.declarations import Handler
from bot.records import Member, Place
from bot.store import locks
from bot.store.database import Connection


@dataclass(slots=True)
class Progress:
    """Holds how far a job has come."""

    command: str = ""  # set once the job is known to be long
    has_begun: bool = False  # after waiting for other long jobs
    entries: int = 0


@dataclass(frozen=True, slots=True)
class Request:
    member: Member
    place: Place
    handler: Handler
    options: Mapping[str, object] = field(default_factory=dict)
    id: int | None = None  # a request that has one is acted on once
    is_expired: Callable[[], bool] = lambda: False  # nobody would see its answer, so it must change nothing
    progress: Progress | None = None  # where long jobs wait their turn


def hold_locks(db: Connection, requests: Sequence[Request]) -> None:
    rewired = [each.place for each in requests if each.handler.rewires]
    locks.hold_places(db, [each.place for each in requests], rewired)
