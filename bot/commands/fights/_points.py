"""Hit points stop at 0, and healing stops at a stated maximum."""

from bot.engine.context import Context
from bot.records import Character
from bot.table import roster
from bot.wording.language import _, figure
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules import Stat, limits


def current(character: Character) -> int:
    points = character.sheet.hit_points
    if points is None:
        raise Refusal(
            _("{name} has no HP on their sheet.", name=character.name), Example("hp", f"{character.name} =10")
        )
    return points


def after_wound(character: Character, damage: int) -> int:
    points = current(character)
    return points - min(damage, max(points, 0))


def after_healing(character: Character, amount: int, known: int = 0) -> int:
    """Someone who is above the maximum, or is `known` to have been, loses nothing by it."""
    points, maximum = current(character), character.sheet.stat(Stat.MAX_HP)
    return points + amount if maximum is None else min(points + amount, max(maximum, points, known))


def set_to(ctx: Context, character: Character, points: int) -> None:
    if points > limits.NUMBER:
        raise Refusal(_("HP cannot go past {limit}.", limit=figure(limits.NUMBER)))
    roster.save(ctx, character.with_hp(points))
