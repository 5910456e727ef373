"""What makes a message readable on a small screen."""

import discord as library

from tests.support.simulated import Answered


async def test_roll_is_alone_on_the_first_row(discord):
    call = (await discord.type(discord.gm, "/call agi 25", hidden=True)).last
    rows = [[button["label"] for button in row["components"]] for row in call.components]
    assert rows == [["Roll"], ["Roll the rest", "Close", "Peek", "Reveal"]]


async def test_the_gms_names_come_with_the_private_message(discord):
    await discord.type(discord.gm, "/table gm", who=discord.gm)
    shown = (await discord.type(discord.ana, "/table show")).last
    assert (shown.ephemeral, f"GMs: {discord.gm.mention}" in shown.content) == (True, True)
    assert discord.gm.id in [user.id for user in shown.message.mentions]


async def test_the_menu_reads_a_forwarded_message(discord):
    said = await discord.gm.send(discord.channel, "Trial on AGIlity against 25")
    channel = discord.env.bot.get_channel(discord.channel.id)
    forwarded = await channel.get_partial_message(said.id).forward(channel)
    assert (
        "Mira: success"
        in Answered(await discord.ana.context_menu(discord.channel, "Roll this call", forwarded)).text
    )


async def test_ids_in_a_note_become_words_and_give_no_hidden_channel_away(discord):
    hidden = discord.guild.create_text_channel("plot")
    cached = discord.env.bot.get_channel(hidden.id)
    await cached.set_permissions(
        cached.guild.default_role, overwrite=library.PermissionOverwrite(view_channel=False)
    )
    await discord.env.settle()
    note = f"{discord.ana.mention} in <#{discord.channel.id}> <a:torch:123456> <#{hidden.id}> <@123456>"
    text = (await discord.type(discord.ana, f"/trial agi 25 # {note}")).text
    assert "*@ana in #table :torch: #… @…*" in text.replace("\u200b", "")


async def test_the_panel_from_nothing_to_a_roll(discord):
    panel, cy = (await discord.type(discord.gm, "/table panel")).last, discord.join("cy")
    await discord.restart()
    await discord.submit(cy, await discord.press(cy, panel, "Sheet"), {"name": "Osk", "text": "AGIlity 19"})
    rolled = await discord.submit(
        cy, await discord.press(cy, panel, "Roll"), {"use": ["AGIlity"], "rest": "25"}
    )
    assert ("Osk: success" in rolled.text, rolled.last.ephemeral, "Play here" in panel.content) == (
        True,
        False,
        True,
    )
