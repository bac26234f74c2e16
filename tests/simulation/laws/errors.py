"""No error is logged, and every table can be drawn for everybody."""

import asyncio
import logging
import traceback
from unittest import mock

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe

_NOT_UNDERSTOOD = {f"lan.refusal.{it}" for it in ("wrong_shape", "not_msgpack", "too_fast")}


class NoErrors(Law):
    def __enter__(self):
        handler = logging.Handler(logging.WARNING)
        handler.emit = self._logged
        self._handlers = mock.patch.object(logging.getLogger(), "handlers", [handler])
        self._handlers.start()
        asyncio.get_running_loop().set_exception_handler(self._unhandled)
        return self

    def __exit__(self, *_):
        self._handlers.stop()

    def changed(self, before, sight):
        for view in (sight.view, *sight.views.values()):
            try:
                inside.draw(view)
            except Exception as error:
                self.require(False, "every table can be drawn", f"{describe(sight)}\n{_trace(error)}")

    def sent(self, page, frame):
        refused = frame["type"] in ("bye", "refused") and frame["code"] in _NOT_UNDERSTOOD
        self.require(not refused, "what a screen offers is understood", lambda: frame["text"])

    def exited(self, machine, task):
        """`tichu host --stay` ends, with status 0, when its table closes."""
        error, served = task.exception(), self.ledger.at_laptop.get(self.ledger.served)
        closed = machine is self.world.laptop and served and served.view.closed
        self.require(
            closed and not error and not task.result(),
            f"the {machine.name} keeps running",
            _trace(error) if error else f"status {task.result()}",
        )

    def tick(self):
        self.require(
            not self.world.telegram.mistakes,
            "Telegram takes every call",
            lambda: self.world.telegram.mistakes[0],
        )

    def _logged(self, record):
        if record.levelno >= logging.ERROR or record.exc_info:
            trace = _trace(record.exc_info[1]) if record.exc_info else ""
            self.require(not self.world.laws, "no error is logged", f"{record.getMessage()}\n{trace}")

    def _unhandled(self, _loop, context):
        error = context.get("exception")
        self.require(
            not self.world.laws, "no task fails", f"{context['message']}\n{_trace(error) if error else ''}"
        )


def _trace(error):
    return "".join(traceback.format_exception(error, limit=-6))
