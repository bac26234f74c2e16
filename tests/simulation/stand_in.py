"""The stand-in for Telegram, which can also stop hearing a bot that has been killed."""

import contextlib

from tests.telegram_front.fake_telegram import FakeTelegram


class Telegram(FakeTelegram):
    _deaf = False

    @contextlib.contextmanager
    def deaf(self):
        """While a killed bot winds down."""
        self._deaf = True
        try:
            yield
        finally:
            self._deaf = False

    def _fault(self, method, after_effect):
        return "drop" if self._deaf else super()._fault(method, after_effect)
