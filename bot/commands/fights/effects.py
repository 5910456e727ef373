"""Conditions, and bonuses that last for some rolls or rounds.

text    = [list ":"] (effect | "end" name ("," name)... | "end all") | list
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.commands.fights._order import ending
from bot.engine.context import Context
from bot.engine.declarations import command
from bot.records import Character, Effect, copy_with
from bot.replies.effects import described
from bot.table import roster
from bot.table.corrections import Correcting
from bot.table.fights import turn_order
from bot.table.names import NameResolver, controlled_list
from bot.table.options import Line
from bot.wording.language import N_, _, listed, quoted, sentences
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply, public_then_private
from bot.wording.text import Example, Text, bold, icon, lines
from rules import Problem, RulesError, limits
from rules.names import Form
from rules.reader import Reader, by_key
from rules.reading.matching import match, published_name, same_names
from rules.reading.tokens import name_key, tidy, without_emphasis
from rules.sheets.effects import parse_effect
from rules.sheets.sheet import is_known

_USUAL = Example("effect", N_("Mira: blessed, AGIlity +2, 3 rounds"))
_END = re.compile(
    r"(?:end|remove|clear|no longer|fine|termina|togli|rimuovi|elimina|non pi[uù])\b[ ,:]*(?P<names>.*)",
    re.IGNORECASE,
)
_ALL = ("all", "tutto", "tutti")


@command(
    "effect",
    N_("Give or end a condition, bonus or malus"),
    what=N_("Mira: blessed, VO +8, 3 rolls, or: Mira: end blessed"),
)
def effect(ctx: Context, what: Line) -> Reply:
    names, colon, text = (part.strip() for part in without_emphasis(tidy(what)).partition(":"))
    if not colon:
        with suppress(Refusal, RulesError):
            return _listing(ctx, controlled_list(ctx, names))
        names, text = "", names
        _refuse_leading_name(ctx, text)
    with Correcting(ctx, _USUAL, names, suffix=f": {text}"):
        chosen = controlled_list(ctx, names)
        if text and not _END.fullmatch(text):
            roster.refuse_originals(ctx, chosen)
    if not text:
        return _listing(ctx, chosen)
    with Correcting(ctx, _USUAL, text, prefix=f"{names}: " if names else "", owner=chosen[0].name):
        return (
            _end(ctx, chosen, found["names"]) if (found := _END.fullmatch(text)) else _give(ctx, chosen, text)
        )


def _refuse_leading_name(ctx: Context, text: str) -> None:
    """`Brand poisoned` must not poison the one who typed it."""
    resolver, reader = NameResolver(ctx), Reader(text)
    resolver.by_key = by_key(resolver.public())
    naming = resolver.at(reader)
    if naming and naming.form is not Form.BEGINNING and naming.length == len(reader.tokens):
        raise roster.not_yours(ctx, text)
    if naming and (naming.form is not Form.BEGINNING or reader.peek(naming.length).text.isalpha()):
        cut = reader.peek(naming.length).start
        fixes = [replace(_USUAL, what=f"{text[:cut].strip(', ')}: {text[cut:]}")]
        raise Refusal(_("I cannot tell where the name ends. Put a colon after it."), _USUAL, fixes=fixes)
    if resolver.is_misspelt(reader.peek().text) or (ctx.is_gm and not resolver.own):
        raise Refusal(_("Say whose effect it is, and put a colon after the name."), _USUAL)


def _give(ctx: Context, chosen: list[Character], text: str) -> Reply:
    typed = parse_effect(text, lambda words: is_known(words) or same_names(words, chosen[0].sheet) != [])
    if typed.rolls and not typed.bonus:
        raise Refusal(_("Only a bonus or malus is used by rolls. Give one, or count in rounds."), _USUAL)
    feature, order, said = typed.feature and _feature(chosen, typed.feature), turn_order(ctx), []
    for each in chosen:
        ends = (
            ending(order, typed.rounds) if typed.rounds and order and each.id in order.character_ids else None
        )
        new = Effect(typed.name, typed.bonus, feature, typed.rolls, typed.rounds, ends)
        others = [effect for effect in each.effects if name_key(effect.name) != name_key(new.name)]
        if sum(not effect.has_ended for effect in others) >= limits.EFFECTS:
            raise Refusal(
                _(
                    "{name} has {limit} effects, which is the limit. End one first.",
                    name=each.name,
                    limit=limits.EFFECTS,
                )
            )
        forgotten = [effect for effect in others if effect.has_ended][: -limits.EFFECTS]
        roster.save(
            ctx, copy_with(each, effects=(*(effect for effect in others if effect not in forgotten), new))
        )
        waits = " · " + _("counted from the next fight") if typed.rounds and not ends else ""
        said.append(((_line(each, described(new, order)), waits), each.is_npc))
    return public_then_private(said)


def _feature(chosen: Sequence[Character], typed: str) -> str:
    """As the first sheet that has it spells it. One that the game names may be added later."""
    for each in chosen:
        if each.sheet.finds(typed):
            return each.sheet.feature(typed)[0]
    return published_name(typed) or chosen[0].sheet.feature(typed)[0]


def _end(ctx: Context, chosen: list[Character], text: str) -> Reply:
    names = [*dict.fromkeys(effect.name for each in chosen for effect in each.live_effects)]
    parts = [text] if same_names(text, names) else re.split(r",| and | e ", text)
    if not name_key(text):
        raise RulesError(Problem.UNFINISHED, text)
    ended = set(
        map(
            name_key,
            names if name_key(text) in _ALL and names else (_meant(part.strip(), names) for part in parts),
        )
    )
    said = []
    for each in chosen:
        if gone := [effect.name for effect in each.live_effects if name_key(effect.name) in ended]:
            roster.save(
                ctx,
                copy_with(each, effects=tuple(effect for effect in each.effects if effect.name not in gone)),
            )
            said.append(
                (_line(each, _("no longer {effects}", effects=listed(gone, most=len(gone)))), each.is_npc)
            )
    return public_then_private(said)


def _meant(typed: str, names: list[str]) -> str:
    if name := match(typed, {name_key(name): name for name in names}.values()):
        return name
    there = _("There is {effects}.", effects=listed(names)) if names else ""
    raise Refusal(sentences(_("There is no effect called {name} to end.", name=quoted(typed)), there))


def _listing(ctx: Context, chosen: list[Character]) -> Reply:
    order = turn_order(ctx)
    rows = (
        _line(each, ", ".join(described(effect, order) for effect in each.live_effects) or _("no effects"))
        for each in chosen
    )
    return Reply(lines(*rows), private=True)


def _line(character: Character, words: str) -> Text:
    return icon("🌀"), bold(f"{character.name}:"), f" {words}"
