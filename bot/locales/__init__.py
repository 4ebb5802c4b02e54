"""The words of each language, from the gettext catalogs beside this file."""

import gettext
import pickle
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.dates import format_timedelta
from babel.lists import format_list
from babel.localedata import resolve_locale_filename
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.units import format_unit

from engine.settings import SECOND

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(catalog.stem for catalog in FOLDER.glob("*.po")))


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Marks a message for the catalogs, where it is translated later than it is written."""
    return message


class Words:
    """Call it `say`: that name is how messages are found for the catalogs."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        self._catalog = catalog(language)
        self.right_to_left = self._locale.text_direction == "rtl"

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalog.gettext(message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        return self._catalog.ngettext(one, many, count).format(count=count, **values)

    def labelled(self, label: str, text: object) -> str:
        """Like "Ana: 3". French puts a space before the colon, and Chinese has a wide one."""
        return self(N_("{label}: {text}"), label=label, text=text)

    @property
    def colon(self) -> str:
        """What `labelled` puts between its two parts."""
        return self.labelled("", "")

    def listing(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        return format_list(list(items), style, locale=self._locale)

    def ago(self, milliseconds: int) -> str:
        since = timedelta(milliseconds=-max(milliseconds, SECOND))
        return format_timedelta(since, add_direction=True, locale=self._locale)

    def from_now(self, milliseconds: int) -> str:
        """Like "in 4 minutes": in one unit, rounded down, and under two minutes to the second."""
        seconds = max(round(milliseconds / SECOND), 1)
        unit = next(each for each in (3600, 60, 1) if seconds == each or seconds >= 2 * each)
        return format_timedelta(
            seconds // unit * unit,
            threshold=1 if seconds == unit else 2,
            add_direction=True,
            locale=self._locale,
        )

    def duration(self, milliseconds: int) -> str:
        seconds = milliseconds // SECOND
        parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
        if seconds < 120 and parts["second"]:
            parts = {"second": seconds}
        return " ".join(
            format_unit(amount, f"duration-{unit}", locale=self._locale)
            for unit, amount in parts.items()
            if amount
        )


@cache
def words(language: str | None) -> Words:
    return Words(language if language in LANGUAGES else ENGLISH)


def closest_language(tag: str | None) -> str:
    """The catalog for a tag as Telegram gives it, such as `pt-br`."""
    wanted = (tag or "").lower().replace("-", "_")
    same_language = [known for known in LANGUAGES if known.split("_")[0] == wanted.split("_")[0]]
    return max(same_language, key=lambda known: known.lower() == wanted, default=ENGLISH)


@cache
def own_name(language: str) -> str:
    # Not through `Locale`, which would keep all the data of every language in the menu in memory.
    code = language.partition("_")[0]
    data = pickle.loads(Path(resolve_locale_filename(code)).read_bytes())
    name: str = data["languages"].get(code, code)
    return name[0].upper() + name[1:]


def catalog(language: str) -> gettext.NullTranslations:
    # Compiled on first use, so that no install needs a build step and no .mo file can go stale.
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
