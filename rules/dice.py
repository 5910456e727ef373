"""Defines where faces come from, since the rules hold no randomness of their own."""

from collections.abc import Callable, Iterable

Dice = Callable[[int], int]
"""Given a number of sides, returns one face from 1 to that number."""


def scripted(faces: Iterable[int], then: Dice | None = None) -> Dice:
    """Gives dice that show these faces in order, and afterwards whatever `then` shows."""
    remaining = iter(faces)

    def throw(sides: int) -> int:
        face = next(remaining, None)
        if face is None and then:
            return then(sides)
        if face is None or not 1 <= face <= sides:
            raise ValueError(f"a d{sides} cannot show {face}")
        return face

    return throw
