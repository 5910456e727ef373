"""Sheets to and from files. An import adds and changes, never removes, and is all or nothing."""

from functools import partial

from bot.engine import roster
from bot.engine.context import Context, Work
from bot.engine.declarations import command
from bot.engine.options import Own
from bot.engine.roster import every_npc
from bot.files.drafts import Draft, Drafts
from bot.files.sheets import read_sheets, write_sheets
from bot.files.upload import BadFile, Upload
from bot.records import Character, copy_with
from bot.replies import sheets as replies
from bot.store import characters
from bot.wording.language import N_, _, listed, ngettext, quoted
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from rules import Sheet


@command("sheet export", N_("Download a sheet as CSV"), reads_only=True)
def export_sheet(ctx: Context, character: Own | None = None) -> Reply:
    subject = roster.controlled(ctx, character)
    return Reply(
        _("{name}'s sheet.", name=subject.name),
        file=write_sheets("sheet", [subject], has_dice=bool(subject.die)),
        private=True,
    )


@command("npc export", N_("GM: download the NPCs as CSV"), reads_only=True)
def export_npcs(ctx: Context) -> Reply:
    if not (every := every_npc(ctx)):
        raise Refusal(_("There are no NPCs here."), replies.NPC_EXAMPLE)
    return Reply(
        ngettext("{count} NPC.", "{count} NPCs.", len(every)),
        file=write_sheets(
            "npcs", (roster.whole(ctx, each) for each in every), has_dice=any(each.die for each in every)
        ),
        private=True,
    )


@command("sheet import", N_("Load a sheet from a file"), reads_only=True, file=N_("CSV, JSON or text"))
def import_sheets(ctx: Context, file: Upload) -> Work:
    return partial(_import, drafts=read_sheets(file.text()), as_npcs=False)


@command("npc import", N_("GM: load NPCs from a file"), reads_only=True, file=N_("CSV, JSON or text"))
def import_npcs(ctx: Context, file: Upload) -> Work:
    ctx.require_gm(_("Only a GM can work with NPCs."))
    return partial(_import, drafts=read_sheets(file.text()), as_npcs=True)


def _import(ctx: Context, drafts: Drafts, as_npcs: bool) -> Reply:
    found = drafts.finished()
    is_own = len(found) == 1 and not as_npcs
    if not is_own:
        ctx.require_gm(_("Only a GM can import several characters at once."))
    if as_npcs and not found[0].name:
        raise BadFile(_("That file names no NPC. Add a column headed “character”."))
    report: list[tuple[str, Sheet | None, Sheet]] = []
    for draft in found:
        old = _existing(ctx, draft, as_npcs)
        character = old or roster.create(ctx, draft.name, Sheet(), is_npc=as_npcs)
        sheet = character.sheet.updated(draft.sheet) if character.sheet else draft.sheet
        character = copy_with(
            character, sheet=sheet, die=draft.die if draft.die and ctx.is_gm else character.die
        )
        if is_own and roster.can_play(ctx, character):
            character = copy_with(character, owner_id=ctx.member.id, is_active=True)
        characters.save(ctx.db, ctx.table_id, character)
        report.append((character.name, old.sheet if old else None, sheet))
    remarks = _skipped(drafts)
    if any(draft.die for draft in found) and not ctx.is_gm:
        remarks.append(_("The die was left as it is: only a GM sets it."))
    if not is_own and not as_npcs:
        remarks.append(_("Players claim the new characters with /sheet use."))
    return replies.imported(report, remarks)


def _existing(ctx: Context, draft: Draft, as_npcs: bool) -> Character | None:
    if not draft.name:
        return roster.played_or_new(ctx)
    character = characters.by_name(ctx.db, ctx.table_id, draft.name)
    if character and (character.is_npc != as_npcs or not ctx.controls(character)):
        raise BadFile(_("The name {name} is taken at this table.", name=quoted(draft.name)))
    return character


def _skipped(drafts: Drafts) -> list[str]:
    remarks = []
    if lines := listed(map(str, drafts.skipped_lines)):
        remarks.append(_("Skipped as a title or remark: line {lines}.", lines=lines))
    if columns := listed(map(quoted, drafts.skipped_columns)):
        remarks.append(_("Skipped, as it holds no scores: column {columns}.", columns=columns))
    return remarks
