"""A table's settings and GMs."""

from functools import partial

from bot.engine.context import Context, Work
from bot.engine.corrections import read_die
from bot.engine.declarations import command
from bot.engine.options import DieText, Line
from bot.files.matrix import read_matrix
from bot.files.upload import Upload
from bot.records import Holder
from bot.replies import tables as replies
from bot.store import calls, characters, rolls, servers, tables
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, Mention, bold, quoted
from rules.two_d10 import Beat, Matrix
from rules.words import name_key

_CALLS_SHOWN = 5


@command("table die", "GM: set the die of this channel or thread")
def set_die(ctx: Context, what: DieText) -> Reply:
    ctx.require_settings("set the die")
    die = read_die(ctx, what, Example("table die", "16"))
    if ctx.place.thread_id:
        tables.set_thread_die(ctx.db, ctx.table_id, ctx.place.thread_id, die)
    else:
        tables.set_channel_die(ctx.db, ctx.table_id, die)
    return replies.changed("The die here is now ", replies.die_in_force(tables.load(ctx.db, ctx.place)), ".")


@command("table server-die", "Set the server's default die")
def set_server_die(ctx: Context, what: DieText) -> Reply:
    if ctx.place.server_id is None:
        raise Refusal("A DM belongs to no server.", Example("table die", "14"))
    if not ctx.member.manages_server:
        raise Refusal("Only a member with Manage Server can set the server's die.")
    die = read_die(ctx, what, Example("table server-die", "14"))
    servers.set_die(ctx.db, ctx.place.server_id, die)
    now = bold(f"d{die}") if die else "the default"
    here = replies.die_in_force(tables.load(ctx.db, ctx.place))
    return replies.changed("The server's die is now ", now, ". The die here is ", here, ".")


@command("table beat", "GM: say whether an equal number beats, in the 2d10 game", what="strict, or: equal")
def set_beat(ctx: Context, what: Line) -> Reply:
    ctx.require_settings("say how “beat” is read")
    if name_key(what) not in tuple(Beat):
        raise Refusal(
            f"{quoted(what)} is not a reading of “beat”.", *(Example("table beat", beat) for beat in Beat)
        )
    beat = Beat(name_key(what))
    tables.set_beat(ctx.db, ctx.table_id, beat)
    return replies.changed("“Beat” is now ", bold(beat), f": {replies.BEATS[beat]}.")


@command(
    "table matrix",
    "GM: load a Resolution Matrix",
    reads_only=True,
    file="A CSV with levels as rows and actions as columns",
)
def load_matrix(ctx: Context, file: Upload) -> Work:
    ctx.require_settings("load a matrix")
    return partial(_set_matrix, matrix=read_matrix(file.text()))


def _set_matrix(ctx: Context, matrix: Matrix) -> Reply:
    tables.set_matrix(ctx.db, ctx.table_id, matrix)
    return replies.changed(f"The Resolution Matrix now has {replies.matrix_summary(matrix)}.")


@command("table gm", "GM: name a GM", who="A member or a role")
def name_gm(ctx: Context, who: Holder) -> Reply:
    _require_gm_change(ctx)
    tables.add_gm(ctx.db, ctx.table_id, who)
    return replies.changed(Mention(who.id, who.is_role), " is now a GM here.")


@command("table dismiss", "GM: dismiss a GM", who="A member or a role")
def dismiss_gm(ctx: Context, who: Holder) -> Reply:
    _require_gm_change(ctx)
    if who not in ctx.gms:
        raise Refusal("They were not named GM here.", Example("table show"))
    tables.remove_gm(ctx.db, ctx.table_id, who)
    rest = " Members with Manage Channels act as GM again." if len(ctx.gms) == 1 else ""
    return replies.changed(Mention(who.id, who.is_role), f" is no longer a GM here.{rest}")


def _require_gm_change(ctx: Context) -> None:
    if ctx.is_dm:
        raise Refusal("In a DM everyone is a GM.")
    ctx.require_settings("name or dismiss a GM")


@command("table show", "The settings, GMs, party and open calls here", reads_only=True)
def show(ctx: Context) -> Reply:
    db, table_id = ctx.db, ctx.table_id
    open_calls = calls.latest_open(db, ctx.place, _CALLS_SHOWN)
    return replies.overview(
        ctx.table,
        tables.matrix(db, table_id),
        None if ctx.is_dm else ctx.gms,
        characters.party(db, table_id),
        [(call, len(rolls.in_call(db, table_id, call.id))) for call in open_calls],
        ctx.is_gm,
    )
