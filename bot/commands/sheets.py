"""A member's characters."""

import re
from dataclasses import replace

from bot.commands import prompts, roster, tables
from bot.commands.context import Context, read_only
from bot.commands.corrections import Correcting, options
from bot.records import Character
from bot.replies import sheets as replies
from bot.replies import tables as table_replies
from bot.replies.refusals import Refusal
from bot.replies.reply import Press, Reply
from bot.replies.text import Example, bold, quoted
from bot.store import characters
from rules import Sheet, limits, parse_sheet
from rules.matching import match
from rules.sheet import is_known
from rules.sheet_text import split_name
from rules.words import name_key, name_stem, parse_name

_SCORES = "AGIlity 19, STRength 14"


def set_scores(ctx: Context, what: str, character: str | None = None) -> Reply:
    name, scores = ("", what) if character else split_name(what)
    usual = Example("sheet set", _SCORES, options(character))
    with Correcting(ctx, usual, scores, prefix=f"{name}: " if name else ""):
        if not (changes := parse_sheet(scores)):
            raise Refusal("That gives no scores.", usual)
        if name and not any(name_key(each.name) == name_key(name) for each in roster.all_controlled(ctx)):
            raise Refusal(f"You have no character called {quoted(name)} here.", Example("sheet new", what))
        subject = (
            roster.controlled(ctx, character or name) if character or name else roster.played_or_new(ctx)
        )
        _refuse_slips(subject, changes, scores, usual)
        return save(ctx, subject, subject.sheet.updated(changes))


def _refuse_slips(subject: Character, changes: Sheet, typed: str, usual: Example) -> None:
    """`STRenght 30` and `Mira AGI 22` would add a new feature and leave the real one as it was."""
    published = [name for name in subject.sheet.features if is_known(name)]
    for name in changes:
        if subject.sheet.spelling(name) or is_known(name):
            continue
        first, _, rest = name.partition(" ")
        if rest and name_key(first) == name_key(subject.name):
            meant: str | None = rest
        else:
            meant = next((each for each in published if match(name, [each])), None)
        if meant:
            why = f"{quoted(name)} looks like a slip for {meant}. If it is new, add it with /sheet edit."
            raise Refusal(why, replace(usual, what=typed.replace(name, meant, 1)[: limits.TEXT_LENGTH]))


def save(ctx: Context, character: Character, sheet: Sheet) -> Reply:
    characters.save(ctx.db, ctx.table_id, character.but(sheet=sheet))
    return replies.saved(character.name, character.sheet, sheet)


def new(ctx: Context, what: str) -> Reply:
    name, sheet = named_sheet(ctx, what, Example("sheet new", f"Mira: {_SCORES}"))
    character = roster.create(ctx, name, sheet, owner_id=ctx.member.id)
    return replies.show(character, ctx.table.die, f"You now play {name}")


def named_sheet(ctx: Context, what: str, usual: Example) -> tuple[str, Sheet]:
    """Read `Mira: AGIlity 19`, or a name alone."""
    name, colon, scores = what.partition(":")
    if not colon and _holds_scores(name):
        fixes = _with_colon(name)
        examples = [replace(usual, what=fix) for fix in fixes if len(fix) < 200]
        raise Refusal("I cannot tell where the name ends. Put a colon after it.", *examples or [usual])
    with Correcting(ctx, usual):
        name = parse_name(name)
    with Correcting(ctx, usual, scores, prefix=f"{name}: "):
        return name, parse_sheet(scores)


def _holds_scores(text: str) -> bool:
    """`Goblin 1` is a name, but `Ogre STR 24` and `AGI 19` have lost their colon or their name."""
    stem = name_stem(text)
    is_spaced = re.search(r"\s[-−d]?\d", text) and (" " in stem or is_known(stem))
    return bool(is_spaced or re.search(r"[=,;].*\d", text))


def _with_colon(text: str) -> list[str]:
    """The likely places for the colon: before a feature that we know, or else after the first word."""
    words = list(re.finditer(r"[^\W\d_]+", text))
    known = next((word for word in words if is_known(word[0])), None)
    if len(words) < 2 or known is words[0]:
        return []
    cut = (known or words[1]).start()
    fix = f"{text[:cut].strip(', ')}: {text[cut:]}"
    return [fix] if known or re.search(r"\d\D|[=,]", text.strip()) else [fix, f"{text}:"]  # Orc Guard 2


@read_only
def show(ctx: Context, character: str | None = None) -> Reply:
    return replies.show(roster.controlled(ctx, character), ctx.table.die)


def use(ctx: Context, character: str) -> Reply:
    found = characters.by_name(ctx.db, ctx.table_id, character)
    if found is None or not roster.can_play(ctx, found):
        names = roster.suggest(ctx, "sheet use", "")
        examples = [Example("sheet use", options=options(name)) for name in names[:3]]
        why = f"There is no character called {quoted(character)} that you can play here."
        raise Refusal(why, *examples or [Example("sheet new", "Mira")])
    found = found.but(owner_id=ctx.member.id, is_active=True)
    characters.save(ctx.db, ctx.table_id, found)
    return replies.show(found, ctx.table.die, f"You now play {found.name}")


def rename(ctx: Context, what: str, character: str | None = None) -> Reply:
    subject = roster.controlled(ctx, character)
    with Correcting(ctx, Example("sheet rename", "Mira", options(character))):
        name = parse_name(what)
    if name_key(name) != name_key(subject.name):
        roster.require_free(ctx, name)
    characters.save(ctx.db, ctx.table_id, subject.but(name=name))
    return Reply((f"{subject.name} is now called ", bold(name), "."), private=True)


def delete(ctx: Context, character: str | None = None) -> Reply:
    subject = roster.controlled(ctx, character)
    question = f"Delete {subject.name} and the whole sheet? Their rolls stay in the history."
    return prompts.ask(ctx, question, Press.DELETE_CHARACTER, subject.id)


def confirm_delete(ctx: Context, key: int) -> Reply:
    subject = roster.pressed(ctx, prompts.take(ctx, key, int))
    characters.remove(ctx.db, ctx.table_id, subject.id)
    return prompts.answered(f"Deleted {subject.name}.")


def set_die(ctx: Context, what: str, character: str | None = None) -> Reply:
    ctx.require_gm("set a character's die")
    if not character and not characters.active(ctx.db, ctx.table_id, ctx.member.id):
        raise Refusal(
            "Say whose die it is, with the character option.", Example("sheet die", "16", options("Mira"))
        )
    subject = roster.controlled(ctx, character)
    die = tables.read_die(ctx, what, Example("sheet die", "16", options(character)))
    characters.save(ctx.db, ctx.table_id, subject.but(die=die))
    reply = table_replies.changed(
        f"{subject.name} now rolls ", bold(f"d{die}") if die else "the table's die", "."
    )
    return replace(reply, private=subject.is_npc)
