"""Gives the odds of a whole fight, by playing it many times with dice of its own."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

from bot.engine.context import Context
from bot.play.fights.attacks import Attacks, last_targets
from bot.play.two_d10.attacks import ReadyAction
from bot.records import Character, TurnOrder, copy_with
from bot.replies import fight_odds as replies
from bot.table import turn_passing
from bot.table.fights import combatants, require_room
from bot.table.people.names import NameResolver
from bot.wording.language import _
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from rules import fights
from rules.reader.fights import read_sides
from rules.reader.name_lists import Entrant
from rules.reader.short_lines import without_number


def of_line(resolver: NameResolver, text: str) -> Reply:
    ctx = resolver.ctx
    ctx.require_gm(_("Only a GM can ask for the odds of a fight."))
    if not text:
        return of_running_fight(ctx, turn_passing.running(ctx))
    sides = read_sides(text, resolver.roster_for(text))
    require_room(sum(1 if isinstance(each, str) else each.wanted for side in sides for each in side))
    party, foes = ([who for each in side for who in _entering(resolver, each)] for side in sides)
    # A copy that is yet to be made has no id.
    everyone = [copy_with(each, id=each.id or -place) for place, each in enumerate([*party, *foes], 1)]
    return _forecast(ctx, everyone, {each.id for each in everyone[: len(party)]})


def _entering(resolver: NameResolver, entrant: Entrant) -> Iterator[Character]:
    if isinstance(entrant, str):
        yield resolver.characters([entrant])[0]
        return
    (original,) = resolver.characters([entrant.original])
    fresh = copy_with(original.with_full_hp(lambda sides: sides), id=0, effects=(), last_act=None)
    for number in range(1, entrant.wanted + 1):
        yield copy_with(fresh, name=f"{without_number(original.name)} {number}")


def of_running_fight(ctx: Context, order: TurnOrder) -> Reply:
    """Starts from the present turn. An NPC who last attacked another is on the party's side."""
    there = {each.id: each for each in combatants(ctx, order)}
    npcs = {id for id, each in there.items() if each.is_npc}
    attacks_npcs = {id for id in npcs if last_targets(there[id]) and npcs.issuperset(last_targets(there[id]))}
    allies = {id for id in attacks_npcs if attacks_npcs.isdisjoint(last_targets(there[id]))}
    return _forecast(ctx, [there[id] for id in order.ahead() if id in there], (there.keys() - npcs) | allies)


def _forecast(ctx: Context, everyone: Sequence[Character], party: set[int]) -> Reply:
    up = [each for each in everyone if each.sheet.hp_entry and not each.is_down]
    if {each.id in party for each in up} != {False, True}:
        raise Refusal(_("Each side needs someone who is up, and has HP on their sheet."))
    attacks, used, places = Attacks(ctx), dict[int, str](), {each.id: at for at, each in enumerate(up)}

    @cache
    def attack(actor: int, target: int) -> fights.Attack | None:
        if not (ready := attacks.usual(up[actor], up[target], up[actor].last_act)):
            return None
        used.setdefault(actor, ready.act.use)
        roll = ready.pair.action if isinstance(ready.pair, ReadyAction) else ready.pair.challenge
        return fights.Attack(roll, up[actor].sheet.attacks_with(ready.act.use), ready.pair.is_turned)

    fighters = [
        fights.Fighter(
            each.id in party,
            each.hit_dice if each.id < 0 and each.hit_dice else each.sheet.hit_points or 0,
            next((places[id] for id in last_targets(each) if id in places), None),
        )
        for each in up
    ]
    chance = random.Random(0).random  # so that the same question gets the same answer
    found = fights.forecast(fighters, attack, lambda sides: int(chance() * sides) + 1)
    rows = [replies.Row(each.name, each.id in party, used.get(at, "")) for at, each in enumerate(up)]
    return replies.forecast(found, rows, [each.name for each in everyone if each.id not in places])
