"""Processes that run one job at a time each, and end when their parent does."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, TypeVar, cast

T = TypeVar("T")

# NumPy's own threads only slow matrices this small.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
_NICENESS = 10


class JobFailed(Exception):
    """The job raised, or its process ended or was too slow."""


class Worker:
    """Not `multiprocessing`, whose children import the main program again and outlive a killed parent."""

    def __init__(self, quiet: bool, yielding: bool) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env=_ONE_THREAD | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if yielding else 0,
        )
        if yielding and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + _NICENESS)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[[], T], seconds: float) -> T:
        """Blocks until the job, which must pickle, is done. A worker that overruns is killed."""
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


class WorkerPool:
    """Up to `size` workers, started as they are needed. A job has `seconds` from when a worker takes it."""

    def __init__(self, size: int, seconds: float, *, quiet: bool = True, yielding: bool = False) -> None:
        """`yielding` workers get only the CPU that others leave."""
        self.size = size
        self._seconds, self._quiet, self._yielding = seconds, quiet, yielding
        self._threads = ThreadPoolExecutor(size, "worker")
        self._own = threading.local()  # each thread's worker
        self._workers: list[Worker] = []
        self._jobs = 0
        self._closed = False

    @property
    def load(self) -> float:
        """The jobs in `run`, for each worker."""
        return self._jobs / self.size

    async def run(self, job: Callable[[], T]) -> T:
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, job)
        finally:
            self._jobs -= 1

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._work, job)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers):
            worker.close()

    def _work(self, job: Callable[[], T]) -> T:
        worker: Worker | None = getattr(self._own, "worker", None)
        if worker is None or not worker.alive:
            if worker is not None:
                self._workers.remove(worker)
                worker.close()
            worker = self._own.worker = Worker(self._quiet, self._yielding)
            self._workers.append(worker)
        if self._closed:  # while this one was starting
            worker.close()
        return worker.run(job, self._seconds)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _listen(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and this thread sees that even while a job hangs."""
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a job's prints must not land among the answers
    # On Windows, importing NumPy hangs while another thread reads a pipe at descriptor 0.
    pipe = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, jobs), daemon=True).start()
    while True:
        try:
            answer = pickle.dumps((pickle.loads(jobs.get())(),))
        except Exception:
            answer = pickle.dumps(traceback.format_exc())
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    _serve()
