"""A roll with the button that applies its damage, or gives it back."""

from dataclasses import replace

from bot.games import game, game_of
from bot.records import AnyRoll
from bot.wording.language import _
from bot.wording.reply import Button, Look, Reply


def damage(logged: AnyRoll) -> int:
    result = logged.target.current
    return 0 if logged.void else game_of(result).damage(result)


def buttons(logged: AnyRoll) -> tuple[Button, ...]:
    wound = logged.target.wound
    numbers = (*game.reference(logged), wound.presses)
    if wound.applied:
        return (Button(_("Undo"), "undo", numbers),)
    return (Button(_("Apply"), "apply", numbers, Look.MAIN),) if damage(logged) else ()


def reply(logged: AnyRoll, target_has_hp: bool) -> Reply:
    shown = game_of(logged.target.result).reply(logged)
    return replace(shown, buttons=shown.buttons + buttons(logged)) if target_has_hp else shown
