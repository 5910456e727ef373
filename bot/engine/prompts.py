"""Keeps the subject of a private question in the store until the question is answered."""

from typing import TypeVar

from bot.engine.context import Context
from bot.store import prompts
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Button, Look, Reply
from bot.wording.text import Text, icon

T = TypeVar("T")
_GONE = N_("That was already answered, or is not yours to answer. Type the command again.")


def keep(ctx: Context, subject: object) -> int:
    return prompts.save(ctx.db, ctx.table_id, ctx.member.id, subject, ctx.now)


def look(ctx: Context, key: int, kind: type[T]) -> T:
    subject = prompts.load(ctx.db, ctx.table_id, ctx.member.id, key, kind)
    if subject is None:
        raise Refusal(_(_GONE))
    return subject


def take(ctx: Context, key: int, kind: type[T]) -> T:
    """Gives a question's subject and closes the question. If the command then refuses, it stays open."""
    subject = look(ctx, key, kind)
    close(ctx, key)
    return subject


def close(ctx: Context, key: int) -> None:
    if not prompts.remove(ctx.db, ctx.table_id, ctx.member.id, key):
        raise Refusal(_(_GONE))


def ask(ctx: Context, question: Text, press: str, subject: object = None) -> Reply:
    key = (keep(ctx, subject),)
    buttons = Button(_("Confirm"), press, key, Look.DANGER), Button(_("Cancel"), "cancel", key)
    return Reply((icon("❓"), question), buttons=buttons, private=True)


def answered(what: Text, then: Reply | None = None) -> Reply:
    """Gives the reply that replaces a question's message."""
    return Reply(what, private=True, replaces=True, then=then)


def try_again(ctx: Context, why: str, press: str, draft: object) -> Reply:
    """Refuses what a form held, with a button that opens it again as it was filled in."""
    return Refusal(why).reply(Button(_("Edit again"), press, (keep(ctx, draft),), Look.MAIN))
