"""Catches the usual mistakes in a typed name and its scores, which would otherwise be saved."""

import re
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.records import Character
from bot.wording.language import _, quoted
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules import Sheet, limits, parse_sheet
from rules.matching import match
from rules.sheet import is_known
from rules.words import name_key, name_stem, parse_name


def named_sheet(ctx: Context, what: str, usual: Example) -> tuple[str, Sheet]:
    """Read `Mira: AGIlity 19`, or a name alone."""
    name, colon, scores = what.partition(":")
    if not colon and _holds_scores(name):
        fixes = _with_colon(name)
        examples = [replace(usual, what=fix) for fix in fixes if len(fix) < 200]
        raise Refusal(_("I cannot tell where the name ends. Put a colon after it."), *examples or [usual])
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


def refuse_slips(subject: Character, changes: Sheet, typed: str, usual: Example) -> None:
    """`STRenght 30` and `Mira AGI 22` would add a new feature and leave the real one as it was."""
    published = [name for name in subject.sheet.features if is_known(name)]
    for name in changes:
        if subject.sheet.spelling(name) or is_known(name):
            continue
        first, _space, rest = name.partition(" ")
        if rest and name_key(first) == name_key(subject.name):
            meant: str | None = rest
        else:
            meant = next((each for each in published if match(name, [each])), None)
        if meant:
            why = _(
                "{name} looks like a slip for {meant}. If it is new, add it with /sheet edit.",
                name=quoted(name),
                meant=meant,
            )
            raise Refusal(why, replace(usual, what=typed.replace(name, meant, 1)[: limits.TEXT_LENGTH]))
