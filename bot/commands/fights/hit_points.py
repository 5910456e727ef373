"""Hit points by hand, for either game.

text    = [list] [change]
change  = ("-" | "+" | "=") (number | dice [("+" | "-") number]) | "full"
"""

import re
from dataclasses import replace

from bot.commands.fights import _points as points
from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.records import Character, Target, copy_with
from bot.replies import hit_points as replies
from bot.replies.games import dice
from bot.store import characters
from bot.table import logbook, roster
from bot.table.corrections import Correcting
from bot.table.names import controlled_list
from bot.table.options import Line
from bot.wording.language import N_, _, quoted
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Button, Reply, public_then_private
from bot.wording.text import Example, Text, lines
from rules import Stat, limits, notation
from rules.names import PARTY
from rules.reading.tokens import ARTICLES, DASHES, QUOTES, name_key, tidy, whole_number, without_emphasis

_NAME_AND_SIGN = rf"(?P<name>.*?) ?(?P<sign>[{DASHES}+=]) ?"
_BY_NUMBER = re.compile(rf"{_NAME_AND_SIGN}(?P<amount>\d+(?:[.,]\d+)?)[.!]?")
_BY_DICE = re.compile(rf"{_NAME_AND_SIGN}(?P<amount>\d*d\d+(?: ?[{DASHES}+] ?\d+)?)[.!]?", re.IGNORECASE)
_FULL = re.compile(
    r"(?P<name>.*?)[ ,:]*(?:= ?|\bto |\bal )?\b(?:full|max|pien[oi]|massimo)[.!]?", re.IGNORECASE
)
_SIGNED = re.compile(rf"=|(?:^| )[{DASHES}+] ?(?:d?\d|$)")
_UNIT = re.compile(r"(?<![^\W\d])(?:hp|pv|pf)\b ?", re.IGNORECASE)
_UNSIGNED = re.compile(r"(?P<name>.*?) ?(?P<amount>(?:\d*d)?\d+)")
_USUAL = Example("hp", "Mira -4")


@command(
    "hp", N_("Change or show hit points"), what=N_("Mira -4, Mira +2d4, Mira =10, Goblins -3, or: party full")
)
def hp(ctx: Context, what: Line) -> Reply:
    text = without_emphasis(tidy(what)).strip(QUOTES + "'‘’` ")
    match = _change_in(ctx, text)
    if not _is_name(ctx, match["name"] if match else text):  # one may hold a sign, or the word HP
        text = _UNIT.sub("", text).strip(QUOTES + "'‘’` ")
        match = _change_in(ctx, text)
        if not match and (full := _FULL.fullmatch(text)) and not _lists_anyone(ctx, text):
            return _restore(ctx, _chosen(ctx, text, full["name"]))
        if _SIGNED.search(match["name"] if match else text):
            raise Refusal(_("I could not read {text} as a name and one change.", text=quoted(text)), _USUAL)
    if not match or _is_name(ctx, text):
        return _show(ctx, text)
    name, sign, amount = match["name"], match["sign"], match["amount"]
    if sign in DASHES and text == name + sign + amount and (copy := _named(ctx, text)):
        fixes = [Example("hp", f"{name} -{amount}"), Example("hp", copy.name)]
        raise Refusal(
            _("{text} could be a wound, or the name {name}.", text=quoted(text), name=copy.name), fixes=fixes
        )
    chosen = _chosen(ctx, text, name, needs_hp=sign != "=")
    if match.re is _BY_NUMBER:
        return _change(ctx, chosen, sign, whole_number(amount))
    return _change_by_dice(ctx, chosen, sign, amount)


def _change_in(ctx: Context, text: str) -> re.Match[str] | None:
    """`R2-D2` is a name, and so is all of `R2-D2-4` but its last number."""
    by_number = _BY_NUMBER.fullmatch(text)
    if not (by_dice := _BY_DICE.fullmatch(text)) or _named(ctx, by_number["name"] if by_number else text):
        return by_number
    return by_dice


def _chosen(ctx: Context, text: str, names: str, needs_hp: bool = True) -> list[Character]:
    """Of several, those with no hit points are passed over."""
    with Correcting(ctx, _USUAL, names, suffix=text.removeprefix(names)):
        chosen = controlled_list(ctx, names)
        if needs_hp and names != text:
            roster.refuse_originals(ctx, chosen)
    if needs_hp:
        chosen = [*filter(roster.has_hp, chosen)] or chosen
        points.current(chosen[0])
    return chosen


def _change(ctx: Context, chosen: list[Character], sign: str, amount: int) -> Reply:
    change = points.after_healing if sign == "+" else points.after_wound
    return _set(
        ctx,
        [(each, amount if sign == "=" else change(each, amount)) for each in chosen],
        is_healing=sign == "+",
    )


