"""Finds the steps between two states of a character, and takes steps back. Nothing here is stored.

A value that was set goes back only if it has not moved since. An amount is taken back by working out the
entry again from its later steps, without that one. So of two wounds that each took the last hit point,
undoing either leaves the other standing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from bot.records import Character, Effect, copy_with
from bot.records.changes import EffectStep, FightStep, Score, SettingStep, Step, Traits, TraitStep, set_fields
from rules import Sheet, Value, limits
from rules.sheets.scores import added
from rules.words.tokens import name_key

Recount = Callable[[Score, Value | None], Value | None]
"""Gives an entry without the amount of one step, from its value now."""

_OWNERSHIP = ("owner_id", "owner_name", "is_npc")


class Moved(Exception):
    """Says that a step's value has changed since, so that taking it back would overwrite later work."""

    def __init__(self, step: Step) -> None:
        self.step = step


def between(before: Character, after: Character, amounts: Mapping[str, int] = {}) -> list[Step]:
    """Lists steps that, taken back in reverse, leave entries and effects in the order that they had."""
    return [*_traits(before, after), *_scores(before.sheet, after.sheet, amounts), *_effects(before, after)]


def _traits(before: Character, after: Character) -> Iterator[TraitStep]:
    def step(*fields: str) -> TraitStep:
        return TraitStep(
            *(Traits(**{field: getattr(each, field) for field in fields}) for each in (before, after))
        )

    if (before.owner_id, before.is_npc) != (after.owner_id, after.is_npc):
        yield step(*_OWNERSHIP, "is_active")
    elif before.is_active != after.is_active:
        yield step("is_active")
    for field in ("name", "die", "hit_dice", "notes", "portrait"):
        if getattr(before, field) != getattr(after, field):
            yield step(field)


def _scores(old: Sheet, new: Sheet, amounts: Mapping[str, int]) -> Iterator[Score]:
    renamed = {
        name: was for name in new if name not in old and (was := old.spelling(name)) and was not in new
    }
    for position, (name, value) in reversed([*enumerate(old.items())]):
        if name not in new and name not in renamed.values():
            yield Score(name, value, position=position)
    for name, value in new.items():
        was = renamed.get(name, name)
        if name in amounts:  # even if it stopped at the end of its range, since an undo may make room
            yield Score(name, old.get(was), value, amount=amounts[name], most=new.counters.get(name))
        elif old.get(was) != value or was != name:
            yield Score(name, old.get(was), value, renamed.get(name, ""))


def _effects(before: Character, after: Character) -> Iterator[EffectStep]:
    new = {name_key(each.name): each for each in after.effects}
    for position, effect in reversed([*enumerate(before.effects)]):
        if (now := new.pop(name_key(effect.name), None)) != effect:
            yield EffectStep(effect, now, position)
    yield from (EffectStep(after=effect) for effect in new.values())


def taken_back(character: Character, found: Sequence[Step], recount: Recount) -> Character:
    """Gives the character without these steps, or raises `Moved`."""
    if scores := [step for step in found if isinstance(step, Score)]:
        character = copy_with(character, sheet=_without_scores(character.sheet, scores, recount))
    for step in reversed(found):
        if isinstance(step, EffectStep):
            character = _without_effect(character, step)
        elif isinstance(step, TraitStep):
            character = _without_trait(character, step)
    return character


def _without_scores(sheet: Sheet, found: Sequence[Score], recount: Recount) -> Sheet:
    entries: dict[str, Value] = dict(sheet)
    for step in reversed(found):
        name = sheet.spelling(step.entry) or step.entry
        now = entries.get(name)
        if step.amount is None and now != step.after:
            raise Moved(step)
        if (value := step.before if step.amount is None else recount(step, now)) is None:
            entries.pop(name, None)
        elif now is None or step.was_called:
            others = [each for each in entries.items() if each[0] != name]
            others.insert(
                step.position if now is None else [*entries].index(name), (step.was_called or name, value)
            )
            entries = dict(others)
        else:
            entries[name] = value
    after, returned = Sheet(entries).with_maximum_hp(), {step.entry: step for step in found}
    for name, most in after.counters.items():
        back, value = returned.get(name), after.number(name)
        was_outside = back and back.most is not None and back.before == value and not 0 <= value <= back.most
        if not was_outside and (value, most) != (sheet.get(name), sheet.counters.get(name)):
            entries[name] = max(0, min(value, most))
    entries |= {
        name: max(value, min(_number(returned[name].before), 0))
        for name, value in after.pack.items()
        if name in returned
    }
    return after.updated(entries)


