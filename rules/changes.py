"""Defines a change to a character: what is changed, how, and by what amount.

Every change takes one path. `rules.reader.changes` reads it from text, `bot.table.log.changing.apply` makes
it and logs its steps, and `bot.table.log.undoing` takes those steps back. Damage is a change like any other:
it subtracts from the counter HP.

An amount is dice notation, which may hold Plus and POF. It is worked out before the change is applied.
"""

from dataclasses import dataclass
from enum import StrEnum

from rules.sheets.sheet import Value
from rules.sheets.stats import Stat, names_hp
from rules.sheets.weapon import Weapon

MOST_STAKES = 10
MOST_EACH_ROUND = 3
MOST_READ = 2  # oracles, for one outcome
LOWEST = "lowest"


class Op(StrEnum):
    """Says how a change alters an entry of the sheet, or an effect."""

    ADD = "add"
    SUBTRACT = "subtract"
    SET = "set"
    SET_FULL = "set full"  # hit points and their maximum together
    FILL = "fill"
    REMOVE = "remove"
    GIVE = "give"  # an effect
    END = "end"  # an effect, or with no name all of them
    USE = "use"  # one of an effect's rolls
    READ = "read"  # an oracle, whose row brings changes of its own


class Edge(StrEnum):
    START = "start"
    END = "end"


@dataclass(frozen=True, slots=True)
class Until:
    """Names the start or end of a turn, at which an effect ends."""

    edge: Edge
    whose: str = ""  # turn it is. With no name, that of whoever has the effect
    is_next: bool = True  # so not a turn that has begun
    is_the_turns: bool = False  # it is whoever has the turn, for `this` or a GM's `my`


@dataclass(frozen=True, slots=True)
class Change:
    op: Op
    name: str = ""  # of an entry or an effect
    amount: str = ""  # or an effect's bonus
    weapon: Weapon | None = None
    features: tuple[str, ...] = ()  # that the bonus is for, or the one after `Defends with`
    other_bonuses: tuple[tuple[str, int], ...] = ()  # of another size, each with its feature
    rounds: str = ""
    rolls: str = ""
    until: Until | None = None
    reminder: str = ""  # a duration that the bot does not count, such as `until dawn`
    is_exact: bool = False  # the name stands for no other
    on_success: bool = False  # as a stake
    is_for_target: bool = False  # as a weapon's stake, which falls on whoever it hits
    each_round: "tuple[Change, ...]" = ()  # that an effect makes, when its character's turn starts
    stacks: int = 0  # that are added to an effect's level
    by: str = ""  # the number that picks an oracle's row: Plus, POF or lowest. With none, its die does
    answer: str = ""  # that the oracle gave, for the number in `amount`
    then: "tuple[Change, ...]" = ()  # that its row brings

    @staticmethod
    def setting(name: str, value: Value, is_exact: bool = False) -> "Change":
        """Builds the change that writes a value on a sheet."""
        if isinstance(value, Weapon):
            return Change(Op.SET, name, weapon=value, is_exact=is_exact)
        if isinstance(value, str):
            return Change(Op.SET, name, features=(value,), is_exact=is_exact)
        return Change(Op.SET, name, str(value), is_exact=is_exact)

    @staticmethod
    def to_hp(points: int) -> "Change":
        """Builds a healing, or for a negative number a wound."""
        return Change(Op.SUBTRACT if points < 0 else Op.ADD, Stat.HP.value, str(abs(points)))

    @property
    def is_of_effect(self) -> bool:
        return self.op in (Op.GIVE, Op.END, Op.USE)

    @property
    def is_of_hp(self) -> bool:
        return not self.is_of_effect and self.op is not Op.READ and names_hp(self.name)

    @property
    def is_by_amount(self) -> bool:
        return self.op in (Op.ADD, Op.SUBTRACT)

    @property
    def amounts(self) -> tuple[str, str, str]:
        return self.amount, self.rounds, self.rolls
