"""Tells how late an interaction is. Its id holds Discord's time, but this host's clock may be hours out."""

from collections.abc import Callable

import discord

_LIFETIME = 3  # seconds that Discord waits for a first response
_PROMPT = 1  # an interaction this young is surely alive, with time in hand
_SPELL = 120


class Clock:
    """Learns the gap between the two clocks from the interactions that Discord proves were on time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._gap = 0.0
        self._slow_since: float | None = None
        self._least = 0.0  # lag since then

    def lag(self, interaction_id: int) -> float:
        """Gives an interaction's age by this host's clock, which includes the gap between the clocks."""
        return self._now() - ((interaction_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000

    def age(self, lag: float) -> float | None:
        """Gives an interaction's age, or None if it looks late or from the future.

        In that case only Discord can tell whether it is still alive.
        """
        age = lag - self._gap
        return max(age, 0) if -_LIFETIME < age < _PROMPT else None

    def was_in_time(self, lag: float) -> None:
        if not self._gap <= lag <= self._gap + _LIFETIME:  # no interaction is early, or alive for longer
            self._gap, self._slow_since = lag, None
        elif lag < self._gap + _PROMPT:
            self._slow_since = None
        elif self._slow_since is None:
            self._slow_since, self._least = self._now(), lag
        else:
            self._least = min(self._least, lag)
            if self._now() - self._slow_since > _SPELL:  # too long for a busy moment, so it is the clock
                self._gap, self._slow_since = self._least, None
