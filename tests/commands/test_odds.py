import io
from fractions import Fraction

import pytest
from PIL import Image, ImageDraw

from bot.replies.odds import percent
from tests.support.game import ANA, BEN, CY, GM


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("agi 25", ["Mira: 75.0% to succeed", "Success 75.0%\n", "Mean Plus"]),
        ("clash agi 25", ["Win 70.0%", "Tie 5.0%", "rolled again 73.7%"]),
        ("agi vs Brand", ["Mira: 85.0% to win"]),
        ("agi 9999 -9999 d4", ["Mira: <0.1% to succeed", "Failure >99.9%"]),
        ("agi vs -9999 d100", ["Mira: >99.9% to succeed"]),
        ("attack 12 ar 3 dmg 8", ["36.0% to hit, 34.0% to wound", "Mean damage 2.15"]),
        ("Attack: 20", ["Mira: 0.0% to hit"]),
        ("cast 1 st 5", ["100.0% to hit, 25.0% to take effect"]),
        ("party agi 25", ["Brand: 40.0%", "Mira: 75.0%", "Everyone 30.0%", "At least one 85.0%"]),
        ("the party clash stealth 21", ["Mira: 70.0%, tie 5.0%", "Brand lacks the feature"]),
    ],
)
def test_odds_stand_in_text_beside_a_chart(party, text, figures):
    seen = party.type(ANA, f"/odds {text}")
    assert [figure for figure in figures if figure not in seen.text] == []
    assert (seen.private, party.thrown) == (True, 0)
    assert Image.open(io.BytesIO(seen.file.content)).width == 720


def test_the_gms_odds_for_an_npc_are_from_the_player_characters_side(party):
    assert party.type(GM, "/odds Ogre str vs Brand").line == "Brand: 70.0% to win"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("party agi 25 x", "rolled once"),
        ("party swim 25", "Nobody in the party has swim"),
        ("attack 12 +1", "never adds a modifier"),
    ],
)
def test_bad_odds(party, text, answer):
    assert answer in party.refusal(party.type, ANA, f"/odds {text}")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0.0%"),
        ("1/2001", "<0.1%"),
        ("1/2000", "0.1%"),
        ("381/400", "95.3%"),
        ("1999/2000", ">99.9%"),
        ("1", "100.0%"),
    ],
)
def test_only_certainty_shows_as_0_or_100(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_chart_of_several_labels_its_bars_with_names(party, monkeypatch):
    drawn, text = [], ImageDraw.ImageDraw.text
    monkeypatch.setattr(
        ImageDraw.ImageDraw,
        "text",
        lambda pen, at, words, *rest: (drawn.append(words), text(pen, at, words, *rest)),
    )
    party.type(ANA, "/sheet rename Niccolò 🎲")
    party.type(BEN, f"/sheet rename {'W' * 40} 12")
    party.type(CY, "/sheet new 料理: agi 3")
    party.type(ANA, "/odds party agi 25")
    assert drawn[1::2] == ["Niccolò", "WWWWWWW…WWWW 12", "3"]
