"""Asks about a roll that has no dice, that hits one's own side, or whose number may have another role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.records import Character, PartyCall
from bot.replies import party_calls
from bot.table.corrections import AS_TYPED, IN_THE_CALL, Correcting
from bot.table.fights import foes
from bot.wording.language import _, listed, quoted
from bot.wording.refusals import Refusal
from rules import two_d10
from rules.reader.fixes import noted, with_note
from rules.reader.spans import Text
from rules.words import lexicon
from rules.words.concepts import C
from rules.words.tokens import DASHES, Sort, name_key, split_note

_LEAST_TO_HIT = 5  # two ten-sided dice nearly always beat a smaller number
_MOST_FOES = 3
_LONGEST_BONUS = 3  # tokens
_RANGE = re.compile(rf"(\d{{1,4}}) ?(?:[{DASHES}]|{'|'.join(lexicon.phrases(C.THROUGH))}) ?(\d{{1,4}})")


def range_as_dice(typed: str) -> list[str]:
    """Gives the die for `1-100` or `5 to 10`, and nothing for any other text."""
    found = _RANGE.fullmatch(typed.strip())
    if not found or (low := int(found[1])) >= (high := int(found[2])):
        return []
    return [f"d{high - low + 1}{low - 1:+}".removesuffix("+0")]


def dice_meant(typed: str) -> list[str]:
    """Gives the rolls that a text with no dice may stand for: `1-100`, `20` or `+3`."""
    body, note = split_note(typed)
    bonus = body if body[:1] in ("+", *DASHES) else f"+{body}"
    meant = [f"d{body}"] if body.isdecimal() else range_as_dice(body) or [f"d20{bonus}", f"ventura{bonus}"]
    return [with_note(each, note) for each in meant]


def check_number(correcting: Correcting, line: two_d10.Line) -> None:
    """Asks about a bare number that may count something, as in `3 missiles` or `the one on Mira`."""
    if not (line.bare_number and line.opponents) or line.call.defence is not None:
        return
    text = Text(*split_note(correcting.typed))
    number, after = text.body[slice(*line.bare_number)], text.body[line.bare_number[1] :]
    following = "".join(after.split()[:1]).casefold() if after.startswith(" ") else ""
    is_name = any(name_key(each).startswith(following[:3]) for each in line.opponents)
    is_noun = following not in lexicon.MEANINGS or lexicon.means(following, C.MISSILE, C.SHOOTS)
    is_counting = is_noun and not is_name and lexicon.singulars(following)
    before = "".join(text.body[: line.bare_number[0]].split()[-1:])
    is_measuring = lexicon.means(before, C.FOR, C.FROM, C.BY)  # hits the ogre for 5
    if is_counting or is_measuring or not number.isdecimal() or (line.call.target or 0) < _LEAST_TO_HIT:
        why = _("{number} could be the number to beat, or count something.", number=quoted(number))
        correcting.doubt(why, noted(text, [line.bare_number]))


def check_sides(
    correcting: Correcting, line: two_d10.Line, pairs: Sequence[tuple[Character, Character]]
) -> None:
    """Asks about harm to one's own side, if the line says more than who attacks whom."""
    ctx = correcting.ctx
    has_more = line.skipped or (ctx.is_rehearsal and line.call.note)  # which a correction has moved there
    for actor, target in pairs if has_more else ():
        if actor.is_npc == target.is_npc and actor.id != target.id:
            who = f"{actor.name} vs " if line.actors else ""
            weapon = f" with {line.call.weapon}" if line.call.weapon else ""
            correcting.doubt(
                _("{target} is on {name}'s own side.", target=target.name, name=actor.name),
                *(f"{who}{each.name}{weapon}" for each in foes(ctx, actor.is_npc)[:_MOST_FOES]),
            )


def check_whose_bonus(correcting: Correcting, actors: Sequence[str]) -> None:
    """Asks about `agi 25, +2 for Mira`, which may call everyone and favour one."""
    text = Text(*split_note(correcting.typed))
    for at, token in enumerate(text.tokens):
        is_named = text.means(at - 1, C.FOR, C.TO) and name_key(actors[0]).startswith(token.text)
        near = range(max(at - _LONGEST_BONUS - 1, 0), at) if is_named else ()
        if bonus := [
            each for each in near if text.token(each).sort is Sort.SIGN or text.means(each, C.BONUS, C.MALUS)
        ]:
            why = _(
                "A call has one bonus for all who roll. As typed, it calls only {names}.",
                names=listed(actors),
            )
            correcting.doubt(why, noted(text, [text.bounds(bonus[0], len(text.tokens))]))


def check_old_call(
    correcting: Correcting, party_call: PartyCall | None, numbers: Sequence[str] = ("", "")
) -> None:
    """Asks whether a roll answers a call that may be forgotten. `numbers` are its own, and the call's."""
    if party_call and not correcting.is_confirmed:
        why = _(
            "That also fits an old call which is still open: {call}.",
            call=party_calls.title(party_call, may_see_hidden=False),
        )
        choices = zip((AS_TYPED, IN_THE_CALL), (_("On its own"), _("Answer the call")), numbers, strict=True)
        line = correcting.line(correcting.typed)
        raise Refusal(
            why,
            fixes=[
                replace(line, answer=answer, label=f"{label}: {said}".strip(": "))
                for answer, label, said in choices
            ],
        )
