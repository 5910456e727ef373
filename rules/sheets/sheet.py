"""Holds a character's features, weapons and bookkeeping numbers."""

from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from rules import limits
from rules.errors import Problem, RulesError
from rules.sheets.stats import (
    Mark,
    Stat,
    experienced_in,
    is_known,
    marked,
    maximum_of,
    stat_named,
    stat_served_by,
)
from rules.sheets.weapon import Weapon
from rules.words import lexicon
from rules.words.concepts import C
from rules.words.matching import NameIndex, match, published_name, suggestions
from rules.words.tokens import name_key

Value = int | Weapon | str
"""A score, a weapon, a trigger's text, or for `Defends with` a feature's name."""


_OF_HP = (Stat.HP, Stat.MAX_HP)  # each is one entry, under whichever of its names


def _fits(names: Collection[str]) -> bool:
    """Tells whether a sheet can hold these entries. The maximum of hit points is not counted."""
    return len(names) - (Stat.MAX_HP in map(stat_named, names)) <= limits.FEATURES


class Sheet(Mapping[str, Value]):
    """Maps names to values, immutably and in the order that they were written."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        self._values = dict(values or {})
        if len(self._values) > limits.FEATURES and not _fits(self._values):
            raise RulesError(Problem.TOO_MANY_FEATURES)

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def items(self) -> ItemsView[str, Value]:
        return self._values.items()

    def __repr__(self) -> str:
        return f"Sheet({self._values})"

    @property
    def features(self) -> dict[str, int]:
        return dict(self._features)

    @cached_property
    def _features(self) -> dict[str, int]:
        values = self._values.items()
        apart = {*self.maxima, *self.maxima.values(), *self.experience.values(), *self.pack, *self.marks} - {
            self.hp_entry
        }
        return {
            name: value
            for name, value in values
            if isinstance(value, int)
            and not stat_named(name)
            and name not in apart
            and not lexicon.means(name, C.EXPERIENCE)
        }

    @cached_property
    def marks(self) -> dict[str, tuple[str, Mark]]:
        """Gives, for each entry such as `Potion (use)`, the entry that it belongs to and its mark."""
        found = ((name, *marked(name)) for name in self._values if name[-1] == ")")
        return {name: (entry, mark) for name, entry, mark in found if mark and entry in self._values}

    def trigger(self, name: str, mark: Mark) -> str:
        """Gives the text of the changes that an entry makes at this moment, if any."""
        return text if isinstance(text := self._values.get(mark.of(name)), str) else ""

    @cached_property
    def pack(self) -> dict[str, int]:
        """Gives what is carried: money, what was put in the pack, ammunition, and whatever can be used up."""
        things = {entry for entry, mark in self.marks.values() if mark in (Mark.PACK, Mark.USE)}
        shot = (
            each.uses for each in self.weapons.values() if each.uses and each.is_missile and not each.is_cast
        )
        things.update(name for uses in shot if not is_known(uses) for name in self._entries.same(uses))
        return {
            name: value
            for name, value in self._values.items()
            if isinstance(value, int)
            and (name in things or lexicon.means(name, C.MONEY))
            and name not in self.maxima
        }

    @property
    def usable(self) -> list[str]:
        """Lists what can be used up: whatever has a trigger for that, and any other thing in the pack."""
        marked_for_use = [entry for entry, mark in self.marks.values() if mark is Mark.USE]
        return [
            *dict.fromkeys(
                [*marked_for_use, *(name for name in self.pack if not lexicon.means(name, C.MONEY))]
            )
        ]

    def companions(self, name: str) -> list[str]:
        """Lists the entries that belong to another: its maximum and its marks."""
        return [
            *filter(None, [self.maxima.get(name)]),
            *(each for each, (entry, _mark) in self.marks.items() if entry == name),
        ]

    @cached_property
    def maxima(self) -> dict[str, str]:
        """Names, for each counter, the entry that holds its maximum."""
        numbers = [name for name, value in self._values.items() if isinstance(value, int)]
        found = {name: f"{name} (max)" for name in numbers}
        if self.hp_entry:
            found[self.hp_entry] = self.entry_for(Stat.MAX_HP) or ""
        return {name: entry for name, entry in found.items() if isinstance(self._values.get(entry), int)}

    @cached_property
    def counters(self) -> dict[str, int]:
        """Gives the maximum of each entry that has one, such as hit points or arrows."""
        return {name: self.number(entry) for name, entry in self.maxima.items()}

    def number(self, name: str) -> int:
        """Gives an entry's score, or 0 if it has none."""
        return value if isinstance(value := self._values.get(name), int) else 0

    @cached_property
    def experience(self) -> dict[str, str]:
        """Gives, for each feature that has one, the entry that holds its experience."""
        numbers = {name: value for name, value in self._values.items() if isinstance(value, int)}
        awarded = (
            (self._entries.same(feature), name) for name in numbers if (feature := experienced_in(name))
        )
        return {same[0]: name for same, name in awarded if len(same) == 1 and same[0] in numbers}

    @property
    def weapons(self) -> dict[str, Weapon]:
        return {name: value for name, value in self._values.items() if isinstance(value, Weapon)}

    @property
    def arms(self) -> list[str]:
        """Lists the weapons that are no spells. The first is the default."""
        return [name for name, weapon in self.weapons.items() if not weapon.is_cast]

    def attacks_with(self, name: str) -> int:
        """Counts the attacks that one action with this entry makes."""
        return weapon.attacks if isinstance(weapon := self._values.get(name), Weapon) else 1

    @property
    def defence(self) -> str:
        """Names the feature that meets a clash on one that this sheet lacks, if it states one and has it."""
        stated = next(
            (value for name, value in self.items() if isinstance(value, str) and name not in self.marks), ""
        )
        return stated if stated and self.finds(stated) else ""

    def stat(self, stat: Stat) -> int | None:
        value = self._values.get(self.entry_for(stat) or "")
        return value if isinstance(value, int) else None

    def entry_for(self, stat: Stat | None) -> str | None:
        """Finds the entry that holds a stat: HP, say, or else another name for it, such as PV."""
        return self._stat_entries.get(stat)

    @cached_property
    def _stat_entries(self) -> dict[Stat | None, str]:
        names = [name for name, value in self.items() if isinstance(value, int) and stat_served_by(name)]
        best_first = sorted(names, key=lambda name: not stat_named(name))
        return {stat_served_by(name): name for name in best_first[::-1]}

    @property
    def hp_entry(self) -> str | None:
        return self.entry_for(Stat.HP)

    @property
    def hit_points(self) -> int | None:
        return self.stat(Stat.HP)

    @property
    def full_hp(self) -> int | None:
        return self.counters.get(self.hp_entry or "", self.hit_points)

    def with_maximum_hp(self) -> "Sheet":
        """Makes a counter of hit points that have no maximum: `HP 10` becomes 10/10."""
        entry = self.hp_entry
        if entry is None or entry in self.maxima:
            return self
        return Sheet({**self._values, maximum_of(entry): max(self.number(entry), 0)})

    def feature(self, typed: str) -> tuple[str, int]:
        """Gives the name and score of the feature that `typed` means."""
        features = self.features
        if stat_named(typed):
            begun = [name for name in features if name_key(name).startswith(name_key(typed))]
            is_unclear = len(begun) > 1 and not self.spelling(typed)
            raise RulesError(Problem.AMBIGUOUS if is_unclear else Problem.NOT_A_FEATURE, typed, options=begun)
        if experienced_in(typed) and (name := self.spelling(typed)) in self.experience.values():
            features |= {
                key: value for key, value in self.items() if key == name and isinstance(value, int)
            }  # only its whole name finds it
        if name := match(typed, features):
            return name, features[name]
        if self.spelling(typed) or match(typed, [*self.counters, *self.pack]):
            raise RulesError(Problem.NOT_A_FEATURE, typed)
        raise RulesError(Problem.MISSING_FEATURE, typed, options=suggestions(typed, features))

    def finds(self, typed: str) -> bool:
        """Tells whether `typed` means one of the features, or could mean several."""
        try:
            return match(typed, self.features) is not None
        except RulesError:
            return True

    def spelling(self, name: str) -> str | None:
        """Gives the sheet's spelling of this entry. A beginning or a near spelling does not match."""
        if name in self._values:
            return name
        stat = stat_served_by(name)
        return self._entries.spelling(name) or (self.entry_for(stat) if stat in _OF_HP else None)

    @cached_property
    def _entries(self) -> "Entries":
        return Entries(self)

    def updated(self, changes: Mapping[str, Value]) -> "Sheet":
        """Gives the sheet with these values added or changed. `AGI` grows into `AGIlity`, never back."""
        if changes.keys() <= self._values.keys():
            return Sheet({**self._values, **changes})
        entries, given = Entries(self), [stat_served_by(name) for name in changes]
        for (name, value), stat in zip(changes.items(), given, strict=True):
            is_alone = stat in _OF_HP and given.count(stat) == 1  # `HP 10, Health 12` are two entries
            entries.set((self.spelling(name) if is_alone and isinstance(value, int) else None) or name, value)
        return entries.sheet()

    def extended(self, written: Iterable[tuple[str, Value]]) -> "Sheet":
        """Gives the sheet with entries that someone wrote out, refusing a name given twice."""
        entries = Entries(self)
        for name, value in written:
            entries.add(name, value)
        return entries.sheet()

    def without(self, *names: str) -> "Sheet":
        gone = {*names, *(each for name in names for each in self.companions(name))}
        return Sheet({name: value for name, value in self._values.items() if name not in gone})


