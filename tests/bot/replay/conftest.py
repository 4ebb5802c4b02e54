import pytest

from bot.replay.drawing import fonts


@pytest.fixture
def noto():
    """The fonts that the Docker image has."""
    if missing := fonts.missing_packages():
        pytest.skip(f"{' '.join(missing)} is not installed")


@pytest.fixture
def fonts_in(monkeypatch):
    """Makes these folders the only ones with fonts."""

    def use(*folders):
        monkeypatch.setattr(fonts, "FOLDERS", folders)
        fonts.font_for.cache_clear()

    yield use
    fonts.font_for.cache_clear()


@pytest.fixture
def no_fonts(fonts_in):
    fonts_in()
