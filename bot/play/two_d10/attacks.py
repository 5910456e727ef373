"""Turns a typed line into an attack or spell that is ready to roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.engine.context import Context
from bot.play.two_d10 import calls, supplies
from bot.play.two_d10.effects import count_roll, sheet_in_play
from bot.records import AnyRoll, Character, copy_with
from bot.replies import odds as replies
from bot.replies.games import two_d10
from bot.store import tables
from bot.table.corrections import Correcting
from bot.table.fights import refuse_originals
from bot.table.log import logbook, pending
from bot.table.people import roster
from bot.table.people.names import NameResolver
from bot.table.people.roster import sheet_of
from bot.table.surprises import rolls as surprises
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import Problem, RulesError, Stat
from rules.reader.calls.attack_parts import Given
from rules.reader.calls.attacks import read_line
from rules.two_d10 import Action, Beat, Call, Kind, Line, Matrix

USUAL = {"attack": N_("12 ar 3 dmg 8"), "cast": N_("11 st 5")}
KINDS = {"attack": Kind.ATTACK, "cast": Kind.SPELL}


@dataclass(frozen=True, slots=True)
class ReadyAction(logbook.Pair):
    action: Action
    line: Line


def every_pair(given: Given, resolver: NameResolver, correcting: Correcting) -> list[ReadyAction]:
    """Pairs each actor with each opponent. A GM's line with no attacker is for the NPC whose turn it is."""
    try:
        return _every_pair(given, resolver, correcting)
    except (Refusal, RulesError) as error:
        lacks_skill = (
            isinstance(error, RulesError) and error.problem is Problem.MISSING_STAT and not error.opposing
        )
        if not ((resolver.own is None or lacks_skill) and resolver.take_npc_in_turn()):
            raise
    return _every_pair(given, resolver, correcting)


def from_form(
    kind: Kind, weapon: str, targets: Sequence[str], resolver: NameResolver, correcting: Correcting
) -> list[ReadyAction]:
    """Joins a form's choices with what was typed in its box."""
    if correcting.typed.isdecimal() and not targets:
        number = correcting.typed
        raise Refusal(_("Say what {number} is: AR {number}, ST {number} or To Hit {number}.", number=number))
    return every_pair(Given(kind, weapon, tuple(targets)), resolver, correcting)


def ask_if_surprising(correcting: Correcting, ready: Sequence[ReadyAction], secret: bool) -> None:
    ctx, line = correcting.ctx, ready[0].line
    surprises.check_number(correcting, line)
    harmful = [
        (each.actor, each.opponent)
        for each in ready
        if each.actor and each.opponent and each.action.damage and not each.action.heals
    ]
    surprises.check_sides(correcting, line, harmful)
    answers = calls.Answers(ctx)
    for own in logbook.by_actor(ready) if ctx.table.has_open_calls and not secret else ():
        found = answers.find(own[0].actor, [each.opponent for each in own], [each.action for each in own])
        surprises.check_old_call(
            correcting, found[0].call if found and answers.is_abandoned(found[0].call) else None
        )


def roll(ctx: Context, ready: Sequence[ReadyAction], secret: bool = False) -> Reply:
    return logbook.shown(ctx, pending.at_once(ctx, logged_rolls(ctx, ready, secret)), ready[0].actor)


