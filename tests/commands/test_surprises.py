"""A surprising line changes nothing and asks, and no refusal is a dead end. Most cases are in the corpus."""

import pytest

from bot.commands import COMMANDS
from bot.engine.fixes import EDIT
from tests.support import lines
from tests.support.game import ANA, BEN, GM, PRIVATE_THREAD


@pytest.fixture
def table(snapshots, game):
    snapshots.restore("lines-en", lambda: lines.seat(game, "en"))
    return game


@pytest.mark.parametrize(
    ("member", "line", "labels"),
    [
        (GM, "/hp Mira doesn't take 3 damage", ["Mira: 10 → 7 HP", "Change nothing"]),
        (GM, "/hp Mira would take 3", ["Mira: 10 → 7 HP", "Change nothing"]),
        (GM, "/effect the ogre flees", ["As typed", "Change nothing"]),
        (ANA, "/effect list", ["List the effects", "As typed"]),
        (ANA, "/hp she heals 3", ["Mira heals 3", "Brand heals 3", "As typed"]),
        (ANA, "/roll 2-12", ["d11+1", "As typed"]),
        (ANA, "/roll +3", ["d20+3", "ventura+3", "As typed"]),
        (ANA, "/sheet set Bow 8", ["Bow 1-8", '"Bow" 8']),
        (GM, "/npc set 3 Goblins: AR 4", ["Goblin x3: AR 4", "Goblins: AR 4", '"3 Goblins": AR 4']),
    ],
)
def test_each_likely_reading_is_a_button_and_so_is_the_literal_one(table, member, line, labels):
    assert table.refused(table.type, member, line).labels == labels


def test_an_attack_on_ones_own_side_offers_the_foes_first(table):
    seen = table.refused(table.type, BEN, "/attack whoever hit Mira")
    assert [label.split(" on ")[1].split(" with")[0] for label in seen.labels] == [
        "Ogre",
        "Goblin 1",
        "Goblin 2",
        "Mira",
    ]
    assert "Attack on Mira" in table.press(BEN, seen, seen.labels[-1]).then.text


def test_change_nothing_closes_the_question(table):
    seen = table.type(GM, "/hp Mira would take 3")
    assert table.press(GM, seen, "Change nothing").line == "Cancelled. Nothing was changed."
    table.refusal(table.press, GM, seen, "Mira: 10 → 7 HP")


@pytest.mark.parametrize("name", [name for name, handler in COMMANDS.items() if handler.takes_a_line])
def test_every_refused_line_can_be_edited(table, name):
    seen = (
        table.refused(table.give, BEN, name, "# : 1 ?")
        if name != "sheet notes"
        else table.give(BEN, name, "Mira: x")
    )
    assert seen.buttons[-1].press == EDIT
    assert table.press(BEN, seen, "Edit").text in ("# : 1 ?", "Mira: x")


def test_edit_keeps_the_options_and_can_be_used_again(table):
    seen = table.type(GM, "/trial agi 25 x3 character:Brand secret:true")
    seen = table.submit(GM, table.press(GM, seen, "Edit"), "agi 25 x2")
    rolled = table.submit(GM, table.press(GM, seen, "Edit"), "agi 25", dice=[3])
    assert (rolled.line, rolled.private) == ("Brand: failure, POF 10 (score 3, threshold 13)", True)


def test_edit_mends_the_characters_name_and_posts_for_the_table(table):
    form = table.press(ANA, table.type(ANA, "/trial agi 25 character:Mra"), "Edit")
    rolled = table.submit(ANA, form, "| Mira").then
    assert (rolled.line[:5], rolled.private) == ("Mira:", False)


def test_an_edited_line_keeps_its_commands_limit(table):
    form = table.press(ANA, table.type(ANA, "/trial agi 25 x3"), "Edit")
    assert "longer than 300" in table.refusal(table.submit, ANA, form, "agi 25 # " + "x" * 300)


def test_edit_opens_the_line_that_a_saved_one_ran(table):
    table.type(ANA, "/saved Leap = /trial agi 25")
    form = table.press(ANA, table.type(ANA, "/saved Leap x3"), "Edit")
    assert (form.title, form.text) == ("/trial", "agi 25 x3")


