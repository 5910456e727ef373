"""Answers `/help`."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.replies.help import PAGES, page
from bot.store import characters
from bot.wording.language import ENGLISH, N_, language_for, speaking
from bot.wording.reply import Reply
from bot.wording.text import Example, styled


@command("help", N_("Where to start, and lines to copy"), reads_only=True)
def show(ctx: Context) -> Reply:
    return _page(ctx, 0)


@button("help", reads_only=True)
def turn_to(ctx: Context, number: int) -> Reply:
    return replace(_page(ctx, number % len(PAGES)), replaces=True)


def _page(ctx: Context, number: int) -> Reply:
    """Shows a page. Where no language is set, it uses the member's own, and says how to set that."""
    own = language_for(ctx.member.locale, ctx.member.locale)
    is_new = not (ctx.gms or ctx.table.game or characters.count(ctx.db, ctx.table_id))
    if ctx.table.language or own.code == ENGLISH.code:
        return page(number, ctx.table.game, is_new)
    with speaking(own):
        setting = Example("table language", own.code)
        return page(
            number,
            ctx.table.game,
            is_new,
            styled("This table plays in English. A GM can change that with {line}", line=setting),
        )
