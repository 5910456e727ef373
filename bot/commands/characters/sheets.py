"""A member's characters."""

from dataclasses import replace
from typing import Annotated

from bot.commands.characters._changes import ask_to_delete, save
from bot.commands.characters._typed import named_sheet, refuse_slips
from bot.engine import prompts, roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting, options, read_die
from bot.engine.declarations import Option, button, command
from bot.engine.options import DieText, LongText, Own
from bot.records import copy_with
from bot.replies import sheets as replies
from bot.replies import tables as table_replies
from bot.store import characters
from bot.wording.language import N_, _, quoted
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, bold, styled
from rules import limits, parse_sheet
from rules.sheet_text import split_name
from rules.words import name_key, parse_name

NewName = Annotated[str, Option(longest=limits.NAME_LENGTH)]
Playable = Annotated[str, Option(N_("The character to play"), limits.NAME_LENGTH, roster.all_playable)]
_SCORES = "AGIlity 19, STRength 14"


@command("sheet set", N_("Add or change scores"), what=N_("AGIlity 19, STRength 14, Long sword 1-8"))
def set_scores(ctx: Context, what: LongText, character: Own | None = None) -> Reply:
    name, scores = ("", what) if character else split_name(what)
    usual = Example("sheet set", _SCORES, options(character))
    with Correcting(ctx, usual, scores, prefix=f"{name}: " if name else ""):
        if not (changes := parse_sheet(scores)):
            raise Refusal(_("That gives no scores."), usual)
        if name and not roster.find_controlled(ctx, name):
            raise Refusal(
                _("You have no character called {name} here.", name=quoted(name)), Example("sheet new", what)
            )
        subject = (
            roster.controlled(ctx, character or name) if character or name else roster.played_or_new(ctx)
        )
        refuse_slips(subject, changes, scores, usual)
        return save(ctx, subject, subject.sheet.updated(changes))


@command("sheet new", N_("Make a character and play it here"), what=N_("Mira: AGIlity 19, Climbing 21"))
def new(ctx: Context, what: LongText) -> Reply:
    name, sheet = named_sheet(ctx, what, Example("sheet new", f"Mira: {_SCORES}"))
    character = roster.create(ctx, name, sheet, owner_id=ctx.member.id)
    return replies.show(character, ctx.table.die, _("You now play {name}", name=name))


@command("sheet show", N_("Show a sheet"), reads_only=True)
def show(ctx: Context, character: Own | None = None) -> Reply:
    return replies.show(roster.controlled(ctx, character), ctx.table.die)


@command("sheet use", N_("Play another of your characters, or claim a free one"))
def use(ctx: Context, character: Playable) -> Reply:
    found = characters.by_name(ctx.db, ctx.table_id, character)
    if found is None or not roster.can_play(ctx, found):
        examples = [Example("sheet use", options=options(each.name)) for each in roster.all_playable(ctx)[:3]]
        why = _(
            "There is no character called {character} that you can play here.", character=quoted(character)
        )
        raise Refusal(why, *examples or [Example("sheet new", "Mira")])
    found = copy_with(found, owner_id=ctx.member.id, is_active=True)
    characters.save(ctx.db, ctx.table_id, found)
    return replies.show(found, ctx.table.die, _("You now play {name}", name=found.name))


@command("sheet rename", N_("Rename a character"), what=N_("The new name"))
def rename(ctx: Context, what: NewName, character: Own | None = None) -> Reply:
    subject = roster.controlled(ctx, character)
    with Correcting(ctx, Example("sheet rename", "Mira", options(character))):
        name = parse_name(what)
    if name_key(name) != name_key(subject.name):
        roster.require_free(ctx, name)
    characters.save(ctx.db, ctx.table_id, copy_with(subject, name=name))
    return Reply(styled("{old} is now called {new}.", old=subject.name, new=bold(name)), private=True)


@command("sheet delete", N_("Delete a character"))
def delete(ctx: Context, character: Own | None = None) -> Reply:
    return ask_to_delete(ctx, roster.controlled(ctx, character))


@button("delete-character")
def confirm_delete(ctx: Context, key: int) -> Reply:
    subject = roster.load_character(ctx, prompts.take(ctx, key, int))
    characters.remove(ctx.db, ctx.table_id, subject.id)
    return prompts.answered(_("Deleted {name}.", name=subject.name))


@command("sheet die", N_("GM: give a character a die of their own"), character=N_("Whose die it is"))
def set_die(ctx: Context, what: DieText, character: Own | None = None) -> Reply:
    ctx.require_gm(_("Only a GM can set a character's die."))
    if not character and not characters.active(ctx.db, ctx.table_id, ctx.member.id):
        raise Refusal(
            _("Say whose die it is, with the character option."), Example("sheet die", "16", options("Mira"))
        )
    subject = roster.controlled(ctx, character)
    die = read_die(ctx, what, Example("sheet die", "16", options(character)))
    characters.save(ctx.db, ctx.table_id, copy_with(subject, die=die))
    reply = table_replies.changed(
        styled("{name} now rolls {die}.", name=subject.name, die=bold(f"d{die}"))
        if die
        else _("{name} now rolls the table's die.", name=subject.name)
    )
    return replace(reply, private=subject.is_npc)
