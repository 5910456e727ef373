"""The foes' turn in one press, Act that ends a turn, and the start and end of a fight."""

import random

import pytest

from bot.store import characters, fights
from tests.support.databases import dump
from tests.support.game import ANA, BEN, GM, MANAGER

HIT, MISS = [9, 8], [1, 2]


@pytest.fixture
def band(party):
    party.type(GM, "/npc set Goblin: STRength 12, To Hit 11, Spear d6, AR 2, ST 3, HP 6, XP 25")
    return party


def start(game, order="3 Goblins, Ogre, Mira, Brand"):
    return game.type(GM, f"/turns start {order}")


def plan_of(game, change=""):
    plan = game.press(GM, game.type(GM, "/turns show"), "Foes")
    return game.submit(GM, game.press(GM, plan, "Change"), change) if change else plan


def steps(plan):
    return plan.line.splitlines()[1:]


def messages(seen):
    return [seen, *messages(seen.then)] if seen.then else [seen]


def test_the_plan_is_private_spreads_over_the_party_and_rolls_nothing(band):
    start(band)
    plan = plan_of(band)
    assert (plan.private, band.thrown) == (True, 0)
    assert steps(plan) == [
        "Goblin 1 → Mira · Spear",
        "Goblin 2 → Brand · Spear",
        "Goblin 3 → Mira · Spear",
        "Ogre → Brand · Club",
    ]


def test_roll_posts_one_message_with_one_apply_and_pings_the_next_player(band):
    start(band)
    plan = plan_of(band)
    done, rolls, tracker = messages(band.press(GM, plan, "Roll", HIT + MISS + HIT + HIT))
    assert (done.private, rolls.private, rolls.labels) == (True, False, ["Apply", "Change"])
    assert ("Mira's turn" in tracker.line, tracker.pings) == (True, (ANA.id,))
    assert band.press(GM, rolls, "Apply").line.splitlines()[4:] == [
        "Mira: 4 HP (was 10)",
        "Mira: 0 HP (was 4), and is down",
        "Brand: 8 HP (was 14)",
    ]
    band.refusal(band.press, GM, plan, "Roll")


def test_foes_whose_turns_are_apart_still_spread_and_keep_their_targets(band):
    start(band, "Ogre, Mira, 1 Goblin, Brand")
    band.type(GM, "/attack Brand")
    assert steps(plan_of(band)) == ["Ogre → Brand · Club"]
    tracker = messages(band.press(GM, plan_of(band), "Roll"))[-1]
    band.press(ANA, tracker, "Next")
    assert steps(plan_of(band)) == ["Goblin → Mira · Spear"]


def test_a_target_who_is_down_is_given_up_even_in_the_middle_of_the_plan(band):
    band.apply_at_once()
    start(band)
    rolls = band.press(GM, plan_of(band, "everyone on Mira"), "Roll", HIT * 4).then
    assert [line.rpartition(" ")[2] for line in rolls.line.splitlines()[:4]] == [
        "Mira",
        "Mira",
        "Brand",
        "Brand",
    ]
    assert band.press(GM, rolls, "Undo").labels == ["Apply", "Change", "Redo"]
    assert band.type(GM, "/hp party").line.splitlines() == ["Brand: 14 HP", "Mira: 10 HP"]


def test_whoever_is_down_or_has_no_attack_is_named_and_left_out(band):
    band.type(GM, "/npc set Mule: HP 5")
    start(band, "2 Goblins, Mule, Mira")
    band.type(GM, "/hp Goblin 1 =0")
    plan = plan_of(band)
    assert steps(plan) == [
        "Goblin 1 is down",
        "Goblin 2 → Mira · Spear",
        "Mule has no attack on anyone who is up",
    ]
    _done, rolls, tracker = messages(band.press(GM, plan, "Roll", MISS))
    assert (rolls.line, "Mira's turn" in tracker.line) == ("Goblin 2: miss (1 + 2 = 3, lowest 1)", True)


def test_a_foe_with_no_arrows_left_takes_its_next_weapon(band):
    band.type(GM, "/npc set Archer: To Hit 9, Bow d6 missile uses Arrows, Arrows 0/5, Knife d4, AR 1, HP 4")
    start(band, "Archer, Mira")
    assert steps(plan_of(band)) == ["Archer → Mira · Knife"]


