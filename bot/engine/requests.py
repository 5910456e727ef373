"""Describes one member's use of a command, button or form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.engine.declarations import Handler
from bot.records import Member, Place


@dataclass(frozen=True, slots=True)
class Request:
    member: Member
    place: Place
    handler: Handler
    options: Mapping[str, object] = field(default_factory=dict)
    id: int | None = None  # a request that has one is acted on once
    is_expired: Callable[[], bool] = lambda: False  # nobody would see its answer, so it must change nothing