@pytest.mark.parametrize(
    ("member", "line", "offered"),
    [
        (ANA, "/roll agi 25", "/trial agi 25"),
        (ANA, "/roll str vs ogre", "/clash str vs ogre"),
        (ANA, "/trial 2d6+3 secret:true", "/roll 2d6+3 secret:true"),
        (ANA, "/call agi 25", "/trial agi 25"),
        (GM, "/call goblins per 22 hidden:true", "/trial goblins per 22 secret:true"),
        (GM, "/trial Goblin 2 perception", "/attack 15 # PERception character:Goblin 2"),
        (ANA, "/trial agi", "/trial agi ?"),
    ],
)
def test_a_line_for_another_command_is_offered_as_that_one(table, member, line, offered):
    assert offered in [
        each.partition(" ")[2] for each in table.refusal(table.type, member, line).splitlines()
    ]


def test_a_players_odds_against_a_fighter_are_public_and_never_had_in_private(table):
    seen = table.type(ANA, "/odds str vs ogre")
    assert ("= 18" in seen.text, seen.private, table.type(GM, "/odds Mira str vs ogre").private) == (
        True,
        False,
        True,
    )
    table.refusal(table.type, ANA, "/odds str vs ogre", PRIVATE_THREAD)
    table.type(GM, "/turns remove Ogre")
    table.refusal(table.type, ANA, "/odds str vs ogre")


@pytest.mark.parametrize("since", ["/call str 30", "/turns start Mira, Ogre"])
@pytest.mark.parametrize(("called", "typed"), [("agi 25", "/trial agi 25"), ("attack Ogre", "/attack Ogre")])
@pytest.mark.parametrize("choice", [0, 1])
def test_an_abandoned_call_is_answered_only_when_asked(table, since, called, typed, choice):
    table.type(GM, f"/call {called}")
    table.type(GM, since)
    seen = table.refused(table.type, ANA, typed)
    assert ("in the GM's call" in table.press(ANA, seen, seen.labels[choice]).then.text) == bool(choice)


def test_a_count_after_a_name_makes_that_many(table):
    assert table.type(GM, "/npc set Rat x3: AGI 12, HP 4").line == "Made Rat 1, Rat 2 and Rat 3"
    table.type(GM, "/npc set Ogre x2: HP 9")
    assert {"HP 9/9", "Club 1-10"} <= set(table.type(GM, "/npc show Ogre 2").text.splitlines())


def test_pof_can_end_a_long_task(table):
    posted = table.type(GM, "/call Brand agi 28 until 40 Plus or 10 POF")
    assert "The task has failed · 0 of 40 Plus, 13 of 10 POF" in table.press(BEN, posted, "Roll", [3]).text


def test_a_command_is_read_in_any_language(table):
    assert "italiano" in table.type(GM, "/tavolo lingua it").line


@pytest.mark.parametrize(
    "ending", ["is no longer prone", "stops being prone", "recovers from prone", ": no more prone"]
)
def test_ending_an_effect_that_is_not_there_gives_none(table, ending):
    assert "no effect called “prone”" in table.refusal(table.type, GM, f"/effect Brand {ending}")


@pytest.mark.parametrize("verb", ["spent", "pay", "found"])
def test_an_unknown_verb_before_money_asks_which_way(table, verb):
    table.type(ANA, "/sheet set Gold 20")
    assert table.refused(table.type, ANA, f"/sheet set {verb} 15 gold").labels == ["Gold -= 15", "Gold += 15"]


def test_a_time_is_never_offered_as_hit_points(table):
    table.type(GM, "/hp Mira -4")
    assert table.refused(table.type, GM, "/rest Mira 8 hours").labels == ["Mira: 6 → 10 HP"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("blessed, +2 except agi", ["blessed, +2 # except agi"]),
        ("shielded, AR +2 vs missiles", ["shielded, AR +2 # vs missiles"]),
        ("stunned for 2 rounds unless healed", ["stunned for 2 rounds # unless healed"]),
        ("tired -2 from the climb", ["tired -2 # from the climb"]),
        ("shielded, AR 5", ["shielded, AR +5", "shielded, AR = 5"]),
        ("weak, -2 damage", ["weak, 2 damage"]),
    ],
)
def test_an_effects_details_become_no_other_change_unasked(table, typed, offered):
    labels = table.refused(table.type, GM, f"/effect Mira: {typed}").labels
    assert [each.removeprefix("Mira: ") for each in labels if each != "Change nothing"] == offered


@pytest.mark.parametrize("link", [",", " and", ", is", ", and is"])
def test_a_second_effect_may_follow_a_bonus(table, link):
    assert table.type(GM, f"/effect Mira: tired -2{link} prone").line == "Mira: tired (-2), prone"


@pytest.mark.parametrize("typed", ["for 5", "from 10", "by 6", "per 7"])
def test_a_number_that_may_measure_something_is_no_to_hit_unasked(table, typed):
    assert table.refused(table.type, ANA, f"/attack ogre {typed}").labels[0].endswith("To Hit 12")
