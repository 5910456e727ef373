"""Defines places, tables and members."""

from collections.abc import Sequence
from enum import StrEnum

from bot.records.base import (
    Id,
    Record,
)
from rules import two_d10, ventura


class Right(StrEnum):
    """Names a right that the bot needs in a channel, as discord.py does."""

    VIEW = "view_channel"
    SEND = "send_messages"
    SEND_IN_THREADS = "send_messages_in_threads"
    EMBED = "embed_links"
    ATTACH = "attach_files"


class Place(Record, frozen=True):
    """Holds where a command was typed. In a thread, `channel_id` is its parent."""

    channel_id: int
    server_id: int | None = None
    thread_id: int | None = None
    private_thread_id: int | None = None  # the same thread, when it is private
    dm_member_id: int | None = None  # whose DM with the bot this is
    bot_lacks: tuple[Right, ...] = ()

    @property
    def id(self) -> int:
        return self.thread_id or self.channel_id

    @property
    def lock_id(self) -> int:
        """Gives the id to lock. A server's tables share one lock, since links can join them."""
        return self.server_id or self.channel_id


class Member(Record, frozen=True):
    id: int
    name: str
    role_ids: frozenset[int] = frozenset()
    manages_channel: bool = False
    manages_server: bool = False
    locale: str = "en"  # of their client

    def is_gm(self, named: Sequence["Holder"], manages_there: bool) -> bool:
        """Tells whether the member is a GM. Where none is named, the channel's managers are."""
        if not named:
            return manages_there
        return any(gm.id in self.role_ids if gm.is_role else gm.id == self.id for gm in named)


class Pointer(Record, frozen=True):
    """Holds which table a channel plays at. A thread has one only once it is linked or unlinked."""

    id: int  # of the channel or thread
    table_id: int
    is_link: bool = False
    is_private: bool = False  # its rolls are listed only there
    aside_id: int | None = None  # the table that it had before it was linked


class Game(StrEnum):
    VENTURA = "ventura"
    TWO_D10 = "2d10"


class Table(Record, frozen=True):
    """Holds a table's settings as they apply in one place."""

    pointer: Pointer  # at NO_TABLE until something is saved there
    server_die: int | None
    table_die: int | None = None
    link_die: int | None = None
    thread_die: int | None = None
    has_open_calls: bool = False
    language: str | None = None
    pace: int | None = None  # seconds that a call or a turn may wait
    is_at_once: bool = False  # damage is applied without a press
    game: Game | None = None  # with none, it plays both
    beat: two_d10.Beat | None = None
    last_roll: int = 0

    @property
    def id(self) -> int:
        return self.pointer.table_id

    def plays(self, game: Game) -> bool:
        return self.game in (None, game)

    @property
    def die(self) -> int:
        return self.thread_die or self.link_die or self.table_die or self.server_die or ventura.DEFAULT_DIE


class Channel(Record, frozen=True):
    """Holds a channel or thread that a member picked in an option."""

    place: Place
    is_managed: bool = False  # by that member


class Holder(Record, frozen=True):
    """Holds a member or a role, either of which may be named GM."""

    id: Id
    is_role: bool = False


class Address(Record, frozen=True):
    """Holds a message's address. It is never exported, or an import could aim the bot at any message."""

    channel_id: int
    message_id: int
