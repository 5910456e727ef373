"""A trial's or clash's result."""

from dataclasses import replace
from itertools import groupby

from bot.games import game
from bot.games.game import Cells, Game
from bot.records import Settled, Target, VenturaRoll
from bot.wording.reply import Button, Card, Look, Reply, Section, Tone
from bot.wording.text import Text, bold, code, icon
from rules.ventura import Basis, Call, Challenge, Outcome, Result, Roll, parse_target

_LOOKS = {
    Outcome.SUCCESS: ("✅", Tone.GOOD),
    Outcome.TIE: ("⚖️", Tone.EVEN),
    Outcome.FAILURE: ("❌", Tone.BAD),
}
_SETTLED = {Settled.ACCEPTED: "tie accepted", Settled.REPEATED: "tie repeated"}


def reply(logged: VenturaRoll) -> Reply:
    result = logged.target.current
    challenge = result.challenge
    die = f"d{challenge.die}"
    if challenge.die != logged.table_die:
        die += f" (the table's is d{logged.table_die})"
    card = Card(
        title=reading(challenge, logged.target.name),
        lines=game.note(logged),
        sections=(
            Section(f"Score on {die}", _steps(result.roll)),
            Section("Threshold", (threshold(challenge),)),
        ),
        footer=game.footer(logged, settlement(logged)),
        tone=_LOOKS[result.outcome][1],
    )
    buttons = tie_buttons("repeat", "accept", game.reference(logged)) if is_open_tie(logged) else ()
    return Reply(verdict(logged.name, result), card, buttons, private=logged.audience.is_private)


def is_open_tie(logged: VenturaRoll) -> bool:
    return logged.target.current.outcome is Outcome.TIE and not logged.void and not logged.target.settled


def tie_buttons(repeat: str, accept: str, numbers: tuple[int, ...]) -> tuple[Button, ...]:
    return Button("Repeat", repeat, numbers, Look.MAIN), Button("Accept tie", accept, numbers)


def settlement(logged: VenturaRoll) -> str:
    return _SETTLED[logged.target.settled] if logged.target.settled else ""


def verdict(name: str, result: Result) -> Text:
    numbers = f" (score {result.roll.score}, threshold {result.challenge.threshold})"
    return icon(_LOOKS[result.outcome][0]), bold(f"{name}: {outcome(result)}"), numbers


def outcome(result: Result) -> str:
    if result.outcome is Outcome.TIE:
        return "tie"
    if result.outcome is Outcome.FAILURE:
        return f"failure, POF {-result.margin}"
    return f"success, Plus {result.margin}" if result.margin else "success by a whisker, Plus 0"


def reading(challenge: Challenge, opponent: str = "") -> str:
    """The call as it was understood."""
    own = challenge.feature or f"a score of {challenge.own_score}"
    against = _against(challenge.basis, challenge.target, challenge.opposing_feature, opponent)
    return f"{challenge.kind.capitalize()} on {own} {against}"


def call_reading(call: Call) -> str:
    """A call to several characters, whose own scores are not known yet."""
    own = " or ".join(call.features)
    if call.own_score is not None:
        own = f"{own or 'a score of'} {call.own_score}"
    target = call.target
    against = _against(target.basis, target.number, target.feature, target.opponent)
    bonus = f", {call.bonus:+}" if call.bonus else ""
    return f"{call.kind.capitalize()} on {own} {against}{bonus}{f', on d{call.die}' if call.die else ''}"


def _against(basis: Basis, number: int | None, feature: str, opponent: str) -> str:
    if basis is Basis.OPPONENT:
        whose = f"{opponent}'s" if opponent else "an opponent's"
        return f"against {whose} {feature or 'score of'} {number}"
    return f"of difficulty {number}" if basis is Basis.DIFFICULTY else f"against {number}"


def threshold(challenge: Challenge) -> Text:
    """The sum, with each number named."""
    named = {Basis.CALLED: "called", Basis.DIFFICULTY: "difficulty", Basis.OPPONENT: "opponent"}
    terms = [f"{challenge.target} {named[challenge.basis]}"]
    if bonus := challenge.opposing_bonus:
        terms.append(f"+ {bonus} their bonus" if bonus > 0 else f"− {-bonus} their malus")
    if challenge.modifier:
        terms.append(f"+ {challenge.modifier} dice modifier")
    own = challenge.own_score if challenge.own_score >= 0 else f"({challenge.own_score})"
    terms.append(f"− {own} {challenge.feature or 'own score'}")
    if bonus := challenge.bonus:
        terms.append(f"− {bonus} bonus" if bonus > 0 else f"+ {-bonus} malus")
    return " ".join(terms), " = ", bold(challenge.threshold)


def faces(roll: Roll) -> str:
    return ", ".join(_runs(roll.faces))


def causes(roll: Roll) -> str:
    """Why there were rerolls, in a few words."""
    found = ["first 1: negative"] * roll.is_negative + ["top face: added"] * (len(roll.added) > 1)
    return f" ({'; '.join(found)})" if found else ""


def _runs(faces: tuple[int, ...]) -> list[str]:
    """The faces, with a long run written as `20 ×400`."""
    counts = [(face, len(list(run))) for face, run in groupby(faces)]
    return [text for face, n in counts for text in ([f"{face} ×{n}"] if n > 3 else [str(face)] * n)]


def _steps(roll: Roll) -> tuple[Text, ...]:
    """Each face on a line of its own, with the cause of the reroll that follows it."""
    *tops, last = added = _runs(roll.added)
    if len(roll.faces) == 1:
        return ((icon("🎲"), bold(last)),)
    rerolled = [(top, " top face: roll again and add") for top in tops]
    if roll.is_negative:
        rerolled.insert(0, ("1", " set aside: roll again, negative"))
    total = " + ".join(added)
    if roll.is_negative:
        total = f"-({total})" if tops else f"{total} made negative"
    steps: list[Text] = [(icon("🎲"), code(face), cause) for face, cause in [*rerolled, (last, "")]]
    return *steps, (total, " = ", bold(roll.score))


def _summary(target: Target[Result]) -> Text:
    challenge, roll = target.current.challenge, target.current.roll
    return f"{reading(challenge, target.name)} · d{roll.die}: {faces(roll)}"


def _cells(target: Target[Result]) -> Cells:
    result, challenge = target.current, target.current.challenge
    return Cells(
        reading(challenge, target.name),
        f"d{result.roll.die}",
        result.roll.score,
        challenge.threshold,
        result.outcome.value,
        result.margin,
    )


def _judge_again(result: Result, typed: str) -> Result:
    basis, number = parse_target(typed)
    return Result(replace(result.challenge, basis=basis, target=number, opposing_bonus=0), result.roll)


GAME = Game(
    name="ventura",
    result=Result,
    reply=reply,
    verdict=verdict,
    summary=_summary,
    cells=_cells,
    throws=lambda result: [(result.roll.die, result.roll.faces)],
    judge_again=_judge_again,
)
