"""A process that runs one job at a time, and ends when its parent does."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar, cast

T = TypeVar("T")


class JobFailed(Exception):
    """The job raised, or its process ended or was too slow."""


class Worker:
    """Not `multiprocessing`, whose children import the main program again and outlive a killed parent."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[[], T], seconds: float) -> T:
        """Blocks until the job, which must pickle, is done. One that overruns costs the worker its life."""
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        timer = threading.Timer(seconds, self._process.kill)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(pickle.dumps(job), jobs)
            jobs.flush()
            answer = pickle.load(answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.close()
            raise JobFailed(f"the worker ended, or gave no answer within {seconds:g} s") from None
        finally:
            timer.cancel()
        if isinstance(answer, str):
            raise JobFailed(answer)
        return cast(T, answer[0])

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # closes the pipes, and reaps
            pass


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and this thread sees that even while a job hangs."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a job's prints must not land among the answers
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        try:
            answer = pickle.dumps((pickle.loads(jobs.get())(),))
        except Exception:
            answer = pickle.dumps(traceback.format_exc())
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    _serve()
