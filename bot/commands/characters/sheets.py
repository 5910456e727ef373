"""A member's characters."""

import re
from dataclasses import replace
from typing import Annotated, Any

from bot.commands.characters._changes import OtherReading, ask_to_delete, save, save_scores, save_typed
from bot.commands.characters._typed import name_and_scores, refuse_name_in_feature
from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import Option, button, command
from bot.records import Character, copy_with
from bot.replies import sheets as replies
from bot.replies import tables as table_replies
from bot.store import characters
from bot.table import roster, visibility
from bot.table.corrections import Correcting, options, read_die
from bot.table.fights import turn_order
from bot.table.names import controlled_list
from bot.table.options import DieText, LongText, Own
from bot.wording.language import N_, _, listed, quoted
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply, public_then_private
from bot.wording.text import Example, bold, styled
from rules import Problem, RulesError, limits, parse_sheet
from rules.reading.tokens import name_key, parse_name, tidy
from rules.sheets.text import split_name

NewName = Annotated[str, Option(longest=limits.NAME_LENGTH)]
Playable = Annotated[str, Option(N_("The character to play"), limits.NAME_LENGTH, roster.all_playable)]
_NAMES_AND_DIE = re.compile(r"(.*[^\W\d]{2}.*?)[ :,]+(d?\d+|default|predefinit[oa])\.?", re.IGNORECASE)
_SCORES = N_("AGIlity 19, STRength 14")


@command("sheet set", N_("Add or change scores"), what=N_("AGIlity 19, STRength 14, Long sword 1-8"))
def set_scores(ctx: Context, what: LongText, character: Own | None = None) -> Reply:
    usual = Example("sheet set", _SCORES, options(character))
    names, colon, changes = what.partition(":")
    if colon and not character and (several := _listed(ctx, names)):
        with Correcting(ctx, usual, changes, prefix=f"{names}: "):
            return _set_for_each(ctx, several, changes.strip())
    name, scores = ("", what) if character else split_name(what)
    with Correcting(ctx, usual, scores, prefix=f"{name}: " if name else ""):
        if not name_key(scores):
            raise Refusal(_("That gives no scores."), usual)
        if not (name or character):
            refuse_name_in_feature(ctx, scores, usual)
        if name and not roster.find_controlled(ctx, name):
            if len(name) <= limits.TEXT_LENGTH and re.search(
                r",|\b(?:and|e|party|gruppo)\b", name, re.IGNORECASE
            ):
                controlled_list(ctx, name)  # whose refusal names the one at fault
            why = _("You have no character called {name} here.", name=quoted(name))
            raise Refusal(why, fixes=[Example("sheet new", what)])
        subject = (
            roster.controlled(ctx, character or name) if character or name else roster.played_or_new(ctx)
        )
        return save_typed(ctx, subject, scores)


def _listed(ctx: Context, names: str) -> list[Character]:
    """Those of a list or a group, and none for one name or a feature's."""
    try:
        found = [] if not names.strip() or roster.find_controlled(ctx, names) else controlled_list(ctx, names)
    except (Refusal, RulesError):
        return []
    return found


def _set_for_each(ctx: Context, subjects: list[Character], typed: str) -> Reply:
    if len(typed) > limits.TEXT_LENGTH:
        raise RulesError(Problem.TEXT_TOO_LONG)
    if not name_key(typed):
        raise Refusal(_("That gives no scores."), Example("sheet set", N_("party: XP += 50")))
    return replies.saved_each([(each, *save_scores(ctx, each, typed)[:2]) for each in subjects])


@button("reread")
def take_other_reading(ctx: Context, key: int) -> Reply:
    other = prompts.take(ctx, key, OtherReading)
    subject = roster.load_character(ctx, other.character_id)
    spelt = {subject.sheet.spelling(name) or "": value for name, value in other.saved.items()}
    if any(subject.sheet.get(name) != value for name, value in spelt.items()):
        raise stale(_("The sheet has changed since."))
    added = [name for name in spelt if not other.meant.spelling(name)]
    return replace(
        save(ctx, subject, subject.with_sheet(subject.sheet.without(*added).updated(other.meant))),
        replaces=True,
    )


