"""Exporting, importing and erasing a whole table, and forgetting a member."""

from collections import defaultdict
from functools import partial
from typing import Any

from bot.engine import prompts
from bot.engine.context import Context, Work
from bot.engine.declarations import button, command
from bot.files.archive import FORMAT, MOST_ROLLS, VERSION, Archive, Log, read_archive, write_archive
from bot.files.output import too_large
from bot.files.upload import LARGEST_EXPORT, Upload
from bot.games import game_of
from bot.replies import tables as replies
from bot.store import characters, members, party_calls, rolls, tables
from bot.wording.language import N_, _, listed, ngettext
from bot.wording.reply import Reply


@command("table export", N_("GM: download the whole table"), reads_only=True)
def export(ctx: Context) -> Reply:
    ctx.require_gm(_("Only a GM can export the table."))
    db, table_id = ctx.db, ctx.table_id
    if rolls.count(db, table_id) > MOST_ROLLS:
        raise too_large()
    by_game: dict[str, Any] = defaultdict(list)
    for logged in rolls.everything(db, table_id):
        by_game[game_of(logged.result).name].append(logged)
    archive = Archive(
        format=FORMAT,
        version=VERSION,
        die=ctx.table.channel_die,
        thread_dice=tables.thread_dice(db, table_id),
        beat=ctx.table.beat,
        matrix=tables.matrix(db, table_id),
        gms=tuple(ctx.gms),
        characters=tuple(characters.everyone(db, table_id)),
        turns=tables.turn_order(db, table_id),
        calls=tuple(party_calls.everything(db, table_id)),
        log=Log(**by_game),
    )
    line = _(
        "This table, with {contents}. It holds NPCs and secret rolls, so keep it from the players.",
        contents=_contents(archive),
    )
    return Reply(line, file=write_archive(archive), private=True)


@command(
    "table import",
    N_("GM: replace this table with an export"),
    reads_only=True,
    file=N_("A file made by /table export"),
)
def import_table(ctx: Context, file: Upload) -> Work:
    ctx.require_gm(_("Only a GM can import a table."))
    content = file.read(LARGEST_EXPORT)
    question = _(
        "Replace this table's settings, GMs, sheets and log with that file's {contents}?",
        contents=_contents(read_archive(content)),
    )
    return partial(prompts.ask, question=question, press="import-table", subject=content)


@button("import-table", reads_only=True)
def confirm_import(ctx: Context, key: int) -> Work:
    return partial(_restore, key=key, archive=read_archive(prompts.look(ctx, key, bytes)))


def _restore(ctx: Context, key: int, archive: Archive) -> Reply:
    prompts.close(ctx, key)
    ctx.require_gm(_("Only a GM can import a table."))
    db, table_id = ctx.db, ctx.table_id
    tables.erase(db, table_id)
    tables.create(db, ctx.place)
    tables.set_channel_die(db, table_id, archive.die)
    tables.set_beat(db, table_id, archive.beat)
    tables.set_matrix(db, table_id, archive.matrix)
    tables.set_turn_order(db, table_id, archive.turns)
    for thread_id, die in archive.thread_dice.items():
        tables.set_thread_die(db, table_id, thread_id, die)
    for gm in archive.gms:
        tables.add_gm(db, table_id, gm)
    for character in archive.characters:
        characters.add(db, table_id, character)
    for party_call in archive.calls:
        party_calls.add(db, table_id, party_call)
    rolls.add(db, table_id, archive.log.rolls)
    return prompts.answered(
        _("Imported."),
        replies.changed(_("A GM imported this table, with {contents}.", contents=_contents(archive))),
    )


def _contents(archive: Archive) -> str:
    return listed(
        [
            ngettext("{count} sheet", "{count} sheets", len(archive.characters)),
            ngettext("{count} roll", "{count} rolls", len(archive.log.rolls)),
        ]
    )


@command("table erase", N_("GM: erase the whole table"))
def erase(ctx: Context) -> Reply:
    ctx.require_gm(_("Only a GM can erase the table."))
    question = _(
        "Erase this table's settings, GMs, sheets and log, in all its threads? /table export keeps a copy."
    )
    return prompts.ask(ctx, question, "erase-table")


@button("erase-table")
def confirm_erase(ctx: Context, key: int) -> Reply:
    prompts.close(ctx, key)
    ctx.require_gm(_("Only a GM can erase the table."))
    tables.erase(ctx.db, ctx.table_id)
    return prompts.answered(
        _("Erased."), replies.changed(_("A GM erased this table's settings, sheets and log."))
    )


@command("forget", N_("Erase everything stored about you"))
def forget(ctx: Context) -> Reply:
    question = _("Erase your characters, rolls, calls and GM seats, at every table? This cannot be undone.")
    return prompts.ask(ctx, question, "forget")


@button("forget")
def confirm_forget(ctx: Context, key: int) -> Reply:
    prompts.close(ctx, key)
    members.forget(ctx.db, ctx.member.id)
    return prompts.answered(_("Everything stored about you is erased."))