def logged_rolls(ctx: Context, ready: Sequence[ReadyAction], secret: bool = False) -> list[AnyRoll]:
    by_actor = [(own, _attacks(own)) for own in logbook.by_actor(ready)]
    logged, each_roll = [], [attack for _own, attacks in by_actor for attack in attacks]
    logbook.require_few(sum(map(len, each_roll)))
    for own, attacks in by_actor:
        supplies.require(own[0].actor, own[0].action.weapon, rolls=len(attacks))
    answers = calls.Answers(ctx) if ctx.table.has_open_calls and not secret else None
    for own in each_roll:
        actor, actions = own[0].actor, [each.action for each in own]
        party_call = answers.seat(actor, [each.opponent for each in own], actions) if answers else None
        spent = supplies.spend(ctx, actor, actions[0].weapon)
        count_roll(ctx, actor, [(each.opponent, each.action) for each in own])
        results = two_d10.roll(actions, ctx.dice)
        targets = [copy_with(each, spent=spent) for each in logbook.targets(own, results)]
        logged.append(logbook.record(ctx, actor, targets, own[0].line.call.note, secret, party_call))
    for own, _rolls in by_actor:
        if own[0].action.damage and not own[0].action.heals:
            roster.remember_attack(ctx, own[0].actor, own[0].action.weapon, [each.opponent for each in own])
    return logged


def _attacks(own: list[ReadyAction]) -> list[list[ReadyAction]]:
    """Gives a roll for each of a weapon's attacks. With as many targets, each target faces one."""
    count = sheet_of(own[0].actor).attacks_with(own[0].action.weapon)
    return [[each] for each in own] if count == len(own) else [own] * count


def _every_pair(given: Given, resolver: NameResolver, correcting: Correcting) -> list[ReadyAction]:
    line = read_line(correcting.typed, resolver.scene(correcting.typed), given)
    return paired(resolver, line, resolver.actors(line.actors), correcting)


def paired(
    resolver: NameResolver, line: Line, actors: Sequence[Character | None], correcting: Correcting
) -> list[ReadyAction]:
    ctx, call, kind, ready = resolver.ctx, line.call, line.call.kind, []
    logbook.require_few(len(actors) * len(line.opponents))
    refuse_originals(ctx, [resolver.identity(name) for name in (*line.actors, *line.opponents)])
    if actors == [None] and ctx.is_gm and line.opponents and call.target is None:
        raise Refusal(
            _("Say who attacks: name them first."),
            Example("cast" if kind is Kind.SPELL else "attack", N_("Ogre vs Mira"), correcting.usual.options),
        )
    matrix = matrix_for(ctx, call, actors)
    for actor, opponent in product(actors, map(resolver.named, line.opponents or [""])):
        correcting.owner = actor.name if actor else ""
        ready.append(sides(ctx, line, actor, opponent, matrix))
    return ready


def sides(
    ctx: Context, line: Line, actor: Character | None, opponent: Character | None, matrix: Matrix | None
) -> ReadyAction:
    is_own = actor and opponent and actor.id == opponent.id
    is_friend = actor and opponent and actor.is_npc == opponent.is_npc and line.call.weapon
    action = line.call.action(
        sheet_in_play(actor, matrix),
        sheet_in_play(opponent),
        matrix=matrix,
        beat=ctx.table.beat or Beat.STRICT,
        is_willing=bool(is_own or is_friend),
    )
    if actor and is_own and action.kind is not Kind.SPELL:
        raise Refusal(_("{name} cannot attack themselves.", name=actor.name))
    return ReadyAction(actor, opponent, action, line)


def matrix_for(ctx: Context, call: Call, actors: Iterable[Character | None]) -> Matrix | None:
    """Reads the matrix only if it may be needed."""
    sheets = (sheet_of(each) for each in actors)
    goes_by_level = any(
        each.entry_for(Stat.LEVEL) and not (each.entry_for(Stat.TO_HIT) and each.entry_for(Stat.CAST))
        for each in sheets
    )
    return tables.matrix(ctx.db, ctx.table_id) if call.column or goes_by_level else None


def odds(command: str, resolver: NameResolver, correcting: Correcting) -> Reply:
    ready = every_pair(Given(KINDS[command]), resolver, correcting)
    rows = [(each.actor_name(resolver.ctx), each.action, each.opponent_name) for each in ready]
    if rows[1:]:
        return replies.of_several([replies.action_row(*row) for row in rows])
    name, action, opponent = rows[0]
    return replace(replies.of_action(*rows[0]), intent=f"{name}: {two_d10.reading(action, opponent)}")
