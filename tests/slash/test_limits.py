"""The largest replies still fit, and what people type stays text."""

import pytest

from bot.slash.markdown import render
from bot.wording.text import Example, bold, code, lines
from tests.support.simulated import text_of


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Mira: failure, POF 14 (score -8, threshold 6)", "Mira: failure, POF 14 (score -8, threshold 6)"),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](b) [c](d)", r"\[a\](b) \[c\](d)"),
        ("<@1> <#2> <t:3> @everyone", "\\<@\u200b1> \\<#2> \\<t:\u200b3> @\u200beveryone"),
        ("https://x.example discord.gg/x", "https:\u200b//x.example discord.\u200bgg/x"),
        ("a\n# b", "a # b"),
        (lines("# a", "> b", "- c", "-# d", " 1. e", "-8"), "\\# a\n\\> b\n\\- c\n\\-# d\n 1\\. e\n-8"),
        (bold("a**"), r"**a\*\***"),
        (code("a`*b"), "`a'*b`"),
        (Example("trial", "agi 25", (("secret", True),)), "`/trial what:agi 25 secret:true`"),
    ],
)
def test_markdown(text, markdown):
    assert render(text) == markdown


async def test_twenty_five_long_names_and_a_long_chain_fit_in_one_call(discord):
    members = [discord.join(f"player{n}") for n in range(25)]
    for n, member in enumerate(members):
        await discord.type(member, f"/sheet new {f'P{n}'.ljust(50, '|')}: {'F' * 50} -9999")
    named = " ".join(member.mention for member in members)
    call = (await discord.type(discord.gm, f"/call {'F' * 50} 9999 {named} # {'n' * 200}")).last
    await discord.press(discord.gm, call, "Roll the rest", dice=[1, *[20] * 400, 3])
    assert (text_of(call).count(": failure, POF"), "1, 20 ×400, 3" in text_of(call), call.attachments) == (
        25,
        True,
        [],
    )


async def test_what_cannot_fit_is_attached_whole(discord):
    rolled = (await discord.type(discord.ana, "/roll 1000d9999kh1")).last
    (whole,) = rolled.attachments
    assert "= 4999" in rolled.content
    assert (await whole.read()).count(b"4999") == 1002


async def test_the_longest_texts_fit(discord):
    features = ", ".join(
        f"{'_'.join(f'{n:x}'.translate(str.maketrans('0123456789', 'ghijklmnop')))}q*🎲 {n}"
        for n in range(200)
    )
    name = "🎲" * 24 + "x" + "|" * 25
    for line in (
        f"/sheet new {name}: {features}",
        f"/trial 19 vs 25 #{'*' * 290}",
        f"/trial x 25 {'<' * 280}",
        "/history",
    ):
        assert (await discord.type(discord.ana, line)).last.content
    assert (await discord.type(discord.ana, "/sheet edit")).result.modal
    offer = await discord.type(discord.ana, f"/trial {'z' * 50} 25")
    assert (await discord.press(discord.ana, offer.last, "Add")).result.modal


async def test_nobody_is_pinged_by_what_was_typed(discord):
    await discord.type(discord.ana, "/sheet rename @everyone")
    rolled = (await discord.type(discord.ana, f"/trial agi 25 # {discord.ben.mention}")).last
    assert (rolled.message.mentions, rolled.message.mention_everyone) == ([], False)
    assert "@everyone" not in rolled.content
    assert discord.ben.mention not in text_of(rolled)


async def test_a_reply_that_cannot_be_drawn_still_gives_its_verdict(discord, monkeypatch, caplog):
    monkeypatch.setattr("bot.slash.messages._embed", lambda card, file: {}["top " + "secret"])
    rolled = (await discord.type(discord.ana, "/trial agi 25")).last
    assert ("Mira: success" in rolled.content, rolled.embeds, discord.game.thrown) == (True, [], 1)
    assert ("KeyError" in caplog.text, "top secret" in caplog.text) == (True, False)
    caplog.clear()