EMPTY_SHEET = Sheet()


class AnySheet(Sheet):
    """Stands in for a sheet that may not be read. It has every feature and stat, at 0.

    Its own entries only lend their spelling.
    """

    def feature(self, typed: str) -> tuple[str, int]:
        with suppress(RulesError):
            return super().feature(typed)[0], 0
        return published_name(typed) or typed, 0

    def stat(self, stat: Stat) -> int:
        return 0


class Entries:
    """Holds a sheet while it is being written. An entry costs the same however many there are."""

    def __init__(self, sheet: Sheet = EMPTY_SHEET) -> None:
        self._entries: list[tuple[str, Value]] = []
        self._positions: dict[str, int] = {}
        self._stats: dict[Stat, str] = {}
        self._index = NameIndex()
        for name, value in sheet.items():
            self._append(name, value)

    def sheet(self) -> Sheet:
        return Sheet(dict(self._entries))

    def spelling(self, name: str) -> str | None:
        if name in self._positions:
            return name
        if stat := stat_named(name):
            return self._stats.get(stat)
        same = [other for other in self._index.same(name) if not stat_named(other)]
        if len(same) > 1:
            raise RulesError(Problem.AMBIGUOUS, name, options=same)
        return same[0] if same else None

    def same(self, name: str) -> list[str]:
        return self._index.same(name)

    def add(self, name: str, value: Value) -> None:
        if self.spelling(name):
            raise RulesError(Problem.REPEATED, name)
        if isinstance(value, Weapon) and is_known(name):
            raise RulesError(Problem.NOT_WHOLE, str(value))
        self._append(name, value)

    def set(self, name: str, value: Value) -> None:
        old = self.spelling(name)
        if old is None:
            self._append(name, value)
        elif (
            len(name) > len(old)
            and not stat_named(name)
            and not lexicon.means(name_key(name).split()[0], C.PARTICLE)
        ):
            self._index.remove(old)
            self._index.add(name)
            self._positions[name] = self._positions.pop(old)
            self._entries[self._positions[name]] = name, value
        else:
            self._entries[self._positions[old]] = old, value

    def _append(self, name: str, value: Value) -> None:
        if len(self._entries) >= limits.FEATURES and not _fits([*self._positions, name]):
            raise RulesError(Problem.TOO_MANY_FEATURES)
        self._positions[name] = len(self._entries)
        self._entries.append((name, value))
        self._index.add(name)
        if stat := stat_named(name):
            self._stats.setdefault(stat, name)
