"""An attack's or spell's result."""

from bot.games import game
from bot.games.game import Cells, Game
from bot.records import Target, TwoD10Roll
from bot.wording.reply import Card, Reply, Section, Tone
from bot.wording.text import Text, bold, code, icon
from rules.two_d10 import DIE, Action, Beat, Kind, Outcome, Result, parse_call

LOOKS = {
    Outcome.MISS: ("❌", Tone.BAD),
    Outcome.STOPPED: ("🛡️", Tone.EVEN),
    Outcome.SAVED: ("💨", Tone.EVEN),
    Outcome.HIT: ("✅", Tone.GOOD),
    Outcome.EFFECT: ("✨", Tone.GOOD),
    Outcome.WOUND: ("💥", Tone.GOOD),
}


def reply(logged: TwoD10Roll) -> Reply:
    result = logged.target.current
    card = Card(
        title=reading(result.action, logged.target.name),
        lines=(
            *game.note(logged),
            (icon("🎲"), code(result.faces[0]), " ", icon("🎲"), code(result.faces[1])),
        ),
        sections=_steps(result),
        footer=game.footer(logged, "damage applied" if logged.target.wound.applied else ""),
        tone=LOOKS[result.outcome][1],
    )
    return Reply(verdict(logged.name, result), card, private=logged.audience.is_private)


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


def _summary(target: Target[Result]) -> str:
    return f"{reading(target.current.action, target.name)}: {numbers(target.current.action)}"


def _cells(target: Target[Result]) -> Cells:
    result, number = target.current, target.current.action.target
    return Cells(_summary(target), "2d10", result.total, number, outcome(result), result.total - number)


def _judge_again(result: Result, typed: str) -> Result:
    return Result(parse_call(typed, result.action.kind).amend(result.action), result.faces)


GAME = Game(
    name="two_d10",
    result=Result,
    reply=reply,
    verdict=verdict,
    summary=_summary,
    cells=_cells,
    throws=lambda result: [(DIE, result.faces)],
    judge_again=_judge_again,
    damage=lambda result: result.damage,
)
