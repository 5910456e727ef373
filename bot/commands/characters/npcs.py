"""The GM's own characters. Every reply here is private."""

import re
from dataclasses import replace
from itertools import count, islice
from typing import Annotated

from bot.commands.characters._changes import ask_to_delete, save_typed
from bot.commands.characters._typed import name_and_scores
from bot.engine.context import Context
from bot.engine.declarations import Option, command
from bot.records import Character
from bot.replies import sheets as replies
from bot.store import characters
from bot.table import roster
from bot.table.corrections import Correcting
from bot.table.fights import turn_order
from bot.table.names import NameResolver, controlled_list
from bot.table.options import Line, LongText
from bot.table.roster import every_npc
from bot.wording.language import N_, _, listed, quoted, sentences
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, bold, icon
from rules import RulesError, limits
from rules.name_lists import parse_names
from rules.reading.tokens import name_key, parse_name, tidy
from rules.sheets.text import parse_npc

Npc = Annotated[str, Option(N_("The NPC"), limits.NAME_LENGTH, every_npc)]
Npcs = Annotated[str, Option(N_("The NPC, or several: Goblins, Ogre"), limits.TEXT_LENGTH, every_npc)]
MOST_COPIES = 50
_COPIES = re.compile(
    r"(?P<name>.+?)[ ,:]+(?:[x×] ?)?(?P<count>\d+)|(?P<first>\d+) ?[x×]? (?P<then>.+)", re.IGNORECASE
)


@command("npc set", N_("GM: make an NPC or change its scores"), what=N_("Ogre: STRength 24, AR 3, HP 20"))
def set_scores(ctx: Context, what: LongText) -> Reply:
    ctx.require_gm(_("Only a GM can work with NPCs."))
    if npc := _find(ctx, what):  # a name alone, even one such as Cave Troll 2
        return replies.show(npc, ctx.table.die)
    name, typed = name_and_scores(ctx, what, replies.NPC_EXAMPLE)
    with Correcting(ctx, replies.NPC_EXAMPLE, typed, prefix=f"{name}: "):
        if npc := _find(ctx, name):  # by its whole name alone, since any other makes a new NPC
            return save_typed(ctx, npc, typed)
        scores, hit_dice = parse_npc(typed)
    hidden = _listed_by(ctx, name)
    reply = replies.show(
        roster.create(ctx, name, scores, is_npc=True, hit_dice=hit_dice),
        ctx.table.die,
        _("New NPC: {name}", name=name),
    )
    warning = _(
        "{name} is now one NPC, and no longer means {names}, whose scores are unchanged.",
        name=quoted(name),
        names=listed(hidden),
    )
    warning = sentences(warning, _("To change those, delete it and use /sheet set."))
    return replace(reply, then=Reply(warning, private=True)) if len(hidden) > 1 else reply


def _listed_by(ctx: Context, text: str) -> list[str]:
    try:
        return parse_names(text, NameResolver(ctx))
    except RulesError:
        return []


@command("npc list", N_("GM: list the NPCs"), reads_only=True)
def list_all(ctx: Context) -> Reply:
    return replies.npc_list(roster.whole(ctx, each) for each in every_npc(ctx))


@command("npc show", N_("GM: show an NPC's sheet"), reads_only=True)
def show(ctx: Context, character: Npc) -> Reply:
    return replies.show(_npc(ctx, character), ctx.table.die, order=turn_order(ctx))


@command("npc delete", N_("GM: delete NPCs"))
def delete(ctx: Context, character: Npcs) -> Reply:
    ctx.require_gm(_("Only a GM can work with NPCs."))
    return ask_to_delete(ctx, [_npc(ctx, each.name) for each in controlled_list(ctx, character)])


@command("npc copy", N_("GM: make numbered copies of an NPC"), what=N_("Goblin x3"))
def copy(ctx: Context, what: Line) -> Reply:
    """`Goblin`, `Goblin x3`, `3 Goblin` or `Goblin 3`, unless that is an NPC's whole name."""
    ctx.require_gm(_("Only a GM can work with NPCs."))
    name, copies = what, 1
    if not _find(ctx, what) and (match := _COPIES.fullmatch(tidy(what))):
        name, copies = match["name"] or match["then"], int(match["count"] or match["first"])
    original = _npc(ctx, name)
    if not 1 <= copies <= MOST_COPIES:
        raise Refusal(
            _("Make from 1 to {copies} copies.", copies=MOST_COPIES),
            Example("npc copy", f"{original.name} x3"),
        )
    stem = re.sub(r"[\s-]*\d+$", "", original.name)
    taken = {name_key(each.name) for each in roster.everyone(ctx)}
    free = (f"{stem} {number}" for number in count(1) if name_key(f"{stem} {number}") not in taken)
    names = [parse_name(name) for name in islice(free, copies)]
    roster.require_room(ctx, copies)
    sheet = original.sheet if original.hit_dice else original.born(ctx.dice).sheet
    made = [
        roster.create(ctx, name, sheet, is_npc=True, die=original.die, hit_dice=original.hit_dice)
        for name in names
    ]
    rolled = replies.npc_list(made).card if original.hit_dice else None
    return Reply((icon("📋"), bold(_("Made {names}", names=listed(names)))), rolled, private=True)


def _find(ctx: Context, name: str) -> Character | None:
    character = characters.by_name(ctx.db, ctx.table_id, name)
    return character if character and character.is_npc else None


def _npc(ctx: Context, name: str) -> Character:
    ctx.require_gm(_("Only a GM can work with NPCs."))
    if npc := roster.find(ctx, name, lambda each: each.is_npc):
        return npc
    hint = roster.did_you_mean(name, every_npc(ctx))
    raise Refusal(
        sentences(_("There is no NPC called {name} here.", name=quoted(name)), hint), Example("npc list")
    )
