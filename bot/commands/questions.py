"""Answers the buttons that any command may offer: Cancel, and a corrected line."""

from dataclasses import replace

from bot.engine import fixes, prompts
from bot.engine.context import Context
from bot.engine.declarations import button
from bot.wording.language import _
from bot.wording.reply import Reply
from bot.wording.text import Example, styled


@button("cancel")
def cancel(ctx: Context, key: int) -> Reply:
    prompts.close(ctx, key)
    return prompts.answered(_("Cancelled. Nothing was changed."))


@button("fix")
def run_fix(ctx: Context, key: int, index: int) -> Reply:
    fix = prompts.take(ctx, key, list[Example])[index]
    return prompts.answered(styled("Read as {line}", line=fix), then=fixes.run(ctx, fix))


@button("fix-reading", reads_only=True)
def run_fix_that_only_reads(ctx: Context, key: int, index: int) -> Reply:
    return replace(fixes.run(ctx, prompts.look(ctx, key, list[Example])[index]), replaces=True)
