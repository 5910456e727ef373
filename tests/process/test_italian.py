"""What only a real process shows, since simcord has no locales."""

import re

import pytest

from bot.wording.language import LOCALES
from tests.support.loopback import MANAGER

pytestmark = pytest.mark.usefixtures("made_database")


def every_part(commands):
    for each in commands:
        yield each
        yield from every_part(each.get("options", ()))


async def test_discord_is_sent_italian_names_and_again_when_one_changes(discord, tmp_path):
    await (await discord.start(tmp_path)).stop()
    (commands,) = discord.commands.values()
    names = {each["name"]: each["name_localizations"]["it"] for each in commands}
    assert (names["trial"], names["clash"], len(set(names.values()))) == ("prova", "conflitto", len(names))
    for part in every_part(each for each in commands if each["type"] == 1):
        assert re.fullmatch(r"[-a-zà-ù]{1,32}", part["name_localizations"]["it"])
        assert 0 < len(part["description_localizations"]["it"]) <= 100, part["name"]
        siblings = part.get("options", ())
        assert len(
            {name for each in siblings for name in {each["name"], each["name_localizations"]["it"]}}
        ) == sum(len({each["name"], each["name_localizations"]["it"]}) for each in siblings)
    catalogue = (LOCALES / "it.po").read_text("utf-8").replace('msgstr "prova"', 'msgstr "tenta"')
    (tmp_path / "it.po").write_text(catalogue, "utf-8")
    (tmp_path / "edited.py").write_text(
        "import pathlib, runpy, bot.wording.language as language\n"
        "language.LOCALES = pathlib.Path()\n"
        "runpy.run_module('bot', run_name='__main__')"
    )
    await discord.start(tmp_path, ("edited", "serve"))
    assert len(discord.syncs) == 2


async def test_words_follow_the_table_and_names_of_commands_the_client(discord, tmp_path):
    await discord.start(tmp_path, RATE_LIMIT="4")

    async def said(line, locale):
        interaction = discord.command(line)
        interaction.payload["locale"] = locale
        return (await discord.answer(interaction)).shown["content"]

    assert "Try `/prova cosa:19 vs 25 # zzz`" in await said("/trial 19 vs 25 zzz", "it")
    await discord.type("/table language it", MANAGER)
    assert "Forse intendevi `/trial what:19 vs 25 # zzz`" in await said("/trial 19 vs 25 zzz", "en-GB")
    assert "usa /table show." in await said("/npc list", "en-GB")
    assert "usa /tavolo mostra." in await said("/npc list", "it")
    assert "Rallenta" in await said("/npc list", "en-GB")
