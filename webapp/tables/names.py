"""What a column's name says about it, in English, Spanish and Portuguese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from webapp.learning.messages import Refusal
from webapp.tables import sizes
from webapp.tables.cells import fold, quoted
from webapp.tables.options import ColumnKey
from webapp.text.abridging import abridged

_TARGET_WORDS = (
    "target|targets|label|labels|class|classes|output|out|desired|expected|outcome|result|species|variety|diagnosis"
    "|survived|clase|etiqueta|salida|desead[ao]|esperad[ao]|objetivo|resultado|especie|diagnostico"
    "|classe|saida|desejad[ao]|rotulo|alvo"
)
_GATES = "and|or|not|nand|nor|xor|xnor|sum|suma|carry|acarreo|cout"

TARGET = re.compile(rf"(?:.* )?(?:{_TARGET_WORDS})(?: .*)?")
TARGET_LETTER = re.compile(r"[dytsf]|y ?d|d [kn]")
OUTPUT = re.compile(rf"(?:[dyts]|{_TARGET_WORDS}) ?\d+|(?:{_TARGET_WORDS}) \w+|{_GATES}")
INPUT = re.compile(r"(?:[xpei]|in|input|entrada|feature|pixel) ?\d+(?: .*)?|x")
BIAS = re.compile(r"(?:.* )?(?:bias|sesgo|umbral|vies|limiar|const|constant|constante|intercept)(?: .*)?|[xpw] ?0|b")
ID = re.compile(r"(?:.* )?id|id .*|idx|index|indice|unnamed 0|rownames|row names|rowid|passengerid|userid")
COUNTER = re.compile(
    r"|n|no|nro|num|numero|number|i|k|row|fila|linha|item|obs|case|caso|sample|muestra|amostra|pattern|patron|padrao"
    r"|example|ejemplo|exemplo|punto|point|dato|registro|codigo|code|(?:n|no|nro|num|numero|sample) .*|.* (?:no|number)"
)
REMARK = re.compile(r"remarks?|comments?|comentarios?|observ(?:ations?|acion|aciones|acao|acoes)|descrip(?:tion|cion)")
DATE = re.compile(r"(?:date|fecha|timestamp)(?: .*)?")  # a spreadsheet may save dates as serial numbers
TOTAL = re.compile(r"(?:grand |sub)?(?:total|totals|totales|sum|suma|soma|mean|average|media|promedio)(?: .*)?")
UNIT = re.compile(r"[(\[].*[)\]]|[mck]?[mgsl]|°[CF]|%|Hz|k?Pa|V|-")


def says(pattern: re.Pattern[str], name: str) -> bool:
    return pattern.fullmatch(_words(name[: sizes.NAME_CHARACTERS])) is not None


@lru_cache(maxsize=4096)
def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(name)))


def says_target(name: str) -> bool:
    return says(TARGET, name) or says(TARGET_LETTER, name)


def tidy(name: str) -> str:
    """On one line, and of a length that a page can show."""
    return abridged(unicodedata.normalize("NFC", " ".join(name.split())), sizes.NAME_CHARACTERS)


def unique(names: Sequence[str]) -> list[str]:
    seen: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in seen:
            number += 1
            candidate = f"{name} ({number})"
        seen[candidate] = None
    return list(seen)


def find(key: ColumnKey, names: Sequence[str], code: str, setting: str) -> int:
    """The position of a column or a sheet: by its name, by its name in another case, or by its number from 1."""
    if isinstance(key, str):
        if key in names:
            return names.index(key)
        alike = [position for position, name in enumerate(names) if fold(name) == fold(tidy(key))]
        if len(alike) == 1:
            return alike[0]
    if re.fullmatch(r"[0-9]{1,9}", text := str(key).strip()) and 1 <= int(text) <= len(names):
        return int(text) - 1
    raise Refusal.of(code, setting, name=quoted(str(key)), names=listed(names))


def listed(items: Sequence[object], most: int = 12) -> list[str]:
    return [quoted(str(item)) for item in items[:most]] + ["…"] * (len(items) > most)


def spans(numbers: Sequence[int], most: int = 30) -> list[str]:
    """Ascending numbers, with each run written as its two ends."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        elif len(runs) > most:
            break
        else:
            runs.append([number, number])
    return listed([first if first == last else f"{first}–{last}" for first, last in runs], most)
