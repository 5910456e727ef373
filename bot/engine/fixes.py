"""Offers corrected lines as buttons, rehearsing each to check that it works for this table and member."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import COMMANDS
from bot.store import characters
from bot.store.database import rehearsal
from bot.wording.refusals import Refusal, why
from bot.wording.reply import Button, Look, Reply
from bot.wording.text import Example
from rules import RulesError

_MOST_SHOWN = 5  # one row of buttons
_MOST_TRIED = 8
_LONGEST_LABEL = 80
_CROWD, _MOST_TRIED_IN_A_CROWD = 100, 2  # each rehearsal reads every name at the table


def run(ctx: Context, fix: Example) -> Reply:
    reply: Reply = COMMANDS[fix.command].function(ctx, what=fix.what, **dict(fix.options))
    return reply


def rehearse(ctx: Context, fixes: Iterable[Example]) -> dict[Example, str]:
    """Keeps the fixes that would be accepted, each with what it would do.

    A second fault adds its own fixes.
    """
    waiting = list(fixes)
    found: dict[Example, str] = {}
    is_crowded = bool(waiting) and characters.count(ctx.db, ctx.table_id) > _CROWD
    for tried, fix in enumerate(waiting):
        if tried == (_MOST_TRIED_IN_A_CROWD if is_crowded else _MOST_TRIED) or len(found) == _MOST_SHOWN:
            break
        try:
            with rehearsal(ctx.db):
                found[fix] = run(_rehearsing(ctx), fix).intent
        except Refusal as refusal:
            waiting += [each for each in refusal.fixes if each not in waiting]
        except RulesError:
            continue
    return found


def refusal_of(ctx: Context, act: Callable[[Context], Reply]) -> Refusal | None:
    """Rehearses a line that the table will not see, and so may not name what is secret."""
    trial = _rehearsing(ctx)
    trial.visibility.may_be_watched = False
    try:
        with rehearsal(ctx.db):
            act(trial)
    except Refusal as refusal:
        return refusal
    except RulesError as error:
        unread = Refusal(why(error))
        unread.problem = error.problem
        return unread
    return None


def _rehearsing(ctx: Context) -> Context:
    return replace(ctx, dice=lambda sides: (sides + 1) // 2, is_rehearsal=True)


def offer(ctx: Context, refusal: Refusal, intents: Mapping[Example, str]) -> Reply:
    if not (fixes := [*intents]):
        return refusal.reply()
    key, press = prompts.keep(ctx, fixes), "fix-reading" if COMMANDS[fixes[0].command].reads_only else "fix"
    labels = [intent[:_LONGEST_LABEL] for intent in intents.values()]
    if not all(labels) or len(set(labels)) < len(labels):
        labels = [re.sub(r" ?<@\d+>", "", fix.what) for fix in fixes]
    buttons = [
        Button(label, press, (key, index), Look.PLAIN if index else Look.MAIN)
        for index, label in enumerate(labels)
    ]
    return refusal.reply(*buttons, working=fixes)
