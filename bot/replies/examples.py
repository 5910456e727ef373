"""Holds the example lines that differ between the games."""

from typing import NamedTuple

from bot.records import Game, Table
from bot.wording.language import N_, _
from bot.wording.text import Example


class ByGame(NamedTuple):
    ventura: str  # which serves a table of both games too
    two_d10: str

    def at(self, table: Table) -> str:
        return _(self.two_d10 if table.game is Game.TWO_D10 else self.ventura)


SCORE = ByGame(N_("AGIlity 19"), N_("To Hit 12"))
SCORES = ByGame(N_("AGIlity 19, STRength 14"), N_("To Hit 12, Sword 1-8, AR 3"))
SHEET = ByGame(N_("AGIlity 19, STRength 14, HP 10"), N_("To Hit 12, Sword 1-8, AR 3, ST 5, HP 10"))
NPC_SCORE = ByGame(N_("STRength 24"), N_("To Hit 9"))
NPC = ByGame(N_("Ogre: STRength 24, HP 20"), N_("Ogre: To Hit 9, Club d8, AR 3, HP 20"))
CALL = ByGame(N_("Trial on AGIlity against 25"), N_("party attack Ogre"))
ODDS = ByGame(N_("agi 25"), N_("attack 12 ar 3 dmg 8"))
EFFECT = ByGame(N_("Mira: blessed, AGIlity +2, 3 rounds"), N_("Mira: prone, 3 rounds"))
SAVED = ByGame(N_("Leap = /trial agi 25"), N_("Shot = /attack Ogre with bow"))
AMENDMENT = ByGame(N_("against 22"), N_("AR 4"))


def npc(table: Table) -> Example:
    return Example("npc set", NPC.at(table))
