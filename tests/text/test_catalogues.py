import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from tools.catalogues import LOCALES, read
from webapp.text import messages

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def used():
    """Every text marked for translation, with a place where it stands."""
    found = {}
    for folder, method in (("webapp", ("**.py", "python")), ("templates", ("**", "jinja2"))):
        options = {"**": {"trimmed": "true", "silent": "false"}}
        keywords = DEFAULT_KEYWORDS | {"Nn_": (1, 2), "lazy_gettext": None}
        for file, line, text, _, context in extract_from_dir(ROOT / folder, [method], options, keywords):
            found[context, text] = f"{folder}/{file}:{line}"
    return found


@pytest.fixture(scope="module")
def spanish():
    found = defaultdict(dict)
    for path in (LOCALES / "es").glob("*.po"):
        for message in read(path):
            if message.id and message.string:
                found[message.context, message.id][path.name] = message.string
    return found


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]", text if isinstance(text, str) else text[-1]))


def test_every_text_has_its_spanish(used, spanish):
    missing = [f"{place}: {text!r}" for (context, text), place in used.items() if (context, text) not in spanish]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over(used, spanish):
    unused = [f"{', '.join(files)}: {key[1]!r}" for key, files in spanish.items() if key not in used]
    assert not unused, "\n".join(unused)


def test_a_text_is_translated_one_way(spanish):
    assert not {key: files for key, files in spanish.items() if len(set(files.values())) > 1}


def test_translations_keep_their_parameters(spanish):
    wrong = [text for (_, text), files in spanish.items() if placeholders(text) != placeholders(min(files.values()))]
    assert not wrong


def test_no_message_code_is_used_twice():
    modules = [
        importlib.import_module(f"{messages.__name__}.{m.name}") for m in pkgutil.iter_modules(messages.__path__)
    ]
    counts = Counter(code for module in modules for code in module.SENTENCES)
    assert [code for code, count in counts.items() if count > 1] == []