@command("sheet new", N_("Make a character and play it here"), what=N_("Mira: AGIlity 19, Climbing 21"))
def new(ctx: Context, what: LongText) -> Reply:
    usual = Example("sheet new", f"Mira: {_(_SCORES)}")
    name, scores = name_and_scores(ctx, what, usual)
    with Correcting(ctx, usual, scores, prefix=f"{name}: "):
        sheet = parse_sheet(scores)
    character = roster.create(ctx, name, sheet, owner_id=ctx.member.id)
    return replies.show(character, ctx.table.die, _("You now play {name}", name=name))


@command("sheet show", N_("Show a sheet"), reads_only=True)
def show(ctx: Context, character: Own | None = None) -> Reply:
    return replies.show(roster.controlled(ctx, character), ctx.table.die, order=turn_order(ctx))


@command("sheet use", N_("Play another of your characters, or claim a free one"))
def use(ctx: Context, character: Playable) -> Reply:
    found = roster.find(ctx, character, lambda each: roster.can_play(ctx, each))
    if found is None:
        examples = [replies.use_line(each.name) for each in roster.all_playable(ctx)[:3]]
        why = _(
            "There is no character called {character} that you can play here.", character=quoted(character)
        )
        raise Refusal(why, *examples or [Example("sheet new", "Mira")])
    return replies.show(roster.play(ctx, found), ctx.table.die, _("You now play {name}", name=found.name))


@command("sheet rename", N_("Rename a character"), what=N_("The new name"))
def rename(ctx: Context, what: NewName, character: Own | None = None) -> Reply:
    subject = roster.controlled(ctx, character)
    with Correcting(ctx, Example("sheet rename", "Mira", options(character))):
        name = parse_name(what)
    if name_key(name) != name_key(subject.name):
        roster.require_free(ctx, name)
    roster.save(ctx, copy_with(subject, name=name))
    return Reply(styled("{old} is now called {new}.", old=subject.name, new=bold(name)), private=True)


@command("sheet delete", N_("Delete a character"))
def delete(ctx: Context, character: Own | None = None) -> Reply:
    return ask_to_delete(ctx, [roster.controlled(ctx, character)])


@button("delete-character")
def confirm_delete(ctx: Context, key: int) -> Reply:
    kept: Any = int | list[int]  # the first release asked about one
    ids = prompts.take(ctx, key, kept)
    subjects = [roster.load_character(ctx, id) for id in ([ids] if isinstance(ids, int) else ids)]
    for subject in subjects:
        characters.remove(ctx.db, ctx.table_id, subject.id)
    visibility.show_changes(ctx, (each.id for each in subjects))
    return prompts.answered(_("Deleted {name}.", name=listed(each.name for each in subjects)))


@command("sheet die", N_("GM: give a character a die of their own"), character=N_("Whose die it is"))
def set_die(ctx: Context, what: DieText, character: Own | None = None) -> Reply:
    ctx.require_gm(_("Only a GM can set a character's die."))
    named = None if character else _NAMES_AND_DIE.fullmatch(tidy(what))
    usual = Example("sheet die", "16" if character else "Mira 16", options(character))
    if not (character or named or characters.active(ctx.db, ctx.table_id, ctx.member.id)):
        raise Refusal(_("Say whose die it is."), usual)
    die, said = read_die(ctx, named[2] if named else what, usual), []
    for subject in controlled_list(ctx, named[1] if named else character or ""):
        roster.save(ctx, copy_with(subject, die=die))
        line = (
            styled("{name} now rolls {die}.", name=subject.name, die=bold(f"d{die}"))
            if die
            else _("{name} now rolls the table's die.", name=subject.name)
        )
        said.append((table_replies.changed(line).line, subject.is_npc))
    return public_then_private(said)
