"""From a typed line to an attack or spell that is ready to roll."""

from dataclasses import dataclass

from bot.engine.context import Context
from bot.engine.corrections import Correcting
from bot.engine.roster import Roster, sheet_of
from bot.records import Character
from bot.store import tables
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules.two_d10 import Action, Beat, Kind, parse_call

USUAL = {"attack": "12 ar 3 dmg 8", "cast": "11 st 5"}


@dataclass(frozen=True, slots=True)
class Sides:
    action: Action
    actor: Character | None
    opponent: Character | None
    note: str


def sides(ctx: Context, command: str, present: Roster, correcting: Correcting) -> Sides:
    kind = Kind.SPELL if command == "cast" else Kind.ATTACK
    call = parse_call(correcting.typed, kind, sheet=sheet_of(present.own), names=present.names)
    actor, opponent = present.actor(call.actor), present.named(call.opponent)
    if actor and actor == opponent and kind is not Kind.SPELL:
        raise Refusal(
            _("{name} cannot attack themselves.", name=actor.name), Example("attack", USUAL[command])
        )
    correcting.owner = actor.name if actor else ""
    matrix = tables.matrix(ctx.db, ctx.table_id) if call.column else None
    action = call.action(
        sheet_of(actor), sheet_of(opponent), matrix=matrix, beat=ctx.table.beat or Beat.STRICT
    )
    return Sides(action, actor, opponent, call.note)
