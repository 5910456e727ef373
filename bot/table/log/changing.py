"""Applies changes to a character: the one way that a sheet or an effect is changed."""

from collections.abc import Container, Sequence
from contextlib import suppress

from bot.engine.context import Context
from bot.records import Character, Effect, LoggedRoll, Target, copy_with
from bot.store import characters
from bot.table import oracles
from bot.table.fights import edge_of, ending, turn_order
from bot.table.log import journal, logbook
from bot.table.people import roster, visibility
from bot.wording.language import _, quoted
from bot.wording.refusals import Refusal
from rules import RulesError, Stat, limits, notation, parse_value
from rules.changes import Change, Edge, Op, Until
from rules.reader.amounts import dice_of, has_margin, is_number
from rules.reader.changes.triggers import check_triggers
from rules.reader.sheets.entries import parse_npc
from rules.sheets.scores import ChangedSheet, entry_meant
from rules.words.concepts import C
from rules.words.lexicon import means
from rules.words.matching import match, published_name
from rules.words.tokens import name_key

_RAISED = {
    C.AR: Stat.AR,
    C.ST: Stat.ST,
    C.TO_HIT: Stat.TO_HIT,
    C.CAST: Stat.CAST,
}  # the stats that take a bonus


def apply(ctx: Context, character: Character, changes: Sequence[Change], is_told: bool = False) -> Character:
    """Makes, saves and logs changes whose amounts are numbers. Only an NPC's hit dice are rolled here.

    A new effect is secret, unless it `is_told` to the whole table.
    """
    if not all(can_take(character, each) for each in changes if each.is_of_hp):
        raise roster.no_hp(character)
    hit_dice, of_sheet = None, []
    for change in changes:
        if change.is_of_effect:
            character = copy_with(character, effects=_effects_after(ctx, character, change, is_told))
        elif change.op is Op.SET_FULL and not is_number(change.amount):
            hit_dice = parse_npc(f"{Stat.HP} {change.amount}")[1]
            of_sheet.append(Change(Op.SET_FULL, change.name, str(hit_dice.roll(ctx.dice) if hit_dice else 1)))
        else:
            of_sheet.append(change)
    changed = ChangedSheet(character.sheet, of_sheet)
    if changed.sheet.marks or any(each.features for each in of_sheet):
        check_triggers(changed.sheet)
        oracles.check_sheet(ctx, character.sheet, changed.sheet)
    if hit_dice or changed.sheet.full_hp != character.sheet.full_hp:
        character = copy_with(character, hit_dice=hit_dice)
    roster.save(ctx, character := copy_with(character, sheet=changed.sheet), changed.amounts)
    return character


def spend(ctx: Context, character: Character, changes: Sequence[Change]) -> Character:
    """Applies what a roll uses up, which no member chose to change."""
    with journal.marked(ctx, is_automatic=True, is_incidental=True):
        return apply(ctx, character, changes)


def show_effects(ctx: Context, character: Character, names: Container[str]) -> None:
    """Ends the secrecy of some effects. That changes no value, so it is not logged."""
    effects = (
        copy_with(each, is_secret=False, place_id=0) if each.name in names else each
        for each in character.effects
    )
    characters.save(ctx.db, ctx.table_id, copy_with(character, effects=tuple(effects)))
    ctx.visibility.is_announcing = True
    visibility.show_changes(ctx, [character.id])


def add_score(ctx: Context, character: Character, feature: str, typed: str) -> Character:
    """Saves what was typed in a score's form."""
    return apply(ctx, character, [Change.setting(feature, score_in(typed), is_exact=True)])


def score_in(typed: str) -> int:
    with suppress(RulesError):
        if isinstance(score := parse_value(typed), int):
            return score
    why = _(
        "{typed} is not a score. Press the button again and type a whole number, such as 19.",
        typed=quoted(typed),
    )
    raise Refusal(why)


def can_take(character: Character, change: Change) -> bool:
    """Tells whether the character has the hit points or the counter that a change needs."""
    sheet = character.sheet
    if change.op is Op.FILL and not change.is_of_hp:
        return entry_meant(sheet, change) in sheet.counters
    return not change.is_of_hp or change.op in (Op.SET, Op.SET_FULL, Op.REMOVE) or sheet.hp_entry is not None


def roll_dice(ctx: Context, change: Change, note: str, is_secret: bool) -> LoggedRoll[notation.Result]:
    """Rolls a change's dice, once for everyone whom it falls on, and logs them as its cause."""
    is_one_amount = not (change.rounds or change.rolls or has_margin(change.amount))
    result = notation.parse(change.amount.replace(" ", "") if is_one_amount else dice_of(change)).roll(
        ctx.dice
    )
    roller = characters.active(ctx.db, ctx.table_id, ctx.member.id)
    logged = logbook.record(ctx, roller, [Target(result=result)], note, is_secret)
    ctx.journal.roll = ctx.journal.roll or logged.number
    return logged


