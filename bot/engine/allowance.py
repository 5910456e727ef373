"""Limits how fast one member can fill the disk."""

from bot.wording.language import _
from bot.wording.refusals import Refusal

_BYTES_A_SECOND = 20 * 2**20 / 3600  # the pages that hold them can take twice as much
_BURST_SECONDS = 360  # worth of bytes, which may be written at once


class Allowance:
    def __init__(self) -> None:
        self._repaid_at: dict[int, float] = {}  # by member

    def spend(self, member_id: int, size: int, now: float) -> None:
        owed, cost = max(self._repaid_at.get(member_id, now) - now, 0), size / _BYTES_A_SECOND
        if size and owed + min(cost, _BURST_SECONDS / 2) > _BURST_SECONDS:  # so that any one command can fit
            raise Refusal(_("Slow down: that is too much to log in so short a time. Nothing was rolled."))
        self._repaid_at[member_id] = now + owed + cost

    def forget_idle(self, now: float) -> None:
        self._repaid_at = {id: at for id, at in self._repaid_at.copy().items() if at > now}