def recounted(history: Sequence[tuple[Score, bool]], now: int) -> int:
    """Works out an entry from its steps, oldest first, each with whether it still counts."""
    value = last = _number(history[0][0].before)
    for step, counts in history:
        before, after = _number(step.before), _number(step.after)
        value += before - last  # whatever the log no longer holds
        if counts:
            value = after if step.amount is None or value == before else added(value, step.amount, step.most)
        last = after
    return max(-limits.NUMBER, min(value + now - last, limits.NUMBER))


def _number(value: Value | None) -> int:
    return value if isinstance(value, int) else 0


def _without_effect(character: Character, step: EffectStep) -> Character:
    key = name_key((step.after or step.before or Effect("")).name)
    now = next((each for each in character.effects if name_key(each.name) == key), None)
    if now is None and step.before is None:
        return character  # it has ended already
    if _as_given(now) != _as_given(step.after) and not (step.after is None and now and now.has_ended):
        raise Moved(step)
    if now and now.has_ended and step.after and not step.after.has_ended and step.before:
        return character  # turns have passed since, and it stays ended
    effects = [each for each in character.effects if each is not now]
    if step.before:
        effects.insert(character.effects.index(now) if now else step.position, step.before)
    return copy_with(character, effects=tuple(effects))


def with_uses_back(character: Character, step: EffectStep) -> Character:
    """Gives back the rolls of an effect that one step used, whatever later rolls have used."""
    given = step.before or step.after or Effect("")
    none = copy_with(given, rolls=0, held=0)
    effects = [each for each in character.effects if name_key(each.name) != name_key(given.name)]
    now = next((each for each in character.effects if each not in effects), none)
    was, became = step.before or none, step.after or none
    if (rolls := (now.rolls or 0) + (was.rolls or 0) - (became.rolls or 0)) > 0:
        place = step.position if now is none else character.effects.index(now)
        effects.insert(place, copy_with(now, rolls=rolls))
    return copy_with(character, effects=tuple(effects))


def _as_given(effect: Effect | None) -> tuple[object, ...] | None:
    """Leaves out what rolls and turns count down, which is nobody's work."""
    return (
        (
            effect.name,
            effect.bonuses,
            effect.rounds,
            effect.edge,
            effect.level,
            effect.each_round,
        )
        if effect
        else None
    )


def _without_trait(character: Character, step: TraitStep) -> Character:
    after = set_fields(step.after)
    if any(getattr(character, field) != after[field] for field in after.keys() - {"is_active", "owner_name"}):
        raise Moved(step)
    before: dict[str, Any] = set_fields(step.before)
    return copy_with(character, **before)


def is_on_same(one: Step, other: Step) -> bool:
    """Tells whether two steps change the same value."""
    if isinstance(one, Score) and isinstance(other, Score):
        return name_key(one.entry) in (name_key(other.entry), name_key(other.was_called))
    if isinstance(one, EffectStep) and isinstance(other, EffectStep):
        return (
            len({name_key(each.name) for each in (one.before, one.after, other.before, other.after) if each})
            == 1
        )
    if isinstance(one, FightStep) and isinstance(other, FightStep):
        orders = (one.before, one.after, other.before, other.after)
        return len({each.place_id for each in orders if each}) == 1
    if isinstance(one, TraitStep | SettingStep) and isinstance(other, type(one)):
        is_same_place = getattr(one, "place_id", 0) == getattr(other, "place_id", 0)
        return is_same_place and not set_fields(one.after).keys().isdisjoint(set_fields(other.after))
    return False
