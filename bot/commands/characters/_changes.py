"""Saving and deleting, which are the same for a member's character and an NPC."""

from bot.engine import prompts
from bot.engine.context import Context
from bot.records import Character, copy_with
from bot.replies import sheets as replies
from bot.store import characters
from bot.wording.language import _
from bot.wording.reply import Reply
from rules import Sheet


def save(ctx: Context, character: Character, sheet: Sheet) -> Reply:
    characters.save(ctx.db, ctx.table_id, copy_with(character, sheet=sheet))
    return replies.saved(character.name, character.sheet, sheet)


def ask_to_delete(ctx: Context, subject: Character) -> Reply:
    question = _("Delete {name} and the whole sheet? Their rolls stay in the history.", name=subject.name)
    return prompts.ask(ctx, question, "delete-character", subject.id)
