"""Reads and saves hit points, refusing a sheet that has none."""

from bot.engine.context import Context
from bot.records import Character
from bot.table import paying, roster


def current(character: Character) -> int:
    points = character.sheet.hit_points
    if points is None:
        raise paying.no_hp(character)
    return points


def save(ctx: Context, character: Character, is_by_amount: bool = False) -> None:
    current(character)  # refuses a sheet without hit points
    paying.require_hp_within_limit(character)
    roster.save(ctx, character, [character.sheet.hp_entry or ""] if is_by_amount else [])
