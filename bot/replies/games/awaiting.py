"""Words a roll that awaits the GM's number."""

from bot.records import Awaiting, LoggedRoll, Target
from bot.replies.games import game, two_d10, ventura
from bot.replies.games.game import Cells, Game
from bot.wording.language import N_, _
from bot.wording.reply import Card, Reply
from bot.wording.text import Text, bold, icon
from rules.two_d10 import DIE
from rules.ventura import Basis, Kind

_AWAITED = {Basis.DIFFICULTY: N_("for a difficulty"), Basis.OPPONENT: N_("for an opponent's score")}


def reply(logged: LoggedRoll[Awaiting]) -> Reply:
    result = logged.target.result
    card = Card(lines=(*game.note(logged), _summary(logged.target)), footer=game.footer(logged))
    return Reply(verdict(logged.name, result), card)


def verdict(name: str, result: Awaiting) -> Text:
    if trial := result.trial:
        own = f"{trial.challenge.feature} {trial.challenge.own_score}".strip()
        said = _("score {score} with {feature}, awaiting the number", score=trial.roll.score, feature=own)
    else:
        added = f"{result.faces[0]} + {result.faces[1]} = {sum(result.faces)}"
        said = _("{sum}, lowest {lowest}, awaiting the number", sum=added, lowest=min(result.faces))
    return icon("❔"), bold(f"{name}: {said}")


def _summary(target: Target[Awaiting]) -> str:
    trial, call = target.result.trial, target.result.call
    if trial is None:
        return two_d10.call_reading(call, ()) if call else ""
    challenge = trial.challenge
    parts = [
        _("Clash") if challenge.kind is Kind.CLASH else _("Trial"),
        _(_AWAITED[challenge.basis]) if challenge.basis in _AWAITED else "",
        ventura.thrown(trial),
        f"{challenge.bonus:+}" if challenge.bonus else "",
        *(f"{each.name} {each.bonus:+}" for each in challenge.effects),
    ]
    return " · ".join(filter(None, parts))


def _throws(result: Awaiting) -> list[tuple[int, tuple[int, ...]]]:
    return [(result.trial.roll.die, result.trial.roll.faces)] if result.trial else [(DIE, result.faces)]


def _cells(target: Target[Awaiting]) -> Cells:
    trial = target.result.trial
    die, score = (f"d{trial.roll.die}", trial.roll.score) if trial else ("2d10", sum(target.result.faces))
    return Cells(_summary(target), die, score, outcome="awaiting")


def _is_possible(result: Awaiting) -> bool:
    if result.trial:
        return not (result.call or result.faces) and ventura.GAME.is_possible(result.trial)
    are_faces = len(result.faces) == 2 and all(1 <= face <= DIE for face in result.faces)
    return bool(result.call and are_faces and two_d10.is_possible_call(result.call, ()))


GAME = Game(
    result=Awaiting,
    reply=reply,
    verdict=verdict,
    summary=_summary,
    faces=lambda result: "",
    working=_summary,
    cells=_cells,
    throws=_throws,
    is_possible=_is_possible,
)
