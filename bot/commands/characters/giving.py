"""Hands a character to another member, or supplies to another character."""

from bot.commands.characters._typed import TypedChanges
from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.records import Character, copy_with
from bot.replies.sheets import use_line
from bot.store import characters
from bot.table import gifts
from bot.table.corrections import Correcting
from bot.table.options import WithMentions
from bot.table.people import roster
from bot.table.people.names import NameResolver, members_given_to
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, Mention, bold, icon, styled
from rules import RulesError, limits
from rules.reader.changes.clause import Kind
from rules.reader.changes.lines import read_changes
from rules.reader.short_lines import split_all, split_at
from rules.words.concepts import C
from rules.words.lexicon import means
from rules.words.tokens import QUOTES, tidy


@command(
    "sheet give",
    N_("Hand a character to a member, or supplies to a character"),
    what=N_("Brand @member, the name alone, or: 2 Potions to Brand"),
    examples=[N_("2 Arrows to Brand")],
)
def give(ctx: Context, what: WithMentions) -> Reply:
    members, name = members_given_to(what)
    if not members and name and not roster.find_controlled(ctx, name) and (gift := _as_gift(ctx, name)):
        return gift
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


def _as_gift(ctx: Context, text: str) -> Reply | None:
    """Moves an amount between sheets. A text that gives no amount is left to name a character."""
    resolver = NameResolver(ctx, names_fighters=True)
    with Correcting(ctx, Example("sheet give", N_("2 Potions to Brand")), text) as correcting:
        said = _with_amount(resolver, correcting, text)
        try:
            line = read_changes(said, resolver.scene(text[: limits.TEXT_LENGTH]), Kind.GIFT)
        except RulesError:
            if said[:1].isdecimal():
                raise
            return None
        typed = TypedChanges(resolver, correcting, is_on_sheet=False)
        return typed.run(line, lambda: resolver.controlled(())) if line.clauses[0].change else None


def _with_amount(resolver: NameResolver, correcting: Correcting, text: str) -> str:
    """Writes out the amount in `rope to Brand` or `all my gold to Brand`. For money it guesses none."""
    gift, *taker = split_at(text, C.TO)
    thing, *giver = split_at(gift, C.FROM)
    if not taker or any(map(str.isdigit, thing)):
        return text
    is_all, thing = split_all(thing)
    sheet = roster.sheet_of(roster.find_controlled(resolver.ctx, giver[0]) if giver else resolver.own)
    if not ((entry := gifts.entry_to_give(sheet, thing)) or giver):
        return text
    held = max(sheet.number(entry or ""), 1)
    if entry and means(entry, C.MONEY) and held > 1 and not is_all:
        rest = tidy(text).partition(thing)[2].lstrip(QUOTES)
        why = _("Say how much {entry} to give.", entry=entry)
        raise correcting.question(why, (f"{amount} {entry}{rest}" for amount in (held, 1)))
    return f'{held if is_all else 1} "{thing}" {"".join(f"from {each} " for each in giver)}to {taker[0]}'


@button("give-npc")
def confirm(ctx: Context, key: int) -> Reply:
    character_id, member_id = prompts.take(ctx, key, tuple[int, int | None])
    given = _hand_over(ctx, roster.load_character(ctx, character_id), member_id)
    return prompts.answered(_("Done."), then=given)


def _hand_over(ctx: Context, subject: Character, member_id: int | None) -> Reply:
    """Hands a character over, without replacing the one that the member is playing."""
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
    template = (
        N_("{member} now plays {name}.") if is_active else N_("{member} now has {name}, to play with {line}")
    )
    return Reply((icon("📋"), styled(template, member=Mention(member_id), name=name, line=use)))
