import argparse

import pytest

from tests.telegram_front.fake_telegram import FakeTelegram
from tichu_cli.bot.access import TOKEN_VARIABLE, add_bot_access, check_bot, read_token
from tichu_cli.process.running import Failure
from tichu_core.text import LANGUAGES, Words


def arguments(*words, language="en"):
    parser = argparse.ArgumentParser()
    add_bot_access(parser)
    return parser.parse_args(words, argparse.Namespace(words=Words(language)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_no_token_three_lines_say_how_to_get_one(monkeypatch, language):
    monkeypatch.setenv(TOKEN_VARIABLE, " ")
    with pytest.raises(Failure, match="BotFather") as failure:
        read_token(arguments(language=language))
    assert len(str(failure.value).splitlines()) == 3


def test_a_token_file_wins_and_may_come_from_windows(monkeypatch, tmp_path):
    monkeypatch.setenv(TOKEN_VARIABLE, "1:other")
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbf12:ab-c_D\r\n")
    assert read_token(arguments("--token-file", str(tmp_path / "token"))) == "12:ab-c_D"
    with pytest.raises(Failure, match="No such file"):
        read_token(arguments("--token-file", str(tmp_path / "missing")))


@pytest.mark.parametrize("text", ["12:secret word", "12:secret/../x", "12:secret토큰"])
def test_what_is_no_token_is_refused_without_being_repeated(monkeypatch, text):
    monkeypatch.setenv(TOKEN_VARIABLE, text)
    with pytest.raises(Failure, match=TOKEN_VARIABLE) as failure:
        read_token(arguments())
    assert "secret" not in str(failure.value)


async def test_the_doctor_names_each_trouble(monkeypatch):
    async with FakeTelegram() as telegram:

        async def finding(*words):
            ok, line = (await check_bot(arguments("--api-url", telegram.url, *words)))[-1]
            assert telegram.token not in line
            return f"{'ok' if ok else 'bad'}: {line}"

        monkeypatch.setenv(TOKEN_VARIABLE, "1:wrong")
        assert (await finding()).startswith("bad: Telegram does not know")
        monkeypatch.setenv(TOKEN_VARIABLE, telegram.token)
        assert (await finding()).startswith("ok: There is no webhook")
        url = telegram.updates.webhook = f"http://127.0.0.1:9/{telegram.token}"
        assert (await finding()).startswith("bad: Telegram posts updates to a webhook at 127.0.0.1")
        assert (await finding("--webhook", url)).startswith("ok: The webhook")
        telegram.updates.last_error = "Connection refused"
        assert (await finding("--webhook", url)).startswith("bad: Telegram cannot deliver")
        telegram.go_down()
        assert (await finding()).startswith("bad: Telegram cannot be reached")