def test_in_ventura_a_foe_uses_its_best_feature_that_the_target_can_meet(band):
    band.submit(GM, band.type(GM, "/table setup"), "Ventura")
    start(band, "Ogre, Mira")
    plan = plan_of(band)
    assert steps(plan) == ["Ogre → Mira · STRength"]
    rolls = band.press(GM, plan, "Roll", [17]).then
    assert (rolls.line, rolls.buttons[0].label) == (
        "Mira: failure, POF 3 (score 17, threshold 20)",
        "Apply 3 to Mira",
    )


def test_an_ally_goes_on_attacking_the_other_npcs(band):
    start(band, "Ogre, Mira, 2 Goblins")
    tracker = messages(band.press(GM, plan_of(band, "Ogre on Goblin 1"), "Roll"))[-1]
    band.type(GM, "/hp Goblin 1 =0")
    band.press(GM, tracker, "Back")
    assert steps(plan_of(band)) == ["Ogre → Goblin 2 · Club"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Goblin 1-2 on Brand, Ogre waits", "Brand, Brand, Mira, waits"),
        ("the ogre attacks Mira with his club and the goblins wait", "waits, waits, waits, Mira"),
        ("on Brand", "Brand, Brand, Brand, Brand"),
        ("everyone except Ogre on Mira", "Mira, Mira, Mira, Brand"),
        ("Ogre -> Mira, gob 1: Brand", "Brand, Brand, Mira, Mira"),
        ("Ogre, Goblin 2 on Mira and Brand", "Mira, Mira and Brand, Mira, Mira and Brand"),
        ("i goblin aspettano", "waits, waits, waits, Brand"),
    ],
)
def test_change_takes_a_line(band, line, expected):
    start(band)
    shown = [each.partition(" → ")[2].partition(" · ")[0] or "waits" for each in steps(plan_of(band, line))]
    assert ", ".join(shown) == expected


def test_change_takes_what_the_box_of_act_takes(band):
    start(band, "Ogre, Mira")
    plan = plan_of(band, "Ogre with str vs agi +2")
    assert "(score 9, threshold 17)" in band.press(GM, plan, "Roll", [9]).then.line


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Ogre on Zed", "nobody called “Zed”"),
        ("Ogre flees", "could not read “flees”"),
        ("Ogre doesn't attack Mira", "could not read"),
        ("Ogre with banana", "has no “banana”"),
        ("Mira on Ogre", "Mira has no turn in this plan"),
        ("Ogre on Brand", "Brand is down"),
        ("Ogre", "The plan is as it was"),
    ],
)
def test_a_line_that_cannot_be_read_is_kept_and_so_is_the_plan(band, line, why):
    start(band)
    band.type(GM, "/hp Brand =0")
    form = band.press(GM, plan := plan_of(band), "Change")
    refused = band.refused(band.submit, GM, form, line)
    assert (why in refused.text, band.press(GM, refused, "Edit again").text) == (True, line)
    assert not band.press(GM, plan, "Roll").refused


def test_a_plan_is_stale_once_the_turn_has_moved(band):
    tracker = start(band)
    plan = plan_of(band)
    band.press(GM, tracker, "Next")
    assert "moved on" in band.refusal(band.press, GM, plan, "Roll")


def test_back_reverses_all_of_the_turns_and_says_which_rolls_stand(band):
    band.press(ANA, start(band, "Mira, 2 Goblins, Ogre, Brand"), "Next")
    tracker = messages(band.press(GM, plan_of(band, "Goblin 2 waits"), "Roll"))[-1]
    back = band.press(GM, tracker, "Back")
    assert ("Goblin 1's turn" in back.line, back.then.line[:20]) == (True, "Rolls 1 and 2 stand.")
    alone = band.press(GM, band.press(GM, band.press(GM, back, "Next"), "Next"), "Back")
    assert ("Goblin 2's turn" in alone.line, alone.then) == (True, None)


def test_a_secret_effects_roll_stays_out_of_the_message_even_when_that_is_redrawn(band):
    start(band)
    band.type(GM, "/effect Goblin 2-3: cursed, 1d2 damage a round")
    _done, rolls, secret, _tracker = messages(band.press(GM, plan_of(band), "Roll", [*HIT, 1, *HIT, 2]))
    assert (secret.private, secret.line.count("cursed")) == (True, 2)
    assert "cursed" not in rolls.text + band.press(ANA, rolls, "Apply").text
    assert "Mira" not in band.press(GM, secret, "Apply").text


