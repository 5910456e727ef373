"""A table's settings."""

from bot.records import Character, Holder, PartyCall, Table
from bot.replies import calls
from bot.wording.reply import Card, Reply, Section
from bot.wording.text import Mention, Text, bold, counted, icon, joined, listed
from rules.two_d10 import Beat, Matrix

BEATS = {Beat.STRICT: "only a greater number beats", Beat.EQUAL: "an equal number beats too"}


def changed(*what: Text) -> Reply:
    return Reply((icon("⚙️"), *what))


def die_in_force(table: Table) -> Text:
    sources = {"thread": table.thread_die, "channel": table.channel_die, "server": table.server_die}
    source = next((f"set for this {place}" for place, die in sources.items() if die), "the default")
    return bold(f"d{table.die}"), f" ({source})"


def matrix_summary(matrix: Matrix) -> str:
    return f"{counted(len(matrix.rows), 'row')} of levels, with {listed(matrix.columns)}"


def overview(
    table: Table,
    matrix: Matrix | None,
    gms: list[Holder] | None,
    party: list[Character],
    open_calls: list[tuple[PartyCall, int]],
    is_gm: bool,
) -> Reply:
    """`gms` is None in a DM. Each open call comes with the number who have rolled in it."""
    beat = table.beat or Beat.STRICT
    settings: tuple[Text, ...] = (
        ("Die: ", die_in_force(table)),
        (
            "Beat: ",
            bold(beat),
            f", {BEATS[beat]} ({'set for this channel' if table.beat else 'the default'})",
        ),
        f"Matrix: {matrix_summary(matrix) if matrix else 'none'}",
    )
    named = joined(", ", (Mention(holder.id, holder.is_role) for holder in gms or ()))
    unnamed = "Everyone, as this is a DM" if gms is None else "None named, so members with Manage Channels"
    players: list[Text] = [
        (bold(each.name), " ", Mention(each.owner_id or 0), f", d{each.die}" if each.die else "")
        for each in party
    ]
    pending: list[Text] = [
        f"{calls.title(call, is_gm)} ({rolled} of {len(call.seats)} rolled)" for call, rolled in open_calls
    ]
    sections = (
        Section("Settings", settings),
        Section("GMs", (named or unnamed,)),
        Section("Party", tuple(players) or ("Nobody has a character yet",)),
        Section("Open calls", tuple(pending) or ("None",)),
    )
    return Reply((icon("⚙️"), bold("This table")), Card(sections=sections), private=True)
