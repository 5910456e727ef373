"""From the choices in a form to a roll, by way of a line for the ordinary parsers."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.context import Context
from bot.play.two_d10 import attacks
from bot.play.ventura import challenges
from bot.records import Act, Character
from bot.table.corrections import Correcting
from bot.table.names import NameResolver
from bot.wording.language import _, quoted
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Stat
from rules.names import Form, Naming
from rules.reader import Reader, by_key
from rules.reading.tokens import split_note

OTHER = "#"  # as what to use, it leaves everything to the box. No entry's name holds one
_CHOSEN = "🎯"  # stands for the targets, since fifty names would not fit in a line
_GAME = re.compile(r"(?:(?P<cast>cast|incantesimo)|attack|attacco)\b *", re.IGNORECASE)
_AGAINST_FEATURE = re.compile(r"^(?:vs\.?|versus|against|contro) (?=[^\W\d])", re.IGNORECASE)
_AGAINST = re.compile(r"\b(?:vs|versus|against|contro)\b|$", re.IGNORECASE)


class _Aiming(NameResolver):
    def __init__(self, ctx: Context, actor: Character, targets: Sequence[str]) -> None:
        super().__init__(ctx, actor.name)
        self.targets = tuple(targets)

    def at(self, reader: Reader) -> Naming | None:
        is_chosen = self.targets and reader.peek().text == _CHOSEN
        return Naming(self.targets, 1, Form.GROUP) if is_chosen else super().at(reader)


def prepared(ctx: Context, actor: Character, act: Act, targets: Sequence[str]) -> Callable[[], Reply]:
    """What rolls it. Every refusal comes before that."""
    resolver = _Aiming(ctx, actor, targets)
    with Correcting(ctx, Example("trial"), owner=actor.name) as correcting:
        command, correcting.typed = _line(actor, act, bool(targets))
        if command:
            ready = attacks.every_pair(command, resolver, correcting)
            _require_same(targets, [each.opponent.name for each in ready if each.opponent])
            return partial(attacks.roll, ctx, ready)
        line = challenges.read(resolver, correcting.typed, None)
        _require_same(targets, [each.opponent for each in line.targets])
        return partial(challenges.roll, ctx, challenges.every_pair(resolver, line, correcting)[0], line.call)


def _line(actor: Character, act: Act, has_targets: bool) -> tuple[str, str]:
    """The 2d10 game's command, or for Ventura none; and its text."""
    (rest, note), against = split_note(act.rest), f"vs {_CHOSEN}" * has_targets
    note = f" # {note}" if note else ""
    if not (has_targets or rest):
        raise Refusal(_("Choose whom to use it on, or type a number in the box."))
    is_weapon, is_spell = act.use in actor.sheet.weapons, act.use == actor.sheet.entry_for(Stat.CAST)
    if rest.isdecimal() and not has_targets and (is_spell or is_weapon):
        raise Refusal(_("Say what {number} is: AR {number}, ST {number} or To Hit {number}.", number=rest))
    if is_weapon:
        return "attack", f"{against} with {act.use} {rest}{note}"
    if is_spell:
        return "cast", f"{against} {rest}{note}"
    if act.use != OTHER:
        if has_targets and rest[:1].isdecimal():
            raise Refusal(_("{text} needs a sign, or the name of the opposing feature.", text=quoted(rest)))
        rest = _AGAINST_FEATURE.sub("", rest) if has_targets else rest
        return "", f"{act.use} {against} {rest}{note}"
    game = _GAME.match(rest)
    if game or Reader(rest).longest(by_key(actor.sheet.weapons))[1]:
        command = "cast" if game and game["cast"] else "attack"
        return command, f"{against} {rest[game.end() if game else 0 :]}{note}"
    return "", (_AGAINST.sub(f" {against} ", rest, count=1) if has_targets else rest) + note


def _require_same(chosen: Sequence[str], read: Sequence[str]) -> None:
    if chosen and set(chosen) != set(read):
        raise Refusal(_("Choose the targets in the list, and keep names and targets out of the box."))
