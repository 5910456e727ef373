"""Exact chances, in words and as a chart."""

from fractions import Fraction

from bot.games import two_d10, ventura
from bot.replies import charts
from bot.replies.charts import Bar, Panel
from bot.wording.reply import Card, File, Reply, Section, Tone
from bot.wording.text import Text, bold, icon
from rules import two_d10 as two_d10_rules
from rules import ventura as ventura_rules
from rules.two_d10 import Action, Outcome
from rules.ventura import Call, Challenge, Kind

_SHORT_FRACTION = 1_000_000
_MOST_FIGURES = 8  # above the bars, before they would touch


def percent(chance: Fraction) -> str:
    """To one decimal. Only what is impossible shows as 0%, and only what is certain as 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def _exactly(name: str, chance: Fraction) -> Text:
    return (
        f"{name} ",
        bold(percent(chance)),
        f" ({chance})" if 1 < chance.denominator <= _SHORT_FRACTION else "",
    )


def _reply(headline: str, card: Card, panel: Panel) -> Reply:
    chart = File("odds.png", charts.draw(panel), picture_of=f"A bar chart. {headline}")
    return Reply((icon("📊"), bold(headline)), card, file=chart, private=True)


def of_challenge(name: str, challenge: Challenge, opponent: str) -> Reply:
    odds = ventura_rules.odds(challenge)
    if challenge.kind is Kind.CLASH:
        chances = {
            "Win": odds.success,
            "Tie": odds.tie,
            "Lose": odds.failure,
            "Win once ties are rolled again": odds.success_after_ties,
        }
    else:
        chances = {"Success": odds.success, "Failure": odds.failure}
    means = (
        f"Mean Plus {float(odds.mean_plus):.1f} on a success",
        f"Mean POF {float(odds.mean_pof):.1f} on a failure",
    )
    card = Card(
        title=ventura.reading(challenge, opponent),
        lines=(*(_exactly(*each) for each in chances.items()), *means),
        sections=(Section(f"Threshold on d{challenge.die}", (ventura.threshold(challenge),)),),
    )
    verb = "win" if challenge.kind is Kind.CLASH else "succeed"
    return _reply(f"{name}: {percent(odds.success)} to {verb}", card, _scores(challenge))


def _scores(challenge: Challenge) -> Panel:
    die, threshold, is_clash = challenge.die, challenge.threshold, challenge.kind is Kind.CLASH
    scores = range(
        -2 * die if threshold <= -die else -die, (3 * die if threshold >= 2 * die else 2 * die) + 1
    )
    on_threshold = Tone.EVEN if is_clash else Tone.GOOD
    bars = [
        Bar(
            float(ventura_rules.chance_of(die, score)),
            Tone.GOOD if score > threshold else Tone.BAD if score < threshold else on_threshold,
            str(score) if score % (die // 2) == 0 else "",
        )
        for score in scores
    ]
    legend = [(Tone.BAD, "failure"), *([(Tone.EVEN, "tie")] if is_clash else []), (Tone.GOOD, "success")]
    position = min(max(threshold - scores.start, 0), len(scores))
    caption = f"threshold {threshold}" + ("" if threshold in scores else ", off the chart")
    return Panel(f"Score on d{die}", bars, legend, marker=(position, caption))


def of_party(call: Call, challenges: dict[str, Challenge], lacking: list[str]) -> Reply:
    chances = {name: ventura_rules.odds(challenge) for name, challenge in challenges.items()}
    listing: list[Text] = []
    everyone = nobody = Fraction(1)
    for number, (name, odds) in enumerate(chances.items(), 1):
        tie = f", tie {percent(odds.tie)}" if call.kind is Kind.CLASH else ""
        where = f" (threshold {challenges[name].threshold} on d{challenges[name].die})"
        listing.append((f"{number} · {name}: ", bold(percent(odds.success)), tie, where))
        # Past this a chance shows as <0.1% or >99.9% anyway, and exact products would grow without bound.
        bounded = min(max(odds.success, Fraction(1, 10**30)), 1 - Fraction(1, 10**30))
        everyone, nobody = everyone * bounded, nobody * (1 - bounded)
    listing += [f"{name} lacks the feature and is left out" for name in lacking]
    together = Section("Together", (_exactly("Everyone", everyone), _exactly("At least one", 1 - nobody)))
    card = Card(title=ventura.call_reading(call), lines=tuple(listing), sections=(together,))
    step = len(chances) // 16 + 1
    bars = [
        Bar(
            float(odds.success),
            Tone.GOOD,
            "" if number % step else str(number),
            percent(odds.success) if len(chances) <= _MOST_FIGURES else "",
        )
        for number, odds in enumerate(chances.values(), 1)
    ]
    return _reply(
        f"The party: {percent(everyone)} that everyone succeeds", card, Panel("Chance of success", bars)
    )


def of_action(name: str, action: Action, opponent: str) -> Reply:
    odds = two_d10_rules.odds(action)
    listing: list[Text] = [two_d10.numbers(action), _exactly("The sum hits", odds.hit)]
    listing += [
        _exactly(each.capitalize(), p) for each, p in odds.outcomes.items() if each is not Outcome.HIT
    ]
    headline = f"{name}: {percent(odds.hit)} to hit"
    if action.damage:
        listing.append(("Mean damage ", bold(f"{float(odds.mean_damage):.2f}"), " a roll"))
        headline += f", {percent(odds.effect)} to wound"
    elif action.defence is not None:
        headline += f", {percent(odds.effect)} to take effect"
    short = {Outcome.STOPPED: "AR", Outcome.SAVED: "save", Outcome.EFFECT: "effect"}
    parts: list[tuple[str, Outcome, Fraction]] = [
        (short.get(each, each), each, p) for each, p in odds.outcomes.items() if each is not Outcome.WOUND
    ]
    parts += [(str(damage), Outcome.WOUND, chance) for damage, chance in odds.damage.items()]
    bars = [Bar(float(p), two_d10.LOOKS[each][1], label, f"{p * 100}%") for label, each, p in parts]
    legend = [(Tone.GOOD, "damage dealt")] if odds.damage else []
    card = Card(title=two_d10.reading(action, opponent), lines=tuple(listing))
    return _reply(headline, card, Panel("Outcomes of 2d10", bars, legend))
