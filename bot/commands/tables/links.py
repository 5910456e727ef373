"""Links channels to one table. A link changes where one channel points, and moves no data."""

from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.declarations import button, command
from bot.records import MOST_CHANNELS, Channel, Holder, Pointer, Record
from bot.replies import tables as replies
from bot.store import channels, fights, tables
from bot.table import timing
from bot.wording.language import N_, _
from bot.wording.refusals import Refusal, stale
from bot.wording.reply import Reply
from bot.wording.text import ChannelName, Example, Text, joined, styled

_PATIENCE = 15 * 60  # seconds for a Confirm, since Discord tells of rights in another channel only once


class _Asked(Record, frozen=True):
    channel: Channel
    is_private: bool
    place_id: int
    at: int


@command(
    "table link",
    N_("GM: play here at another channel's table"),
    rewires=True,
    channel=N_("The channel whose sheets, GMs and log to share"),
    private=N_("List this channel's rolls only here"),
)
def link(ctx: Context, channel: Channel, private: bool = False) -> Reply:
    pointer = _new_pointer(ctx, channel, private)
    if pointer.aside_id != ctx.table_id or not tables.holds_anything(ctx.db, ctx.table_id):
        return _link(ctx, pointer, channel)
    question = styled(
        "Put this channel's table aside, and play at that of {channel}? /table unlink brings it back whole.",
        channel=ChannelName(channel.place.id),
    )
    return prompts.ask(ctx, question, "link-table", _Asked(channel, private, ctx.place.id, ctx.now))


@button("link-table", rewires=True)
def confirm_link(ctx: Context, key: int) -> Reply:
    asked = prompts.take(ctx, key, _Asked)
    if ctx.now > asked.at + _PATIENCE or asked.place_id != ctx.place.id:
        raise stale(_("Type the command again."))
    linked = _link(ctx, _new_pointer(ctx, asked.channel, asked.is_private), asked.channel)
    return prompts.answered(_("Linked."), then=linked)


def _new_pointer(ctx: Context, channel: Channel, is_private: bool) -> Pointer:
    if ctx.is_dm or channel.place.server_id != ctx.place.server_id:
        raise Refusal(_("Only two channels of one server can be linked."))
    ctx.require_own_settings(
        _("To link this channel, you must be a GM at its present table, or have Manage Channels.")
    )
    here, table_id = ctx.table.pointer, tables.load_or_create(ctx.db, channel.place).id
    # A thread may always go back to its channel's table, where everyone in it could play before.
    parent = channels.by_id(ctx.db, ctx.place.channel_id) if ctx.place.thread_id else None
    if parent and parent.table_id == table_id != here.table_id:
        is_private |= parent.is_private
    elif not ctx.member.is_gm(tables.named_gms(ctx.db, table_id), channel.is_managed):
        raise Refusal(_("Only a GM of that channel's table can link to it."))
    has_own = here.id == ctx.place.id  # a thread may only follow its channel's
    if channel.place.id == ctx.place.id or (
        table_id == here.table_id and (is_private == here.is_private or (has_own and not here.is_link))
    ):
        raise Refusal(_("This channel already plays at that table."), Example("table show"))
    if table_id != here.table_id:
        _refuse_stranding(ctx)
    aside_id = (here.aside_id if here.is_link else here.table_id) if has_own else None
    if table_id == aside_id:  # which other channels had gone on playing at
        return Pointer(ctx.place.id, table_id)
    if sum(each.id != ctx.place.id for each in channels.at(ctx.db, table_id)) >= MOST_CHANNELS:
        raise Refusal(_("At most {limit} channels play at one table.", limit=MOST_CHANNELS))
    return Pointer(ctx.place.id, table_id, is_link=True, is_private=is_private, aside_id=aside_id)


def _link(ctx: Context, pointer: Pointer, channel: Channel) -> Reply:
    ended = _point(ctx, pointer)
    said: list[Text] = [
        styled(
            "This channel now plays at the table of {channel}, with its sheets, GMs and NPCs.",
            channel=ChannelName(channel.place.id),
        ),
        _("The log is shared, but rolls made here are listed only here.")
        if pointer.is_private
        else _("The log is shared: /history in either channel lists the rolls of both."),
    ]
    if not tables.named_gms(ctx.db, pointer.table_id):
        said.append(_("No GM is named, so whoever manages either channel acts as GM."))
    return _changed(joined(" ", said), ended)


@command("table unlink", N_("GM: give this channel or thread a table of its own"), rewires=True)
def unlink(ctx: Context) -> Reply:
    here = ctx.table.pointer
    ctx.require_own_settings(_("Only a GM can unlink this channel."))
    if here.id == ctx.place.id and not here.is_link:
        raise Refusal(_("This table is this channel's own. Type that in a linked channel, or in a thread."))
    _refuse_stranding(ctx)
    if here.id == ctx.place.id and here.aside_id is not None:
        ended = _point(ctx, Pointer(here.id, here.aside_id))
        return _changed(_("This channel has its own table back, as it was before the link."), ended)
    if fights.in_places(ctx.db, ctx.table_id, [ctx.place.id]):
        raise Refusal(_("A fight is going on here. End it first."), Example("turns end"))
    table_id = tables.create(ctx.db, ctx.place, erase_at=0)
    tables.set_language(ctx.db, table_id, ctx.table.language)
    ended = _point(ctx, Pointer(ctx.place.id, table_id))
    if not ctx.member.manages_channel:  # or they would be nobody at the new table
        tables.add_gms(ctx.db, table_id, [Holder(ctx.member.id)])
    return _changed(
        _("This is now a table of its own. The other keeps its sheets and log, and /table link goes back."),
        ended,
    )


def _refuse_stranding(ctx: Context) -> None:
    here = ctx.table.pointer
    is_leaving = here.is_link and here.id == ctx.place.id
    if is_leaving and not channels.is_reached(ctx.db, here.table_id, but_for=here.id):
        raise Refusal(
            _("No other channel plays at this table, so it would be lost. Link one, or use /table erase.")
        )


def _point(ctx: Context, pointer: Pointer) -> bool:
    """Saves a pointer, and tells whether that ended a fight, which nobody could have played on."""
    left = []
    if pointer.table_id != ctx.table_id:
        channels.leave(ctx.db, ctx.table_id, pointer.id)
        left = [
            each
            for each in fights.everything(ctx.db, ctx.table_id)
            if pointer.id in (each.place_id, each.link_id)
        ]
    for order in left:
        timing.finish(ctx, order)
    ctx.journal.offers_undo = False  # its button would be at another table
    channels.save(ctx.db, pointer)
    ctx.follow_language()
    return bool(left)


def _changed(said: Text, has_ended_fight: bool) -> Reply:
    return replies.changed(joined(" ", [said, _("The fight here has ended.") * has_ended_fight]))
