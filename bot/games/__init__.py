"""Each game's results: how they read, and what the log needs of them. Nothing else chooses between games."""

from typing import Any

from bot.games import dice, two_d10, ventura
from bot.games.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (ventura.GAME, two_d10.GAME, dice.GAME)}
_BY_RESULT = {game.result: game for game in GAMES.values()}


def game_of(result: object) -> Game[Any]:
    return _BY_RESULT[type(result)]
