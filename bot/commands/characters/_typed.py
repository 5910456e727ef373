"""Catches the usual mistakes in a typed name and its scores, which would otherwise be saved."""

import re
from dataclasses import replace

from bot.engine.context import Context
from bot.records import Character
from bot.store import characters
from bot.table import roster
from bot.table.corrections import Correcting
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules import Problem, RulesError, Sheet, limits
from rules.names import PARTY
from rules.reader import Reader, by_key
from rules.reading.matching import match
from rules.reading.tokens import DASHES, Sort, name_key, name_stem, parse_name, tidy, vocabulary
from rules.sheets.sheet import is_known

_EVERYONE = PARTY | vocabulary("everyone everybody all tutti")


def name_and_scores(ctx: Context, what: str, usual: Example) -> tuple[str, str]:
    """Split `Mira: AGIlity 19`, or a name alone."""
    name, colon, scores = what.partition(":")
    if not colon and _holds_scores(name):
        fixes = _with_colon(name)
        why = _("I cannot tell where the name ends. Put a colon after it.")
        raise Refusal(why, usual, fixes=[replace(usual, what=fix) for fix in fixes if len(fix) < 200])
    with Correcting(ctx, usual):
        return parse_name(name), scores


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


def refuse_slips(subject: Character, changes: Sheet, typed: str) -> None:
    """`STRenght 30` and `Mira AGI 22` would add a new feature and leave the real one as it was."""
    published = [name for name in subject.sheet.features if is_known(name)]
    for name in changes:
        if subject.sheet.spelling(name) or is_known(name):
            continue
        first, _space, rest = name.partition(" ")
        if rest and name_key(first) == name_key(subject.name):
            raise RulesError(Problem.NAME_IN_FEATURE, subject.name)
        if meant := next((each for each in published if match(name, [each])), None):
            raise RulesError(
                Problem.SLIP, name, options=[meant], fixes=[typed.replace(name, meant, 1).strip()]
            )


def refuse_name_in_feature(ctx: Context, typed: str, usual: Example) -> None:
    """`Brand agi 20` has lost its colon, while `Ogre Lore 12` is a feature."""
    known = {each.name: each for each in roster.all_known(ctx)}
    reader = Reader(tidy(typed[: 2 * limits.NAME_LENGTH]))
    is_change = re.search(f"[{DASHES}+]=", typed) and reader.peek(1).sort is Sort.WORD
    if is_change and reader.peek().text in _EVERYONE and not _has_entry_starting(ctx, reader.peek().text):
        fix = replace(usual, what=_("party: {changes}", changes=tidy(typed)[reader.peek(1).start :]))
        raise Refusal(_("I cannot tell where the name ends. Put a colon after it."), fixes=[fix])
    if name := reader.name(by_key(known)):
        start = reader.peek().start
        feature = re.split(r"[\d=+-]", reader.text[start:], maxsplit=1)[0].strip()
        has_it = ctx.controls(known[name]) and roster.whole(ctx, known[name]).sheet.spelling(feature)
        if feature and (has_it or is_known(feature)):
            why = _("{name} is a character. Put a colon after the name.", name=name)
            raise Refusal(why, fixes=[replace(usual, what=f"{name}: {tidy(typed)[start:]}")])


def _has_entry_starting(ctx: Context, word: str) -> bool:
    own = roster.sheet_of(characters.active(ctx.db, ctx.table_id, ctx.member.id))
    return any(name_key(name).split()[0] == word for name in own)
