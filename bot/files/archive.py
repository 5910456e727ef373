"""A whole table as versioned JSON."""

from collections.abc import Iterable
from typing import Annotated, Any, Final, Literal

import msgspec

from bot.files.output import packed, too_large
from bot.files.upload import MIB, BadFile, decode, unpacked
from bot.records import (
    MOST_SHEETS,
    Character,
    Die,
    Holder,
    Id,
    PartyCall,
    Record,
    TurnOrder,
    from_json,
    to_json,
)
from bot.store.roll_rows import RollRow
from bot.wording.language import _
from bot.wording.reply import File
from rules import limits, notation, two_d10, ventura
from rules.two_d10 import Beat, Matrix
from rules.words import name_key, parse_name

FORMAT = "ventura-bot table"
VERSION: Final = 1
MOST_ROLLS = 200_000
_LARGEST_UNPACKED = 100 * MIB


_VenturaRow = RollRow[ventura.Result]
_TwoD10Row = RollRow[two_d10.Result]
_DiceRow = RollRow[notation.Result]


class Log(Record, frozen=True):
    ventura: tuple[_VenturaRow, ...] = ()
    two_d10: tuple[_TwoD10Row, ...] = ()
    dice: tuple[_DiceRow, ...] = ()

    @property
    def rolls(self) -> list[RollRow[Any]]:
        return [*self.ventura, *self.two_d10, *self.dice]


class Archive(Record, frozen=True, kw_only=True):
    format: str
    version: Literal[1]
    die: Die | None
    thread_dice: dict[Id, Die]
    beat: Beat | None
    matrix: Matrix | None
    gms: tuple[Holder, ...]
    characters: Annotated[tuple[Character, ...], msgspec.Meta(max_length=MOST_SHEETS)]
    turns: TurnOrder | None
    calls: tuple[PartyCall, ...]
    log: Log


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


def write_archive(archive: Archive) -> File:
    content = to_json(archive).encode()
    if len(content) > _LARGEST_UNPACKED:
        raise too_large()
    return packed("table.json", content)


def read_archive(content: bytes) -> Archive:
    text = decode(unpacked(content, _LARGEST_UNPACKED))
    try:
        label = msgspec.json.decode(text, type=_Label)
    except (msgspec.MsgspecError, RecursionError):
        label = _Label()
    if label.format != FORMAT:
        raise BadFile(_("That is not a whole file made by /table export."))
    if label.version > VERSION:
        raise BadFile(_("That export comes from a newer release of the bot."))
    try:
        archive = from_json(text, Archive)
        _check(archive, text)
    except (msgspec.MsgspecError, ValueError) as error:
        raise BadFile(_("That export is damaged: {detail}.", detail=str(error)[:200])) from None
    return archive


def _check(archive: Archive, text: str) -> None:
    """What the types cannot say."""
    characters = archive.characters
    _unique("a roll's number", (roll.number for roll in archive.log.rolls))
    _unique("a character's id", (each.id for each in characters))
    _unique("a character's name", (name_key(parse_name(each.name)) for each in characters))
    _unique("a member's active character", (each.owner_id for each in characters if each.is_active))
    _unique("a call's id", (party_call.id for party_call in archive.calls))
    _unique(
        "a seat",
        ((party_call.id, seat.member_id) for party_call in archive.calls for seat in party_call.seats),
    )
    for each in characters:
        if (each.is_npc and each.owner_id) or (each.is_active and not each.owner_id):
            raise ValueError(f"{each.name} has the wrong owner")
        _unique("a feature", (name_key(parse_name(name)) for name in each.sheet))
        if any(isinstance(value, int) and abs(value) > limits.NUMBER for value in each.sheet.values()):
            raise ValueError(f"{each.name} has a score past the limit")
    if archive.turns and archive.turns.position >= len(archive.turns.character_ids):
        raise ValueError("the turn is not in the order")
    if "\\u0000" in text.replace("\\\\", ""):
        raise ValueError("it holds a null character")


def _unique(what: str, values: Iterable[object]) -> None:
    listed = list(values)
    if len(set(listed)) < len(listed):
        raise ValueError(f"{what} is there twice")
