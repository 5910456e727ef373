"""What the bot remembers. The store saves these, replies show them, and a table's export holds them.

Field names are part of the export's format, and so are those of the rules' results.
"""

from enum import StrEnum
from typing import Annotated, Any, Generic, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules import Sheet, Value, limits, notation, two_d10, ventura

# The bounds are checked whenever a record is decoded, which is how an imported table is validated.
Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Count = Annotated[int, Meta(ge=0, le=2**30)]
Time = Annotated[int, Meta(ge=0, le=2**37)]  # seconds since 1970
Die = Annotated[int, Meta(ge=limits.SMALLEST_DIE, le=limits.LARGEST_DIE, multiple_of=2)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Note = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]

MOST_SHEETS = 1000  # at one table
GAMES: dict[str, type] = {"ventura": ventura.Result, "two_d10": two_d10.Result, "dice": notation.Result}
R = TypeVar("R")
T = TypeVar("T")


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    def but(self, **changes: object) -> Self:
        """A copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)


class Place(Record, frozen=True):
    """Where a command was typed. A table is a channel with its threads, or a DM."""

    table_id: int
    server_id: int | None = None
    thread_id: int | None = None
    private_thread_id: int | None = None  # the same thread, when it is private
    dm_member_id: int | None = None  # whose DM with the bot this is


class Member(Record, frozen=True):
    id: int
    name: str
    role_ids: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False


class Table(Record, frozen=True):
    """A table as seen from one place in it."""

    exists: bool
    thread_die: int | None
    channel_die: int | None
    server_die: int | None
    beat: two_d10.Beat | None
    last_roll: int

    @property
    def die(self) -> int:
        return self.thread_die or self.channel_die or self.server_die or ventura.DEFAULT_DIE


class Holder(Record, frozen=True):
    """A member or a role, who may be named GM."""

    id: Id
    is_role: bool = False


class Character(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    sheet: Sheet
    owner_id: Id | None = None  # None for an NPC, and for a character waiting to be claimed
    is_npc: bool = False
    is_active: bool = False
    die: Die | None = None


class Settled(StrEnum):
    ACCEPTED = "accepted"
    REPEATED = "repeated"


class LoggedRoll(Record, Generic[R], frozen=True, kw_only=True):
    number: Count
    at: Time
    result: R
    name: Name
    owner_id: Id | None = None  # whose roll it is
    roller_id: Id | None = None  # who made it
    roller_name: Name = ""
    opponent_id: Id | None = None
    opponent_owner_id: Id | None = None
    opponent_name: Name = ""
    note: Note = ""
    table_die: Die = ventura.DEFAULT_DIE
    secret: bool = False
    hidden: bool = False  # in a call that has yet to be revealed
    private_thread_id: Id | None = None
    call_id: Id | None = None
    repeats: Count | None = None  # the number of the tie that this one repeats
    settled: Settled | None = None
    amended: R | None = None
    void: bool = False
    presses: Count = 0  # of Apply and Undo, so an odd count means applied
    hp_taken: Count = 0

    @property
    def current(self) -> R:
        return self.result if self.amended is None else self.amended

    @property
    def is_applied(self) -> bool:
        return self.presses % 2 == 1

    @property
    def is_open_tie(self) -> bool:
        result = self.current
        is_tie = isinstance(result, ventura.Result) and result.outcome is ventura.Outcome.TIE
        return is_tie and not self.void and not self.settled


AnyRoll = LoggedRoll[Any]
VenturaRoll = LoggedRoll[ventura.Result]
TwoD10Roll = LoggedRoll[two_d10.Result]
DiceRoll = LoggedRoll[notation.Result]


class Seat(Record, frozen=True, kw_only=True):
    """One member's place in a GM's call."""

    member_id: Id
    character_id: Id | None = None
    name: Name = ""
    die: Die


class PartyCall(Record, frozen=True, kw_only=True):
    id: Id
    at: Time
    caller_id: Id
    call: ventura.Call
    table_die: Die
    for_everyone: bool  # then a latecomer may take a seat too
    opponent_id: Id | None = None
    opponent_owner_id: Id | None = None
    private_thread_id: Id | None = None
    hidden: bool = False
    closed: bool = False
    seats: tuple[Seat, ...] = ()


class TurnOrder(Record, frozen=True, kw_only=True):
    key: Id  # changes at every turn, so that an old Next button does nothing
    character_ids: Annotated[tuple[Id, ...], Meta(min_length=1)]
    position: Count = 0
    round: Count = 1


def to_json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=dict).decode()


def from_json(text: str | bytes, kind: type[T]) -> T:
    return msgspec.json.decode(text, type=kind, dec_hook=_sheet)


def _sheet(_: type, values: object) -> Sheet:
    return Sheet(msgspec.convert(values, dict[str, Value]))
