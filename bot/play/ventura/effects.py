"""Finds the effects that bear on a Ventura roll, and counts them down."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot.engine.context import Context
from bot.records import AnyRoll, Awaiting, Character, VenturaRoll, copy_with
from bot.store import characters
from bot.table.log import changing, journal, pending
from bot.table.people import visibility
from rules import limits
from rules.changes import Change, Op
from rules.sheets.stats import stat_named
from rules.ventura import Challenge, Effect, Result


def bonuses(character: Character | None) -> list[Effect]:
    found = [each for each in character.live_effects if each.held != each.rolls] if character else []
    return [
        Effect(each.name, bonus, on) for each in found for on, bonus in each.bonuses if not stat_named(on)
    ]


def spend_effects(
    ctx: Context, actor: Character | None, against: Sequence[tuple[Character | None, Challenge]]
) -> list[Challenge]:
    """Counts one roll against each effect, and drops any that this command's earlier rolls used up."""
    left = _count(
        ctx, actor.id if actor else None, [effect for _opponent, each in against for effect in each.effects]
    )
    spent = [
        replace(
            each,
            effects=tuple(effect for effect in each.effects if effect in left),
            opposing_effects=_count(ctx, opponent.id if opponent else None, each.opposing_effects),
        )
        if each.effects or each.opposing_effects
        else each
        for opponent, each in against
    ]
    return [
        without_secrets(each, actor, who, ctx.private_place_id)
        for (who, _each), each in zip(against, spent, strict=True)
    ]


def without_secrets(
    challenge: Challenge, actor: Character | None, opponent: Character | None, place_id: int | None
) -> Challenge:
    """Adds an NPC's effects, and any that is secret here, into the score, so that no roll names them."""
    if not (challenge.effects or challenge.opposing_effects):
        return challenge
    own_score, own = _folded(challenge.own_score, challenge.effects, actor, place_id)
    target, theirs = _folded(challenge.target, challenge.opposing_effects, opponent, place_id)
    return replace(challenge, own_score=own_score, effects=own, target=target, opposing_effects=theirs)


def _folded(
    score: int, effects: Sequence[Effect], whose: Character | None, place_id: int | None
) -> tuple[int, tuple[Effect, ...]]:
    secret = {each.name for each in whose.effects if not each.shows_in(place_id)} if whose else set()
    shown = tuple(each for each in effects if not (each.name in secret or (whose and whose.is_npc)))
    total = score + sum(each.bonus for each in effects) - sum(each.bonus for each in shown)
    return max(-limits.NUMBER, min(total, limits.NUMBER)), shown


def spend_revealed(ctx: Context, logged: VenturaRoll, is_decoy: bool) -> None:
    """Counts a roll that was hidden against the effects that were held for it."""
    for id, effects in _used_by(logged).items():
        held = _hold(ctx, id, effects, -1)
        _count(ctx, id, [each for each in effects if each.name in held and not is_decoy])
    journal.credit_roll(ctx, logged.number)


def follow_amendment(ctx: Context, before: AnyRoll, after: AnyRoll) -> None:
    """Gives back the effects that a roll used and now does not, and counts those that it now does."""
    was, now = _used_by(before), _used_by(after)
    for id in (id for id in was | now if was.get(id) != now.get(id)):
        pending.give_back(ctx, after.number, id)
        _hold(ctx, id, was.get(id, ()) if after.audience.hidden else (), -1)
        _count(ctx, id, now.get(id, ()))
    journal.credit_roll(ctx, after.number)


def _used_by(logged: AnyRoll) -> dict[int, tuple[Effect, ...]]:
    """Gives the effects that a roll names, for each side of a verdict that is not void."""
    found: dict[int | None, tuple[Effect, ...]] = {}
    for target in (each for each in logged.targets if not each.void):
        awaiting = target.current.trial if isinstance(target.current, Awaiting) else None
        challenge = (awaiting or cast(Result, target.current)).challenge
        found |= {logged.character_id: challenge.effects, target.id: challenge.opposing_effects}
    return {id: effects for id, effects in found.items() if id is not None}


def _count(ctx: Context, character_id: int | None, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """Counts a roll against a character's effects, and gives those that they still had."""
    character = characters.by_id(ctx.db, ctx.table_id, character_id) if effects else None
    if character is None:
        return ()
    names = {each.name for each in effects}
    used = [
        each.name for each in character.live_effects if each.name in names and (each.rolls or 0) > each.held
    ]
    if used and visibility.may_use_up(ctx, character):
        changing.spend(ctx, character, [Change(Op.USE, name) for name in used])
    elif used and ctx.visibility.is_blind:
        _hold(ctx, character.id, effects, 1)
    return tuple(each for each in bonuses(character) if each.name in names)


def _hold(ctx: Context, character_id: int, effects: Sequence[Effect], more: int) -> set[str]:
    """Sets aside one roll of each effect for a hidden roll, or frees one. Names those that changed.

    It is not logged, since a gap in the log's numbers would tell a player which feature was rolled.
    """
    if not (character := characters.by_id(ctx.db, ctx.table_id, character_id) if effects else None):
        return set()
    able = {
        each.name for each in character.live_effects if each.rolls and 0 <= each.held + more <= each.rolls
    }
    names = able & {each.name for each in effects}
    held = (copy_with(each, held=each.held + more * (each.name in names)) for each in character.effects)
    characters.save(ctx.db, ctx.table_id, copy_with(character, effects=tuple(held)))
    return names
