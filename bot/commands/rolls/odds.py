"""Exact chances. Nothing is rolled, and a player cannot name an NPC."""

import re
from contextlib import suppress

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.play.two_d10 import attacks
from bot.play.ventura import challenges
from bot.records import Character, Opponent
from bot.replies import odds as replies
from bot.replies.games import ventura
from bot.table import logbook, roster
from bot.table.corrections import Correcting, options
from bot.table.names import NameResolver
from bot.table.options import Line, Own
from bot.table.roster import die_of
from bot.wording.language import N_, _, listed
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import RulesError
from rules.ventura import Call, Challenge

_SUBJECTS = {"attacco": "attack", "incantesimo": "cast", "gruppo": "party"}
_SUBJECT = re.compile(
    rf"\W*(?:the (?=party)|il (?=gruppo))?({'|'.join([*_SUBJECTS, *_SUBJECTS.values()])})(?![^\W\d])[\s:,*]*",
    re.IGNORECASE,
)


@command(
    "odds",
    N_("Exact chances, with a chart"),
    reads_only=True,
    what=N_("agi 25, clash str 25, attack 12 ar 3 dmg 8, or: party agi 25"),
)
def odds(ctx: Context, what: Line, character: Own | None = None) -> Reply:
    match = _SUBJECT.match(what)
    word, text = (match[1].lower(), what[match.end() :]) if match else ("", what)
    if word in _SUBJECTS and _is_feature(ctx, word, what, character):
        word, text = "", what
    subject, prefix = _SUBJECTS.get(word, word), f"{word} " if word else ""
    usual = Example("odds", prefix + _(attacks.USUAL.get(subject, N_("agi 25"))), options(character))
    with Correcting(ctx, usual, text, prefix) as correcting:
        resolver = NameResolver(ctx, character)
        if subject in attacks.USUAL:
            actions = [
                (*_names(ctx, each.actor, each.opponent), each.action)
                for each in attacks.every_pair(subject, resolver, correcting)
            ]
            if len(actions) > 1:
                return replies.of_several(
                    [replies.action_row(name, action, opponent) for name, opponent, action in actions]
                )
            name, opponent, action = actions[0]
            return replies.of_action(name, action, opponent)
        resolver.takes_any_feature = subject == "party"
        line = challenges.read(resolver, text, None)
        if subject == "party":
            if line.actors or character:
                raise Refusal(
                    _("Ask for the party or for one character, not both."),
                    Example("odds", N_("party agi 25")),
                )
            return _of_party(ctx, *challenges.freeze_for_party(line, resolver))
        ready, lacking = challenges.every_pair(resolver, line, correcting)
    found = [(*_names(ctx, each.actor, each.opponent), each.challenge) for each in ready]
    if len(found) > 1 or lacking:
        return replies.of_several(
            [replies.challenge_row(name, challenge, opponent) for name, opponent, challenge in found], lacking
        )
    name, opponent, challenge = found[0]
    return replies.of_challenge(name, challenge, opponent)


def _is_feature(ctx: Context, word: str, what: str, character: str | None) -> bool:
    """Attacco may be a feature, and a line that works as Ventura's stays Ventura's."""
    with suppress(Refusal, RulesError):
        resolver = NameResolver(ctx, character)
        if roster.sheet_of(resolver.own).finds(word):
            line = challenges.read(resolver, what, None)
            return bool(challenges.every_pair(resolver, line, Correcting(ctx, Example("odds"))))
    return False


def _names(ctx: Context, actor: Character | None, opponent: Character | None) -> tuple[str, str]:
    return actor.name if actor else ctx.member.name, opponent.name if opponent else ""


def _of_party(ctx: Context, call: Call, opponents: list[Opponent]) -> Reply:
    party = [each for each in roster.party(ctx) if all(each.id != opponent.id for opponent in opponents)]
    if len(opponents) > 1:
        logbook.require_few(len(party) * len(opponents))
    by_name: dict[str, list[Challenge]] = {}
    targets = challenges.opposing(ctx, opponents)
    for each in party:
        with suppress(RulesError):
            if found := challenges.for_character(call, targets, roster.whole(ctx, each), die_of(ctx, each)):
                by_name[each.name] = found
    if not by_name:
        why = (
            _("Nobody in the party has {names}.", names=listed(call.features, "or"))
            if party
            else _("There is no party yet.")
        )
        raise Refusal(why, Example("odds", "19 vs 25"))
    lacking = [each.name for each in party if each.name not in by_name]
    if len(opponents) == 1:
        return replies.of_party(
            ventura.call_reading(call, opponents), {name: own[0] for name, own in by_name.items()}, lacking
        )
    rows = [
        replies.challenge_row(name, challenge, opponent.target.opponent)
        for name, own in by_name.items()
        for challenge, opponent in zip(own, opponents, strict=True)
    ]
    return replies.of_several(rows, lacking)
