"""Hit points by hand, for either game."""

import re

from bot.commands.fights import _points as points
from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.engine.declarations import command
from bot.engine.naming import controlled_list
from bot.engine.options import Line
from bot.records import Character
from bot.store import characters
from bot.wording.language import N_, _, quoted
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply, public_then_private
from bot.wording.text import Example, lines
from rules.words import DASHES, QUOTES, tidy, whole_number, without_emphasis

_CHANGE = re.compile(rf"(?P<name>.*?) ?(?P<sign>[{DASHES}+=]) ?(?P<amount>\d+(?:[.,]\d+)?)[.!]?", re.I)
_SIGNED = re.compile(rf"=|(?:^| )[{DASHES}+] ?(?:d?\d|$)")
_UNIT = re.compile(r"(?<![^\W\d])hp\b ?", re.IGNORECASE)
_USUAL = Example("hp", "Mira -4")
_UNSIGNED = re.compile(r"(?P<name>.*?) ?(?P<amount>\d+)")


@command("hp", N_("Change or show hit points"), what=N_("Mira -4, Mira +2, Mira =10, or: Goblins -3"))
def hp(ctx: Context, what: Line) -> Reply:
    text = without_emphasis(tidy(what)).strip(QUOTES + "'‘’` ")
    match = _CHANGE.fullmatch(text)
    if not _is_name(ctx, match["name"] if match else text):  # one may hold a sign, or the word HP
        text = _UNIT.sub("", text).strip(QUOTES + "'‘’` ")
        match = _CHANGE.fullmatch(text)
        if _SIGNED.search(match["name"] if match else text):
            raise Refusal(_("I could not read {text} as a name and one change.", text=quoted(text)), _USUAL)
    if not match or _is_name(ctx, text):
        return _show(ctx, text)
    name, sign = match["name"], match["sign"]
    if sign in DASHES and text == name + sign + match["amount"] and (copy := _named(ctx, text)):
        fixes = [Example("hp", f"{name} -{match['amount']}"), Example("hp", copy.name)]
        raise Refusal(
            _("{text} could be a wound, or the name {name}.", text=quoted(text), name=copy.name), fixes=fixes
        )
    with Correcting(ctx, _USUAL, name, suffix=text.removeprefix(name)):
        chosen, amount = controlled_list(ctx, name), whole_number(match["amount"])
    said = []
    for each in chosen:
        change = amount if sign == "+" else -points.taken(each, amount) if sign != "=" else None
        said.append(
            (
                points.set_to(ctx, each, amount if change is None else points.current(each) + change),
                each.is_npc,
            )
        )
    return public_then_private(said)


def _show(ctx: Context, text: str) -> Reply:
    try:
        with Correcting(ctx, _USUAL, text):
            chosen = controlled_list(ctx, text)
    except Refusal:
        if not (match := _UNSIGNED.fullmatch(text)):
            raise
        fixes = [Example("hp", f"{match['name']} {sign}{match['amount']}".strip()) for sign in "-+="]
        why = _("{amount} needs a sign: - wounds, + heals and = sets.", amount=quoted(match["amount"]))
        raise Refusal(why, fixes=fixes) from None
    return Reply(lines(*(points.line(each, points.current(each)) for each in chosen)), private=True)


def _named(ctx: Context, text: str) -> Character | None:
    character = characters.by_name(ctx.db, ctx.table_id, text)
    return character if character and ctx.controls(character) else None


def _is_name(ctx: Context, text: str) -> bool:
    """Letter for letter, and only when it holds something that would otherwise be read apart."""
    character = _named(ctx, text) if _UNIT.search(text) or _SIGNED.search(text) else None
    return bool(character and character.name.casefold() == text.casefold())
