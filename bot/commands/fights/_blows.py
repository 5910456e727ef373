"""The damage on one message. A press serves every wound whose victim the presser controls."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from bot.commands.fights import _points as points
from bot.engine.context import Context
from bot.records import MOST_COUNTED, AnyRoll, Wound, copy_with
from bot.replies import hit_points
from bot.replies.wounds import Blow, blows
from bot.store import characters
from bot.table import journal, logbook, roster
from bot.wording.language import _, figure, quoted
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Box, Choice, Form, Pick, Reply
from bot.wording.text import Text, lines
from rules import RulesError, limits
from rules.reading.tokens import tidy, whole_number


@dataclass(frozen=True)
class Blows:
    ctx: Context
    parts: list[AnyRoll]
    presses: int  # from the button's id
    redrawn: Callable[[], Reply]

    def apply(self) -> Reply:
        return self._settle(self._due(applies=True))

    def undo(self) -> Reply:
        return self._settle(self._due(applies=False))

    def form(self, press: str, *numbers: int) -> Form:
        due = self._due(applies=True)
        label = _("Damage") if due[1:] else _("Damage to {name}", name=due[0].victim)
        box = Box(label, "" if due[1:] else str(due[0].damage))
        choices = tuple(
            Choice(f"{each.victim} ({each.damage})", _value(each), is_chosen=True) for each in due
        )
        pick = Pick(_("For which wounds"), choices, takes_several=True, name="chosen")
        return Form(
            _("Apply another amount"), press, (*numbers, self.presses), (box, pick) if due[1:] else (box,)
        )

    def change(self, typed: str, chosen: Container[str]) -> Reply:
        due, damage = self._due(applies=True), _damage(typed)
        # A form for one wound has no list.
        if not (due := [each for each in due if _value(each) in chosen or not (chosen or due[1:])]):
            raise Refusal(_("No wound that is still open was chosen."))
        return self._settle([each._replace(damage=damage) for each in due])

    def _due(self, applies: bool) -> list[Blow]:
        """The wounds that this press acts on. If there are none, the refusal gives the first reason."""
        ctx = self.ctx
        if not (found := blows(self.parts)):
            raise stale(_("The roll deals no damage."))
        victims = characters.by_ids(ctx.db, ctx.table_id, {each.victim_id or 0 for each in found})
        own = [
            each for each in found if (victim := victims.get(each.victim_id or 0)) and ctx.controls(victim)
        ]
        if not own and ctx.is_gm:
            raise stale(_("Its target is gone."))
        if not own:
            raise Refusal(_("Only the GM and the owner of whoever is wounded can apply or undo a wound."))
        due = [
            each
            for each in own
            if each.part.target.wound.presses <= self.presses and each.is_applied is not applies
        ]
        if not due:
            raise Refusal(
                _("That damage is already applied.")
                if own[0].is_applied
                else _("That damage is already undone.")
            )
        due = [each for each in due if roster.has_hp(victims[each.victim_id or 0])] or due
        return due[: limits.LISTED]

    def _settle(self, due: list[Blow]) -> Reply:
        """Apply those that are not applied, and undo those that are."""
        stamp = min(
            max(self.presses, *(part.target.wound.presses for part in self.parts)) + 1, MOST_COUNTED - 1
        )
        restored: list[Text] = []
        for_gm: list[Text] = []
        for blow in due:
            victim = roster.load_character(
                self.ctx, blow.victim_id or 0
            )  # anew, since it may be wounded twice
            before, wound = points.current(victim), blow.part.target.wound
            if blow.is_applied:
                after = victim.healed(wound.hp_taken, known=(wound.hp_left or 0) + wound.hp_taken)
                left, wound = points.current(after), Wound(presses=stamp)
            else:
                left = points.current(after := victim.wounded(blow.damage))
                wound = Wound(True, before - left, stamp, blow.damage, left, blow.on_actor)
            first = len(self.ctx.journal.rows)
            applied = (blow.part.number, blow.part.target.position, stamp) if wound.applied else None
            points.save(self.ctx, after, is_by_amount=True, wound=applied)
            journal.mark_caused(self.ctx, first, blow.part.number, is_automatic=not wound.applied)
            logbook.save(self.ctx, blow.part, copy_with(blow.part.target, wound=wound))
            if victim.is_npc or blow.is_applied:
                (for_gm if victim.is_npc else restored).append(hit_points.line(victim.name, left, before))
        self.ctx.journal.offers_undo = False
        shown = self.redrawn()
        then = Reply(lines(*for_gm), private=True) if for_gm else None
        return replace(shown, line=lines(shown.line, *restored), replaces=True, then=then)


def _value(blow: Blow) -> str:
    return f"{blow.part.number} {blow.part.target.position}"


def _damage(typed: str) -> int:
    try:
        return whole_number(tidy(typed))
    except RulesError:
        raise Refusal(
            _(
                "{typed} is not damage. Press Change again and type a number from 0 to {limit}.",
                typed=quoted(typed),
                limit=figure(limits.NUMBER),
            )
        ) from None
