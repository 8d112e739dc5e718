"""The trace as a LaTeX document. It is plain ASCII, and needs only packages that every installation has."""

import unicodedata
from collections.abc import Iterator, Sequence

from webapp.lab.exports.trace import WIDEST_CELL, Column, Holds, Sheet
from webapp.learning.messages import Message
from webapp.learning.numbers import plain
from webapp.learning.run import Run
from webapp.learning.settings import Scheme
from webapp.text.language import translations
from webapp.text.messages import say

PAGE_CHARACTERS = 100

_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,margin=18mm]{geometry}
\usepackage{longtable}
\setlength{\parindent}{0pt}
\setlength{\tabcolsep}{4pt}
\renewcommand{\arraystretch}{1.15}
\begin{document}
"""
_LONGEST_WORD = 25
# Each entry is a character, then how it is written in mathematics.
_SYMBOLS = r"""
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi π\pi
    ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi
    Ψ\Psi Ω\Omega << >> || \\backslash {\{ }\} ~\sim −- °^\circ ²^2 ³^3 º^o ª^a ×\times ±\pm ·\cdot ≤\le ≥\ge …\ldots
"""
_MATHS = {entry[0]: entry[1:] for entry in _SYMBOLS.split()}
_SPECIAL = (
    {character: f"${maths}$" for character, maths in _MATHS.items()}
    | {character: f"\\{character}" for character in "#%&_"}
    | {character: f"{{{character}}}" for character in "[]*"}  # a command before them would take them as options
    | {character: f"{character}{{}}" for character in "-`'"}  # these would join their neighbours into ligatures
    | {"$": r"{\char36}", "^": r"\^{}", '"': r"\texttt{\char34}", "¿": "{?`}", "¡": "{!`}", "\u202f": r"\,"}
    | {"!": "!{}", "?": "?{}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ł": r"\l{}"}
)
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)


def escape(text: str) -> str:
    """Any text as itself. A character that the standard fonts lack is written as its code, such as [U+4E2D]."""
    words = ([_character(each) for each in word] for word in unicodedata.normalize("NFC", text).split(" "))
    return " ".join((r"\allowbreak{}" if sum(map(len, word)) > _LONGEST_WORD else "").join(word) for word in words)


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii() and character.isprintable():
        return character
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        dotless = r"\i" if letter == "i" else letter
        return f"\\{_ACCENTS[accents[0]]}{{{dotless}}}"
    return f"{{[U+{ord(character):04X}]}}"


def document(run: Run, steps: range, sheets: Sequence[Sheet], language: str) -> Iterator[str]:
    _, experiment = translations(language).gettext, run.experiment
    caption = Message.of("export_trace_caption", first=steps.start, last=steps[-1], total=run.steps)
    yield _PREAMBLE
    yield f"\\section*{{{escape(_('Trace table'))}}}\n\\raggedright\n"
    yield f"{escape(say(caption, language))} $\\alpha = {_breakable(plain(experiment.settings.rate))}$.\n\n"
    yield from _legend(run)
    yield "\n\\small\n"
    yield from map(_table, sheets)
    yield "\\end{document}\n"


def _legend(run: Run) -> Iterator[str]:
    """What the symbols stand for, where the table has names of its own."""
    experiment, table = run.experiment, run.experiment.table
    meanings = [(f"p_{{{index}}}", name) for index, name in enumerate(table.input_names, 1) if name != f"p{index}"]
    if experiment.scheme is not Scheme.SINGLE:
        meanings += [(f"({number})", name) for number, name in enumerate(experiment.neuron_names, 1)]
    elif table.classes != (str(experiment.low), "1"):
        meanings += [(f"d = {level}", name) for level, name in zip((experiment.low, 1), table.classes, strict=True)]
    return (f"${symbol}$:~{escape(name)}\\quad\n" for symbol, name in meanings)


def _table(sheet: Sheet) -> str:
    layout = "".join(map(_alignment, sheet.columns, sheet.widths))
    lines = [f"\\begin{{longtable}}{{{layout}}}", "\\hline", _line(list(map(_heading, sheet.columns))), "\\hline"]
    lines.append("\\endhead")
    for number, row in enumerate(sheet.rows):
        if number and sheet.epochs[number] != sheet.epochs[number - 1]:
            lines.append("\\hline")
        lines.append(_line(list(map(_cell, sheet.columns, row))))
    return "\n".join([*lines, "\\hline", "\\end{longtable}", ""])


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + " \\\\"


def _alignment(column: Column, width: int) -> str:
    # Letters, and above all their codes, take more room than digits.
    if width > WIDEST_CELL or (column.holds is Holds.CLASS and width > 3):
        return f"p{{{min(0.6 * width, 0.5 * WIDEST_CELL) + 0.6:.1f}em}}"
    return "r"


def _heading(column: Column) -> str:
    if column.holds is Holds.COUNT:
        return escape(column.symbol)
    index, neuron = f"_{{{column.index}}}" if column.index else "", f"^{{({column.neuron})}}" if column.neuron else ""
    return f"${_MATHS.get(column.symbol, column.symbol)}{index}{neuron}$"


def _cell(column: Column, text: str) -> str:
    if column.holds is Holds.NUMBER and text:
        return f"${_breakable(text)}$"
    return escape(text) if column.holds is Holds.CLASS else text


def _breakable(number: str) -> str:
    return r"\allowbreak ".join(number[start : start + WIDEST_CELL] for start in range(0, len(number), WIDEST_CELL))
