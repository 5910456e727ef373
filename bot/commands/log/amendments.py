"""The GM judges the same dice against a corrected number, or voids a roll. The original stays in the log."""

import re

from bot.engine import logbook
from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.engine.declarations import command
from bot.engine.options import Line
from bot.engine.roster import has_hp
from bot.games import game_of
from bot.records import AnyRoll, copy_with
from bot.replies import amendments as replies
from bot.store import characters, rolls
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Problem, RulesError
from rules.words import name_key, tidy

_AMENDMENT = re.compile(r"(?:roll ?)?#?(\d{1,9})(?![\d.]\d|\d)[ ,:.]*(.*)", re.IGNORECASE)


@command(
    "amend",
    N_("GM: judge a roll against a corrected number, or void it"),
    what=N_("41 against 22, or: 41 void"),
)
def amend(ctx: Context, what: Line) -> Reply:
    ctx.require_gm(_("Only a GM can amend a roll."))
    match = _AMENDMENT.fullmatch(tidy(what))
    if not match:
        raise Refusal(
            _("Start with the roll's number."), Example("amend", "41 against 22"), Example("amend", "41 void")
        )
    number, change = int(match[1]), match[2]
    logged = rolls.seen_by(ctx.db, logbook.viewer(ctx), number)
    # A GM may read some rolls of a private thread elsewhere, but amending one would show it there.
    if logged is None or logged.audience.private_thread_id not in (None, ctx.place.private_thread_id):
        raise Refusal(_("There is no roll {number} here.", number=number), Example("history"))
    if name_key(change) == "void":
        if logged.void:
            raise Refusal(_("Roll {number} is already void.", number=number))
        logged = logbook.save(ctx, copy_with(logged, void=True), logged.target)
    else:
        with Correcting(ctx, Example("amend", f"{number} against 22"), change, prefix=f"{number} "):
            target = copy_with(logged.target, amended=_judged_again(logged, change))
        logged = logbook.save(ctx, copy_with(logged, void=False), target)
    return replies.amended(logged, has_hp(characters.by_id(ctx.db, ctx.table_id, logged.target.id)))


def _judged_again(logged: AnyRoll, change: str) -> object:
    result = logged.target.current
    if "#" in change:
        raise RulesError(
            Problem.UNREAD, change[change.index("#") :], fixes=[change.partition("#")[0].strip()]
        )
    if judge_again := game_of(result).judge_again:
        return judge_again(result, change)
    raise Refusal(
        _("Ordinary dice are not rolled against a number."), Example("amend", f"{logged.number} void")
    )
