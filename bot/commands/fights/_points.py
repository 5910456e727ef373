"""Reads and saves hit points, refusing a sheet that has none."""

from bot.engine.context import Context
from bot.records import Character
from bot.table import roster
from bot.wording.language import _, figure
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules import limits


def current(character: Character) -> int:
    points = character.sheet.hit_points
    if points is None:
        raise Refusal(
            _("{name} has no HP on their sheet.", name=character.name), Example("hp", f"{character.name} =10")
        )
    return points


def save(
    ctx: Context, character: Character, is_by_amount: bool = False, wound: tuple[int, int, int] | None = None
) -> None:
    if current(character) > limits.NUMBER:
        raise Refusal(_("HP cannot go past {limit}.", limit=figure(limits.NUMBER)))
    roster.save(ctx, character, [character.sheet.hp_entry or ""] if is_by_amount else [], wound)
