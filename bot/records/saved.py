"""Defines a line that a member has saved."""

from typing import Annotated

from msgspec import Meta

from bot.records.base import Id, Name, Record
from rules import limits

MOST_SAVED = 20  # of one member at one table, so that each has a button
MOST_SAVED_AT_A_TABLE = 2000
LONGEST_SAVED = 2 * limits.TEXT_LENGTH


class SavedLine(Record, frozen=True, kw_only=True):
    id: Id
    member_id: Id
    name: Name
    command: Name
    what: Annotated[str, Meta(max_length=LONGEST_SAVED)] = ""
    options: Annotated[tuple[tuple[Name, Name | bool], ...], Meta(max_length=2)] = ()
