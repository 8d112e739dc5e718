"""Read what was typed into a form, collecting everything that is wrong with it."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from webapp.classroom import limits
from webapp.learning.messages import Message, Param, Problem, Refusal
from webapp.learning.numbers import read_number

Form = Mapping[str, str]

# PostgreSQL cannot store a NUL, and the direction marks could make one name look like another.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_YEARS = range(2000, 2200)


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


class Reader:
    """Each method gives a stand-in for a wrong field, so call `finish` before using what they gave."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._problems: list[Problem] = []

    def refuse(self, name: str, code: str, /, **params: Param) -> None:
        self._problems.append(Problem(Message(code, params), (name,)))

    def finish(self) -> None:
        if self._problems:
            raise Refusal(*self._problems)

    def line(self, name: str, *, required: bool = True) -> str:
        return self._sized(name, one_line(self._form.get(name, "")), limits.LINE_CHARACTERS, required)

    def text(self, name: str, *, required: bool = False) -> str:
        return self._sized(name, clean(self._form.get(name, "")), limits.TEXT_CHARACTERS, required)

    def _sized(self, name: str, text: str, longest: int, required: bool) -> str:
        if required and not text:
            self.refuse(name, "field_empty")
        if len(text) > longest:
            self.refuse(name, "field_too_long", limit=longest)
        return text

    def password(self, name: str) -> str:
        password, (shortest, longest) = self._form.get(name, ""), limits.PASSWORD_CHARACTERS
        if not shortest <= len(password) <= longest:
            self.refuse(name, "password_length", shortest=shortest, longest=longest)
        return password

    def choice(self, name: str, options: Collection[str]) -> str:
        if (chosen := self._form.get(name, "")) not in options:
            self.refuse(name, "field_not_an_option")
        return chosen

    def count(self, name: str, most: int) -> int:
        typed = self._form.get(name, "").strip()
        if re.fullmatch("[0-9]{1,6}", typed) and 1 <= int(typed) <= most:
            return int(typed)
        self.refuse(name, "field_count_range", most=most)
        return 1

    def points(self, name: str, most: int = limits.POINTS * 100) -> int:
        """In hundredths."""
        try:
            hundredths = read_number(self._form.get(name, "")) * 100
        except Refusal:
            hundredths = None
        if hundredths is None or hundredths.denominator != 1 or not 0 <= hundredths <= most:
            self.refuse(name, "field_points_range", most=f"{most / 100:g}")
            return 0
        return int(hundredths)

    def is_blank(self, name: str) -> bool:
        return not self._form.get(name, "").strip()

    def moment(self, name: str, zone: str) -> datetime | None:
        """A time on the course's clocks, or none if blank. Of an hour that the clocks repeat, the second is meant."""
        if self.is_blank(name):
            return None
        try:
            typed = datetime.strptime(self._form[name].strip().replace("T", " ")[:16], "%Y-%m-%d %H:%M")
        except ValueError:
            typed = None
        if typed is None or typed.year not in _YEARS:
            self.refuse(name, "field_not_a_time")
            return None
        moment = typed.replace(tzinfo=ZoneInfo(zone), fold=1).astimezone(UTC)
        if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != typed:
            self.refuse(name, "field_time_skipped", zone=zone)
        return moment
