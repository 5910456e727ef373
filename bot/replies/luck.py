"""Faces seen against faces expected."""

from collections.abc import Mapping, Sequence

from bot.replies import charts
from bot.replies.charts import Bar, Panel
from bot.wording.reply import Card, File, Reply, Section, Tone
from bot.wording.text import bold, counted, icon
from rules.luck import THROWS_PER_FACE, evenness

_CHARTED = 2  # a taller picture would be shrunk on a phone
_RARE = 0.01  # for all of a table's dice together


def report(counts_by_die: Mapping[int, Sequence[int]], rolls: int) -> Reply:
    """`counts_by_die` holds, for each number of sides, how often each face was seen."""
    if not counts_by_die:
        return Reply("There are no dice here to judge yet.", private=True)
    dice = sorted(counts_by_die.values(), key=sum, reverse=True)
    chances = [evenness(counts) for counts in dice]
    judged = [chance for chance in chances if chance is not None]
    rare = _RARE / max(len(judged), 1)  # with more dice, one is likelier to look odd by chance
    if not judged:
        headline = "Too few rolls to tell"
    else:
        headline = "A die has been unusually uneven" if min(judged) < rare else "The dice look fair"
    sections = [_section(counts, chance, rare) for counts, chance in zip(dice, chances, strict=True)]
    card = Card(
        sections=tuple(sections), footer=f"From the last {counted(rolls, 'roll')} that you can see here"
    )
    chart = charts.draw(*map(_panel, dice[:_CHARTED]))
    file = File("luck.png", chart, picture_of=f"How often each face was seen. {headline}")
    return Reply((icon("🍀"), bold(headline)), card, file=file, private=True)


def _section(counts: Sequence[int], chance: float | None, rare: float) -> Section:
    sides, throws = len(counts), sum(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / throws
    if chance is None:
        verdict = f"Too few to judge: a d{sides} needs {THROWS_PER_FACE * sides} throws."
    elif chance < rare:
        verdict = "Unusually uneven: fair dice do this less than one time in a hundred."
    else:
        verdict = "As even as a fair die usually is."
    figures = (
        f"Mean {mean:.1f}, expected {(sides + 1) / 2:.1f}. "
        f"Ones: {counts[0]}. Top faces: {counts[-1]}. Expected of each face: {throws / sides:.1f}."
    )
    return Section(f"d{sides}: {counted(throws, 'throw')}", (verdict, figures))


def _panel(counts: Sequence[int]) -> Panel:
    sides = len(counts)
    step = 1 if sides <= 12 else 2 if sides <= 24 else 10
    bars = [
        Bar(count, Tone.NEUTRAL, "" if face % step else str(face), str(count) if sides <= 10 else "")
        for face, count in enumerate(counts, 1)
    ]
    expected = sum(counts) / sides
    return Panel(f"d{sides}: times seen (line: {expected:.1f} expected)", bars, level=expected)