def test_voiding_a_foes_roll_leaves_the_effects_that_earlier_turns_ended(band):
    start(band, "Ogre, 1 Goblin, Mira")
    band.type(GM, "/effect Goblin: dazed, until the start of its next turn")
    band.press(GM, plan_of(band), "Roll")
    band.type(GM, "/amend 2 void")
    assert "no effects" in band.type(GM, "/effect Goblin").text


def test_a_plan_holds_no_more_verdicts_than_a_message(band):
    band.type(GM, "/npc set Goblin: Spear d6 x10")
    start(band, "Mira 1, Goblin x7 9")
    assert len(steps(plan := plan_of(band))) == 5
    assert "Goblin 6's turn" in messages(band.press(GM, plan, "Roll"))[-1].line


EFFECTS = [
    "burning, 1d4 damage a round, 2 rounds",
    "mending, +1 HP each turn, 3 rounds",
    "shielded, AR +2, 1 round",
    "blessed, To Hit -2, 2 rolls",
    "dazed, until the end of Ogre's next turn",
    "slow, until the start of Mira's next turn",
]


def _state(game):
    with game.database.reading() as db:
        (order,) = fights.everything(db, game.table_id())
        everyone = {each.id: each for each in characters.everyone(db, game.table_id())}
    effects = {
        each.name: (
            dict(each.sheet),
            [(one.name, one.has_ended, one.ended_at, one.rolls) for one in each.effects],
        )
        for each in everyone.values()
    }
    return order.round, order.serial, everyone[order.turn_id].name, effects, len(dump(game.database)["rolls"])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_effects_tick_and_end_as_if_each_turn_were_played_alone(game, snapshots, seed):
    def set_up():
        chance = random.Random(seed)
        game.seat_the_party().type(GM, "/hp party =99")
        game.type(
            GM,
            "/npc set Goblin x3: To Hit 9, Bite d6 (hit: poisoned, 1 damage a round, 2 rounds), AR 2, HP 5",
        )
        game.apply_at_once()
        names = chance.sample(["Mira", "Brand", "Ogre", "Goblin 1", "Goblin 2", "Goblin 3"], 6)
        start(game, ", ".join(names))
        for _effect in range(8):
            assert not game.type(GM, f"/effect {chance.choice(names)}: {chance.choice(EFFECTS)}").refused

    def play(is_together):
        snapshots.restore("empty")
        set_up()
        chance, states = random.Random(seed), []
        game.runner = type(game.runner)(
            game.database, lambda sides: chance.randint(1, sides), lambda: game.now
        )
        for _press in range(10):
            tracker = game.type(GM, "/turns show")
            if "Foes" not in tracker.labels:
                game.press(GM, tracker, "Next")
            elif is_together:
                game.press(GM, plan_of(game), "Roll")
            else:
                for name, _arrow, attack in (each.partition(" → ") for each in steps(plan_of(game))):
                    now = game.type(GM, "/turns show")
                    if "Foes" in now.labels and f"{name.removesuffix(' is down')}'s turn" in now.line:
                        if attack and f"{name} · down" not in now.text:
                            game.type(GM, f"/attack {attack.partition(' · ')[0]}")
                        game.press(GM, now, "Next")
            states.append(_state(game))
        return states

    assert play(is_together=True) == play(is_together=False)


def act(game, member, line, dice=HIT):
    return messages(game.submit(member, game.press(member, game.type(GM, "/turns show"), "Act"), line, dice))


def test_act_ends_the_turn_if_asked_and_remembers_that_for_each_member(band):
    start(band, "Mira, Brand, Ogre")
    roll, tracker = act(band, ANA, "Sword | Ogre | | Then")
    assert (roll.labels[0], "Brand's turn" in tracker.line, tracker.pings) == ("Apply", True, (BEN.id,))
    assert len(act(band, BEN, "Axe | Ogre")) == 1
    start(band, "Mira, Ogre")
    assert "Ogre's turn" in act(band, ANA, "|")[-1].line
    start(band, "Mira, Ogre")
    assert len(act(band, ANA, "| | | -")) == len(act(band, ANA, "|")) == 1


@pytest.mark.parametrize("line", ["STR | Ogre |", "STR | - | ?", "STR | - | oops"])
def test_a_tie_a_roll_that_awaits_its_number_and_a_refusal_keep_the_turn(band, line):
    band.type(GM, "/npc set Ogre: STRength 14")
    start(band, "Mira, Ogre")
    act(band, ANA, f"{line} | Then", [10])
    assert "Mira's turn" in band.type(GM, "/turns show").line


