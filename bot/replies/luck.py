"""Compares the faces seen with the faces expected."""

from collections.abc import Mapping, Sequence

from bot.replies.bars import Bar, Panel
from bot.wording.language import _, figure, listed, ngettext, sentences
from bot.wording.reply import Card, File, Reply, Section, Tone
from bot.wording.text import bold, icon
from rules.luck import THROWS_PER_FACE, evenness

_CHARTED = 2  # a taller picture would be shrunk on a phone
_RARE = 0.01  # for all of a table's dice together


def report(counts_by_die: Mapping[int, Sequence[int]], rolls: int) -> Reply:
    """Builds the luck report.

    `counts_by_die` holds, for each number of sides, how often each face was seen.
    """
    from bot.replies import charts

    if not counts_by_die:
        return Reply(_("There are no dice here to judge yet."), private=True)
    dice = sorted(counts_by_die.values(), key=sum, reverse=True)
    chances = [evenness(counts) for counts in dice]
    judged = [chance for chance in chances if chance is not None]
    rare = _RARE / max(len(judged), 1)  # with more dice, one is likelier to look odd by chance
    if not judged:
        headline = _("Too few rolls to tell")
    else:
        headline = _("A die has been unusually uneven") if min(judged) < rare else _("The dice look fair")
    sections = [_section(counts, chance, rare) for counts, chance in zip(dice, chances, strict=True)]
    few = [f"d{len(counts)}" for counts, chance in zip(dice, chances, strict=True) if chance is None]
    needs = _("A die is judged once it has {throws} throws for each face.", throws=THROWS_PER_FACE)
    too_few = _("Too few to judge: {dice}.", dice=listed(few)) if judged else ""
    card = Card(
        lines=(sentences(too_few, needs),) if few else (),
        sections=tuple(sections),
        footer=ngettext(
            "From the last {count} roll that you can see here",
            "From the last {count} rolls that you can see here",
            rolls,
        ),
    )
    chart = charts.draw(*map(_panel, dice[: _CHARTED if judged else 1]))
    file = File(
        "luck.png", chart, picture_of=_("How often each face was seen. {headline}", headline=headline)
    )
    return Reply((icon("🍀"), bold(headline)), card, file=file, private=True)


def _section(counts: Sequence[int], chance: float | None, rare: float) -> Section:
    sides, throws = len(counts), sum(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / throws
    if chance is None:
        verdict = ""
    elif chance < rare:
        verdict = _("Unusually uneven: fair dice do this less than one time in a hundred.")
    else:
        verdict = _("As even as a fair die usually is.")
    figures = _(
        "Mean {mean}, expected {fair}. Ones: {ones}. Top faces: {tops}. Expected of each face: {each}.",
        mean=figure(mean, 1),
        fair=figure((sides + 1) / 2, 1),
        ones=counts[0],
        tops=counts[-1],
        each=figure(throws / sides, 1),
    )
    return Section(
        ngettext("d{sides}: {count} throw", "d{sides}: {count} throws", throws, sides=sides),
        (sentences(verdict, figures),),
    )


def _panel(counts: Sequence[int]) -> Panel:
    sides = len(counts)
    step = 1 if sides <= 12 else 2 if sides <= 24 else 10
    bars = [
        Bar(count, Tone.NEUTRAL, "" if face % step else str(face), str(count) if sides <= 10 else "")
        for face, count in enumerate(counts, 1)
    ]
    expected = sum(counts) / sides
    return Panel(
        _("d{sides}: times seen (line: {expected} expected)", sides=sides, expected=figure(expected, 1)),
        bars,
        level=expected,
    )
