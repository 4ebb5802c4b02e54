import pytest

from bot.runtime.config import ConfigError, load_config

CLEAN = "TELEGRAM_BOT_TOKEN=1:abc\nONUW_DAY_SECONDS=90\nONUW_LOG_LEVEL=debug\n"
CLEAN += "ONUW_ALLOWED_CHATS=-1,-2\n"


@pytest.fixture
def loaded(tmp_path):
    def load(content, **environment):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(environment, tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("=", " = ").replace(",", " , ").replace("debug", "DEBUG # loud"),
        CLEAN.lower().replace("1:abc", '"1:abc"').replace("onuw", "export onuw") + "REDIS_URL=\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(loaded, saved):
    clean = loaded(CLEAN)
    assert (clean.token, clean.day_seconds, clean.allowed_chats) == ("1:abc", 90, {-1, -2})
    assert loaded(saved) == clean


def test_the_environment_wins_unless_it_is_empty(loaded):
    config = loaded(CLEAN, ONUW_DAY_SECONDS="7", ONUW_LOG_LEVEL=" ")
    assert (config.day_seconds, config.log_level) == (7, "debug")
    assert "abc" not in repr(config)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "1:se cret"),
        ("REDIS_URL", "http://:secret@localhost"),
        ("REDIS_URL", "redis://:secret@localhost:port"),
        ("ONUW_API_URL", "localhost:8081"),
        ("ONUW_ALLOWED_CHATS", "@friends"),
        ("ONUW_NIGHT_SECONDS", "0.5"),
        ("ONUW_VOTE_SECONDS", "nan"),
        ("ONUW_SEND_RATE", "-7"),
        ("ONUW_WEBHOOK_URL", "https://127.0.0.1/without-listen"),
        ("ONUW_LISTEN", "9090"),
        ("ONUW_LOG_LEVEL", "loud"),
        ("ONUW_RETENTION_DAYS", "forever"),
    ],
)
def test_a_bad_value_is_named_and_never_shown(loaded, name, value):
    with pytest.raises(ConfigError, match=name) as error:
        loaded("", **{name: value})
    assert value not in str(error.value)


def test_a_line_that_is_no_setting_is_refused_by_its_number_alone(loaded):
    with pytest.raises(ConfigError, match=r"line 6: expected NAME=value$"):
        loaded(CLEAN + "\n123:secret\n")
