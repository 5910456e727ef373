"""Ends a fight, clears away the fallen and rewards the party."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine import fixes, prompts
from bot.engine.context import Context
from bot.engine.declarations import button, command, form
from bot.records import Character, TurnOrder
from bot.records.changes import FightStep
from bot.replies import turns as replies
from bot.store import changes, characters, deleted, fights
from bot.table import timing, turn_passing
from bot.table.fights import combatants
from bot.table.log import journal
from bot.table.messages import live
from bot.table.people import roster
from bot.wording.language import N_, _, listed
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Box, Form, Reply
from bot.wording.text import Example
from rules import Sheet, limits
from rules.words.concepts import C
from rules.words.lexicon import means

_LONGEST_REWARD = 200  # which leaves room in a line for the names


@command("turns end", N_("GM: end the fight"))
def end(ctx: Context) -> Reply:
    ctx.require_gm(_("Only a GM can end a fight."))
    return finish(ctx, turn_passing.running(ctx))


@button("end")
def ask_to_end(ctx: Context, key: int) -> Reply:
    ctx.require_gm(_("Only a GM can end a fight."))
    live.tracked(ctx, key)
    return prompts.ask(ctx, _("End this fight?"), "end-fight", key)


@button("end-fight")
def confirm_end(ctx: Context, key: int) -> Reply:
    order = live.tracked(ctx, prompts.take(ctx, key, int))
    ctx.require_gm(_("Only a GM can end a fight."))
    return prompts.answered(_("Ended."), then=finish(ctx, order))


def finish(ctx: Context, order: TurnOrder) -> Reply:
    """Ends a fight. Its buttons find who fought in the log, by the number of this change."""
    shown = replies.ended(order, combatants(ctx, order), (journal.next_number(ctx), ctx.now))
    return replace(shown, edits=timing.finish(ctx, order))


@button("clear")
def clear(ctx: Context, number: int, at: int) -> Reply:
    there = characters.by_ids(ctx.db, ctx.table_id, _who_fought(ctx, number, at))
    fighting = {id for each in fights.everything(ctx.db, ctx.table_id) for id in each.character_ids}
    fallen = [each for each in there.values() if each.is_copy and each.is_down and each.id not in fighting]
    if not fallen:
        raise Refusal(_("No copy from that fight is left to clear."))
    for each in fallen:
        journal.remove(ctx, each)
    return Reply(_("Deleted {name}.", name=listed(sorted(each.name for each in fallen))), private=True)


@button("reward", reads_only=True)
def open_reward_form(ctx: Context, number: int, at: int) -> Form:
    ids = _who_fought(ctx, number, at)
    there = characters.by_ids(ctx.db, ctx.table_id, ids)
    fought = (there.get(id) or deleted.by_id(ctx.db, ctx.table_id, id, ctx.now) for id in ids)
    fallen = [each.sheet for each in fought if each and each.is_npc and each.is_down]
    earned = sum(max(sheet.number(name), 0) for sheet in fallen if (name := _experience_entry(sheet)))
    members = _members(ids, there)
    entry = next(filter(None, map(_experience_entry, [*(each.sheet for each in members), *fallen])), "")
    share = f"{earned}/{len(members)}" if members[1:] and earned <= limits.NUMBER else earned // len(members)
    label = _("For each of {names}", names=listed((each.name for each in members), most=2))
    box = Box(label, f"{entry} += {share}" if earned else "", _("XP += 300/4, Gold += 3d6"), _LONGEST_REWARD)
    return Form(_("Reward"), "reward", (number, at), (box,))


@form("reward")
def reward(ctx: Context, number: int, at: int, text: str) -> Reply:
    ids = _who_fought(ctx, number, at)
    members = _members(ids, characters.by_ids(ctx.db, ctx.table_id, ids))
    is_party = {each.id for each in members} == {each.id for each in roster.party(ctx)}
    whom = _("party") if is_party else ", ".join(each.name for each in members)
    parts = (each.strip() for each in text.split(","))
    text = ", ".join("+" * (each[:1].isdecimal() and each[-1].isalpha()) + each for each in parts)  # 50 gold
    return fixes.run(ctx, Example("hp", text if ":" in text else f"{whom}: {text}"))


def _who_fought(ctx: Context, number: int, at: int) -> tuple[int, ...]:
    ctx.require_gm(_("Only a GM can clear the fallen or give a reward."))
    for row in changes.whole(ctx.db, ctx.table_id, number):
        if row.at == at and isinstance(step := row.steps[0], FightStep) and step.before:
            return step.before.character_ids
    raise stale(_("Its fight is no longer in the log."))


def _members(ids: Sequence[int], there: Mapping[int, Character]) -> list[Character]:
    if members := [there[id] for id in ids if id in there and not there[id].is_npc]:
        return members
    raise Refusal(_("No player's character from that fight is left."))


def _experience_entry(sheet: Sheet) -> str:
    return next((name for name in sheet if means(name, C.EXPERIENCE)), "")
