"""What the bot remembers. The store saves these, replies show them, and a table's export holds them.

Field names are part of the export's format, and so are those of the rules' results.
"""

import dataclasses
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules import Dice, Sheet, Stat, Value, limits, two_d10, ventura
from rules.hit_dice import HitDice

if TYPE_CHECKING:  # mypy checks the fields given to this one alone, and the two do the same
    from dataclasses import replace as copy_with
else:
    from msgspec.structs import replace as copy_with

# The bounds are checked whenever a record is decoded, which is how an imported table is validated.
Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
MOST_COUNTED = 2**30
Count = Annotated[int, Meta(ge=0, le=MOST_COUNTED)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Duration = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Time = Annotated[int, Meta(ge=0, le=2**37)]  # seconds since 1970
Die = Annotated[int, Meta(ge=limits.SMALLEST_DIE, le=limits.LARGEST_DIE, multiple_of=2)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
LONGEST_NOTE = 3 * limits.TEXT_LENGTH  # normalising can triple what was typed
Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]

NO_TABLE = -1
MOST_SHEETS = 1000  # at one table
MOST_GMS = 500
MOST_SEATS = MOST_SHEETS  # in a party call
MOST_IN_ORDER = 50
MOST_FIGHTS = 100  # at one table
MOST_NOTED = 2000  # characters in a sheet's notes
LONGEST_LINK = 500
MOST_CHANNELS = 50  # at one table
HOME = 0  # as a place's id: the table's own channel, wherever the table is imported
_MARKS = 2**16
R = TypeVar("R")
T = TypeVar("T")


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Frozen, so a change is made with `copy_with(record, field=value)`."""


class Place(Record, frozen=True):
    """Where a command was typed. In a thread, `channel_id` is its parent."""

    channel_id: int
    server_id: int | None = None
    thread_id: int | None = None
    private_thread_id: int | None = None  # the same thread, when it is private
    dm_member_id: int | None = None  # whose DM with the bot this is

    @property
    def id(self) -> int:
        return self.thread_id or self.channel_id

    @property
    def lock_id(self) -> int:
        """Links join the tables of a server, so they share one lock. They share a shard in any case."""
        return self.server_id or self.channel_id


class Member(Record, frozen=True):
    id: int
    name: str
    role_ids: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False
    locale: str = "en"  # of their client

    def is_gm(self, named: Sequence["Holder"], manages_there: bool) -> bool:
        """At a table where nobody is named, a channel's managers are."""
        if not named:
            return manages_there
        return any(gm.id in self.role_ids if gm.is_role else gm.id == self.id for gm in named)


class Pointer(Record, frozen=True):
    """How a channel reaches its table. A thread has one only once it is linked or unlinked itself."""

    id: int  # of the channel or thread
    table_id: int
    is_link: bool = False
    is_private: bool = False  # its rolls are listed only there
    aside_id: int | None = None  # the table that it had before it was linked


class Table(Record, frozen=True):
    """A table as seen from one place in it."""

    pointer: Pointer  # at NO_TABLE until something is saved there
    server_die: int | None
    table_die: int | None = None
    link_die: int | None = None
    thread_die: int | None = None
    has_open_calls: bool = False
    language: str | None = None
    beat: two_d10.Beat | None = None
    last_roll: int = 0

    @property
    def id(self) -> int:
        return self.pointer.table_id

    @property
    def die(self) -> int:
        return self.thread_die or self.link_die or self.table_die or self.server_die or ventura.DEFAULT_DIE


class Channel(Record, frozen=True):
    """Another channel or thread, which a member has picked."""

    place: Place
    is_managed: bool = False  # by that member


class Holder(Record, frozen=True):
    """A member or a role, who may be named GM."""

    id: Id
    is_role: bool = False


class Identity(Record, frozen=True, kw_only=True):
    """A character without the sheet, which is all that a list of a thousand may cost."""

    id: Id
    name: Name
    owner_id: Id | None = None  # None for an NPC, and for a character waiting to be claimed
    is_npc: bool = False
    is_active: bool = False
    die: Die | None = None


class Ending(Record, frozen=True):
    """The turn at which an effect ends. Since it never counts down, Back cannot make it count twice."""

    place_id: Id  # of its fight
    round: Count
    turn_id: Id  # whose turn it is then


class Effect(Record, frozen=True):
    name: Name
    bonus: Number = 0
    feature: Name = ""  # with none, the bonus is to all
    rolls: Duration | None = None  # that are left
    rounds: Duration | None = None  # as typed
    ends: Ending | None = None  # once its rounds have begun
    has_ended: bool = False  # it is kept until the fight is over, for Back


class Act(Record, frozen=True):
    """What was chosen and typed in the form of a turn."""

    use: Name = ""  # an entry of the sheet
    target_ids: Annotated[tuple[Id, ...], Meta(max_length=MOST_IN_ORDER)] = ()
    rest: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""


class Character(Identity, frozen=True, kw_only=True):
    sheet: Sheet
    hp_written: Number | None = None  # what the sheet said before wounds and healing changed it
    hit_dice: HitDice | None = None  # rolled for each copy of an NPC
    effects: Annotated[tuple[Effect, ...], Meta(max_length=2 * limits.EFFECTS)] = ()
    last_act: Act | None = None
    notes: Annotated[tuple[str, ...], Meta(max_length=MOST_NOTED)] = ()  # a line each
    portrait: Annotated[str, Meta(max_length=LONGEST_LINK)] = ""

    @property
    def live_effects(self) -> list[Effect]:
        return [each for each in self.effects if not each.has_ended]

    @property
    def full_hp(self) -> int | None:
        points, stated = self.sheet.hit_points, self.sheet.stat(Stat.MAX_HP)
        return (
            points
            if points is None
            else next(each for each in (stated, self.hp_written, points) if each is not None)
        )

    @property
    def is_down(self) -> bool:
        return (points := self.sheet.hit_points) is not None and points <= 0

    def with_hp(self, points: int) -> "Character":
        """After a wound or healing, which leaves full as it was."""
        written = self.sheet.hit_points if self.hp_written is None else self.hp_written
        return copy_with(self, sheet=self.sheet.with_hit_points(points), hp_written=written)

    def with_sheet(self, sheet: Sheet) -> "Character":
        """After someone has written on it. New hit points count as full."""
        if sheet.hit_points == self.sheet.hit_points:
            return copy_with(self, sheet=sheet)
        return copy_with(self, sheet=sheet, hp_written=None, hit_dice=None)

    def born(self, dice: Dice) -> "Character":
        """With full hit points, which are rolled if they were written as dice."""
        points = self.hit_dice.roll(dice) if self.hit_dice else self.full_hp
        return (
            self
            if points is None
            else copy_with(self, sheet=self.sheet.with_hit_points(points), hp_written=None)
        )


class Settled(StrEnum):
    ACCEPTED = "accepted"
    REPEATED = "repeated"


class Audience(Record, frozen=True):
    """Who may see a roll, when that is not the whole table. `store.rolls` applies it to a reader."""

    secret: bool = False  # its roller and the GMs
    hidden: bool = False  # the GMs, until its party call is revealed
    private_thread_id: int | None = None  # whoever is in that thread, or privately linked channel

    @property
    def is_private(self) -> bool:
        """Whether a reply that shows the roll must be private."""
        return self.secret or self.hidden


class Wound(Record, frozen=True):
    """What has been done about a roll's damage."""

    applied: bool = False
    hp_taken: int = 0
    presses: int = 0  # rises at Apply and Undo, past the number in their ids, so that each works once
    damage: int | None = None  # as applied, which may not be what was rolled
    hp_left: int | None = None
    on_actor: bool = False  # who lost a clash


class Target(Record, Generic[R], frozen=True, kw_only=True):
    """What a roll was judged against, and how that came out. With a bare number it names nobody."""

    result: R
    position: int = 0  # among the targets that were named. A tie's repeat keeps it
    id: int | None = None
    owner_id: int | None = None
    name: str = ""
    amended: R | None = None
    settled: Settled | None = None
    void: bool = False
    in_fight: bool = False  # both sides were in one, so the margin of a clash is offered as damage
    wound: Wound = Wound()

    @property
    def current(self) -> R:
        return self.result if self.amended is None else self.amended


class LoggedRoll(Record, Generic[R], frozen=True, kw_only=True):
    number: int
    at: int
    name: str
    owner_id: int | None  # whose roll it is
    roller_id: int | None  # who made it
    roller_name: str
    targets: tuple[Target[R], ...]
    audience: Audience
    note: str
    table_die: int
    call_id: int | None = None
    repeats: int | None = None  # the number of the tie that this one repeats
    character_id: int | None = None

    @property
    def target(self) -> Target[R]:
        """Of a roll with one target, such as a part."""
        (target,) = self.targets
        return target

    @property
    def parts(self) -> "list[LoggedRoll[R]]":
        """The roll against each target alone."""
        return (
            [self] if len(self.targets) == 1 else [copy_with(self, targets=(each,)) for each in self.targets]
        )


def parts_of(rolls: Iterable[LoggedRoll[R]]) -> list[LoggedRoll[R]]:
    return [part for logged in rolls for part in logged.parts]


AnyRoll = LoggedRoll[Any]
VenturaRoll = LoggedRoll[ventura.Result]


class Seat(Record, frozen=True, kw_only=True):
    """One character's place in a party call, or that of a member who has none yet."""

    member_id: Id
    character_id: Id | None = None
    name: Name = ""
    die: Die


class Opponent(Record, frozen=True):
    """One whom a party call is against, with the score that was read when it was made."""

    target: ventura.Target
    id: Id | None = None
    owner_id: Id | None = None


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
    others: Annotated[tuple[Opponent, ...], Meta(max_length=limits.LISTED)] = ()  # after the first opponent
    hidden: bool = False
    closed: bool = False
    is_announced: bool = False  # it is for everyone, and pinged the party
    is_answered: bool = False  # by everyone, with no tie open. Earlier releases' calls may lack this mark
    has_pinged_gm: bool = False
    seats: Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)] = ()
    forgotten: Annotated[tuple[Count, ...], Meta(max_length=_MARKS)] = ()  # see `mark_of`

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        return Opponent(self.call.target, self.opponent_id, self.opponent_owner_id), *self.others

    def against(self, opponents: Sequence[Opponent]) -> "PartyCall":
        first, *others = opponents
        call = dataclasses.replace(self.call, target=first.target)
        return copy_with(
            self, call=call, opponent_id=first.id, opponent_owner_id=first.owner_id, others=tuple(others)
        )

    def by_seat(self, rolls: Iterable[VenturaRoll]) -> dict[Seat, list[VenturaRoll]]:
        """For each seat that has rolled, the part of its latest roll against each opponent."""
        seats_of = Counter(seat.member_id for seat in self.seats)

        def key(member_id: int | None, character_id: int | None) -> tuple[int | None, int | None]:
            # With one seat, a member rolls in it whichever character they now have.
            return member_id, character_id if seats_of[member_id or 0] > 1 else None

        latest: dict[object, dict[int, VenturaRoll]] = {}
        for part in parts_of(rolls):
            latest.setdefault(key(part.owner_id, part.character_id), {})[part.target.position] = part
        found = ((seat, latest.get(key(seat.member_id, seat.character_id))) for seat in self.seats)
        return {seat: list(parts.values()) for seat, parts in found if parts}

    def mark_of(self, member_id: int) -> int:
        """What is kept of a member who rolled and was then forgotten, so that they cannot roll twice.

        Thousands of Discord's members share each mark, so it names none of them.
        """
        return zlib.crc32(f"{self.id} {member_id}".encode()) % _MARKS


class TurnOrder(Record, frozen=True, kw_only=True):
    key: Id  # changes at every turn, so that an old Next button does nothing
    character_ids: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MOST_IN_ORDER)]
    position: Count = 0
    round: Count = 1
    place_id: Id = HOME  # the thread or linked channel whose own fight this is
    at: Time = 0  # of its last change

    @property
    def turn_id(self) -> int:
        return self.character_ids[self.position]


class Address(Record, frozen=True):
    """Where a message is. It is never exported, or an import could aim the bot at any message."""

    channel_id: int
    message_id: int


def to_json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=lambda sheet: dict(sheet.items())).decode()


def from_json(text: str | bytes, kind: type[T]) -> T:
    return msgspec.json.decode(text, type=kind, dec_hook=_sheet)


def _sheet(_: type, values: object) -> Sheet:
    return Sheet(msgspec.convert(values, dict[str, Value]))
