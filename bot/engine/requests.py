"""One member's use of a command, button or form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.engine.context import Context
from bot.engine.declarations import Handler
from bot.records import Member, Place
from bot.store import tables
from bot.store.database import Connection
from bot.wording.language import Language, language_for
from rules import Dice


@dataclass(frozen=True, slots=True)
class Request:
    member: Member
    place: Place
    handler: Handler
    options: Mapping[str, object] = field(default_factory=dict)
    id: int | None = None  # a request that has one is acted on once
    is_expired: Callable[[], bool] = lambda: False  # nobody would see its answer, so it must change nothing

    @property
    def language(self) -> Language:
        return language_for(self.member.locale)

    def context(self, db: Connection, dice: Dice, now: int, is_writing: bool) -> Context:
        table = (tables.load_or_create if is_writing else tables.load)(db, self.place)
        return Context(self.member, self.place, table, db, dice, now)