def _change_by_dice(ctx: Context, chosen: list[Character], sign: str, typed: str) -> Reply:
    """One roll serves them all, and it stands in the log like any other."""
    expression = notation.parse(typed)
    if (
        expression.roll(lambda sides: sides).total + max(each.sheet.hit_points or 0 for each in chosen)
        > limits.NUMBER
    ):
        raise Refusal(_("Those dice could take HP past its limit."))
    result, is_secret = expression.roll(ctx.dice), all(each.is_npc for each in chosen)
    roller = characters.active(ctx.db, ctx.table_id, ctx.member.id)
    rolled = dice.reply(logbook.record(ctx, roller, [Target(result=result)], "❤️", is_secret))
    changed = _change(ctx, chosen, sign, max(result.total, 0))
    return replace(changed, line=lines(changed.line, rolled.line), card=rolled.card)


def _restore(ctx: Context, chosen: list[Character]) -> Reply:
    return _set(ctx, [(each, each.full_hp or 0) for each in chosen])


def _set(ctx: Context, changes: list[tuple[Character, int]], is_healing: bool = False) -> Reply:
    for each, now in changes:
        points.set_to(ctx, each, now)
    reply = public_then_private(
        [(replies.line(each.name, now, each.sheet.hit_points), each.is_npc) for each, now in changes]
    )
    past_full = [
        each
        for each, now in changes
        if is_healing and now > (each.full_hp or now) and each.sheet.stat(Stat.MAX_HP) is None
    ]
    return _offering(ctx, reply, past_full)


def _offering(ctx: Context, reply: Reply, past_full: list[Character]) -> Reply:
    """Each message gets a button for its own characters."""
    own = [each for each in past_full if each.is_npc == reply.private]
    if own:
        label = _("Stop at full") if own[1:] else _("Stop at {points}", points=own[0].full_hp)
        reply = replace(
            reply, buttons=(Button(label, "stop-at-full", (prompts.keep(ctx, [each.id for each in own]),)),)
        )
    return replace(reply, then=_offering(ctx, reply.then, past_full)) if reply.then else reply


@button("stop-at-full")
def stop_at_full(ctx: Context, key: int) -> Reply:
    said: list[tuple[Text, bool]] = []
    for id in prompts.take(ctx, key, list[int]):
        each = roster.load_character(ctx, id)
        before, full = points.current(each), each.full_hp or 0
        if each.sheet.stat(Stat.MAX_HP) is None:
            points.set_to(
                ctx,
                copy_with(each, sheet=each.sheet.updated({f"Max {each.sheet.hp_entry}": full})),
                min(before, full),
            )
            stops = _("Healing now stops at {points}.", points=full)
            said.append((lines(replies.line(each.name, min(before, full), before), stops), each.is_npc))
    if not said:
        raise stale(_("The sheet has changed since."))
    return public_then_private(said)


def _show(ctx: Context, text: str) -> Reply:
    try:
        chosen = _party(ctx) if _is_party(ctx, text) else _chosen(ctx, text, text)
    except Refusal:
        if not (match := _UNSIGNED.fullmatch(text)) or roster.known_as(ctx, text):
            raise
        fixes = [Example("hp", f"{match['name']} {sign}{match['amount']}".strip()) for sign in "-+="]
        why = _("{amount} needs a sign: - wounds, + heals and = sets.", amount=quoted(match["amount"]))
        raise Refusal(why, fixes=fixes) from None
    return replies.listing(chosen)


def _party(ctx: Context) -> list[Character]:
    """Anyone may list them, since every change to their hit points is public."""
    party = [roster.whole(ctx, each) for each in roster.party(ctx)[: limits.LISTED]]
    if not (party := [*filter(roster.has_hp, party)]):
        raise Refusal(_("Nobody in the party has HP on their sheet."), Example("sheet set", "HP 10"))
    return party


def _is_party(ctx: Context, text: str) -> bool:
    words = set(name_key(text).split()) - ARTICLES
    return len(words) == 1 and words <= PARTY and not _named(ctx, text)


def _lists_anyone(ctx: Context, text: str) -> bool:
    """Someone may be called Max."""
    try:
        with Correcting(ctx, _USUAL):
            return bool(controlled_list(ctx, text))
    except Refusal:
        return False


def _named(ctx: Context, text: str) -> Character | None:
    character = characters.by_name(ctx.db, ctx.table_id, text)
    return character if character and ctx.controls(character) else None


def _is_name(ctx: Context, text: str) -> bool:
    """Letter for letter, and only when it holds something that would otherwise be read apart."""
    character = _named(ctx, text) if _UNIT.search(text) or _SIGNED.search(text) else None
    return bool(character and character.name.casefold() == text.casefold())
