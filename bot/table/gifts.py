"""Moves a thing, a weapon or some of a supply from one sheet to others, with whatever it carries."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.records import Character
from bot.table.log import changing, journal
from bot.table.people import roster
from bot.wording.language import _, quoted
from bot.wording.refusals import Refusal
from rules import limits
from rules.changes import Change, Op
from rules.errors import Problem, RulesError
from rules.sheets.sheet import Sheet
from rules.sheets.stats import Mark, is_known, stat_served_by
from rules.words.matching import match_any_word


def hand_over(ctx: Context, giver: Character, takers: Sequence[Character], typed: str, amount: int) -> str:
    """Gives each taker an amount, and returns the entry's name. The last of a thing leaves the sheet."""
    giver, total = roster.by_id(ctx, giver.id), amount * len(takers)
    sheet, entry = giver.sheet, entry_to_give(giver.sheet, typed)
    if entry is None:
        raise Refusal(_("{name} has no {entry} to give.", name=giver.name, entry=quoted(typed)))
    if not total:
        raise RulesError(Problem.NO_CHANGE)
    if (had := 1 if entry in sheet.weapons else sheet.number(entry)) < total:
        raise Refusal(_("{name} has only {amount} {entry}.", name=giver.name, amount=had, entry=entry))
    is_gone = entry in sheet.weapons or (had == total and Mark.PACK.of(entry) in sheet)
    changing.apply(
        ctx, giver, [Change(Op.REMOVE, entry) if is_gone else Change(Op.SUBTRACT, entry, str(total))]
    )
    for taker in (roster.by_id(ctx, each.id) for each in takers):
        with journal.marked(ctx, other_id=None if ctx.controls(taker) else ctx.member.id):
            changing.apply(ctx, taker, _received(taker, sheet, entry, amount))
    return entry


def entry_to_give(sheet: Sheet, typed: str) -> str | None:
    countable = (
        name for name in (*sheet.counters, *sheet.features) if not (is_known(name) or stat_served_by(name))
    )
    return match_any_word(typed, [*sheet.pack, *sheet.weapons, *countable])


def _received(taker: Character, source: Sheet, entry: str, amount: int) -> list[Change]:
    """Adds a gift, unless it would not all fit. A new entry comes with its maximum and its triggers."""
    sheet, theirs = taker.sheet, taker.sheet.spelling(entry) or entry
    carried = (
        []
        if theirs in sheet
        else [Change.setting(each, source[each], is_exact=True) for each in source.companions(entry)]
    )
    if weapon := source.weapons.get(entry):
        has_room, gift = theirs not in sheet, Change.setting(entry, weapon, is_exact=True)
    else:
        has_room = isinstance(sheet.get(theirs, 0), int) and sheet.number(
            theirs
        ) + amount <= sheet.counters.get(theirs, limits.NUMBER)
        gift = Change(Op.ADD, theirs, str(amount), is_exact=True)
    if not has_room or len(sheet) + 1 + len(carried) > limits.FEATURES:
        raise Refusal(_("{name}'s sheet cannot take that.", name=taker.name))
    return [gift, *carried]


def said(giver: Character, taker: Character, entry: str, amount: int) -> str:
    if entry in giver.sheet.weapons:
        return _("{giver} gives {entry} to {taker}.", giver=giver.name, entry=entry, taker=taker.name)
    return _(
        "{giver} gives {amount} {entry} to {taker}.",
        giver=giver.name,
        amount=amount,
        entry=entry,
        taker=taker.name,
    )
