"""Describes an effect in a few words."""

from bot.records import Effect, TurnOrder
from bot.wording.language import _, ngettext


def described(effect: Effect, order: TurnOrder | None, shows_bonus: bool = True) -> str:
    """Words an effect as `blessed (VOlontà +8, 3 rolls)`. `order` is the fight being played here."""
    feature = "" if effect.feature == effect.name else effect.feature
    details = [
        f"{feature} {effect.bonus:+}".strip() if effect.bonus and shows_bonus else "",
        ngettext("{count} roll", "{count} rolls", effect.rolls) if effect.rolls else "",
        _rounds(effect, order),
    ]
    return f"{effect.name} ({', '.join(filter(None, details))})" if any(details) else effect.name


def _rounds(effect: Effect, order: TurnOrder | None) -> str:
    ends, left = effect.ends, effect.rounds
    if ends:
        if not (order and order.place_id == ends.place_id and ends.turn_id in order.character_ids):
            return _("until round {round}", round=ends.round)
        left = ends.round - order.round + order.is_waiting(ends.turn_id)
    return ngettext("{count} round", "{count} rounds", left) if left else ""
