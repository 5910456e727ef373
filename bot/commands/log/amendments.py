"""The GM judges the same dice against a corrected number, or voids a roll. The original stays in the log."""

import re

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.records import AnyRoll, copy_with
from bot.replies import amendments as replies
from bot.replies.games import game_of
from bot.store import rolls
from bot.table import logbook, roster, visibility
from bot.table.corrections import Correcting
from bot.table.options import Line
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Problem, RulesError, ventura
from rules.name_lists import AllPublic
from rules.names import Form
from rules.reader import Reader, by_key
from rules.reading.tokens import Sort, name_key, tidy, vocabulary
from rules.ventura.keywords import TARGETS

_VOID = vocabulary("void annulla annullato nullo")
_KEYWORDS = vocabulary("to against vs contro armour armor saving per tiro")  # which a second word follows
_AMENDMENT = re.compile(
    r"(?:(?:roll|tiro) ?)?(?:#?(\d{1,9})(?![\d.]\d|\d)"
    r"|(?:the |l['’])?(?:last|ultimo)\b(?: roll\b| tiro\b(?! salv))?)[ ,:.]*(.*)",
    re.IGNORECASE,
)


@command(
    "amend",
    N_("GM: judge a roll against a corrected number, or void it"),
    what=N_("41 against 22, or: last void"),
)
def amend(ctx: Context, what: Line) -> Reply:
    ctx.require_gm(_("Only a GM can amend a roll."))
    match = _AMENDMENT.fullmatch(tidy(what))
    if not match:
        raise Refusal(
            _("Start with the roll's number, or with “last”."), Example("amend", N_("41 against 22"))
        )
    logged = _roll(ctx, match[1])
    text = _name_first(logged, match[2])
    with Correcting(
        ctx, Example("amend", _("{number} against 22", number=logged.number)), text, f"{logged.number} "
    ) as correcting:
        parts, change = _chosen(logged, text)
        correcting.prefix += text.removesuffix(change)
        _refuse_names(ctx, change)
        if name_key(change) not in _VOID:
            targets = [
                copy_with(part.target, amended=_judged_again(part, change), void=False) for part in parts
            ]
        elif all(part.target.void for part in parts):
            raise Refusal(_("Roll {number} is already void.", number=logged.number))
        else:
            targets = [copy_with(part.target, void=True) for part in parts]
    changed = [logbook.save(ctx, part, target) for part, target in zip(parts, targets, strict=True)]
    (logged,) = logbook.load_rolls(ctx, logged.number, logged.number, logged.at)
    return replies.amended(logbook.shown(ctx, [logged]), logged, changed)


def _roll(ctx: Context, number: str | None) -> AnyRoll:
    # A GM may read some rolls of a private thread elsewhere, but amending one would show it there.
    viewer = visibility.viewer(ctx)._replace(sees_all_against_npcs=False)
    if number is None:
        found = [*rolls.before(ctx.db, viewer, ctx.table.last_roll + 1, 1)]
        if not found:
            raise Refusal(_("There are no rolls here to show."))
        return found[0]
    if logged := rolls.seen_by(ctx.db, viewer, int(number)):
        return logged
    raise Refusal(_("There is no roll {number} here.", number=int(number)), Example("history"))


def _name_first(logged: AnyRoll, text: str) -> str:
    """`vs Ogre 10` as `Ogre opponent 10`, when the ogre is a target."""
    reader = Reader(text)
    if not (
        reader.accept(TARGETS)
        and (name := reader.name(by_key(each.name for each in logged.targets if each.name)))
    ):
        return text
    rest = "" if reader.done else text[reader.token(reader.at - 1).end :].strip(" ,:")
    is_score = isinstance(logged.targets[0].result, ventura.Result) and reader.peek().text not in {
        *TARGETS,
        *_VOID,
    }
    return f"{name} {'opponent ' * is_score}{rest}"


def _refuse_names(ctx: Context, change: str) -> None:
    """In `against Sentry 2` the number is not a score."""
    names, reader = (
        by_key(each.name for each in roster.everyone(ctx) if each.name[-1].isdecimal()),
        Reader(change),
    )
    for index in range(len(reader.tokens)):
        if name := reader.longest(names, index)[0]:
            raise Refusal(_("{name} is not a target of that roll. Void it and roll again.", name=name))


def _chosen(logged: AnyRoll, text: str) -> tuple[list[AnyRoll], str]:
    """The targets that the text starts by naming, or else all of them; and the rest of the text."""
    names, reader = AllPublic(target.name for target in logged.targets if target.name), Reader(text)
    word = reader.peek().text
    naming = names.at(reader)
    if not naming or (
        naming.form is Form.BEGINNING
        and (reader.peek(naming.length).sort is not Sort.WORD or word in _KEYWORDS)
    ):
        return logged.parts, text
    listed = names.take_list(reader, naming, lambda naming, _so_far: naming.form is Form.BEGINNING)
    return [part for part in logged.parts if part.target.name in listed], reader.text[reader.peek().start :]


def _judged_again(part: AnyRoll, change: str) -> object:
    result = part.target.current
    if "#" in change:
        raise RulesError(Problem.UNREAD, change[change.index("#") :])
    if judge_again := game_of(result).judge_again:
        return judge_again(result, change)
    raise Refusal(
        _("Ordinary dice are not rolled against a number."),
        Example("amend", _("{number} void", number=part.number)),
    )
