"""Builds the one message that holds a GM's call and everybody's rolls."""

from collections.abc import Container, Mapping, Sequence

from bot.records import PartyCall, Seat, VenturaRoll, parts_of
from bot.replies import results, stakes, wounds
from bot.replies.games import game, standing, ventura
from bot.wording.language import _, ngettext
from bot.wording.reply import Button, Card, Look, Reply, Section
from bot.wording.text import Mention, Text, bold, icon, italic, joined, lines, paragraphs, styled
from rules import limits
from rules.ventura import Outcome

Rolled = Mapping[Seat, list[VenturaRoll]]  # the part of their latest roll against each opponent
_ROOMY = 10  # with more verdicts than this, a roll keeps to its verdict and faces


def message(
    party_call: PartyCall,
    rolled: Rolled,
    with_hp: Container[int | None] = (),
    earlier: Sequence[VenturaRoll] = (),
) -> Reply:
    key = (party_call.id,)
    buttons: list[Button] = []
    if not party_call.closed:
        buttons += [
            Button(_("Roll"), "call-roll", key, Look.MAIN, fills_row=True),
            Button(_("Roll the rest"), "call-rest", key),
            Button(_("Close"), "call-close", key),
        ]
    if (
        party_call.terms.task
        and rolled
        and not party_call.closed
        and (party_call.hidden or goes_on(party_call, rolled, earlier))
    ):
        buttons.append(Button(_("Again"), "call-again", (*key, party_call.terms.round)))
    if party_call.hidden:
        buttons += [Button(_("Peek"), "call-peek", key), Button(_("Reveal"), "call-reveal", key)]
        names = [parts[0].name for parts in rolled.values()]
        sections = (Section(_("Rolled"), (joined(", ", names),)),) if names else ()
        footer = _("Closed") if party_call.closed else _("Only the GM sees the results")
        card = Card(sections=sections + _waiting(party_call, rolled), footer=footer)
    else:
        buttons += _tie_buttons(party_call, rolled)
        buttons += wounds.buttons(
            [*unsettled(earlier), *parts_in(rolled)], with_hp, ("call-apply", "call-change", "call-undo"), key
        )
        card = _results(party_call, rolled, earlier)
    line = icon("📣"), bold(title(party_call, may_see_hidden=False))
    mentions = joined(" ", map(Mention, called(party_call)))
    return Reply(lines(line, mentions), card, tuple(buttons), subject=party_call.id)


def unsettled(parts: Sequence[VenturaRoll]) -> list[VenturaRoll]:
    return [blow.part for blow in wounds.blows(parts) if blow.stakes and not blow.is_applied]


def goes_on(party_call: PartyCall, rolled: Rolled, earlier: Sequence[VenturaRoll]) -> bool:
    """Tells whether a long task has yet to reach any of its totals."""
    counted = (standing(part.target) for part in [*earlier, *parts_in(rolled)] if not part.target.void)
    return bool(party_call.terms.task and party_call.terms.task.total(counted).is_won is None)


def called(party_call: PartyCall) -> tuple[int, ...]:
    """Lists the members whom the call pings."""
    seats = party_call.seats if party_call.is_announced or not party_call.for_everyone else ()
    return tuple(dict.fromkeys(seat.member_id for seat in seats))[: limits.LISTED]


def all_rolled(party_call: PartyCall) -> Reply:
    said = styled(
        "{gm} Everyone has now rolled: {call}",
        gm=Mention(party_call.caller_id),
        call=title(party_call, may_see_hidden=False),
    )
    return Reply((icon("📣"), said), pings=(party_call.caller_id,))


def parts_in(rolled: Rolled) -> list[VenturaRoll]:
    return [part for parts in rolled.values() for part in parts]


def peek(party_call: PartyCall, rolled: Rolled, earlier: Sequence[VenturaRoll]) -> Reply:
    line = icon("👁️"), bold(title(party_call, may_see_hidden=True))
    return Reply(line, _results(party_call, rolled, earlier), _tie_buttons(party_call, rolled), private=True)


