"""Finds those who enter a fight, and the numbers that place them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.engine.context import Context
from bot.records import Character, Target
from bot.replies import results
from bot.store import fights
from bot.table.corrections import Correcting
from bot.table.fights import require_room, turn_order
from bot.table.log import logbook
from bot.table.people import copies, roster, visibility
from bot.table.people.names import NameResolver
from bot.wording.language import _, listed, ngettext, quoted
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Text, lines
from rules import Problem, RulesError, limits, notation
from rules.notation.expression import OpenEnded, Pool
from rules.reader.counts import Copies
from rules.reader.roster import Roster
from rules.reader.short_lines import without_number
from rules.reader.turn_orders import Order
from rules.words.tokens import name_key

_MOST_DICE = 10
_OF_ONE_SHEET = (Problem.MISSING_FEATURE, Problem.UNREAD, Problem.NOT_A_FEATURE, Problem.AMBIGUOUS)


@dataclass
class Entrants:
    ranks: dict[int, int | None]  # by id, in the order typed
    said: list[Reply] = field(default_factory=list)  # to follow the tracker

    @property
    def numbered(self) -> dict[int, int]:
        return {id: rank for id, rank in self.ranks.items() if rank is not None}


def found(
    resolver: NameResolver, correcting: Correcting, order: Order, fighting: Collection[int] = ()
) -> Entrants:
    ctx, ranks = resolver.ctx, dict[int, int | None]()
    counted = [each for each in order.entrants if isinstance(each, Copies)]
    used = _used_copies(resolver, correcting, order, fighting) if ctx.is_gm else []
    entrants = [each for each in order.entrants if each not in used]
    named = {each: resolver.identity(each).id for each in entrants if isinstance(each, str)}
    busy = {*fighting, *named.values()}
    if counted:
        ctx.require_gm(_("Only a GM can change the turn order."))
        require_room(len(busy) + sum(each.wanted for each in counted))
        elsewhere = (
            each for each in fights.everything(ctx.db, ctx.table_id) if each.place_id != ctx.place_ids[0]
        )
        busy |= {id for each in elsewhere for id in each.character_ids}
    for each in entrants:
        if isinstance(each, Copies):
            (original,) = resolver.characters([each.original])
            ids = copies.mustered(ctx, original, each.wanted, {*busy, *ranks})
        else:
            ids = [named[each]]
        ranks |= dict.fromkeys(ids, order.ranks.get(each))
    if ctx.is_gm:  # whose numbers and counts are not for the players
        visibility.note_named(
            ctx,
            (
                resolver.identity(each.original if isinstance(each, Copies) else each)
                for each in order.entrants
            ),
        )
    remark = _("I left out those who are hurt already: {names}. To bring one, name it.", names=listed(used))
    return Entrants(ranks, [Reply(remark, private=True)] if used else [])


def _used_copies(
    resolver: NameResolver, correcting: Correcting, order: Order, fighting: Collection[int]
) -> list[str]:
    """Lists the hurt copies that a plural would bring back. If it would bring no others, it asks."""
    here, found = turn_order(resolver.ctx), []
    for (start, end), names in order.plurals.items():
        named = resolver.characters(names)
        is_fresh = [
            not (each.is_copy and each.is_hurt)
            or each.id in fighting
            or bool(here and each.id in here.character_ids and not each.is_down)
            for each in named
        ]
        if any(is_fresh):
            found += [name for name, is_taken in zip(names, is_fresh, strict=True) if not is_taken]
            continue
        counted = f"{without_number(names[0])} x{len(names)}"
        fresh = correcting.line(correcting.typed[:start] + counted + correcting.typed[end:])
        label = ngettext("{count} fresh one", "{count} fresh ones", len(names))
        why = _("Those copies are hurt or down: {names}.", names=listed(names))
        correcting.doubt(why, replace(fresh, label=label), label=_("As they are"))
    return found


def unnamed(ctx: Context, typed: str, ids: Collection[int]) -> tuple[int, ...]:
    """Picks those of the party whom a line in a private place brings in without their names."""
    if ctx.private_place_id is None or not Roster.mentions_party(typed):
        return ()
    return tuple(
        each.id
        for each in roster.party(ctx)
        if each.id in ids and f" {name_key(each.name)} " not in f" {name_key(typed)} "
    )


def ranked_by(
    ctx: Context, entered: Entrants, ids: Collection[int], formula: str, is_needed: bool = True
) -> Entrants:
    """Gives each their score, or rolls for it. An NPC's roll is secret. Whoever lacks it has no rank."""
    everyone = [roster.by_id(ctx, id) for id in ids]
    read, errors = dict[int, notation.Expression](), list[RulesError]()
    for each in everyone:
        try:
            read[each.id] = _expression(ctx, each, formula)
        except RulesError as error:
            if error.problem not in _OF_ONE_SHEET:
                raise
            errors.append(error)
    if is_needed and not read:
        raise Refusal(_("Nobody in that fight has {feature}.", feature=quoted(errors[0].found)))
    ranks, shown = dict.fromkeys(ids, None) | dict[int, int | None](), list[Text]()
    for each in (each for each in everyone if each.id in read):
        result = read[each.id].roll(ctx.dice)
        ranks[each.id] = max(-limits.NUMBER, min(result.total, limits.NUMBER))
        if result.throws:
            logged = logbook.record(ctx, each, [Target(result=result)], "⏳", secret=each.is_npc)
            shown += [] if each.is_npc else [results.verdict(logged)]
    said = [Reply(lines(*shown))] if shown else []
    if lacking := [each.name for each in everyone if each.id not in read]:
        remark = _(
            "I have no {feature} for {names}, so they go last.",
            feature=quoted(errors[0].found),
            names=listed(lacking),
        )
        said.append(Reply(remark, private=True))
    return Entrants(ranks, said + entered.said)


def _expression(ctx: Context, character: Character, formula: str) -> notation.Expression:
    expression = notation.parse(formula, roster.die_of(ctx, character), character.sheet)
    dice = sum(
        step.count if isinstance(step, Pool) else isinstance(step, OpenEnded) for step in expression.steps
    )
    if expression.note or expression.repeats > 1 or dice > _MOST_DICE or len(formula) > limits.NAME_LENGTH:
        why = _(
            "I cannot order a fight by {text}. Give a feature, or a sum of up to {limit} dice: d20 + agi.",
            text=quoted(formula),
            limit=_MOST_DICE,
        )
        raise Refusal(why)
    return expression
