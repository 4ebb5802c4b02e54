"""Brings the catalogs up to date with the source. `python -m bot.locales.update it` adds one."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from bot.locales import FOLDER

_KEYWORDS = {"say": None, "_say": None, "N_": None, "plural": (1, 2)}
_HEADER = "# Machine-translated. Corrections are welcome: see docs/languages.md."


def messages_in_source() -> Catalog:
    template = Catalog(project="onuw-bot")
    for path in sorted(FOLDER.parent.rglob("*.py")):
        where = path.relative_to(FOLDER.parent).as_posix()
        found = extract_from_file("python", path, _KEYWORDS, ["Translators:"], None, True)
        for _, message, comments, _ in found:
            template.add(message, locations=[(where, 0)], auto_comments=comments)
    return template


def update(path: Path, template: Catalog) -> None:
    catalog = Catalog(
        path.stem,
        header_comment=_HEADER,
        project="onuw-bot",
        version="1",
        msgid_bugs_address="none",
        last_translator="machine translation",
        language_team="none",
        fuzzy=False,
    )
    if path.exists():
        with path.open("rb") as source:
            catalog = read_po(source)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, catalog, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    source_messages = messages_in_source()
    named = [FOLDER / f"{language}.po" for language in sys.argv[1:]]
    for catalog_path in named or FOLDER.glob("*.po"):
        update(catalog_path, source_messages)
