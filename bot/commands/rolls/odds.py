"""Exact chances. Nothing is rolled, and a player cannot name an NPC."""

import re
from contextlib import suppress

from bot.engine import attacks, challenges, roster
from bot.engine.context import Context
from bot.engine.corrections import Correcting, options
from bot.engine.declarations import command
from bot.engine.options import Line, Own
from bot.engine.roster import Roster, die_of
from bot.records import Character
from bot.replies import odds as replies
from bot.wording.language import N_, _, listed
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import RulesError
from rules.ventura import Call, Challenge

_SUBJECT = re.compile(r"\W*(attack|cast|(?:the )?party)(?![^\W\d])[\s:,*]*", re.IGNORECASE)


@command(
    "odds",
    N_("Exact chances, with a chart"),
    reads_only=True,
    what=N_("agi 25, clash str 25, attack 12 ar 3 dmg 8, or: party agi 25"),
)
def odds(ctx: Context, what: Line, character: Own | None = None) -> Reply:
    match = _SUBJECT.match(what)
    subject, text = (match[1].lower().split()[-1], what[match.end() :]) if match else ("", what)
    prefix = f"{subject} " if subject else ""
    usual = Example("odds", prefix + attacks.USUAL.get(subject, "agi 25"), options(character))
    with Correcting(ctx, usual, text, prefix, unseen=True) as correcting:
        present = Roster(ctx, character, unseen=True)
        if subject in attacks.USUAL:
            attack = attacks.sides(ctx, subject, present, correcting)
            name = attack.actor.name if attack.actor else ctx.member.name
            return replies.of_action(name, attack.action, attack.opponent.name if attack.opponent else "")
        call = challenges.read(present, text, None)
        if subject == "party":
            if call.actor or character:
                raise Refusal(
                    _("Ask for the party or for one character, not both."), Example("odds", "party agi 25")
                )
            return _of_party(ctx, *challenges.fixed(call, present))
        actor = present.actor(call.actor)
        correcting.owner = actor.name if actor else ""
        ready = challenges.sides(ctx, call, actor, present.named(call.target.opponent))
    name = ready.actor.name if ready.actor else ctx.member.name
    return replies.of_challenge(name, ready.challenge, ready.opponent.name if ready.opponent else "")


def _of_party(ctx: Context, call: Call, opponent: Character | None) -> Reply:
    party = [each for each in roster.party(ctx) if not (opponent and each.id == opponent.id)]
    by_name: dict[str, Challenge] = {}
    for each in party:
        with suppress(RulesError):
            if challenge := challenges.challenge_for(call, roster.whole(ctx, each).sheet, die_of(ctx, each)):
                by_name[each.name] = challenge
    if not by_name:
        lacking = (
            _("Nobody in the party has {names}.", names=listed(call.features, "or"))
            if party
            else _("There is no party yet.")
        )
        raise Refusal(lacking, Example("odds", "19 vs 25"))
    return replies.of_party(call, by_name, [each.name for each in party if each.name not in by_name])
