"""Plans and plays the turns of every NPC up to the next player's."""

from collections.abc import Mapping
from itertools import takewhile

from bot.engine.context import Context
from bot.play.fights.attacks import Attacks, Ready, is_attack, last_targets
from bot.records import Act, AnyRoll, Character, TurnOrder, copy_with
from bot.records.fights import FoeTurn
from bot.replies.turns import Planned
from bot.store import characters
from bot.table import turn_passing, turns
from bot.table.fights import combatants
from bot.table.log import pending
from rules import limits
from rules.fights import next_target

Acts = Mapping[int, Act | None]  # by NPC. With None, it waits


class Planner:
    def __init__(self, ctx: Context, order: TurnOrder) -> None:
        self.ctx, self.order, self.attacks = ctx, order, Attacks(ctx)
        self.there = {each.id: each for each in combatants(ctx, order)}
        up = (each for each in self.there.values() if each.is_npc and not each.is_down)
        self._targets = {each.id: last_targets(each) for each in up}

    def foes(self) -> list[Character]:
        """Lists the NPCs whose turns come before the next player's, each once."""
        ahead = (self.there[id] for id in self.order.ahead() if id in self.there)
        return [*takewhile(lambda each: each.is_npc, ahead)]

    def plan(self, given: Acts) -> list[Planned]:
        """Plans as many turns as one message can hold the verdicts of."""
        self._targets |= {id: act.target_ids if act else () for id, act in given.items()}
        found, verdicts = list[Planned](), 0
        for each in self.foes():
            is_idle = each.is_down or given.get(each.id, True) is None
            act, ready = (None, []) if is_idle else self._aimed(each, given.get(each.id))
            verdicts += len(ready) * each.sheet.attacks_with(act.use if act else "") + sum(
                bool(one.each_round) for one in each.effects
            )
            if found and verdicts > limits.LISTED:
                break
            names = [self.there[id].name for id in act.target_ids] if act else []
            found.append(Planned(each, act, names, is_waiting=is_idle))
        return found

    def _aimed(self, actor: Character, given: Act | None) -> tuple[Act | None, list[Ready]]:
        """Keeps the targets who are up. With none, it picks another on their side, or else of the party."""
        last = [self.there[id] for id in self._targets.get(actor.id, ()) if id in self.there]
        is_chosen = given and given.use and not is_attack(actor, given)

        def attack(id: int) -> Ready | None:
            if given and is_chosen:
                return self.attacks.prepared(actor, self.there[id], Act(given.use, rest=given.rest))
            return self.attacks.usual(actor, self.there[id], given if given and given.use else actor.last_act)

        ready = {each.id: one for each in last if not each.is_down and (one := attack(each.id))}
        if not ready:
            is_ally = bool(last) and last[0].is_npc
            up = (
                id
                for id, each in self.there.items()
                if each.is_npc is is_ally and not each.is_down and id != actor.id
            )
            chosen = next_target(up, (id for ids in self._targets.values() for id in ids), attack)
            ready = {chosen: one} if chosen is not None and (one := attack(chosen)) else {}
        if not ready:
            return None, []
        act = next(iter(ready.values())).act
        ready = {id: each for id, each in ready.items() if each.act == act}
        self._targets[actor.id] = tuple(ready)
        return copy_with(act, target_ids=tuple(ready)), [*ready.values()]

    def play(self, acts: Acts) -> list[AnyRoll]:
        """Plays each turn as Act and Next would. Gives the rolls, with those that effects made."""
        ctx, left, made, press = self.ctx, {*acts}, list[AnyRoll](), self.order.serial
        self._targets |= {id: act.target_ids for id, act in acts.items() if act}
        while (id := self.order.turn_id) in left:
            left.remove(id)
            rolled = self._play_turn(self.there[id], act) if id in self.there and (act := acts[id]) else []
            up = turn_passing.standing(ctx, self.order.character_ids)
            played = FoeTurn(self.order.round, id, press, tuple(each.number for each in rolled))
            after = turns.passed(self.order, up, played)
            self.order, ticks = turn_passing.save(ctx, self.order, after, way=1)
            self.there = {each.id: each for each in combatants(ctx, self.order)}
            made += rolled + ticks
        return made

    def _play_turn(self, actor: Character, planned: Act) -> list[AnyRoll]:
        act, ready = (None, []) if actor.is_down else self._aimed(actor, planned)
        if not act:
            return []
        if act != actor.last_act:
            characters.save(self.ctx.db, self.ctx.table_id, copy_with(actor, last_act=act))
        return pending.at_once(self.ctx, self.attacks.roll(ready))
