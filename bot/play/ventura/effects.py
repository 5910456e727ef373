"""Finds the effects that bear on a Ventura roll, and counts them down."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.records import Character, copy_with
from bot.records.changes import Readers
from bot.store import characters
from bot.table import journal, visibility
from rules.ventura import Challenge, Effect


def bonuses(character: Character | None) -> list[Effect]:
    found = character.live_effects if character else []
    return [Effect(each.name, each.bonus, each.feature) for each in found if each.bonus]


def spend_effects(
    ctx: Context, actor: Character | None, against: Sequence[tuple[Character | None, Challenge]]
) -> list[Challenge]:
    """Counts one roll against each effect, and drops any that this command's earlier rolls used up."""
    left = _counted(ctx, actor, [effect for _opponent, each in against for effect in each.effects])
    return [
        replace(
            each,
            effects=tuple(effect for effect in each.effects if effect in left),
            opposing_effects=_counted(ctx, opponent, each.opposing_effects),
        )
        if each.effects or each.opposing_effects
        else each
        for opponent, each in against
    ]


def _counted(ctx: Context, who: Character | None, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    character = characters.by_id(ctx.db, ctx.table_id, who.id) if who and effects else None
    if character is None:
        return ()
    names = {each.name for each in effects}
    after = tuple(
        copy_with(each, rolls=each.rolls - 1) if each.rolls and each.name in names else each
        for each in character.effects
        if not (each.rolls == 1 and each.name in names)
    )
    if after != character.effects:
        is_own = character.owner_id == ctx.member.id
        readers = Readers.TABLE if ctx.visibility.is_watched else Readers.OWNER if is_own else Readers.GMS
        journal.save_counted(ctx, character, copy_with(character, effects=after), readers, is_by_roll=True)
        visibility.show_side_effect(ctx, character.id)
    return tuple(each for each in bonuses(character) if each.name in names)
