"""Handing a character to another member, or leaving it to be claimed."""

from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.records import Character, copy_with
from bot.replies.sheets import use_line
from bot.store import characters
from bot.table import open_calls, roster
from bot.table.mentions import members_given_to
from bot.table.options import WithMentions
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, Mention, bold, icon, styled


@command(
    "sheet give",
    N_("Hand a character to a member, or leave it to be claimed"),
    what=N_("Brand @member, or the name alone"),
)
def give(ctx: Context, what: WithMentions) -> Reply:
    members, name = members_given_to(what)
    if len(members) > 1 or ("@" in name and not roster.find_controlled(ctx, name)):
        raise Refusal(
            _("Pick one member from the list that @ opens, or name nobody."), Example("sheet give", "Brand")
        )
    subject, member_id = roster.controlled(ctx, name), next(iter(members), None)
    if ctx.place.dm_member_id and member_id not in (None, ctx.member.id):
        raise Refusal(_("Nobody else plays in this DM."))
    if not subject.is_npc:
        return _hand_over(ctx, subject, member_id)
    question = _(
        "{name} is an NPC. Make it a player's character, and show them its sheet and notes?",
        name=subject.name,
    )
    return prompts.ask(ctx, question, "give-npc", (subject.id, member_id))


@button("give-npc")
def confirm(ctx: Context, key: int) -> Reply:
    character_id, member_id = prompts.take(ctx, key, tuple[int, int | None])
    given = _hand_over(ctx, roster.load_character(ctx, character_id), member_id)
    return prompts.answered(_("Done."), then=given)


def _hand_over(ctx: Context, subject: Character, member_id: int | None) -> Reply:
    """It never takes the place of the character that the member is playing."""
    if subject.owner_id == member_id and not subject.is_npc:
        raise Refusal(
            _("{name} is theirs already.", name=subject.name)
            if member_id
            else _("{name} is already waiting to be claimed.", name=subject.name)
        )
    is_active = member_id is not None and not characters.active(ctx.db, ctx.table_id, member_id)
    roster.save(
        ctx,
        copy_with(
            subject, owner_id=member_id, owner_name="", is_active=is_active, is_npc=False, hit_dice=None
        ),
    )
    name, use = bold(subject.name), use_line(subject.name)
    if member_id is None:
        return Reply((icon("📋"), styled("{name} waits to be claimed, with {line}", name=name, line=use)))
    open_calls.hand_over(ctx, subject, member_id)
    template = (
        N_("{member} now plays {name}.") if is_active else N_("{member} now has {name}, to play with {line}")
    )
    return Reply((icon("📋"), styled(template, member=Mention(member_id), name=name, line=use)))
