"""Defines a fight's turn order, and the moment in it at which an effect ends."""

from typing import Annotated

from msgspec import Meta

from bot.records.base import HOME, MOST_IN_ORDER, Count, Id, Name, Number, Record, Time
from rules.changes import Edge

ROUNDS_KEPT = 4  # of turns that have passed
MOST_PAST = ROUNDS_KEPT * MOST_IN_ORDER


class Ending(Record, frozen=True):
    """Holds the turn at which an effect ends. It never counts down, so Back has nothing to restore."""

    place_id: Id  # of its fight
    round: Count
    turn_id: Id  # whose turn it is then
    edge: Edge | None = None  # of that character's turn, wherever it moves. With none, it keeps its place


class Turn(Record, frozen=True, array_like=True):
    round: Count
    id: Id
    is_skipped: bool = False


class FoeTurn(Record, frozen=True, array_like=True):
    """Holds a turn that Foes played, and the rolls that it made."""

    round: Count
    id: Id
    press: Count  # the same for all that were played together
    rolls: Annotated[tuple[Count, ...], Meta(max_length=MOST_IN_ORDER)]


class Tick(Record, frozen=True, array_like=True):
    """Holds the roll that one of a character's effects made at the start of their turn."""

    round: Count
    id: Id
    roll: Count


class TurnOrder(Record, frozen=True, kw_only=True):
    key: Id  # changes at every turn, so that an old Next button does nothing
    character_ids: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MOST_IN_ORDER)]
    position: Count = 0
    round: Count = 1
    place_id: Id = HOME  # the thread or linked channel whose own fight this is
    link_id: Id = 0  # the linked channel that it was started in, or in a thread of
    at: Time = 0  # of its last change
    turn_at: Time = 0  # when this turn began
    is_public: bool = False  # it is known not to be in a private place
    change: Count = 0  # the number of that change, if its tracker can undo it
    past: Annotated[tuple[Turn, ...], Meta(max_length=MOST_PAST)] = ()
    serial: Count = 0  # rises at Next, and falls at Back
    ranks: Annotated[tuple[tuple[Id, Number], ...], Meta(max_length=MOST_IN_ORDER)] | None = (
        None  # if it began with numbers
    )
    ranked_by: Name = ""  # the feature or dice that gave them
    private_place_id: Id | None = None  # where it is played, if a mention there could let a member in
    unnamed_ids: Annotated[
        tuple[Id, ...], Meta(max_length=MOST_IN_ORDER)
    ] = ()  # who joined it there as the party
    ticks: Annotated[tuple[Tick, ...], Meta(max_length=MOST_PAST)] = ()
    foe_turns: Annotated[tuple[FoeTurn, ...], Meta(max_length=MOST_PAST)] = ()
    last_call: Count = 0  # the serial of the table's last call when the fight began

    @property
    def turn_id(self) -> int:
        return self.character_ids[self.position]

    @property
    def since(self) -> int:
        return self.turn_at or self.at

    @property
    def done(self) -> list[int]:
        """Lists those who have had this round's turn, or were passed over, in that order."""
        return [turn.id for turn in self.past if turn.round == self.round]

    @property
    def has_begun(self) -> bool:
        return self.round > 1 or not all(turn.is_skipped for turn in self.past)

    def schedule(self, round: int) -> list[int]:
        """Lists everyone in the order of their turns in a round."""
        so_far = [*self.done, self.turn_id] if round == self.round else []
        return [id for id in dict.fromkeys([*so_far, *self.character_ids]) if id in self.character_ids]

    def ahead(self) -> list[int]:
        """Lists everyone once, in the order of their next turns, from the present one."""
        ids = self.character_ids
        return [*dict.fromkeys((self.turn_id, *filter(self.is_waiting, ids), *ids))]

    def is_waiting(self, character_id: int) -> bool:
        """Tells whether a character's turn in this round has yet to begin."""
        return character_id != self.turn_id and character_id not in self.done

    def has_reached(self, ends: Ending) -> bool:
        is_there = ends.turn_id in self.done if ends.edge is Edge.END else not self.is_waiting(ends.turn_id)
        return self.round > ends.round or (self.round == ends.round and is_there)
