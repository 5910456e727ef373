"""From a typed line to an attack or spell that is ready to roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from bot.engine.context import Context
from bot.replies.games import two_d10
from bot.store import tables
from bot.table import logbook, roster
from bot.table.corrections import Correcting
from bot.table.names import NameResolver
from bot.table.roster import sheet_of
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Problem, RulesError
from rules.two_d10 import Action, Beat, Kind, parse_line

USUAL = {"attack": N_("12 ar 3 dmg 8"), "cast": N_("11 st 5")}


@dataclass(frozen=True, slots=True)
class Sides(logbook.Pair):
    action: Action
    note: str


def every_pair(command: str, resolver: NameResolver, correcting: Correcting) -> list[Sides]:
    """Each actor against each opponent. What a GM types with no attacker is for the NPC whose turn it is."""
    try:
        return _every_pair(command, resolver, correcting)
    except (Refusal, RulesError) as error:
        lacks_skill = (
            isinstance(error, RulesError) and error.problem is Problem.MISSING_STAT and not error.opposing
        )
        if not ((resolver.own is None or lacks_skill) and resolver.take_npc_in_turn()):
            raise
    return _every_pair(command, resolver, correcting)


def roll(ctx: Context, ready: Sequence[Sides], secret: bool = False) -> Reply:
    logged = []
    for own in logbook.by_actor(ready):
        results = two_d10.roll([each.action for each in own], ctx.dice)
        logged.append(logbook.record(ctx, own[0].actor, logbook.targets(own, results), own[0].note, secret))
    return logbook.shown(ctx, logged, ready[0].actor)


def _every_pair(command: str, resolver: NameResolver, correcting: Correcting) -> list[Sides]:
    ctx, kind = resolver.ctx, Kind.SPELL if command == "cast" else Kind.ATTACK
    line = parse_line(correcting.typed, kind, sheet=sheet_of(resolver.own), names=resolver)
    actors, call, ready = resolver.actors(line.actors), line.call, []
    logbook.require_few(len(actors) * len(line.opponents))
    roster.refuse_originals(ctx, [resolver.identities[name] for name in (*line.actors, *line.opponents)])
    if actors == [None] and ctx.is_gm and line.opponents and call.target is None:
        raise Refusal(
            _("Say who attacks: name them first."),
            Example(command, N_("Ogre vs Mira"), correcting.usual.options),
        )
    matrix = tables.matrix(ctx.db, ctx.table_id) if call.column else None
    for actor, opponent in product(actors, map(resolver.named, line.opponents or [""])):
        if actor and opponent and actor.id == opponent.id and kind is not Kind.SPELL:
            raise Refusal(_("{name} cannot attack themselves.", name=actor.name))
        correcting.owner = actor.name if actor else ""
        action = call.action(
            sheet_of(actor), sheet_of(opponent), matrix=matrix, beat=ctx.table.beat or Beat.STRICT
        )
        ready.append(Sides(actor, opponent, action, call.note))
    return ready
