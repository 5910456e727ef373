"""Hit points, for either game. They stop at 0, and an NPC's are shown to GMs alone."""

import re
from dataclasses import replace

from bot.engine import logbook, roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.engine.declarations import button, command
from bot.engine.options import Line
from bot.records import AnyRoll, Character, Wound, copy_with
from bot.replies import wounds
from bot.store import characters
from bot.wording.language import N_, _, figure, quoted
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply
from bot.wording.text import Example, bold, icon
from rules import Stat, limits
from rules.words import DASHES, QUOTES, tidy, whole_number, without_emphasis

_CHANGE = re.compile(rf"(?P<name>.*?) ?(?P<sign>[{DASHES}+=]) ?(?P<amount>\d+(?:[.,]\d+)?)[.!]?", re.I)
_SIGNED = re.compile(rf"=|(?:^| )[{DASHES}+] ?(?:d?\d|$)")
_UNIT = re.compile(r"(?<![^\W\d])hp\b ?", re.IGNORECASE)
_UNSIGNED = re.compile(r"(?P<name>.*?) ?(?P<amount>\d+)")


@command("hp", N_("Change or show hit points"), what=N_("Mira -4, Mira +2, or: Mira =10"))
def hp(ctx: Context, what: Line) -> Reply:
    text = _UNIT.sub("", without_emphasis(tidy(what))).strip(QUOTES + "'‘’` ")
    match = _CHANGE.fullmatch(text)
    if _SIGNED.search(match["name"] if match else text):
        raise Refusal(
            _("I could not read {text} as a name and one change.", text=quoted(text)),
            Example("hp", "Mira -4"),
        )
    if match:
        character = roster.controlled(ctx, match["name"])
        with Correcting(ctx, Example("hp", f"{character.name} -4")):
            amount = whole_number(match["amount"])
        if match["sign"] == "=":
            return _set(ctx, character, amount)
        change = amount if match["sign"] == "+" else -_taken(character, amount)
        return _set(ctx, character, _current(character) + change)
    if not roster.find_controlled(ctx, text) and (match := _UNSIGNED.fullmatch(text)):
        examples = [Example("hp", f"{match['name']} {sign}{match['amount']}".strip()) for sign in "-+="]
        raise Refusal(
            _("{amount} needs a sign: - wounds, + heals and = sets.", amount=quoted(match["amount"])),
            *examples,
        )
    character = roster.controlled(ctx, text)
    return Reply(
        (icon("❤️"), bold(_("{name}: {points} HP", name=character.name, points=_current(character)))),
        private=True,
    )


@button("apply")
def apply(ctx: Context, number: int, at: int, presses: int) -> Reply:
    logged, target = _wound(ctx, number, at, presses)
    if not (damage := wounds.damage(logged)):
        raise stale(_("The roll was amended, and deals no damage."))
    taken = _taken(target, damage)
    return _pressed(ctx, logged, target, -taken, Wound(True, taken, presses + 1))


@button("undo")
def undo(ctx: Context, number: int, at: int, presses: int) -> Reply:
    logged, target = _wound(ctx, number, at, presses)
    return _pressed(ctx, logged, target, logged.target.wound.hp_taken, Wound(False, 0, presses + 1))


def _wound(ctx: Context, number: int, at: int, presses: int) -> tuple[AnyRoll, Character]:
    logged = logbook.load_roll(ctx, number, at)
    target = characters.by_id(ctx.db, ctx.table_id, logged.target.id)
    if not (ctx.controls(target) if target else ctx.is_gm):
        raise Refusal(_("Only the GM and the target's owner can apply or undo a wound."))
    if target is None:
        raise stale(_("Its target is gone."))
    if logged.target.wound.presses != presses:
        raise Refusal(
            _("That damage is already applied.")
            if logged.target.wound.applied
            else _("That damage is already undone.")
        )
    return logged, target


def _pressed(ctx: Context, logged: AnyRoll, target: Character, change: int, wound: Wound) -> Reply:
    said = _set(ctx, target, _current(target) + change)
    logged = logbook.save(ctx, logged, copy_with(logged.target, wound=wound))
    said = replace(said, private=said.private or logged.audience.is_private)
    return replace(wounds.reply(logged, target_has_hp=True), replaces=True, then=said)


def _current(character: Character) -> int:
    points = character.sheet.stat(Stat.HP)
    if points is None:
        raise Refusal(
            _("{name} has no HP on their sheet.", name=character.name), Example("hp", f"{character.name} =10")
        )
    return points


def _taken(character: Character, damage: int) -> int:
    return min(damage, max(_current(character), 0))


def _set(ctx: Context, character: Character, points: int) -> Reply:
    if points > limits.NUMBER:
        raise Refusal(_("HP cannot go past {limit}.", limit=figure(limits.NUMBER)))
    before = character.sheet.stat(Stat.HP)
    sheet = character.sheet.updated({Stat.HP.value: points})
    characters.save(ctx.db, ctx.table_id, copy_with(character, sheet=sheet))
    was = "" if before is None else " " + _("(was {points})", points=before)
    return Reply(
        (icon("❤️"), bold(_("{name}: {points} HP", name=character.name, points=points)), was),
        private=character.is_npc,
    )
