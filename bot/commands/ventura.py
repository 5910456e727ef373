"""Trials and clashes."""

from dataclasses import dataclass

from bot.commands import offers
from bot.commands.offers import Unrolled
from bot.engine import logbook, prompts, roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting, options
from bot.engine.roster import Roster, die_of, sheet_of
from bot.records import Character
from bot.replies import ventura
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, quoted
from rules import Problem, RulesError
from rules.ventura import Call, Challenge, Kind, find_call, parse_call

USUAL = {Kind.TRIAL: "agi 25", Kind.CLASH: "str vs opponent 24"}


@dataclass(frozen=True, slots=True)
class Sides:
    """A challenge, with who rolls it and against whom."""

    challenge: Challenge
    actor: Character | None
    opponent: Character | None


def trial(ctx: Context, what: str, character: str | None = None, secret: bool = False) -> Reply:
    return _roll(ctx, Unrolled(Kind.TRIAL, what, character, secret))


def clash(ctx: Context, what: str, character: str | None = None, secret: bool = False) -> Reply:
    return _roll(ctx, Unrolled(Kind.CLASH, what, character, secret))


def trial_or_clash(ctx: Context, what: str, character: str | None = None, secret: bool = False) -> Reply:
    """For a call that came with no command, and so must tell its own kind."""
    return _roll(ctx, Unrolled(None, what, character, secret))


def roll_this_call(ctx: Context, what: str) -> Reply:
    present = Roster(ctx, what)
    with Correcting(ctx, Example("trial", USUAL[Kind.TRIAL])):
        text = find_call(what, sheet=sheet_of(present.own), names=present.by_name)
    return trial_or_clash(ctx, text)


def read(present: Roster, what: str, kind: Kind | None) -> Call:
    call = parse_call(what, kind, sheet=sheet_of(present.own), names=present.by_name)
    if not call.target.opponent:
        present.refuse_numbered(call.target.feature, call.target.number)
    if call.features and not call.actor:
        present.refuse_numbered(call.features[0], call.own_score)
    return call


def sides(ctx: Context, call: Call, actor: Character | None, opponent: Character | None) -> Sides:
    if actor and actor == opponent:
        raise Refusal(
            f"{actor.name} cannot be on both sides of a clash.", Example("clash", USUAL[Kind.CLASH])
        )
    # The side that rolls has an edge, and it goes to the player character. A GM with no sheet plays an NPC.
    if opponent and not opponent.is_npc and (actor.is_npc if actor else ctx.is_gm):
        challenge = call.challenge(sheet_of(actor), opponent.sheet, die_of(ctx, opponent))
        return Sides(challenge.from_other_side(), opponent, actor)
    challenge = call.challenge(sheet_of(actor), sheet_of(opponent), die_of(ctx, actor))
    return Sides(challenge, actor, opponent)


def _roll(ctx: Context, asked: Unrolled) -> Reply:
    kind = asked.kind or Kind.TRIAL
    usual = Example(kind, USUAL[kind], options(asked.character, secret=asked.secret))
    with Correcting(ctx, usual, asked.what, unseen=asked.secret) as correcting:
        present = Roster(ctx, asked.what, asked.character, unseen=asked.secret)
        call = read(present, asked.what, asked.kind)
        actor = present.actor(call.actor)
        correcting.owner = actor.name if actor else ""
        try:
            ready = sides(ctx, call, actor, present.by_name.get(call.target.opponent))
        except RulesError as error:
            if error.problem is not Problem.MISSING_FEATURE or error.opposing:
                raise
            return offers.offer(
                ctx,
                asked.but(character_id=actor.id if actor else None),
                error,
                correcting.refusal(error),
            )
    result = ready.challenge.roll(ctx.dice)
    return ventura.reply(
        logbook.record(ctx, result, ready.actor, ready.opponent, note=call.note, secret=asked.secret)
    )


def use_near_name(ctx: Context, key: int, index: int) -> Reply:
    asked = prompts.take(ctx, key, Unrolled)
    what = asked.near_lines[index]
    return prompts.answered(f"Read as {quoted(what)}.", then=_roll(ctx, asked.but(what=what)))


def add_and_roll(ctx: Context, key: int, score: str) -> Reply:
    asked = prompts.take(ctx, key, Unrolled)
    if asked.character_id is None:
        character = roster.played_or_new(ctx)
    else:
        character = roster.load_character(ctx, asked.character_id)
    character = offers.add_score(ctx, character, asked.feature, score)
    saved = f"Saved {asked.feature} {character.sheet.feature(asked.feature)[1]} on {character.name}'s sheet."
    return prompts.answered(saved, then=_roll(ctx, asked.but(character=character.name)))
