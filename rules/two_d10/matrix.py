"""Defines a Resolution Matrix. None was published, so each GM supplies their own."""

from dataclasses import dataclass

from rules.errors import Problem, RulesError
from rules.reading.matching import match


@dataclass(frozen=True, slots=True)
class MatrixRow:
    """Holds the target numbers of the levels from `first` to `last`, with None for an impossible action."""

    first: int
    last: int
    numbers: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Matrix:
    """Holds target numbers, by level and by the column of an action."""

    columns: tuple[str, ...]
    rows: tuple[MatrixRow, ...]

    def __post_init__(self) -> None:
        if any(len(row.numbers) != len(self.columns) for row in self.rows):
            raise ValueError("every row needs one number for each column")

    def look_up(self, level: int, typed_column: str) -> tuple[str, int]:
        """Gives the column's name and the target number."""
        column = match(typed_column, self.columns)
        if column is None:
            raise RulesError(Problem.NO_COLUMN, typed_column, options=self.columns)
        for row in self.rows:
            number = row.numbers[self.columns.index(column)]
            if row.first <= level <= row.last and number is not None:
                return column, number
        raise RulesError(Problem.NO_ROW, str(level))
