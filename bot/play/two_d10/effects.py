"""Lets effects raise or lower the scores that a 2d10 action reads. The dice themselves take no modifier."""

from collections.abc import Sequence
from contextlib import suppress

from bot.engine.context import Context
from bot.records import Character, Effect
from bot.store import characters
from bot.table.log import changing
from bot.table.people import visibility
from rules import limits
from rules.changes import Change, Op
from rules.errors import RulesError
from rules.sheets.sheet import EMPTY_SHEET, Sheet
from rules.sheets.stats import Stat, stat_served_by
from rules.two_d10 import Action, Matrix
from rules.two_d10.call import skill_of

_SCORES = (Stat.AR, Stat.ST, Stat.TO_HIT, Stat.CAST)


def sheet_in_play(character: Character | None, matrix: Matrix | None = None) -> Sheet:
    """Gives a sheet with its effects counted in. A skill that comes from the matrix is written into it."""
    if character is None:
        return EMPTY_SHEET
    sheet, raised = character.sheet, {}
    for stat in _SCORES if character.effects else ():
        if bonus := sum(_bonus_to(stat, each) for each in character.live_effects):
            with suppress(RulesError):  # it has no such score to raise
                total = skill_of(sheet, stat, matrix if stat in _SCORES[2:] else None)[1] + bonus
                raised[sheet.entry_for(stat) or stat.value] = max(-limits.NUMBER, min(total, limits.NUMBER))
    return sheet.updated(raised) if raised else sheet


def count_roll(
    ctx: Context, actor: Character | None, against: Sequence[tuple[Character | None, Action]]
) -> None:
    """Counts a roll against each effect that lasts for a number of them, and bears on this one."""
    sides = [(actor, against[0][1].kind.skill)]
    sides += ((who, action.kind.defence) for who, action in against if action.defence is not None)
    for who, stat in sides:
        if who and any(each.rolls for each in who.effects) and visibility.may_use_up(ctx, who):
            now = characters.by_id(ctx.db, ctx.table_id, who.id) or who
            counted = (each for each in now.live_effects if each.rolls and _bonus_to(stat, each))
            if used := [Change(Op.USE, each.name) for each in counted]:
                changing.spend(ctx, now, used)


def _bonus_to(stat: Stat, effect: Effect) -> int:
    return sum(bonus for on, bonus in effect.bonuses if stat_served_by(on) is stat)
