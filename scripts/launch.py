"""What `run` and `test` do on every system: keep a virtual environment up to date, and start Python in it."""

import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("pyproject.toml", "setup.py", "tichu_core", "telegram_front", "lan_node", "tichu_cli")
WINDOWS = sys.platform == "win32"


def run(words: list[str]) -> int:
    """Compiling takes a minute, so it waits until TICHU_COMPILE=1 asks for it. That choice is remembered."""
    environment = ROOT / ".venv-run"
    compiling = os.environ.get("TICHU_COMPILE") or _stamped(environment) or "0"
    _prepare(environment, SOURCES, ["."], compiling)
    if os.environ.get("TICHU_DATABASE") or any(word.partition("=")[0] == "--database" for word in words):
        _add_driver(str(_python(environment)), compiling)
    return _start(environment, ["-P", "-m", "tichu_cli", *(words or ["play"])])


def test(words: list[str]) -> int:
    environment = ROOT / ".venv"
    _prepare(environment, SOURCES[:1], ["pip", "--editable", ".[test,lint]"], "0")
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process of each test compiles every library
    os.environ["PATH"] = f"{_python(environment).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads spin, on cores that other tests need
    workers = min(4, (os.cpu_count() or 1) + 1)  # one more than the cores, as many tests wait for a process
    shared_out = "-n", str(workers), "--dist", "worksteal"
    return _start(environment, ["-m", "pytest", "-q", "-rsfE", *shared_out, *words])


def _prepare(environment: Path, watched: tuple[str, ...], what: list[str], compiling: str) -> None:
    stamp = environment / "installed"
    if _stamped(environment) == compiling and not _changed_since(stamp.stat().st_mtime, watched):
        return
    print(f"Installing into {environment}. This needs the internet, once.", file=sys.stderr)
    if not stamp.exists():
        venv.create(environment, symlinks=not WINDOWS, with_pip=importlib.util.find_spec("pip") is None)
    if _install(str(_python(environment)), what, os.environ | {"TICHU_COMPILE": compiling}):
        stamp.write_text(compiling)
    elif stamp.exists():
        print("That failed. Going on with what was installed before.", file=sys.stderr)
    else:
        raise SystemExit(1)


def _add_driver(python: str, compiling: str) -> None:
    """PostgreSQL's driver, which few need. If this fails, `tichu` says what it lacks."""
    if subprocess.call([python, "-c", "import psycopg"], stderr=subprocess.DEVNULL):
        print("Installing PostgreSQL's driver. This needs the internet, once.", file=sys.stderr)
        _install(python, [".[postgres]"], os.environ | {"TICHU_COMPILE": compiling})


def _install(python: str, what: list[str], settings: dict[str, str]) -> bool:
    """With uv, which is several times quicker. With pip where that fails, or pip is set to its own index."""

    def succeeds(*command: str) -> bool:
        return subprocess.call(command, cwd=ROOT, env=settings, stdout=sys.stderr) == 0

    has_pip = importlib.util.find_spec("pip") is not None
    pip = [sys.executable, "-m", "pip", "--python", python] if has_pip else [python, "-m", "pip"]
    own_index = b".index-url=" in subprocess.run([*pip, "config", "list"], capture_output=True).stdout
    pip += ["install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    uv = [python, "-m", "uv", "pip", "install", "--quiet", "--python", python, "--reinstall-package=tichu"]
    return (not own_index and succeeds(*pip, "uv") and succeeds(*uv, *what)) or succeeds(*pip, *what)


def _stamped(environment: Path) -> str | None:
    """The TICHU_COMPILE of the last install, if there has been one."""
    stamp = environment / "installed"
    return stamp.read_text() if stamp.exists() else None


def _changed_since(time: float, watched: tuple[str, ...]) -> bool:
    paths = (path for name in watched for path in (ROOT / name, *(ROOT / name).rglob("*")))
    return any(it.is_file() and it.suffix != ".pyc" and it.stat().st_mtime > time for it in paths)


def _python(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if WINDOWS else "bin/python")


def _start(environment: Path, words: list[str]) -> int:
    command = [str(_python(environment)), *words]
    if not WINDOWS:
        os.execv(command[0], command)
    child = subprocess.Popen(command)  # Windows cannot replace a process
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child gets it too, and decides
            continue


if __name__ == "__main__":
    raise SystemExit({"run": run, "test": test}[sys.argv[1]](sys.argv[2:]))