def title(party_call: PartyCall, may_see_hidden: bool) -> str:
    return (
        _("A hidden call")
        if party_call.hidden and not may_see_hidden
        else ventura.call_reading(party_call.call, party_call.opponents, party_call.terms)
    )


def gist(party_call: PartyCall, new: list[VenturaRoll]) -> Text:
    if party_call.hidden:
        return lines(*(_("{name} has rolled.", name=logged.name) for logged in new))
    return lines(*(results.verdict(part, bool(party_call.others)) for part in parts_of(new)))


def _tie_buttons(party_call: PartyCall, rolled: Rolled) -> tuple[Button, ...]:
    ties = [part.number for part in parts_in(rolled) if results.is_open_tie(part)]
    if not ties:
        return ()
    # The id names the latest tie shown, so that a second press cannot settle one made by the first.
    numbers = party_call.id, max(ties), int(party_call.hidden)
    return results.tie_buttons("call-repeat", "call-accept", numbers)


def _results(party_call: PartyCall, rolled: Rolled, earlier: Sequence[VenturaRoll]) -> Card:
    done = [part for seat in party_call.seats for part in rolled.get(seat, ())]
    shown: list[Text] = [italic(party_call.call.note)] if party_call.call.note else []
    terms = party_call.terms
    total = stakes.progress(terms.task, [*earlier, *done], terms.round) if terms.task else ""
    shown.append(lines(total, stakes.of_call(terms.stakes), *wounds.applied(unsettled(earlier))))
    is_roomy = len(party_call.seats) * len(party_call.opponents) <= _ROOMY
    shown += [_line(logged, is_roomy, party_call) for logged in done]
    successes = sum(
        logged.target.current.outcome is Outcome.SUCCESS and not logged.target.void for logged in done
    )
    tally = (
        ngettext("{count} of {all} succeeded", "{count} of {all} succeeded", successes, all=len(done))
        if done
        else _("Nobody has rolled")
    )
    footer = (
        _("Closed · {tally}", tally=tally)
        if party_call.closed
        else tally
        if done
        else _("Press Roll to roll from your sheet")
    )
    return Card(
        lines=((paragraphs if is_roomy else lines)(*shown),),
        sections=_waiting(party_call, rolled),
        footer=footer,
    )


def _line(logged: VenturaRoll, is_roomy: bool, party_call: PartyCall) -> Text:
    result = logged.target.current
    challenge = result.challenge
    details = [
        ventura.thrown(result) if is_roomy else f"d{challenge.die}: {ventura.faces(result.roll)}",
        f"{challenge.feature} {challenge.own_score}" if is_roomy and challenge.feature else "",
        _("against {number}", number=challenge.target) if party_call.terms.formula else "",
        f"{challenge.bonus - party_call.call.bonus:+}" if challenge.bonus != party_call.call.bonus else "",
        *(f"{each.name} {each.bonus:+}" for each in challenge.effects),
        *(
            _("their {effect} {bonus}", effect=each.name, bonus=format(each.bonus, "+"))
            for each in challenge.opposing_effects
        ),
        _("roll {number}", number=logged.number),
        _("after a tie") if logged.repeats else "",
        _("by the GM") if is_roomy and not logged.repeats and logged.roller_id != logged.owner_id else "",
        _("amended") if logged.target.amended else "",
        game.settlement(logged),
    ]
    return lines(
        results.verdict(logged, bool(party_call.others)),
        (icon("🎲"), joined(" · ", details)),
        *wounds.applied([logged]),
    )


def _waiting(party_call: PartyCall, rolled: Rolled) -> tuple[Section, ...]:
    names = [_who(seat) for seat in party_call.seats if seat not in rolled]
    heading = _("Did not roll") if party_call.closed else _("Yet to roll")
    return (Section(heading, (joined(", ", names),)),) if names else ()


def _who(seat: Seat) -> Text:
    return seat.name or Mention(seat.member_id)
