import os
import re
import sys
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot import config
from bot.config import Config, SetupError, parse_config, read_environment
from bot.store.database import Database

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_however_it_was_saved_and_the_environment_wins(folder, encoding):
    text = 'DISCORD_TOKEN = "a.${b}"\r\nexport SHARD_COUNT=4 # four\r\n'
    text += "SHARD_IDS=3, 1\r\nRATE_LIMIT=9\r\nLOG_LEVEL=\r\n"
    (folder / ".env").write_bytes(text.encode(encoding))
    os.environ["RATE_LIMIT"] = "0"
    assert parse_config(read_environment()) == Config(
        token="a.${b}", shard_count=4, shard_ids=(1, 3), rate_limit=0
    )


def test_the_example_explains_every_setting_and_changes_no_default(folder):
    (folder / ".env").write_bytes(EXAMPLE.read_bytes())
    assert parse_config(read_environment()) == Config()
    settings = set(re.findall(r'"([A-Z]+(?:_[A-Z]+)+)"', Path(config.__file__).read_text()))
    assert set(re.findall(r"^#.*\n([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE)) == settings


@pytest.mark.parametrize(
    "settings",
    [
        {"DISCORD_TOKEN": "Bot abc"},
        {"DISCORD_GUILD_ID": "my server"},
        {"LOG_LEVEL": "loud"},
        {"RATE_LIMIT": "-1"},
        {"HEALTH_PORT": "65536"},
        {"SHARD_COUNT": "0"},
        {"SHARD_IDS": "0"},
        {"SHARD_IDS": "2", "SHARD_COUNT": "2"},
        {"SHARD_IDS": ",", "SHARD_COUNT": "2"},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(SetupError, match=f"^{next(iter(settings))} "):
        parse_config(settings)


@pytest.mark.parametrize(
    "url",
    ["hunter2", "postgres://me:hunter2@host:port/x", "postgres://me:a@hunter2@host/x", "sqlite://hunter2.db"],
)
def test_a_bad_url_is_never_echoed(url):
    with pytest.raises(SetupError) as caught:
        Database(url)
    assert "hunter2" not in f"{caught.value} {Config(token=url, database_url=url)}"


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_manuals_unit_keeps_its_data_in_its_state_folder(folder):
    """With `.env.example` as its EnvironmentFile, which wins over Environment."""
    manual = EXAMPLE.with_name("docs").joinpath("hosting.md").read_text("utf-8")
    unit = dict(re.findall(r"^Environment=(\w+)=(.*)", manual.replace("/var/lib", str(folder)), re.MULTILINE))
    os.environ |= unit | dotenv_values(EXAMPLE)
    url = parse_config(read_environment()).database_url or config.default_database("bot.db")
    assert url == f"sqlite:///{folder}/{re.search('StateDirectory=(.*)', manual)[1]}/bot.db"
