"""Whole bot processes on a loopback Discord, in interleaved rounds. Needs Linux."""

import asyncio
import os
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.stores import fill
from tests.support.loopback import CHANNEL, Loopback

ROUNDS, SINGLES, BURST, CHANNELS, SOAK = 9, 100, 500, 50, 50_000


class Contender:
    def __init__(self, discord, bot):
        self.discord, self.pid = discord, bot.process.pid

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def mib(self):
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    async def trial(self, n):
        interaction = await self.discord.type(f"/trial agi {15 + n % 20}", channel=CHANNEL + n % CHANNELS)
        assert not interaction.is_private, "a refusal is not a roll"
        del (
            self.discord.interactions[interaction.payload["id"]],
            self.discord.messages[interaction.shown["id"]],
        )
        return interaction.acknowledged_after

    async def burst(self):
        return await asyncio.gather(*map(self.trial, range(BURST)))

    async def round(self):
        singles = [await self.trial(n) for n in range(SINGLES)]
        cpu, start = self.cpu_seconds(), time.perf_counter()
        waits = [*await self.burst(), *await self.burst()]
        return {
            "CPU ms a roll": (self.cpu_seconds() - cpu) * 1000 / len(waits),
            "one roll, ms": median(singles) * 1000,
            "rolls a second": len(waits) / (time.perf_counter() - start),
            "slowest of 500, s": max(waits),
            "MiB": self.mib(),
        }


async def measure(folder, large_url):
    baselines = "tests.benchmarks.baselines"
    starts = {
        "floor": ((baselines, "floor"), {}),
        "d20": ((baselines, "d20"), {}),
        "bot": (("bot", "serve"), {"DATABASE_URL": fill(f"sqlite:///{folder}/fresh.db", CHANNELS, rolls=1)}),
        "bot, large store": (("bot", "serve"), {"DATABASE_URL": large_url}),
    }
    async with AsyncExitStack() as stack:
        contenders = {}
        for name, (command, settings) in starts.items():
            discord = await stack.enter_async_context(Loopback())
            contenders[name] = Contender(discord, await discord.start(folder, command, **settings))
        rounds = [{name: await each.round() for name, each in contenders.items()} for _ in range(ROUNDS)]
        _report(rounds)
        bot = contenders["bot"]
        memory = [bot.mib()]
        for _ in range(5):
            for _ in range(SOAK // BURST // 5):
                await bot.burst()
            memory.append(bot.mib())
        print(f"MiB at every {SOAK // 5:,} further rolls:", ", ".join(f"{mib:.1f}" for mib in memory))


def _report(rounds):
    columns = list(rounds[0]["bot"])
    print(f"{'':18}" + "".join(f"{column:>19}" for column in columns))
    for name in rounds[0]:
        figures = [
            (max if "slowest" in column else median)(each[name][column] for each in rounds)
            for column in columns
        ]
        print(f"{name:18}" + "".join(f"{figure:19.2f}" for figure in figures))
    for name, base, column in (
        ("d20", "floor", "CPU ms a roll"),
        ("bot", "floor", "CPU ms a roll"),
        ("bot", "floor", "MiB"),
        ("bot, large store", "bot", "one roll, ms"),
        ("bot, large store", "bot", "CPU ms a roll"),
    ):
        ratios = sorted(each[name][column] / each[base][column] for each in rounds)
        print(f"{column}, {name} / {base}: {median(ratios):.2f}× (from {ratios[0]:.2f} to {ratios[-1]:.2f})")
