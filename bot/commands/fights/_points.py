"""Reads and saves hit points, refusing a sheet that has none."""

from bot.engine.context import Context
from bot.records import Character
from bot.table import paying, roster
from bot.wording.language import _, figure
from bot.wording.refusals import Refusal
from rules import limits


def current(character: Character) -> int:
    points = character.sheet.hit_points
    if points is None:
        raise paying.no_hp(character)
    return points


def save(ctx: Context, character: Character, is_by_amount: bool = False) -> None:
    if current(character) > limits.NUMBER:
        raise Refusal(_("HP cannot go past {limit}.", limit=figure(limits.NUMBER)))
    roster.save(ctx, character, [character.sheet.hp_entry or ""] if is_by_amount else [])