def totals_of(logged: LoggedRoll[notation.Result]) -> tuple[int, ...]:
    return tuple(each.total for each in logged.target.result.throws)


def feature_meant(chosen: Sequence[Character], typed: str) -> str:
    """Spells a feature as the first sheet that has it does. One that the game names may be added later."""
    is_on_a_sheet = any(typed.casefold() in map(str.casefold, each.sheet.features) for each in chosen)
    if (stat := _stat_called(typed)) and not is_on_a_sheet:
        return stat
    for each in chosen:
        if each.sheet.finds(typed):
            return each.sheet.feature(typed)[0]
    return published_name(typed) or chosen[0].sheet.feature(typed)[0]


def _stat_called(typed: str) -> str:
    return next((stat.value for concept, stat in _RAISED.items() if means(typed, concept)), "")


def _effects_after(ctx: Context, character: Character, change: Change, is_told: bool) -> tuple[Effect, ...]:
    if change.op is Op.GIVE:
        is_over = any(amount and int(amount) < 1 for amount in (change.rounds, change.rolls))
        if is_over:
            return character.effects
        old = next(
            (each for each in character.live_effects if name_key(each.name) == name_key(change.name)), None
        )
        effect, place_id = _effect(ctx, character, change), visibility.aside(ctx) * is_told
        if change.stacks:
            if (level := change.stacks + (old.level or 1 if old else 0)) < 1:
                return tuple(each for each in character.effects if each is not old)
            is_bare = old and effect == Effect(change.name)
            effect = copy_with(old if old and is_bare else effect, level=min(level, limits.NUMBER))
        is_secret = bool(place_id or not is_told) and not (old and not old.is_secret)
        return _with_effect(character, copy_with(effect, is_secret=is_secret, place_id=place_id * is_secret))
    live = [each.name for each in character.live_effects]
    names = [match(change.name, live)] if change.name else live
    if change.op is Op.END:
        return tuple(each for each in character.effects if each.name not in names)
    return tuple(
        copy_with(each, rolls=each.rolls - 1) if each.rolls and each.name in names else each
        for each in character.effects
        if not (each.rolls == 1 and each.name in names)
    )


def _with_effect(character: Character, new: Effect) -> tuple[Effect, ...]:
    """Puts an effect in the place of any of its name."""
    others = [each for each in character.effects if name_key(each.name) != name_key(new.name)]
    if sum(not each.has_ended for each in others) >= limits.EFFECTS:
        raise roster.too_many_effects(character)
    forgotten = [each for each in others if each.has_ended][: -limits.EFFECTS]
    kept = {name_key(each.name): each for each in character.effects if each not in forgotten}
    return tuple((kept | {name_key(new.name): new}).values())


def _effect(ctx: Context, character: Character, change: Change) -> Effect:
    """Builds an effect. Its rounds start to count at once in a fight, and otherwise with the next."""

    def spelt(typed: str) -> str:
        with suppress(RulesError):  # a sheet that lacks it may gain it later
            return feature_meant([character], typed)
        return typed

    bonus, rounds, rolls = (int(each or 0) for each in change.amounts)
    effect = Effect(
        change.name,
        bonus,
        tuple(dict.fromkeys(map(spelt, change.features))),
        tuple((spelt(on), other) for on, other in change.other_bonuses),
        rolls or None,
        rounds=rounds or None,
        reminder=change.reminder,
        each_round=change.each_round,
    )
    if change.until:
        return _lasting_until(ctx, character, effect, change.until)
    order = turn_order(ctx) if rounds else None
    is_fighting = order and character.id in order.character_ids
    return copy_with(effect, ends=ending(order, rounds)) if order and is_fighting else effect


def _lasting_until(ctx: Context, character: Character, effect: Effect, until: Until) -> Effect:
    order, effect = turn_order(ctx), copy_with(effect, edge=until.edge)
    named = characters.by_name(ctx.db, ctx.table_id, until.whose) if until.whose else character
    whose = order.turn_id if order and until.is_the_turns else named and named.id
    if order and whose and {whose, character.id} <= {*order.character_ids}:
        ends = edge_of(order, whose, until.edge, until.is_next or until.edge is Edge.START)
        return copy_with(effect, ends=ends)
    if whose == character.id:
        return effect
    is_fighting = order and character.id in order.character_ids
    raise Refusal(_("{name} is not in the turn order.", name=until.whose if is_fighting else character.name))
