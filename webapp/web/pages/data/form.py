"""The preview's form, and the reading options that it stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from webapp.tables import sizes
from webapp.tables.options import ReadOptions
from webapp.tables.preview import Preview, Role, ShownColumn

_LAYOUT = ("sheet", "transpose", "header", "separator")  # a change in one of these makes other columns
_OTHERS = ("decimal", "encode", "rescale", "positive")
_WORD_TARGET = "w"  # in the list of roles shown: a target that could not simply become an input
_EDGE_COLUMNS = 32  # shown at each end of a wider table


class Targets(StrEnum):
    ONE = "one"
    ONE_HOT = "one_hot"
    OUTPUTS = "outputs"


@dataclass(frozen=True)
class Choices:
    """Roles are a letter for each column. Until one is changed they stay guesses, and are noted as guesses."""

    values: Mapping[str, str] = field(default_factory=dict)
    roles: str | None = None
    targets: str = Targets.ONE
    all_columns: bool = False

    @classmethod
    def from_form(cls, form: Mapping[str, str]) -> Self:
        values = {name: form[name] for name in _LAYOUT + _OTHERS if form.get(name)}
        shown, targets = form.get("shown_roles", "")[: sizes.COLUMNS], form.get("targets", Targets.ONE)
        before = shown.replace(_WORD_TARGET, Role.TARGET)
        roles = [form.get(f"role-{number}", role)[:1] or role for number, role in enumerate(before)]
        chosen = [number for number, role in enumerate(roles) if role == Role.TARGET]
        added = [number for number in chosen if before[number] != Role.TARGET]
        if targets == Targets.ONE:  # one click moves the target
            for number in set(chosen) - set((added or chosen)[-1:]):
                roles[number] = Role.IGNORED if shown[number] == _WORD_TARGET else Role.INPUT
        same_columns = form.get("shown_layout", "") == cls(values).layout
        other_targets = targets != form.get("shown_targets", targets)
        if not same_columns or other_targets or added or len(chosen) != before.count(Role.TARGET):
            values.pop("positive", None)
        changed = "".join(roles) != before or other_targets or "own_roles" in form
        return cls(values, "".join(roles) if changed and same_columns else None, targets, "all_columns" in form)

    @property
    def layout(self) -> str:
        return "|".join(self.values.get(name, "") for name in _LAYOUT)

    def options(self) -> ReadOptions:
        options = ReadOptions.parse(self.values)
        if self.roles is None:
            return options
        # Past the validators, which refuse an empty list: a preview may be left without inputs for a moment.
        inputs, target = self._numbers(Role.INPUT), self._numbers(Role.TARGET)
        return options.model_copy(
            update={"inputs": inputs, "target": target, "one_hot": self.targets == Targets.ONE_HOT}
        )

    def _numbers(self, role: Role) -> tuple[int, ...]:
        return tuple(number for number, letter in enumerate(self.roles or "", 1) if letter == role)

    def targets_in(self, preview: Preview) -> str:
        if self.roles is not None:
            return self.targets
        several = sum(column.role is Role.TARGET for column in preview.columns) > 1
        return Targets.ONE_HOT if preview.one_hot else Targets.OUTPUTS if several else Targets.ONE

    def visible(self, preview: Preview) -> list[tuple[int, ShownColumn]]:
        """Of a very wide table: both ends, and every column that is not simply an input."""
        last = len(preview.columns) - _EDGE_COLUMNS
        return [
            (number, column)
            for number, column in enumerate(preview.columns)
            if self.all_columns
            or not _EDGE_COLUMNS <= number < last
            or column.role is not Role.INPUT
            or column.wrong_line
        ]


def shown_roles(preview: Preview) -> str:
    return "".join(
        _WORD_TARGET if column.role is Role.TARGET and column.has_words else column.role for column in preview.columns
    )
