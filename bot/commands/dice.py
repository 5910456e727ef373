"""Ordinary dice."""

from bot.commands import rolls
from bot.commands.context import Context
from bot.commands.corrections import Correcting, options
from bot.commands.roster import die_of
from bot.replies import dice
from bot.replies.reply import Reply
from bot.replies.text import Example
from bot.store import characters
from rules import notation


def roll(ctx: Context, what: str, secret: bool = False) -> Reply:
    character = characters.active(ctx.db, ctx.table_id, ctx.member.id)
    with Correcting(ctx, Example("roll", "3d6+2", options(secret=secret)), what):
        expression = notation.parse(what, die_of(ctx, character))
        result = expression.roll(ctx.dice)
    return dice.reply(rolls.record(ctx, result, character, note=expression.note, secret=secret))
