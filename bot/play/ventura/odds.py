"""Gives the chances of a trial or clash, for those that a line names or for the party."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.play.ventura import challenges
from bot.replies import odds as replies
from bot.replies.games import ventura
from bot.table.corrections import Correcting
from bot.table.log import logbook
from bot.table.people import roster
from bot.table.people.names import NameResolver
from bot.wording.language import N_, _, listed
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example
from rules import RulesError, limits, tasks
from rules.changes import Change
from rules.reader.amounts import mean_of
from rules.reader.calls.trial_parts import Given
from rules.ventura import Challenge, Line
from rules.ventura.chances import standings

_MOST_SUMS = 12_000  # to average the stakes of one line


def of_line(resolver: NameResolver, correcting: Correcting) -> Reply:
    line = challenges.read(resolver, correcting.typed, Given(), is_for_odds=True)
    ready, lacking = challenges.every_pair(resolver, line, correcting)
    rows = [(each.actor_name(resolver.ctx), each.challenge, each.opponent_name) for each in ready]
    if rows[1:] or lacking:
        return _of_several(line, rows, lacking)
    name, challenge, opponent = rows[0]
    shown = _with_terms(replies.of_challenge(*rows[0]), line, rows)
    return replace(shown, intent=f"{name}: {ventura.reading(challenge, opponent)}")


def of_party(resolver: NameResolver, text: str, is_for_one: bool) -> Reply:
    ctx, line = resolver.ctx, challenges.read(resolver, text, Given(is_for_players=True))
    if line.actors or is_for_one:
        why = _("Ask for the party or for one character, not both.")
        raise Refusal(why, Example("odds", N_("party agi 25")))
    if line.alternatives or line.formula:
        ready, lacking = challenges.every_pair(
            resolver,
            replace(line, actors=resolver.roster_for("").party, is_for_party=True),
            Correcting(ctx, Example("odds")),
            is_anyones=True,
        )
        rows = [(each.actor_name(ctx), each.challenge, "") for each in ready]
        return _of_several(line, rows, lacking)
    call, opponents = challenges.freeze_for_party(line, resolver)
    party = [each for each in roster.party(ctx) if all(each.id != opponent.id for opponent in opponents)]
    if len(opponents) > 1:
        logbook.require_few(len(party) * len(opponents))
    by_name: dict[str, list[Challenge]] = {}
    targets = challenges.opposing(ctx, opponents)
    for each in party:
        with suppress(RulesError):
            if found := challenges.for_character(
                call, targets, roster.whole(ctx, each), roster.die_of(ctx, each)
            ):
                by_name[each.name] = found
    if not by_name:
        why = (
            _("Nobody in the party has {names}.", names=listed(call.features, "or"))
            if party
            else _("There is no party yet.")
        )
        raise Refusal(why, Example("odds", "19 vs 25"))
    lacking = [each.name for each in party if each.name not in by_name]
    rows = [
        (name, challenge, opponent.target.opponent)
        for name, own in by_name.items()
        for challenge, opponent in zip(own, opponents, strict=True)
    ]
    if opponents[1:]:
        return _of_several(line, rows, lacking)
    title = ventura.call_reading(call, opponents)
    return _with_terms(
        replies.of_party(title, {name: own[0] for name, own in by_name.items()}, lacking), line, rows
    )


def _of_several(line: Line, rows: Sequence[tuple[str, Challenge, str]], lacking: Sequence[str]) -> Reply:
    return _with_terms(replies.of_several([replies.challenge_row(*row) for row in rows], lacking), line, rows)


def _with_terms(shown: Reply, line: Line, rows: Sequence[tuple[str, Challenge, str]]) -> Reply:
    """Adds the chance of a long task, and what each character can expect of the stakes."""
    if not (line.task or line.stakes):
        return shown
    if line.targets[1:] or len(rows) > limits.LISTED:
        raise Refusal(
            _(
                "I work out stakes and long tasks against one number, for up to {limit} characters.",
                limit=limits.LISTED,
            )
        )
    chances = {each: standings(each) for _name, each, _opponent in rows}
    outlook = (
        tasks.outlook(line.task, [chances[each] for _name, each, _opponent in rows]) if line.task else None
    )
    if line.task and not outlook:
        raise Refusal(_("Those totals are too large for me to work out exactly. Try smaller ones."))
    most = _MOST_SUMS // (len(chances) * len(line.stakes) or 1)
    expected = {
        each: [_expected(stake, found, most) for stake in line.stakes] for each, found in chances.items()
    }
    return replies.with_terms(
        shown, outlook, {name: expected[each] for name, each, _opponent in rows if line.stakes}
    )


def _expected(stake: Change, chances: tasks.Chances, most: int) -> replies.Expected:
    margins = {
        each.margin or 0: chance for each, chance in chances.items() if each.is_success is stake.on_success
    }
    return replies.Expected(
        stake, sum(margins.values()), mean_of(stake.amount, margins, most) if stake.is_by_amount else None
    )
