"""Gives the exact chances of an action, from its hundred possible rolls."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.two_d10.action import DIE, Action, Outcome, Result


@dataclass(frozen=True, slots=True)
class Odds:
    """Holds the exact chance of each outcome and of each amount of damage."""

    outcomes: dict[Outcome, Fraction]  # only those that can happen
    damage: dict[int, Fraction]  # of each wound or healing, lightest first

    @property
    def hit(self) -> Fraction:
        return 1 - self.outcomes.get(Outcome.MISS, Fraction(0))

    @property
    def effect(self) -> Fraction:
        """Gives the chance that the lowest die beats the defence too."""
        return self.outcomes.get(Outcome.WOUND) or self.outcomes.get(Outcome.EFFECT, Fraction(0))

    @property
    def mean_damage(self) -> Fraction:
        """Gives the mean damage over all rolls, misses included."""
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction(0))


def odds(action: Action) -> Odds:
    """Counts the action's outcomes over every roll."""
    results = [Result(action, (one, other)) for one, other in product(range(1, DIE + 1), repeat=2)]
    outcomes = Counter(result.outcome for result in results)
    wounds = Counter(
        result.damage or result.healing
        for result in results
        if result.outcome in (Outcome.WOUND, Outcome.HEALING)
    )
    return Odds(
        {outcome: Fraction(outcomes[outcome], len(results)) for outcome in Outcome if outcome in outcomes},
        {damage: Fraction(count, len(results)) for damage, count in sorted(wounds.items())},
    )
