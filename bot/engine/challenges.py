"""From a typed line to a Ventura challenge that is ready to roll."""

from dataclasses import dataclass, replace

from bot.engine.context import Context
from bot.engine.roster import Roster, die_of, sheet_of
from bot.records import Character
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.text import Example
from rules import Problem, RulesError, Sheet
from rules.matching import published_name
from rules.sheet import stat_named
from rules.ventura import Call, Challenge, Kind, parse_call

USUAL = {Kind.TRIAL: Example("trial", "agi 25"), Kind.CLASH: Example("clash", "str vs opponent 24")}


@dataclass(frozen=True, slots=True)
class Sides:
    """A challenge, with who rolls it and against whom."""

    challenge: Challenge
    actor: Character | None
    opponent: Character | None


def read(present: Roster, what: str, kind: Kind | None) -> Call:
    call = parse_call(what, kind, sheet=sheet_of(present.own), names=present.names)
    if not call.target.opponent:
        present.refuse_numbered(call.target.feature, call.target.number)
    if call.features and not call.actor:
        present.refuse_numbered(call.features[0], call.own_score)
    return call


def sides(ctx: Context, call: Call, actor: Character | None, opponent: Character | None) -> Sides:
    if actor and actor == opponent:
        raise Refusal(_("{name} cannot be on both sides of a clash.", name=actor.name), USUAL[Kind.CLASH])
    # The side that rolls has an edge, and it goes to the player character. A GM with no sheet plays an NPC.
    if opponent and not opponent.is_npc and (actor.is_npc if actor else ctx.is_gm):
        challenge = call.challenge(sheet_of(actor), opponent.sheet, die_of(ctx, opponent))
        return Sides(challenge.from_other_side(), opponent, actor)
    challenge = call.challenge(sheet_of(actor), sheet_of(opponent), die_of(ctx, actor))
    return Sides(challenge, actor, opponent)


def fixed(asked: Call, present: Roster) -> tuple[Call, Character | None]:
    """A call for many, with its features spelled out and its opponent's score read now."""
    if stat := next(filter(stat_named, (*asked.features, asked.target.feature)), None):
        raise RulesError(Problem.NOT_A_FEATURE, stat)
    opponent = present.named(asked.target.opponent)
    asked = asked.against(opponent.sheet) if opponent else asked
    features = tuple(published_name(feature) or feature for feature in asked.features)
    return replace(asked, features=features), opponent


def challenge_for(call: Call, sheet: Sheet, die: int) -> Challenge | None:
    """A call's challenge for one sheet, on the best of the features that it has; None if it has none."""
    if call.own_score is not None or not call.features:
        return call.challenge(sheet, die=die)
    features = tuple(feature for feature in call.features if _has(sheet, feature))
    return replace(call, features=features).challenge(sheet, die=die) if features else None


def _has(sheet: Sheet, feature: str) -> bool:
    try:
        sheet.feature(feature)
    except RulesError as error:
        if error.problem is not Problem.MISSING_FEATURE:
            raise
        return False
    return True
