"""A table at which names are easy to misread: numbered copies, long names, and one with a decimal point."""

from tests.support.game import ANA, BEN, CY, GM, MANAGER

SETUP = (
    (MANAGER, "/table gm @gm"),
    (GM, "/table die 14"),
    (ANA, "/sheet new Mira: AGIlity 19, STRength 14, Move Silently 17, Climbing 11, Riflessi 21"),
    (ANA, "/sheet set Schivare 18, Botanica 10, Erboristeria 16, Gold 35"),
    (ANA, "/sheet set To Hit 12, Cast 11, AR 3, HP 10, Sword 1-8"),
    (BEN, "/sheet new Brand: AGIlity 12, STRength 28, To Hit 12, Axe d8, AR 4, HP 14"),
    (CY, "/sheet new Cato the Younger: AGIlity 15, HP 8"),
    (GM, "/npc set Sentry: Perception 18, STRength 15, AR 2, ST 4, HP 6, To Hit 10, Spear d6"),
    (GM, "/npc copy Sentry x3"),
    (GM, "/npc set Ogre: STRength 24, To Hit 9, Club d6, AR 3, ST 2, HP 20"),
    (GM, "/npc set Robot 2.0: STRength 20"),
)


def seat_the_crowd(game):
    for member, line in SETUP:
        assert not game.type(member, line).refused, line
    return game
