"""At two tables that differ only in what a player may not know, that player sees the same."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.game import ANA, BEN, GM, MAIN, MANAGER, OTHER

PUBLIC = [
    (MANAGER, "/table gm @gm"),
    (ANA, "/sheet new Mira: AGIlity 19, STRength 14, To Hit 12, Bow d6 uses Arrows, Arrows 9/9, HP 10"),
    (BEN, "/sheet new Brand: AGIlity 12, STRength 28, To Hit 9, Axe d6, AR 4, HP 14"),
    (GM, "/npc set Vex: STRength 9, HP 30"),
    (GM, "/npc set Ogre: STRength 24, AR 3, HP 20"),
    (GM, "/npc set Guard: STRength 11, To Hit 2, Pike d10, HP 900"),
    (ANA, "/clash str vs Ogre"),
    (GM, "/effect party: blessed, AGIlity +2, 3 rolls"),
    (GM, "/hp Guard -1"),
    (GM, "/turns start Mira, Brand, Guard"),
]
# What the GM does at the one table, and at the other. Both take as many numbers in each log.
SECRETS = [
    ("/npc set Vex: Necromancy 12", "/npc set Vex: Gardening 12"),
    ("/npc set Vex: AR 4, ST 2", "/npc set Vex: Luck 3"),
    ("/npc set Guard: Treachery 7", "/npc set Guard: AGIlity 30"),
    ("/npc set Assassin 1: STRength 9", "/npc set Baker: STRength 9"),
    ("/sheet rename Traitor character:Ogre", "/npc set Ogre: Luck 1"),
    ("/effect Vex: possessed, +4", "/effect Vex: asleep"),
    ("/hp Mira, Vex =7", "/hp Mira =7"),
    ("/hp Mira -1, Vex -2d6", "/hp Mira -1, Guard -1d4"),
    ("/effect Brand, Vex: cursed", "/effect Brand: cursed"),
    ("/sheet die Mira, Vex 16", "/sheet die Mira 16"),
    ("/trial Mira agi 25 secret:true", "/trial Mira str 25 secret:true"),
    ("/attack Mira vs Guard ar 1 secret:true", "/trial Brand agi 25 secret:true"),
    ("/call party agi 25 hidden:true", "/call party str 12 hidden:true"),
    ("/call party str vs Brand hidden:true", "/call party str vs Vex hidden:true"),
    ("/call party attack ar 3 hidden:true", "/call party agi 25 hidden:true"),
]
PROBES = [
    "/trial 10 vs Vex necromancy",
    "/trial str vs Vex gardening",
    "/trial str vs Guard treachery",
    "/trial 10 vs Guard agi",
    "/clash str vs Vex necromancy with advantage",
    "/attack Vex at once somehow",
    "/odds str vs Assassin 12",
    "/odds str vs Asassin 12",
    "/odds str vs Vex",
    "/odds agi 25",
    "/clash str vs Assassin 12 secret:true",
    "/clash str vs Ass",
    "/saved Duel = /clash str vs Vex necromancy",
    "/history",
    "/history Ogre",
    "/history Traitor",
    "/history Vex",
    "/hp Vex -1",
    "/hp party",
    "/effect Mira",
    "/effect Guard: prone, treachery -1",
    "/sheet show",
    "/sheet use Traitor",
    "/table show",
    "/turns show",
    "/luck",
    "/help",
]


def sight(seen, is_own):
    """What a player sees of an answer: its messages, and its edits of public ones."""
    if not hasattr(seen.answer, "with_followers"):
        return [seen.text]
    shown = [each for each in seen.with_followers if is_own or not each.private]
    shown += [edit.reply for each in seen.with_followers for edit in each.edits if edit.reply]
    messages = (type(seen)(each, seen.place) for each in shown)
    return [(each.text, each.labels, each.file and each.file.content) for each in messages]


def evening(game, place, secrets, probes):
    for member, line in PUBLIC:
        last = game.type(member, line, place)
        assert not last.refused, line
    game.post(last)
    earlier, seen = game.type(ANA, "/history Ogre", place), []
    for line in secrets:
        done = game.type(GM, line, place)
        assert not done.refused, done
        assert done.private or "Vex" not in line  # or Discord would show what was typed
        seen += sight(done, False)
        if "hidden" in line:
            seen += sight(game.press(ANA, done.then, "Roll"), True)
            seen += sight(game.press(BEN, done.then, "Roll"), False)
    for answer in (earlier, *(game.type(ANA, line, place) for line in probes)):
        seen += sight(answer, True)
        for label in (each for each in answer.labels if each in ("Export", "Changes")):
            seen += sight(game.press(ANA, answer, label), True)
    return seen


@settings(max_examples=4, phases=[Phase.generate])
@given(st.permutations(SECRETS), st.permutations(PROBES))
def test_a_player_cannot_tell_them_apart(game, snapshots, secrets, probes):
    snapshots.restore("empty")
    here, there = zip(*secrets, strict=True)
    assert evening(game, MAIN, here, probes) == evening(game, OTHER, there, probes)
