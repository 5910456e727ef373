"""Saving and deleting, which are the same for a member's character and an NPC."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.commands.characters._typed import refuse_slips
from bot.engine import prompts
from bot.engine.context import Context
from bot.records import Character, Identity, Record, copy_with
from bot.replies import sheets as replies
from bot.table import roster
from bot.wording.language import _, listed, ngettext
from bot.wording.reply import Button, Reply
from rules import RulesError, Sheet, Value, limits
from rules.reading.matching import match
from rules.reading.tokens import DASHES
from rules.sheets.hit_dice import HitDice
from rules.sheets.sheet import is_known
from rules.sheets.text import parse_changes, parse_npc

_MOST_DOUBTED = 10  # entries of one line


def save(ctx: Context, before: Character, after: Character) -> Reply:
    roster.save(ctx, after)
    return replies.saved(before, after)


def ask_to_delete(ctx: Context, subjects: Sequence[Identity]) -> Reply:
    question = ngettext(
        "Delete {names} and the whole sheet? Their rolls stay in the history.",
        "Delete {names}, and their sheets? Their rolls stay in the history.",
        len(subjects),
        names=listed((each.name for each in subjects), most=limits.LISTED),
    )
    return prompts.ask(ctx, question, "delete-character", [each.id for each in subjects])


class OtherReading(Record, frozen=True):
    """What was probably meant by a line that was saved as it stood."""

    character_id: int
    saved: Sheet  # which must still be on the sheet
    meant: Sheet


def save_scores(ctx: Context, subject: Character, typed: str) -> tuple[Character, list[str], Sheet]:
    """Save a typed list of scores. Gives the character, the names that started from 0, and the changes."""
    sheet = subject.sheet
    changes, hit_dice = parse_npc(typed, sheet) if subject.is_npc else (parse_changes(typed, sheet), None)
    refuse_slips(subject, changes, typed)
    by_amount = [
        name for name in changes if re.search(rf"{re.escape(name)}\W*[{DASHES}+]=", typed, re.IGNORECASE)
    ]
    roster.save(ctx, after := _written_on(ctx, subject, changes, by_amount, hit_dice))
    return after, [name for name in by_amount if not sheet.spelling(name)], changes


def save_typed(ctx: Context, subject: Character, typed: str) -> Reply:
    """For one character, who may be offered another reading. Call it inside `Correcting`."""
    after, from_zero, changes = save_scores(ctx, subject, typed)
    reply = replies.saved(subject, after, from_zero)
    saved, meant = _other_reading(subject.sheet, changes, typed, from_zero)
    if not meant:
        return reply
    key = prompts.keep(ctx, OtherReading(subject.id, Sheet(saved), Sheet(meant)))
    label = _(
        "Make it {entries} instead",
        entries=listed((f"{name} {value}" for name, value in meant.items()), most=3),
    )
    return replace(reply, buttons=(Button(label, "reread", (key,)),))


def _written_on(
    ctx: Context, subject: Character, changes: Sheet, by_amount: list[str], hit_dice: HitDice | None
) -> Character:
    """`HP 10` says what full is, even when nothing changes. `HP -= 3` is a wound."""
    after = subject.with_sheet(subject.sheet.updated(changes))
    entry = changes.spelling(after.sheet.hp_entry or "")
    if entry is None:
        return after
    if entry in by_amount and subject.full_hp is not None:
        return copy_with(
            after, hp_written=max(subject.full_hp, after.sheet.hit_points or 0), hit_dice=subject.hit_dice
        )
    after = copy_with(after, hp_written=None, hit_dice=hit_dice)
    return after.born(ctx.dice) if hit_dice else after


def _other_reading(
    sheet: Sheet, changes: Sheet, text: str, from_zero: list[str]
) -> tuple[dict[str, Value], dict[str, Value]]:
    """`gold -10` and `gold - 10` may be a payment, and `climb 21` may be Climbing."""
    saved: dict[str, Value] = {}
    meant: dict[str, Value] = {}
    features, has_subtraction = sheet.features, re.search(f"[{DASHES}] ?=", text)
    dashed = set(map(int, re.findall(rf"[{DASHES}] (\d{{1,4}})\b", text)))
    numbers = {name: value for name, value in sheet.items() if isinstance(value, int)}
    typed = ((name, value) for name, value in changes.items() if isinstance(value, int))
    for name, score in islice(typed, _MOST_DOUBTED):
        if old := sheet.spelling(name):
            is_payment = score < 0 or (score in dashed and len(changes) == 1)
            if is_payment and numbers.get(old, 0) > 0 and not has_subtraction:
                saved[name], meant[old] = score, numbers[old] - abs(score)
        elif not is_known(name):
            with suppress(RulesError):
                if (like := match(name, features)) and not changes.spelling(like):
                    total = score + features[like] * (name in from_zero)
                    saved[name], meant[like] = score, max(-limits.NUMBER, min(total, limits.NUMBER))
    return saved, meant
