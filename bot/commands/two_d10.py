"""Attacks and spells."""

from dataclasses import dataclass

from bot.engine import logbook
from bot.engine.context import Context
from bot.engine.corrections import Correcting, options
from bot.engine.roster import Roster, sheet_of
from bot.records import Character
from bot.replies import two_d10
from bot.store import tables
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Stat
from rules.two_d10 import Action, Beat, Kind, parse_call

USUAL = {"attack": "12 ar 3 dmg 8", "cast": "11 st 5"}


@dataclass(frozen=True, slots=True)
class Sides:
    action: Action
    actor: Character | None
    opponent: Character | None
    note: str


def attack(ctx: Context, what: str, character: str | None = None, secret: bool = False) -> Reply:
    return _roll(ctx, "attack", what, character, secret)


def cast(ctx: Context, what: str, character: str | None = None, secret: bool = False) -> Reply:
    return _roll(ctx, "cast", what, character, secret)


def sides(ctx: Context, command: str, present: Roster, correcting: Correcting) -> Sides:
    kind = Kind.SPELL if command == "cast" else Kind.ATTACK
    call = parse_call(correcting.typed, kind, sheet=sheet_of(present.own), names=present.by_name)
    actor, opponent = present.actor(call.actor), present.by_name.get(call.opponent)
    if actor and actor == opponent and kind is not Kind.SPELL:
        raise Refusal(f"{actor.name} cannot attack themselves.", Example("attack", USUAL[command]))
    correcting.owner = actor.name if actor else ""
    matrix = tables.matrix(ctx.db, ctx.table_id) if call.column else None
    action = call.action(
        sheet_of(actor), sheet_of(opponent), matrix=matrix, beat=ctx.table.beat or Beat.STRICT
    )
    return Sides(action, actor, opponent, call.note)


def has_hp(character: Character | None) -> bool:
    return sheet_of(character).stat(Stat.HP) is not None


def _roll(ctx: Context, command: str, what: str, character: str | None, secret: bool) -> Reply:
    usual = Example(command, USUAL[command], options(character, secret=secret))
    with Correcting(ctx, usual, what, unseen=secret) as correcting:
        ready = sides(ctx, command, Roster(ctx, what, character, unseen=secret), correcting)
    result = ready.action.roll(ctx.dice)
    logged = logbook.record(ctx, result, ready.actor, ready.opponent, note=ready.note, secret=secret)
    return two_d10.reply(logged, has_hp(ready.opponent))
