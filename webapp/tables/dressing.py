"""Tables that come dressed for something else: Markdown, LaTeX, a matrix in code, or Weka's ARFF.

Each is rewritten as plain separated text, line for line, so that messages still name the file's own rows.
"""

import re
from collections.abc import Callable

_SAMPLE = 3_000
_BARS = str.maketrans("│┃║", "|||")
_RULE = re.compile(r"^(?=.*[-=─━═]{3})[-=+|:─-╿ \t]+$|^\|[-:| ]+\|$", re.M)
_OUTER_BARS = re.compile(r"^[ \t]*\||\|[ \t]*$", re.M)
_LATEX_LINE = re.compile(r"^[ \t]*\\(?:begin|end|centering|caption|label)\b.*", re.M)
_LATEX_ROW = re.compile(r"\\\\\s*(?:\\\w+\s*)*$")
_LATEX_MARKS = re.compile(r"\\\\|\\(?:hline|toprule|midrule|bottomrule|textbf|mathbf)|[${}]")
_BRACKETS = re.compile(r"(?:np\.)?array\(|[\[\]()][,;]?[ \t]*$|[\[\]()=]", re.M)
_BRACKETED_ROW = re.compile(r"^[ \t]*(?:\w+ ?= ?)?(?:(?:np\.)?array\()?[\[(]+ *[-−+.\d][^\n]*[\])][,;]?[ \t]*$", re.M)
_ATTRIBUTE = re.compile(r"""^@attribute\s+(?:'([^'\n]*)'|"([^"\n]*)"|(\S+))""", re.I | re.M)
_DATA = re.compile(r"^@data[ \t]*$", re.I | re.M)
_SPACED_COMMAS = re.compile(r"(?:[-−]?\d+,\d+, ){2,}[^,]+")  # 0,5, 1,2, 1
_SPACED_MINUS = re.compile(r"−[ \u00a0\u2009](?=\d)")


def undress(text: str) -> str:
    sample = text[:_SAMPLE]
    if "@" in sample and _ATTRIBUTE.search(text) and (data := _DATA.search(text)):
        names = ("".join(groups).replace(",", " ") for groups in _ATTRIBUTE.findall(text, 0, data.start()))
        return "\n" * text.count("\n", 0, data.start()) + ",".join(names) + text[data.end() :].replace("'", '"')
    lines = [line for line in map(str.strip, sample.translate(_BARS).split("\n")[:30]) if line]

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(1 for line in lines if test(line)) > len(lines)

    if any(map(_LATEX_ROW.search, lines)) and mostly(lambda line: "&" in line or line[0] == "\\"):
        return _LATEX_MARKS.sub("", _LATEX_LINE.sub("", text)).replace("&", "\t")
    if _RULE.search("\n".join(lines)):
        text, lines = _RULE.sub("", text), [line for line in lines if not _RULE.match(line)]
    if mostly(lambda line: line[0] == line[-1] == "|"):
        return _OUTER_BARS.sub("", text.translate(_BARS))
    if mostly(_BRACKETED_ROW.match):
        return _BRACKETS.sub(" ", text)
    if mostly(lambda line: line[-1] == ";" and ";" not in line.rstrip(";")):
        return "\n".join(line.rstrip("; ") for line in text.split("\n"))
    if mostly(_SPACED_COMMAS.fullmatch):
        return text.replace(", ", ";")
    return _SPACED_MINUS.sub("−", text) if "−" in sample else text
