"""Tells whether the faces seen on a die are what a fair die would show."""

import math
from collections.abc import Sequence

# Pearson's test is unreliable until each face is expected about five times.
THROWS_PER_FACE = 5


def evenness(counts: Sequence[int]) -> float | None:
    """Gives how often a fair die is at least as uneven as these face counts, or None for too few throws."""
    expected = sum(counts) / len(counts)
    if expected < THROWS_PER_FACE:
        return None
    half_chi_squared = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half_chi_squared:
        return 1.0
    # The chi-squared tail is a finite series for whole degrees of freedom.
    terms, is_odd = divmod(len(counts) - 1, 2)
    tail = math.erfc(math.sqrt(half_chi_squared)) if is_odd else 0.0
    for power in (term + is_odd / 2 for term in range(terms)):
        tail += math.exp(power * math.log(half_chi_squared) - half_chi_squared - math.lgamma(power + 1))
    return tail
