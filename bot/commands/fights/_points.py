"""Hit points stop at 0, and an NPC's are shown to GMs alone."""

from bot.engine.context import Context
from bot.records import Character, copy_with
from bot.store import characters
from bot.wording.language import _, figure
from bot.wording.refusals import Refusal
from bot.wording.text import Example, Text, bold, icon
from rules import Stat, limits


def current(character: Character) -> int:
    points = character.sheet.stat(Stat.HP)
    if points is None:
        raise Refusal(
            _("{name} has no HP on their sheet.", name=character.name), Example("hp", f"{character.name} =10")
        )
    return points


def taken(character: Character, damage: int) -> int:
    return min(damage, max(current(character), 0))


def set_to(ctx: Context, character: Character, points: int) -> Text:
    """Returns the line that says so."""
    if points > limits.NUMBER:
        raise Refusal(_("HP cannot go past {limit}.", limit=figure(limits.NUMBER)))
    before = character.sheet.stat(Stat.HP)
    sheet = character.sheet.updated({Stat.HP.value: points})
    characters.save(ctx.db, ctx.table_id, copy_with(character, sheet=sheet))
    return line(character, points), "" if before is None else " " + _("(was {points})", points=before)


def line(character: Character, points: int) -> Text:
    return icon("❤️"), bold(_("{name}: {points} HP", name=character.name, points=points))
