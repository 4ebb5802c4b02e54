import pytest

from bot.runtime.config import Config, ConfigError, load_config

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
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        b"# caf\xe9\n" + CLEAN.encode(),
        CLEAN.replace("1:abc", "bot1:abc").replace("90", "90.0"),
        CLEAN.replace("1:abc", "Bot 1:abc") + "POSTGRES_USER=me\nLOG_LEVEL=3\nTOKEN=another\n",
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
        ("ONUW_LISTEN", "localhost:70000"),
        ("ONUW_DATA_DIR", "~no-such-user/onuw"),
        ("ONUW_DATA_DIR", "/srv/\ud800"),
        ("ONUW_DAY_SECONDS", "86401"),
        ("ONUW_RETENTION_DAYS", "40000"),
        ("HTTPS_PROXY", "ftp://user:secret@localhost"),
        ("ALL_PROXY", "socks5://user:secret@localhost:port"),
        ("ONUW_LOG_LEVEL", "loud"),
        ("ONUW_RETENTION_DAYS", "forever"),
    ],
)
def test_a_bad_value_is_named_and_never_shown(loaded, name, value):
    with pytest.raises(ConfigError, match=name) as error:
        _ = loaded("", **{name: value}).proxy
    assert value not in str(error.value)


def test_a_line_that_is_no_setting_is_refused_by_its_number_alone(loaded):
    with pytest.raises(ConfigError, match=r"line 6: expected NAME=value$"):
        loaded(CLEAN + "\n123:secret\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('"TELEGRAM_BOT_TOKEN=1:secret"', "must begin with TELEGRAM_BOT_TOKEN="),
        ("“ONUW_ALLOWED_CHATS=secret”", "must begin with ONUW_ALLOWED_CHATS="),
        ("ONUW_ALLOWED_CHAT=secret", "did you mean ONUW_ALLOWED_CHATS?"),
        ("allowed_chats=secret", "did you mean ONUW_ALLOWED_CHATS?"),
        ("BOT_TOKEN=secret", "did you mean TELEGRAM_BOT_TOKEN?"),
        ("REDIS_URI=secret", "did you mean REDIS_URL?"),
        ("ONUW_COLOR=secret", "no such setting"),
        (
            "TELEGRAM_BOT_TOKEN=1:secret\nTELEGRAM_BOT_TOKEN=",
            "line 4 sets TELEGRAM_BOT_TOKEN again",
        ),
    ],
)
def test_a_line_that_was_meant_for_the_bot_and_does_nothing_is_named(loaded, line, words):
    config = loaded(f"# mine\n\n{line}\n")
    [slip] = config.unused
    assert "line 3 does nothing" in slip
    assert words in slip
    assert "secret" not in slip
    with pytest.raises(ConfigError, match=r"not set; .*line 3"):
        _ = config.required_token


def test_a_misspelled_variable_is_named_and_a_strangers_is_not(loaded):
    [slip] = loaded("", ONUW_ALLOWED_CHAT="-1", ONUW_SERVICE_HOST="10.0.0.1").unused
    assert slip.startswith("ONUW_ALLOWED_CHAT does nothing")


@pytest.mark.parametrize(
    ("environment", "proxy"),
    [
        ({}, "http://file:1"),
        ({"HTTPS_PROXY": "upper:1"}, "http://upper:1"),
        ({"https_proxy": "SOCKS5://lower:1", "HTTPS_PROXY": "upper:1"}, "socks5://lower:1"),
        ({"HTTP_PROXY": "ftp://unused", "ALL_PROXY": "all:1"}, "http://file:1"),
        ({"NO_PROXY": "localhost, .telegram.org"}, None),
        ({"no_proxy": "*"}, None),
        ({"NO_PROXY": "gram.org"}, "http://file:1"),
        ({"ONUW_API_URL": "http://[::1]:81"}, None),
        ({"ONUW_API_URL": "http://[::1]:81", "ALL_PROXY": "all:1"}, "http://all:1"),
        ({"ONUW_API_URL": "http://[::1]:81", "HTTP_PROXY": "plain:1", "NO_PROXY": "::1"}, None),
    ],
)
def test_the_proxy_is_chosen_as_other_programs_choose_it(loaded, environment, proxy):
    assert loaded("https_proxy=http://file:1", **environment).proxy == proxy


def test_a_config_made_in_code_takes_nothing_from_the_environment(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1:9")
    assert Config(send_rate=0).redis_url is None
