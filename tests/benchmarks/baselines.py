"""Two bots to compare with: `floor` answers with a fixed embed, and `d20` rolls with that package."""

import os
import sys

import discord


def serve(roll):
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def trial(interaction: discord.Interaction, what: str):
        line = roll(what)
        await interaction.response.send_message(line, embed=discord.Embed(title=what, description=line))

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    if sys.argv[1] == "d20":
        import d20

        serve(lambda what: str(d20.roll(f"1d20e20 + 19 - {what.split()[1]} {what}", allow_comments=True)))
    else:
        serve(str)