def test_forget_forgets_that_choice(band):
    start(band, "Mira, Ogre")
    act(band, ANA, "Sword | Ogre | | Then")
    assert str(ANA.id) in str(dump(band.database, skip=())["memos"])
    band.confirm(ANA, "/forget")
    assert str(ANA.id) not in str(dump(band.database, skip=())["memos"])


def test_a_wound_that_drops_an_npc_says_so_and_gives_no_number(band):
    start(band, "Mira, 2 Goblins")
    roll = band.type(ANA, "/attack Goblin 1", dice=HIT)
    assert band.press(GM, roll, "Apply").line.endswith("Goblin 1 takes 8 damage, and is down")
    assert "down" not in band.type(GM, "/hp Goblin 1 -1").text


def fighters(tracker):
    return [line[2:].partition(" · ")[0] for line in tracker.text.splitlines() if line[0] in "▶▷"]


@pytest.fixture
def fought(band):
    """Goblin 1 is down, Goblin 2 fled hurt, and Goblin 3 is whole."""
    start(band, "Mira, Brand, 3 Goblins")
    band.type(GM, "/hp Goblin 1 =0, Goblin 2 -1")
    band.ended = band.type(GM, "/turns end")
    return band


@pytest.mark.parametrize(
    ("line", "numbers"),
    [("2 Goblins", "3 4"), ("Goblins", "3"), ("Goblin 1-2", "1 2"), ("another goblin", "3")],
)
def test_a_new_fight_gets_fresh_monsters_unless_they_are_named(fought, line, numbers):
    expected = ["Mira", *(f"Goblin {each}" for each in numbers.split())]
    assert fighters(start(fought, f"Mira, {line}")) == expected


def test_with_only_used_copies_it_asks(fought):
    fought.type(GM, "/hp Goblin 3 -1")
    start(fought, "Mira")
    asked = fought.refused(fought.type, GM, "/turns add Goblins")
    assert asked.labels == ["3 fresh ones", "As they are"]
    assert fighters(messages(fought.press(GM, asked, "3 fresh ones"))[-1])[1:] == [
        "Goblin 4",
        "Goblin 5",
        "Goblin 6",
    ]


def test_a_fight_that_is_started_again_keeps_its_wounded(band):
    start(band, "Mira, 2 Goblins")
    band.type(GM, "/hp Goblins -1")
    assert fighters(start(band, "Goblins, Mira")) == ["Goblin 1", "Goblin 2", "Mira"]


def test_end_lists_the_fallen_and_clear_deletes_only_copies_that_are_down(fought):
    assert (fought.ended.line.splitlines()[1], fought.ended.labels) == (
        "Down: Goblin 1",
        ["Clear", "Reward", "Undo"],
    )
    cleared = fought.press(GM, fought.ended, "Clear")
    assert cleared.text == "Deleted Goblin 1."
    assert "left to clear" in fought.refusal(fought.press, GM, fought.ended, "Clear")
    assert fought.press(GM, fought.ended, "Reward").text == "XP += 25/2"
    fought.press(GM, cleared, "Undo")
    assert not fought.type(GM, "/npc show Goblin 1").refused


def test_clear_spares_a_named_npc_and_a_copy_in_another_fight(band):
    start(band, "Mira, Ogre, 2 Goblins")
    band.type(GM, "/hp Ogre, Goblins =0")
    ended = band.type(GM, "/turns end")
    start(band, "Mira, Goblin 2")
    assert band.press(GM, ended, "Clear").text == "Deleted Goblin 1."


@pytest.mark.parametrize("typed", ["XP += 300/2, Gold += 3d6", "150 XP, 3d6 gold"])
def test_reward_is_for_each_player_character_who_fought(band, typed):
    band.type(MANAGER, "/sheet new Osk: HP 3")
    start(band, "Mira, Brand, Ogre")
    given = band.submit(GM, band.press(GM, band.type(GM, "/turns end"), "Reward"), typed)
    assert given.line.lower().splitlines()[:2] == [
        f"applied to {name}: xp +150, gold +9" for name in ("mira", "brand")
    ]
    assert ("Osk" in given.text, given.private, given.labels) == (False, False, ["Undo"])


def test_a_gm_who_adds_a_score_rolls_with_it_and_does_not_join_the_party(band):
    form = band.press(GM, band.type(GM, "/trial luck 25"), "Add")
    assert "(score 10, threshold 13)" in band.submit(GM, form, "12").then.line
    assert "Roll the rest" in band.refusal(band.press, GM, band.type(GM, "/call luck 25"), "Roll")
    assert "gm" not in band.type(GM, "/sheet show party").text
