"""Holds hit points that are rolled: `2d6` or `4d8+2`."""

from dataclasses import dataclass

from rules import limits
from rules.dice import Dice
from rules.errors import Problem, RulesError

_MOST_DICE = 100


@dataclass(frozen=True, slots=True)
class HitDice:
    count: int
    sides: int
    bonus: int = 0

    def __post_init__(self) -> None:
        if not (1 <= self.count <= _MOST_DICE and self.sides >= 1):
            raise RulesError(Problem.IMPOSSIBLE_DICE, str(self))
        if self.count * self.sides + abs(self.bonus) > limits.NUMBER:
            raise RulesError(Problem.OUT_OF_RANGE, str(self))

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def roll(self, dice: Dice) -> int:
        """Rolls hit points, with a minimum of 1."""
        return max(sum(dice(self.sides) for _die in range(self.count)) + self.bonus, 1)
