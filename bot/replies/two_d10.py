"""An attack's or spell's result."""

from bot.records import TwoD10Roll
from bot.replies import rolls
from bot.wording.reply import Button, Card, Look, Reply, Section, Tone
from bot.wording.text import Text, bold, code, icon
from rules.two_d10 import Action, Beat, Kind, Outcome, Result

LOOKS = {
    Outcome.MISS: ("❌", Tone.BAD),
    Outcome.STOPPED: ("🛡️", Tone.EVEN),
    Outcome.SAVED: ("💨", Tone.EVEN),
    Outcome.HIT: ("✅", Tone.GOOD),
    Outcome.EFFECT: ("✨", Tone.GOOD),
    Outcome.WOUND: ("💥", Tone.GOOD),
}


def reply(logged: TwoD10Roll, target_has_hp: bool) -> Reply:
    result = logged.target.current
    card = Card(
        title=reading(result.action, logged.target.name),
        lines=(
            *rolls.note(logged),
            (icon("🎲"), code(result.faces[0]), " ", icon("🎲"), code(result.faces[1])),
        ),
        sections=_steps(result),
        footer=rolls.footer(logged, "damage applied" if logged.target.wound.applied else ""),
        tone=LOOKS[result.outcome][1],
    )
    buttons = wound_buttons(logged) if target_has_hp else ()
    return Reply(verdict(logged.name, result), card, buttons, private=logged.audience.is_private)


def wound_buttons(logged: TwoD10Roll) -> tuple[Button, ...]:
    numbers = (*rolls.reference(logged), logged.target.wound.presses)
    if logged.target.wound.applied:
        return (Button("Undo", "undo", numbers),)
    return (
        (Button("Apply", "apply", numbers, Look.MAIN),)
        if logged.target.current.damage and not logged.void
        else ()
    )


def verdict(name: str, result: Result) -> Text:
    numbers = f" ({result.faces[0]} + {result.faces[1]} = {result.total}, lowest {result.lowest})"
    return icon(LOOKS[result.outcome][0]), bold(f"{name}: {outcome(result)}"), numbers


def outcome(result: Result) -> str:
    return f"hit for {result.damage} damage" if result.outcome is Outcome.WOUND else result.outcome


def reading(action: Action, opponent: str = "") -> str:
    kind = "Action" if action.kind is Kind.ATTACK and action.defence is None else action.kind.capitalize()
    return (
        kind + (f" on {opponent}" if opponent else "") + (f" with {action.weapon}" if action.weapon else "")
    )


def numbers(action: Action) -> str:
    parts = [
        _target(action),
        "" if action.defence is None else f"{action.kind.defence} {action.defence}",
        f"damage {action.damage}" if action.damage else "",
    ]
    return ", ".join(filter(None, parts))


def _target(action: Action) -> str:
    return f"{action.kind.skill} {action.target}" + (f" (matrix, {action.column})" if action.column else "")


def _steps(result: Result) -> tuple[Section, ...]:
    action = result.action
    first = _compared(action.beat, result.total, action.target, _target(action))
    if result.outcome is Outcome.MISS:
        second: Text = f"{result.lowest} does not count after a miss"
    elif action.defence is None:
        second = (bold(result.lowest), " for the GM to judge")
    else:
        second = _compared(
            action.beat, result.lowest, action.defence, f"{action.kind.defence} {action.defence}"
        )
    steps = Section("Sum", (first,)), Section("Lowest die", (second,))
    if result.outcome is not Outcome.WOUND:
        return steps
    if result.damage == result.lowest:
        how = "the lowest die, within"
    else:
        how = f"{'capped' if result.damage < result.lowest else 'raised'} from {result.lowest} by"
    return *steps, Section("Damage", ((bold(result.damage), f": {how} the range {action.damage}"),))


def _compared(beat: Beat, rolled: int, number: int, named: str) -> Text:
    if not beat.holds(rolled, number):
        return "✗ ", bold(rolled), f" does not beat {named}"
    return "✓ ", bold(rolled), f" beats {named}" if rolled > number else f" equals {named}, which counts here"
