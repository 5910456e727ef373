"""Defines a character, and a member's saved line."""

from typing import Annotated

from msgspec import Meta

from bot.records.base import (
    LONGEST_LINK,
    LONGEST_NOTE,
    MOST_IN_ORDER,
    MOST_NOTED,
    Count,
    Die,
    Duration,
    Id,
    Name,
    Number,
    Record,
    copy_with,
)
from bot.records.fights import Ending
from rules import Dice, Sheet, limits
from rules.changes import MOST_EACH_ROUND, Change, Edge
from rules.sheets.hit_dice import HitDice

MOST_SAVED = 20  # of one member at one table, so that each has a button
MOST_SAVED_AT_A_TABLE = 2000
LONGEST_SAVED = 2 * limits.TEXT_LENGTH


class Identity(Record, frozen=True, kw_only=True):
    """Holds a character without the sheet, so that a list of a thousand is cheap to read."""

    id: Id
    name: Name
    owner_id: Id | None = None  # None for an NPC, and for a character waiting to be claimed
    is_npc: bool = False
    is_active: bool = False
    die: Die | None = None
    owner_name: Name = ""  # as it was when they last saved or rolled, so that a line can name them

    @property
    def is_copy(self) -> bool:
        """Tells whether this is an NPC whose name ends in a number, as `Goblin 2` does."""
        return self.is_npc and self.name.rpartition(" ")[2].isdecimal()


class Effect(Record, frozen=True):
    name: Name
    bonus: Number = 0
    features: Annotated[tuple[Name, ...], Meta(max_length=limits.EFFECTS)] = ()  # with none, it is to all
    other_bonuses: Annotated[tuple[tuple[Name, Number], ...], Meta(max_length=limits.EFFECTS)] = ()
    rolls: Duration | None = None  # that are left
    held: Count = 0  # of those rolls, by rolls that are still hidden
    rounds: Duration | None = None  # as typed
    edge: Edge | None = None  # of a turn that it lasts until, in place of rounds
    reminder: Name = ""  # a duration that is not counted
    ends: Ending | None = None  # once its rounds have begun
    has_ended: bool = False  # it is kept until the fight is over, for Back
    ended_at: Count | None = None  # the serial of that turn
    level: Duration | None = None  # if it stacks
    each_round: Annotated[tuple[Change, ...], Meta(max_length=MOST_EACH_ROUND)] = ()
    is_secret: bool = False  # it was given in private, and nobody has yet chosen to show it
    place_id: Id = 0  # the private place where it was given in the open, and so does show

    @property
    def bonuses(self) -> list[tuple[str, int]]:
        """Lists each feature with its bonus. An empty name stands for all features."""
        return [*((on, self.bonus) for on in self.features or [""] if self.bonus), *self.other_bonuses]

    def shows_in(self, *place_ids: int | None) -> bool:
        return not self.is_secret or bool(self.place_id and self.place_id in place_ids)


class Act(Record, frozen=True):
    """Holds what was chosen and typed in the form of Act."""

    use: Name = ""  # an entry of the sheet
    target_ids: Annotated[tuple[Id, ...], Meta(max_length=MOST_IN_ORDER)] = ()
    rest: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""


class Character(Identity, frozen=True, kw_only=True):
    sheet: Sheet
    hit_dice: HitDice | None = None  # rolled for each copy of an NPC
    effects: Annotated[tuple[Effect, ...], Meta(max_length=2 * limits.EFFECTS)] = ()
    last_act: Act | None = None
    notes: Annotated[tuple[str, ...], Meta(max_length=MOST_NOTED)] = ()  # a line each
    portrait: Annotated[str, Meta(max_length=LONGEST_LINK)] = ""

    @property
    def live_effects(self) -> list[Effect]:
        return [each for each in self.effects if not each.has_ended]

    @property
    def is_down(self) -> bool:
        return (points := self.sheet.hit_points) is not None and points <= 0

    @property
    def is_hurt(self) -> bool:
        return self.is_down or (self.sheet.hit_points or 0) < (self.sheet.full_hp or 0)

    def with_full_hp(self, dice: Dice) -> "Character":
        """Fills hit points. If they were written as dice, it rolls a new maximum."""
        sheet = self.sheet.with_maximum_hp()
        if not (entry := sheet.hp_entry):
            return self
        points = self.hit_dice.roll(dice) if self.hit_dice else sheet.counters[entry]
        return copy_with(self, sheet=sheet.updated({entry: points, sheet.maxima[entry]: points}))


class SavedLine(Record, frozen=True, kw_only=True):
    id: Id
    member_id: Id
    name: Name
    command: Name
    what: Annotated[str, Meta(max_length=LONGEST_SAVED)] = ""
    options: Annotated[tuple[tuple[Name, Name | bool], ...], Meta(max_length=2)] = ()
